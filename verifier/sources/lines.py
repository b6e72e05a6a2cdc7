"""Lines of fields: the one form that text, JSON and pasted values all take."""

import csv
import io
import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.core.table import offsets, ranges
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.file import sample
from verifier.sources.objects.values import numbering, present
from verifier.sources.tokens import tokenised

SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "ampersand": "&",
    "comma": ",",
    "space": " ",
}


@dataclass(frozen=True, eq=False)
class Lines:
    """Line i has `sizes[i]` fields from `starts[i]` in `codes`, which are positions in `words`."""

    codes: Array
    starts: Array
    sizes: Array
    numbers: Array  # in the file
    words: list[str]  # distinct; the first is empty
    naturals: int = 0  # how many of the next words are plain natural numbers, in order
    form: str = ""  # in words, for the notes
    guessed: str = ""  # the separator, if it was guessed
    quoted: Set[str] = frozenset()
    typed: bool = False  # whether this was a value, such as JSON, and not rows of text
    named: bool = False  # whether each line's first field is known to be its name
    ruled: bool = False  # whether a rule stood under the first line
    headed: bool = False  # whether the first line is known to name the points

    @classmethod
    def of(cls, codes: Array, sizes: Array, words: list[str], **rest: Any) -> "Lines":
        return cls(
            codes,
            np.cumsum(sizes, dtype=np.int32) - sizes,
            sizes,
            np.arange(1, len(sizes) + 1, dtype=np.int32),
            words,
            **rest,
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, at: Array | slice) -> "Lines":
        if isinstance(at, np.ndarray) and at.dtype == bool and at.any() and at[at.argmax() :].all():
            at = slice(at.argmax(), None)  # a view, not a copy
        return replace(self, starts=self.starts[at], sizes=self.sizes[at], numbers=self.numbers[at])

    def cut(self, first: int, most: int | None = None) -> "Lines":
        """Each line from its field `first` on, and at most `most` fields of it."""
        return replace(self, starts=self.starts + first, sizes=np.clip(self.sizes - first, 0, most))

    def flat(self) -> Array:
        """The fields, one line after another."""
        if len(self) and self.starts[-1] + self.sizes[-1] - self.starts[0] == self.sizes.sum():
            return self.codes[self.starts[0] : self.starts[-1] + self.sizes[-1]]
        return self.codes[ranges(self.starts, self.sizes)]

    def grid(self, width: int) -> Array:
        """The first fields of lines that all have as many."""
        whole = self.sizes.max(initial=0) == width
        return (self if whole else self.cut(0, width)).flat().reshape(len(self), width)

    def pairs(self) -> Array:
        """Each line's first field beside each of its others."""
        firsts = np.repeat(self.codes[self.starts], self.sizes - 1)
        return np.column_stack([firsts, self.cut(1).flat()])

    def line(self, i: Any) -> list[str]:
        return self.spelled(self.codes[self.starts[i] : self.starts[i] + self.sizes[i]])

    def cite(self, i: Any) -> str:
        return f"{'row' if self.typed else 'line'} {self.numbers[i]} ({sample(self.line(i))})"

    def spelled(self, codes: Array) -> list[str]:
        return list(map(self.words.__getitem__, codes.tolist()))

    def used(self, codes: Array) -> Array:
        return present(codes, len(self.words))

    def words_in(self, codes: Array) -> set[str]:
        return set(self.spelled(self.used(codes)))

    def trimmed(self) -> "Lines":
        """Without the empty fields at the ends of lines."""
        if self.codes.all():
            return self
        written = np.append(-1, np.flatnonzero(self.codes))
        last = written[np.searchsorted(written, self.starts + self.sizes) - 1]
        return replace(self, sizes=np.maximum(last + 1 - self.starts, 0))

    def packed(self) -> "Lines":
        """Without any empty field."""
        if self.codes.all():
            return self
        kept = offsets(self.codes != 0)
        starts, ends = kept[self.starts], kept[self.starts + self.sizes]
        return replace(self, codes=self.codes[self.codes != 0], starts=starts, sizes=ends - starts)

    def respelled(self, spell: Callable[[str], str], names: Sequence[str] = ()) -> "Lines":
        """With words spelled anew, unless all are alphanumeric; and any `names` as first fields."""
        old = self.words[self.naturals + 1 :]
        new = old if "".join(old).isalnum() else list(map(spell, old))
        if new == old and not names:
            return self
        number = numbering(*self.words[: self.naturals + 1])
        recoded = np.array([*range(self.naturals + 1), *map(number.__getitem__, new)], np.int32)
        lines = replace(self, codes=recoded[self.codes])
        if names:
            codes = np.insert(lines.codes, self.starts, list(map(number.__getitem__, names)))
            starts = self.starts + np.arange(len(self))
            lines = replace(lines, codes=codes, starts=starts, sizes=self.sizes + 1, named=True)
        return replace(lines, words=list(number))

    def require_among(self, codes: Array, points: Array) -> None:
        """If the file lists its points, it uses no others."""
        if len(points) and (strays := self.spelled(np.setdiff1d(codes, points))):
            raise InputError(f"{strays[0]!r:.60} is not among the points")

    def is_title(self, i: int) -> bool:
        """Whether the line is one field of text that stands nowhere else."""
        words = list(filter(None, self.line(i)))
        worded = len(words) == 1 and re.search(r"(?<!\S)[^\W\d_]{3,}(?!\S)", words[0])
        return (
            bool(worded)
            and not self.typed
            and np.count_nonzero(self.codes == self.words.index(words[0])) == 1
        )


