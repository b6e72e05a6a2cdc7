"""Text cut into fields, a piece at a time, so that no step is long. NumPy does the work."""

import numpy as np

from verifier.classes.data import limit_names
from verifier.core.table import MAX_ENTRIES
from verifier.core.values import Array
from verifier.errors import TooLarge
from verifier.runtime.deadline import checkpoint
from verifier.sources.objects.values import numbering

MAX_LINES = 20_000_000
MAX_LINE_LENGTH = 20_000_000
_PIECE = 1 << 17
_LONGEST = 32  # the bytes of a word that is compared by NumPy
_ONES = 0x0101010101010101


def tokenised(text: str, mark: str) -> tuple[Array, Array, list[str], int]:
    """Each field as a position in the words; each line's size; the words; how many are naturals.

    The words are the empty one, then plain natural numbers in order, then the rest.
    """
    data = text.encode() + bytes(_LONGEST + 8)
    book, pieces, sizes = _Words(data), [np.empty(0, np.int32)], [np.empty(0, np.int64)]
    start = fields = lines = 0
    while start < (size := len(data) - _LONGEST - 8):
        checkpoint()
        end = data.index(b"\n", min(start + _PIECE, size - 1)) + 1
        if end - start > MAX_LINE_LENGTH:
            raise TooLarge(f"a line has at most {MAX_LINE_LENGTH:,} characters")
        piece = np.frombuffer(data, np.uint8, end - start, start)
        stops = np.flatnonzero(piece <= 32 if mark == " " else (piece == ord(mark)) | (piece == 10))
        lengths = np.diff(stops, prepend=-1) - 1
        reached = np.flatnonzero(piece[stops] == 10) + 1
        if mark == " " and not lengths.all():
            reached = np.cumsum(lengths > 0)[reached - 1]
            stops, lengths = stops[lengths > 0], lengths[lengths > 0]
        sizes.append(np.diff(reached, prepend=0))
        pieces.append(book.keys(stops - lengths + start, lengths))
        start, fields, lines = end, fields + len(stops), lines + len(reached)
        if fields > MAX_ENTRIES or lines > MAX_LINES:
            raise TooLarge(f"a file has at most {MAX_ENTRIES:,} fields and {MAX_LINES:,} lines")
    naturals = np.flatnonzero(book.occurs[: max(keys.max(initial=0) for keys in pieces) + 1])
    limit_names(len(naturals) + len(book.numbers) - 1)
    places = np.zeros(naturals.max(initial=0) + 1 + len(book.numbers), np.int32)
    places[naturals] = np.arange(1, len(naturals) + 1)
    places[~np.arange(1, len(book.numbers))] = np.arange(1, len(book.numbers)) + len(naturals)
    words = ["", *map(repr, naturals.tolist()), *map(bytes.decode, list(book.numbers)[1:])]
    codes = np.concatenate([places.take(keys) for keys in pieces])
    return codes, np.concatenate(sizes), words, len(naturals)


class _Words:
    """A natural number of up to 7 digits is its own key. Word i of the others has the key ~i."""

    def __init__(self, data: bytes) -> None:
        self.data, self.numbers = data, numbering(b"")
        self.octets = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # 8 bytes from each byte
        self.occurs = np.zeros(10**7 + 1, bool)
        # By hash, the start, length and number of a recent word. This spares most look-ups.
        self.recent = np.zeros((min(1 << 20, len(data)), 3), np.int32)

    def keys(self, starts: Array, lengths: Array) -> Array:
        digits = self.octets[starts] ^ 0x30 * _ONES
        natural = (lengths == 1) | ((lengths > 1) & (lengths < 8) & (digits.astype(np.uint8) != 0))
        digits <<= (64 - 8 * lengths).view(np.uint64)
        natural &= ((digits + 0x76 * _ONES) | digits) & 0x80 * _ONES == 0  # each byte is below 10
        # Neighbouring digits are joined into pairs, those into fours, and those into one number.
        digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF
        digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF
        keys: Array = (digits * (10_000 << 32 | 1) >> 32).view(np.int64)
        others = np.flatnonzero(~natural)
        keys[others] = -1
        self.occurs[keys] = True
        keys[others] = ~self._numbered(starts[others], lengths[others])
        return keys.astype(np.int32)

    def _numbered(self, starts: Array, lengths: Array) -> Array:
        hashes, parts = np.zeros(len(starts), np.uint64), []
        for at in range(0, min(lengths.max(initial=0), _LONGEST), 8):
            spare = (64 - 8 * np.clip(lengths - at, 0, 8)).view(np.uint64)
            parts.append((at, spare, self.octets[starts + at] << spare))
            hashes = (hashes ^ hashes >> 32 ^ parts[-1][2]) * 0x9E3779B97F4A7C15
        slots = ((hashes ^ hashes >> 32) * 0xBF58476D1CE4E5B9 >> 32) * len(self.recent) >> 32
        earlier, length, numbers = self.recent.take(slots.view(np.int64), axis=0).T
        same = (length == lengths) & (lengths <= _LONGEST)
        for at, spare, part in parts:
            same &= self.octets[earlier + at] << spare == part
        starts, lengths = starts[~same], lengths[~same]
        spans = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
        numbers[~same] = [self.numbers[self.data[a:b]] for a, b in spans]
        limit_names(len(self.numbers) - 1)
        self.recent[slots[~same]] = np.column_stack([starts, lengths, numbers[~same]])
        return np.asarray(numbers)
