"""A class as a set of words: for the dimensions to which repeated rows are one hypothesis."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from verifier.core.table import MAX_ENTRIES, Table, limit_entries
from verifier.core.values import Array


@dataclass(frozen=True, eq=False)
class Words:
    """The distinct rows of a table. Within a column, equal codes are equal labels."""

    codes: Array  # by word and point
    first: list[int]  # for each word, the first row of the table that gives it
    undefined: int | None = None  # in a partial class, the code that is no label

    @classmethod
    def of(cls, table: Table) -> "Words":
        limit_entries(table.height * table.width)
        codes = np.zeros((table.height, table.width), np.uint8 if table.binary else np.int32)
        if not table.binary:
            codes[:] = -2 - np.arange(table.height)[:, None]  # private labels
        codes[table.rows, np.repeat(np.arange(table.width), table.lengths)] = table.codes
        first: dict[bytes, int] = {}
        for row, word in enumerate(codes):
            first.setdefault(word.tobytes(), row)
        undefined = table.undefined if table.undefined >= 0 else None
        return cls(codes[list(first.values())], list(first.values()), undefined)

    def __len__(self) -> int:
        return len(self.first)

    @property
    def free_depth(self) -> int:
        """Any 2^k words make a complete tree of this depth k: two total words differ at a point."""
        return 1 if self.undefined is None else 0

    def sides(self, least: int) -> list[list[int]]:
        """By point, for each defined label that `least` words give: a bitset of those words."""
        points, labels = examples(self.codes.T, least)
        sides: list[list[int]] = [[] for _ in self.codes.T]
        for x, y in zip(points.tolist(), labels.tolist(), strict=True):
            if y != self.undefined:
                sides[x].append(bitset(self.codes[:, x] == y))
        return sides


def examples(columns: Array, least: int) -> tuple[Array, Array]:
    """The points, in rising order, and the labels of the examples that `least` words agree with."""
    labels = np.sort(columns, axis=1, kind="stable")
    opens = np.ones(labels.shape, bool)
    opens[:, 1:] = labels[:, 1:] != labels[:, :-1]
    starts = np.flatnonzero(opens)
    points, places = np.divmod(
        starts[np.diff(starts, append=opens.size) >= least], columns.shape[1]
    )
    return points, labels[points, places]


def incidence(codes: Array, least: int) -> tuple[Array, Array, Array]:
    """The `examples`, and for each word whether it agrees with each of them."""
    points, labels = examples(codes.T, least)
    limit_entries(len(codes) * len(points), 2 * MAX_ENTRIES)
    return points, labels, codes[:, points] == labels


def bitset(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def bitsets(flags: Array) -> list[int]:
    """A bitset for each row."""
    packed = np.packbits(flags, axis=1, bitorder="little")
    data, step = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i * step : (i + 1) * step], "little") for i in range(len(packed))]


def elements(bits: int) -> Iterator[int]:
    """The members of a bitset, largest first."""
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top
