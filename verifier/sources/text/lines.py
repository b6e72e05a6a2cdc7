"""Lines of fields: the one form that text, JSON and pasted values all take."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.core.table import offsets, ranges
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.objects.values import numbered, numbering, present
from verifier.sources.refusals import sample

_SYMBOLS = re.compile(r"[-—∅]|[\[({]?(?:(?:\d+|\w(?:_?\d+)?)\b[,; ]*)*+[])}]?")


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
        starts = np.cumsum(sizes, dtype=np.int32) - sizes
        numbers = np.arange(1, len(sizes) + 1, dtype=np.int32)
        return cls(codes, starts, sizes, numbers, words, **rest)

    @classmethod
    def of_words(cls, rows: Sequence[Sequence[str]]) -> "Lines":
        codes, words = numbered([[""], *rows])
        return cls.of(codes[1:], np.array(list(map(len, rows))), words, guessed=" ")

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, at: Array | slice) -> "Lines":
        if isinstance(at, np.ndarray) and at.dtype == bool and at.any() and at[at.argmax() :].all():
            at = slice(at.argmax(), None)  # a view, not a copy
        return replace(self, starts=self.starts[at], sizes=self.sizes[at], numbers=self.numbers[at])

    def cut(self, first: int | Array, most: int | None = None) -> "Lines":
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

    @property
    def inferred(self) -> bool:
        """Whether the fields were found, and not parted at a separator that the user named."""
        return bool(self.guessed or self.typed)

    @property
    def firsts(self) -> Array:
        return self.codes[self.starts]

    def pairs(self) -> Array:
        """Each line's first field beside each of its others."""
        return np.column_stack([np.repeat(self.firsts, self.sizes - 1), self.cut(1).flat()])

    def line(self, i: Any) -> list[str]:
        return self.spelled(self.codes[self.starts[i] : self.starts[i] + self.sizes[i]])

    def rows(self) -> list[list[str]]:
        return list(map(self.line, range(len(self))))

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

    def cells_spread(self) -> "Lines | None":
        """A field for each symbol, if each line is a name and one cell such as `1, 2`."""
        if self.typed or not self.guessed or self.named or self.sizes.max(initial=0) != 2:
            return None
        cells = self.words_in(self.cut(1).flat())
        if not (re.search("[,; ]", "".join(cells)) and all(map(_SYMBOLS.fullmatch, cells))):
            return None
        return self.of_words([[name, *re.findall(r"\w+", "".join(c))] for name, *c in self.rows()])

    def grouped(self) -> "Lines":
        """Lines of two fields, with those that start alike made one."""
        groups: dict[str, list[str]] = {}
        for name, word in zip(*map(self.spelled, self.grid(2).T), strict=True):
            groups.setdefault(name, [name]).append(word)
        return replace(self.of_words(list(groups.values())), quoted=self.quoted)

    def require_among(self, codes: Array, points: Array) -> None:
        """If the file lists its points, it uses no others."""
        if len(points) and (strays := self.spelled(np.setdiff1d(codes, points))):
            raise InputError(f"{strays[0]!r:.60} is not among the points")

    def lacks_a_corner(self) -> bool:
        """Whether the first line is one field short, as R and pandas print a header over names."""
        widths = self.sizes[1:]
        return bool(len(widths) and not self.named and np.all(widths == self.sizes[0] + 1))

    def is_title(self, i: int) -> bool:
        """Whether the line is one field of text that stands nowhere else."""
        words = list(filter(None, self.line(i)))
        if self.typed or len(words) != 1 or not re.search(r"(?<!\S)[^\W\d_]{3,}(?!\S)", words[0]):
            return False
        return bool(np.count_nonzero(self.codes == self.words.index(words[0])) == 1)
