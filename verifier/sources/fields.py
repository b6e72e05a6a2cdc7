"""Lines of text as fields, each field the number of its word."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from verifier.classes.data import limit_names
from verifier.core.parameter import Parameter
from verifier.core.table import MAX_ENTRIES, offsets, ranges
from verifier.core.values import Array
from verifier.errors import InputError, TooLarge
from verifier.sources.files import MAX_LINES
from verifier.sources.objects.values import numbering, present
from verifier.sources.spelling import is_absent, is_number, unified

SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "ampersand": "&",
    "comma": ",",
    "space": " ",
}
SEPARATOR = Parameter(
    "separator",
    "comma, semicolon, tab, space, none (a field is a character), or a character",
    "text",
)
MAX_LINE_LENGTH = 20_000_000
BLANK = 0  # the number of the empty word

_END = "\0"  # decoded text never has it
_PIECE = 1 << 16


@dataclass(frozen=True, eq=False)
class Fields:
    """Line i + 1 has `sizes[i]` fields; `codes` holds them all, as positions in `words`."""

    codes: Array
    sizes: Array
    words: list[str]
    separator: str
    guessed: bool = False  # whether the separator was
    integers: bool = False  # whether the words after the empty one are rising, plain integers

    @cached_property
    def starts(self) -> Array:
        return offsets(self.sizes)[:-1]

    @cached_property
    def filled(self) -> Array:
        """The size of each line without its blank fields at the end."""
        if self.codes.all():
            return self.sizes
        written = np.append(-1, np.flatnonzero(self.codes))
        last = written[np.searchsorted(written, self.starts + self.sizes) - 1]
        sizes: Array = np.maximum(last + 1 - self.starts, 0)
        return sizes

    def line(self, i: int) -> list[str]:
        return self.spelled(self.codes[self.starts[i] : self.starts[i] + self.filled[i]])

    def spelled(self, codes: Array) -> list[str]:
        return list(map(self.words.__getitem__, codes.tolist()))

    def grid(self, lines: Array, width: int) -> Array:
        """The first `width` fields of these lines."""
        if len(lines) * width == len(self.codes):
            return self.codes.reshape(len(lines), width)
        taken = ranges(self.starts[lines], np.full(len(lines), width))
        return self.codes[taken].reshape(len(lines), width)

    def used(self, codes: Array) -> Array:
        """The different numbers among `codes`."""
        return present(codes, len(self.words))

    def named(
        self, codes: Array, spelling: str | None, notes: list[str]
    ) -> tuple[Array, list[str]]:
        """These fields as positions in a list of names, where one name may have many spellings."""
        used = self.used(codes)
        words = self.spelled(used)
        numbers = np.zeros(len(self.words), np.int32)
        if self.integers:
            numbers[used] = np.arange(len(used))
            return numbers[codes], words
        if self.guessed:
            _require_whole(words, self.separator)
        numbers[used], names = unified(words, spelling, notes)
        return numbers[codes], names

    def members(
        self, codes: Array, spelling: str | None, notes: list[str]
    ) -> tuple[Array, list[str]]:
        """As `named`, for vertices and points, which cannot be absent."""
        numbers, names = self.named(codes, spelling, notes)
        absent = [] if self.integers or spelling == "exact" else list(filter(is_absent, names))
        numeric = bool(absent) and sum(map(is_number, names)) + len(absent) == len(names)
        if word := next((w for w in absent if numeric or w in ("NaN", "N/A", "#N/A")), None):
            raise InputError(
                f"{word!r} looks like a missing value; remove it, or pass --spelling exact"
            )
        return numbers, names

    def is_title(self, line: int) -> bool:
        """Whether the line is one field of text that stands nowhere else."""
        words = self.line(line)
        return (
            len(words) == 1
            and any(len(part) > 2 and part.isalpha() for part in words[0].split())
            and np.count_nonzero(self.codes == self.codes[self.starts[line]]) == 1
        )

    def words_after(self, line: int) -> set[str]:
        return self.words_in(self.codes[self.starts[line] + self.sizes[line] :]) - {""}

    def words_in(self, codes: Array) -> set[str]:
        return set(self.spelled(self.used(codes)))

    def without_blanks(self) -> "Fields":
        kept = offsets(self.codes != BLANK)
        sizes = kept[self.starts + self.sizes] - kept[self.starts]
        return replace(self, codes=self.codes[self.codes != BLANK], sizes=sizes)

    @property
    def separated(self) -> str:
        if not self.separator:
            return "a character to a field"
        known = {character: f"{name}s" for name, character in SEPARATORS.items()}
        return f"separated by {known.get(self.separator, repr(self.separator))}"


def split(text: str, separator: str | None) -> Fields:
    """The fields of each line, stripped. A `separator` of None is found from the text."""
    if declared := re.match(r'(?i)(\n*)"?sep=(.)"?\2*(?=\n)', text):  # as Excel writes it
        text, separator = declared[1] + text[declared.end() :], separator or declared[2]
    guessed = separator is None
    mark = _guess(text) if separator is None else _character(separator)
    for stop in (";", ",") if mark in (" ", "\t") else (";",) if mark == "," else ():
        if stop in text:  # it ends the row, as in MATLAB
            text = re.sub(rf"(?m){stop}(?<!{stop}.){stop}*+ *+$", "", text)
    text = text if text.endswith("\n") else text + "\n"
    plain_integers = _integer_stream(text, mark)
    stream, words = plain_integers or _word_stream(text, mark)
    ends = stream < 0
    sizes = np.diff(np.flatnonzero(ends), prepend=-1) - 1
    return Fields(stream[~ends], sizes, words, mark, guessed, plain_integers is not None)


def _character(separator: str) -> str:
    mark = (SEPARATORS | {"none": "", "\\t": "\t"}).get(separator.lower(), separator)
    if len(mark) > 1 or mark in ("\n", "\r", '"'):
        raise InputError(f"--separator takes {SEPARATOR.help}, not {separator!r:.60}")
    return mark


def _guess(text: str) -> str:
    """The separator inside the most lines, of those at the two ends of the text."""
    start = first.start() if (first := re.search(r"\S", text)) else 0
    lines = text[start : start + _PIECE].split("\n")[:200]
    lines += text[max(start, len(text) - _PIECE) :].split("\n")[1:][-200:]
    lines = [re.sub(r'"[^"]*"|\([^()]*\)', "_", line).strip().rstrip(",;") for line in lines]
    scores = {mark: sum(mark in line for line in lines) for mark in "\t;|&,"}
    spaced = [bool(re.fullmatch(r"[^;|&,\t]+", line)) and " " in line for line in lines]
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:  # a single column, or separators that only end lines
        return " "
    # Tabs that stand in for spaces, rather than between names that hold spaces.
    loose = best == "\t" and not any("\t" in line and re.search(r"\S \S", line) for line in lines)
    return " " if sum(spaced[1:]) > (0 if loose else scores[best]) else best


def _pieces(text: str) -> Iterator[str]:
    """Runs of whole lines, small enough for the processor's cache and for Ctrl-C."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _PIECE, len(text) - 1)) + 1
        if end - start > MAX_LINE_LENGTH:
            raise TooLarge(f"a line has at most {MAX_LINE_LENGTH:,} characters")
        yield text[start:end]
        start = end


