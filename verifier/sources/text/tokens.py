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
_PIECE = 1 << 18
_LONGEST = 32  # NumPy compares words of fewer bytes
_ONES = 0x0101010101010101


def tokenised(text: str, mark: str) -> tuple[Array, Array, list[str], int]:
    """Each field as a position in the words; each line's size; the words; how many are naturals.

    The words are the empty one, then plain natural numbers in order, then the rest.
    """
    book, pieces, sizes = _Words(), [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    start = fields = lines = 0
    while start < len(text):
        checkpoint()
        end = text.index("\n", min(start + _PIECE, len(text) - 1)) + 1
        if end - start > MAX_LINE_LENGTH:
            raise TooLarge(f"a line has at most {MAX_LINE_LENGTH:,} characters")
        data = text[start:end].encode() + bytes(_LONGEST)
        piece = np.frombuffer(data, np.uint8)[:-_LONGEST]
        stops = np.flatnonzero(piece <= 32 if mark == " " else (piece == ord(mark)) | (piece == 10))
        lengths = stops.copy()
        lengths[1:] -= stops[:-1] + 1
        reached: Array = np.flatnonzero(piece.take(stops) == 10) + 1
        if mark == " " and not lengths.all():
            reached = np.cumsum(lengths > 0)[reached - 1]
            stops, lengths = stops[lengths > 0], lengths[lengths > 0]
        sizes.append(np.diff(reached, prepend=0).astype(np.int32))
        pieces.append(book.keys(data, stops - lengths, lengths))
        start, fields, lines = end, fields + len(stops), lines + len(reached)
        if fields > MAX_ENTRIES or lines > MAX_LINES:
            raise TooLarge(f"a file has at most {MAX_ENTRIES:,} fields and {MAX_LINES:,} lines")
    naturals = np.flatnonzero(book.occurs[: max(keys.max(initial=0) for keys in pieces) + 1])
    limit_names(len(naturals) + len(book.numbers) - 1)
    places = np.zeros(naturals.max(initial=0) + 1 + len(book.numbers), np.int32)
    places[naturals] = np.arange(1, len(naturals) + 1)
    places[~np.arange(1, len(book.numbers))] = np.arange(1, len(book.numbers)) + len(naturals)
    words = ["", *map(repr, naturals.tolist()), *map(bytes.decode, list(book.numbers)[1:])]
    for keys in pieces:
        keys[:] = places.take(keys)
    return np.concatenate(pieces), np.concatenate(sizes), words, len(naturals)


class _Words:
    """A natural number of up to 7 digits is its own key. Word i of the others has the key ~i."""

    def __init__(self) -> None:
        self.numbers, self.occurs = numbering(b""), np.zeros(10**7, bool)
        # By a 20-bit hash, the number and the bytes of a recent word. This spares most look-ups.
        self.recent = [np.zeros(1 << 20, np.uint64) for _ in range(1 + _LONGEST // 8)]

    def keys(self, data: bytes, starts: Array, lengths: Array) -> Array:
        octets = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # 8 bytes from each byte on
        digits = octets[starts] ^ 0x30 * _ONES
        natural = (lengths == 1) | ((lengths > 1) & (lengths < 8) & (digits.astype(np.uint8) != 0))
        digits <<= (64 - 8 * lengths).view(np.uint64)
        natural &= ((digits + 0x76 * _ONES) | digits) & 0x80 * _ONES == 0  # each byte is below 10
        for bits, mask in ((8, 0x00FF00FF00FF00FF), (16, 0x0000FFFF0000FFFF), (32, 0xFFFFFFFF)):
            digits *= 10 ** (bits // 8) << bits | 1  # this joins each group of digits to the next
            digits >>= bits
            digits &= mask
        keys = digits.astype(np.int32)
        others = np.flatnonzero(~natural)
        self.occurs[digits.view(np.int64)[natural if len(others) else ...]] = True
        if len(others):
            keys[others] = ~self._numbered(data, octets, starts[others], lengths[others])
        return np.asarray(keys)

    def _numbered(self, data: bytes, octets: Array, starts: Array, lengths: Array) -> Array:
        hashes, parts = np.zeros(len(starts), np.uint64), []
        for at in range(0, min(lengths.max() + 1, _LONGEST), 8):  # a zero marks each word's end
            spare = 64 - 8 * np.clip(lengths - at, 0, 8)
            parts.append(octets[starts + at] << spare.view(np.uint64))
            hashes = (hashes ^ parts[-1] ^ parts[-1] >> 32) * 0x9E3779B97F4A7C15
        slots, new = (hashes >> 44).view(np.int64), lengths >= _LONGEST
        for stored, part in zip(self.recent[1:], parts, strict=False):
            new |= stored.take(slots) != part
        numbers = self.recent[0].take(slots).astype(np.int32)
        spans = zip(starts[new].tolist(), (starts + lengths)[new].tolist(), strict=True)
        numbers[new] = [self.numbers[data[a:b]] for a, b in spans]
        limit_names(len(self.numbers) - 1)
        for stored, part in zip(self.recent, [numbers, *parts], strict=False):
            stored[slots[new]] = part[new]
        return numbers
