"""A listed class as sparse columns: a column per point, a row per hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from verifier.core.values import Array
from verifier.errors import TooLarge

MAX_ENTRIES = 100_000_000
LONG_COLUMN = 100  # entries, above which it is quicker to copy a column at a time

Lists = tuple[Array, Array, Array]  # a table as kernels take it


def limit_entries(count: int, limit: int = MAX_ENTRIES) -> None:
    if count > limit:
        raise TooLarge(f"the class is too large to list: its table passes {limit:,} entries")


def stable_order(keys: Array) -> Array:
    """A stable `argsort` of numbers below 2³¹, by one plain sort."""
    order: Array = np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF
    return order


def offsets(lengths: Array | Sequence[int]) -> Array:
    """Where each of a series of runs starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(firsts: Array, lengths: Array) -> Array:
    """The ranges first, first + 1, …, of the given lengths, one after another."""
    starts = offsets(lengths)
    joined: Array = np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
    return joined


@dataclass(frozen=True, eq=False)
class Table:
    """Column x lists `rows[starts[x]:starts[x + 1]]`, sorted by their `codes`.

    Within a column, two rows have the same code exactly when they give the same label.
    In a `binary` table the listed rows give one label (code 1) and all other rows the other.
    Otherwise an unlisted row shares its label at that point with no other row.
    """

    height: int
    starts: Array
    rows: Array
    codes: Array
    binary: bool = False
    undefined: int = -1  # in a partial class, the code of the entries that have no label

    @classmethod
    def of_ones(cls, height: int, starts: Array, rows: Array) -> "Table":
        rows = np.ascontiguousarray(rows, np.int32)
        return cls(height, starts, rows, np.ones(len(rows), np.int32), binary=True)

    @classmethod
    def of_pairs(cls, height: int, width: int, rows: Array, columns: Array) -> "Table":
        """The binary table with a one at each (row, column); repeats count once."""
        keys = np.left_shift(columns, 32, dtype=np.int64)
        keys |= rows
        keys.sort()
        if len(repeats := np.flatnonzero(keys[1:] == keys[:-1])):
            keys = np.delete(keys, repeats)
        starts = np.searchsorted(keys, np.arange(width + 1) << 32)
        return cls.of_ones(height, starts, keys.astype(np.int32))  # the low halves

    @classmethod
    def of_matrix(cls, matrix: Array) -> "Table":
        """From label codes by hypothesis and point: a binary table, if they are all 0 or 1."""
        if matrix.min(initial=0) < 0 or matrix.max(initial=0) > 1:
            return cls.of_labels(matrix)
        height, ones = len(matrix), np.ascontiguousarray(matrix.T, bool)
        starts, rows = offsets(np.count_nonzero(ones, axis=1)), np.flatnonzero(ones)
        rows %= max(height, 1)
        return cls.of_ones(height, starts, rows)

    @classmethod
    def of_labels(cls, matrix: Array, undefined: int = -1) -> "Table":
        """From label codes by hypothesis and point. A negative code is a private label."""
        height, columns = len(matrix), np.ascontiguousarray(matrix.T)
        rows = np.argsort(columns, axis=1, kind="stable")
        codes = np.take_along_axis(columns, rows, axis=1)
        listed = codes >= 0
        starts = offsets(listed.sum(axis=1))
        rows, codes = rows[listed].astype(np.int32), codes[listed].astype(np.int32)
        return cls(height, starts, rows, codes, undefined=undefined)

    @property
    def width(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    def column(self, x: int) -> Array:
        """The code of every row at x. Unlisted rows have 0 in a binary table, and −1 otherwise."""
        codes = np.full(self.height, 0 if self.binary else -1, np.int32)
        span = slice(self.starts[x], self.starts[x + 1])
        codes[self.rows[span]] = 1 if self.binary else self.codes[span]
        return codes

    def words(self, columns: Sequence[int]) -> Array:
        """Each row's word on these columns, as a number below `height` that rises with the word.

        It is −1 if the row has a private label there.
        """
        word, private, count = np.zeros(self.height, np.int64), np.zeros(self.height, bool), 1
        for x in columns:
            codes = self.column(x)
            private |= codes < 0
            labels = max(int(codes.max()) + 1, 1)
            word *= labels
            word += codes
            count *= labels
            if count > self.height:
                word, count = np.unique(word, return_inverse=True)[1], self.height
        word[private] = -1
        return word

    def minorities(self) -> "Table":
        """The binary table in which each column lists the rows of its rarer label."""
        common = 2 * self.lengths > self.height
        flipped, lengths = self.select(np.flatnonzero(common)), self.rarer_counts()
        others = np.ones((flipped.width, self.height), bool)
        others[np.repeat(np.arange(flipped.width), flipped.lengths), flipped.rows] = False
        rows, new = np.empty(lengths.sum(), np.int32), np.repeat(common, lengths)
        rows[new] = np.flatnonzero(others) % self.height
        rows[~new] = self.rows[np.repeat(~common, self.lengths)]
        return Table.of_ones(self.height, offsets(lengths), rows)

    def rarer_counts(self) -> Array:
        """How many rows give each column's rarer label. Unless the table is binary: are listed."""
        lengths = self.lengths
        return np.minimum(lengths, self.height - lengths) if self.binary else lengths

    def select(self, columns: Array) -> "Table":
        """The table of these columns, in this order."""
        firsts, lengths = self.starts[columns], self.lengths[columns]
        if lengths.sum() > LONG_COLUMN * len(lengths):
            spans = list(map(slice, firsts, firsts + lengths))
            rows, codes = (np.concatenate([a[s] for s in spans]) for a in (self.rows, self.codes))
        else:
            kept = ranges(firsts, lengths)
            rows, codes = self.rows[kept], self.codes[kept]
        return replace(self, starts=offsets(lengths), rows=rows, codes=codes)

    @cached_property
    def defined(self) -> "Table":
        """The table with its undefined entries unlisted, so that they agree with no other."""
        if self.undefined < 0:
            return self
        kept = self.codes != self.undefined
        return Table(self.height, offsets(kept)[self.starts], self.rows[kept], self.codes[kept])

    def in_full(self) -> "Table":
        """A binary table with the rows of both labels listed."""
        limit_entries(self.height * self.width)
        rows = np.empty((self.width, self.height), np.int32)
        for x in range(self.width):
            rows[x] = np.argsort(self.column(x), kind="stable")
        codes = np.arange(self.height) >= self.height - self.lengths[:, None]
        starts = np.arange(self.width + 1) * self.height
        return Table(self.height, starts, rows.ravel(), codes.ravel().astype(np.int32))

    @property
    def by_column(self) -> Lists:
        return self.starts, self.rows, self.codes

    @cached_property
    def by_row(self) -> Lists:
        """The same entries row by row: the starts, the columns in rising order, and the codes."""
        columns = np.repeat(np.arange(self.width, dtype=np.int32), self.lengths)
        if self.binary:
            return Table.of_pairs(self.width, self.height, columns, self.rows).by_column
        entries = stable_order(self.rows)
        starts = offsets(np.bincount(self.rows, minlength=self.height))
        return starts, columns[entries], self.codes[entries]

    @cached_property
    def groups(self) -> tuple[Array, Array]:
        """The runs of one code in one column: their offsets into `rows`, and each one's column."""
        if self.binary:
            owner = np.flatnonzero(self.lengths)
            return np.append(self.starts[owner], len(self.rows)), owner
        opens = np.ones(len(self.rows) + 1, bool)
        opens[1:-1] = self.codes[1:] != self.codes[:-1]
        opens[self.starts] = True
        bounds = np.flatnonzero(opens)
        return bounds, np.searchsorted(self.starts, bounds[:-1], side="right") - 1

    def label_counts(self) -> Array:
        """How many different defined labels each point shows."""
        unlisted = self.height - self.lengths
        listed = np.bincount(self.defined.groups[1], minlength=self.width)
        counts: Array = listed + (unlisted > 0 if self.binary else unlisted)
        return counts