def _joined(pieces: Iterable[Array]) -> Array:
    kept, size = [], 0
    for piece in pieces:
        kept.append(piece)
        if (size := size + len(piece)) > MAX_ENTRIES + MAX_LINES:
            raise TooLarge(f"a file has at most {MAX_ENTRIES:,} fields")
    return np.concatenate(kept)


def _word_stream(text: str, mark: str) -> tuple[Array, list[str]]:
    """The number of each field, with −1 at the end of each line; and the words."""
    numbers = numbering(_END, "")

    def number(fields: Sequence[str]) -> Array:
        limit_names(len(numbers))
        return np.fromiter(map(numbers.__getitem__, fields), np.int32, len(fields))

    if mark and '"' in text:
        fields = _quoted(text.replace("\t", " ") if mark == " " else text, mark)
    elif mark == " ":
        fields = (piece.replace("\n", f" {_END} ").split() for piece in _pieces(text))
    elif mark:
        fields = (p.replace("\n", mark + _END + mark)[:-1].split(mark) for p in _pieces(text))
    else:
        fields = (list("".join(piece.replace("\n", _END).split())) for piece in _pieces(text))
    stream = _joined(map(number, fields))
    stripped = numbering()
    recoded = [stripped[word.strip()] - 1 for word in numbers]
    return np.array(recoded, np.int32)[stream], list(stripped)[1:]