def split(text: str, separator: str | None) -> Lines:
    """The fields of each line, stripped. A `separator` of None is found from the text."""
    if declared := re.match(r'(?i)(\n*)"?sep=(.)"?\2*(?=\n)', text):  # as Excel writes it
        text, separator = declared[1] + text[declared.end() :], separator or declared[2]
    marks = SEPARATORS | {"none": "", "\\t": "\t"}
    mark = _guess(text) if separator is None else marks.get(separator.lower(), separator)
    if len(mark) > 1 or mark in ("\n", "\r", '"'):
        raise InputError(f"--separator takes one character or its name, not {separator!r:.60}")
    name = next((f"{name}s" for name in SEPARATORS if SEPARATORS[name] == mark), repr(mark))
    form = f"text, separated by {name}" if mark else "text, a character to a field"
    guessed, quoted = mark if separator is None else "", set[str]()
    for stop in ";," if mark in " \t" else ";" if mark == "," else "":
        if stop in text:  # it ends the row, as in MATLAB
            text = re.sub(rf"(?m){stop}(?<!{stop}.){stop}*+ *+$", "", text)
    if not mark:
        text, mark = " ".join(text.removesuffix("\n")) + "\n", " "
    elif '"' in text:
        quoted = {
            word.replace('""', '"').strip() for word in re.findall(r'"((?:[^"]|"")*+)"', text)
        }
        text, mark = _unquoted(text.replace("\t", " ") if mark == " " else text, mark), "\0"
    elif not mark.isascii():
        text, mark = text.replace(mark, "\0"), "\0"
    codes, sizes, words, naturals = tokenised(text, mark)
    lines = Lines.of(codes, sizes, words, naturals=naturals, form=form, guessed=guessed)
    return replace(lines, quoted=quoted).respelled(str.strip)


def _guess(text: str) -> str:
    """The separator inside the most lines, of those at the two ends of the text."""
    start = first.start() if (first := re.search(r"\S", text)) else 0
    lines = text[start : start + 65_000].split("\n")[:200]
    lines += text[max(start, len(text) - 65_000) :].split("\n")[1:][-200:]
    enclosed = r'"[^"]*"|[\[({][^][(){}]*[\])}]'
    lines = [re.sub(enclosed, "_", line).strip(" ").rstrip(",;") for line in lines]
    scores = {mark: sum(mark in line for line in lines) for mark in "\t;|&,"}
    spaced = [bool(re.fullmatch(r"[^;|&,\t]+", line)) and " " in line for line in lines]
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:  # a single column, or separators that only end lines
        return " "
    # Tabs that stand in for spaces, rather than between names that hold spaces.
    loose = best == "\t" and not any("\t" in line and re.search(r"\S \S", line) for line in lines)
    return " " if sum(spaced[1:]) > (0 if loose else scores[best]) else best


def _unquoted(text: str, mark: str) -> str:
    """The text less its quotes, and with a null character between fields."""
    rows = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
    done, lines = 0, []
    try:
        for row in rows:
            lines.append("\0".join(row).replace("\n", "\r") + "\n" * (rows.line_num - done))
            done = rows.line_num
    except csv.Error as error:
        raise InputError(f"line {done + 1}: the quotes do not enclose a field ({error})") from None
    return "".join(lines)