def _quoted(text: str, mark: str) -> Iterator[list[str]]:
    lines = chain.from_iterable(piece[:-1].split("\n") for piece in _pieces(text))
    rows = csv.reader(
        (f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True
    )
    done, fields = 0, list[str]()
    try:
        for row in rows:
            fields += row + [_END] * (rows.line_num - done)
            done = rows.line_num
            if len(fields) > _PIECE:
                yield fields
                fields = []
    except csv.Error as error:
        raise InputError(
            f"line {done + 1}: the quotes do not enclose whole fields ({error}); see --separator"
        ) from None
    yield fields


def _integer_stream(text: str, mark: str) -> tuple[Array, list[str]] | None:
    """As `_word_stream`, but parsed by NumPy. None unless every field is a plain natural number."""
    if mark not in (" ", "\t", ",") or not text.isascii():
        return None
    gaps = b" \t" if mark == " " else mark.encode()
    to_spaces = bytes.maketrans(gaps, b" " * len(gaps))
    powers = 10 ** np.arange(1, 18)

    def numbers(piece: str) -> Array:
        data = piece.encode().translate(to_spaces)
        rest = data.translate(None, b"0123456789")
        blank = mark != " " and (" " in piece or b"  " in data or b"\n " in b"\n" + data)
        if rest.strip(b" \n") or blank or (mark != " " and b" \n" in data):
            raise ValueError
        values = np.fromstring(data.replace(b"\n", b" -1 "), np.int64, sep=" ")
        digits, most = len(values) - rest.count(b"\n"), values.max()
        digits += sum(int(np.count_nonzero(values >= power)) for power in powers[powers <= most])
        if digits != len(data) - len(rest):  # leading zeros, or more than 18 digits
            raise ValueError
        return values.astype(np.int32) if most < 1 << 31 else values

    try:
        stream = _joined(map(numbers, _pieces(text)))
    except TooLarge:
        raise
    except ValueError:
        return None
    codes: Array
    if stream.max() > max(4 * len(stream), _PIECE):
        values, codes = np.unique(stream, return_inverse=True)
        values, codes = values[1:], np.where(codes, codes, -1)
    else:
        occurs = np.zeros(stream.max() + 2, bool)
        occurs[stream] = True
        values, places = np.flatnonzero(occurs[:-1]), np.cumsum(occurs, dtype=np.int32)
        places[-1] = -1
        codes = places[stream]
    limit_names(len(values))
    return codes, ["", *map(str, values.tolist())]


def _require_whole(words: list[str], separator: str) -> None:
    """Refuse fields that a wrongly guessed separator has cut apart, or has left joined."""
    marks = re.compile(r"[\s,;|()\[\]{}]")
    known = set(words)
    for word in filter(marks.search, words):
        parts = [part for part in re.split(r"[\s,;|]+", word) if part]
        cut = sum(map(word.count, "([{")) != sum(map(word.count, ")]}"))
        decimal = separator != " " and is_number(word)
        joined = not decimal and all(is_number(part) or part in known for part in parts)
        joined |= separator == " " and word.endswith((",", ";"))
        if cut or (joined and parts and parts != [word]):
            raise InputError(
                f"{word!r:.40} looks like {'part of a field' if cut else 'several fields'}; use "
                "one separator throughout, quote names that hold it, or name it with --separator"
            )
