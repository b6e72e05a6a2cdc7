"""A class as a set of words: for the dimensions to which repeated rows are one hypothesis."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from verifier.core.table import MAX_ENTRIES, Table, limit_entries
from verifier.core.values import Array

BLOCK_ENTRIES = 500_000


class Words:
    """The distinct rows of a table. Within a column, equal codes are equal labels."""

    def __init__(self, table: Table) -> None:
        limit_entries(table.height * table.width)
        codes = np.zeros((table.height, table.width), np.uint8 if table.binary else np.int32)
        if not table.binary:
            codes[:] = -2 - np.arange(table.height)[:, None]  # private labels
        points = np.repeat(np.arange(table.width, dtype=np.int32), table.lengths)
        codes[table.rows, points] = table.codes
        self.first = _first_rows(packed(codes) if table.binary else codes)  # each word's first row
        self.codes = codes.take(self.first, axis=0)  # by word and point
        # In a partial class, the code that is no label.
        self.undefined = table.undefined if table.undefined >= 0 else None
        self._with_example: dict[tuple[int, int], int] = {}

    def __len__(self) -> int:
        return len(self.first)

    def agreeing(self, h: int, points: Iterable[int], among: int) -> int:
        """The words of a bitset that agree with word h at these points."""
        for x in points:
            example = x, self.codes.item(h, x)
            if example not in self._with_example:
                self._with_example[example] = bitset(self.codes[:, x] == example[1])
            among &= self._with_example[example]
        return among


def _first_rows(rows: Array) -> Array:
    """The rows that equal no earlier one."""
    if not rows.size:
        return np.arange(min(len(rows), 1))
    order = np.lexsort(rows.T)  # which is stable
    rows = rows.take(order, axis=0)
    return np.delete(np.arange(len(rows)), order[1:][(rows[1:] == rows[:-1]).all(axis=1)])


class Examples:
    """The examples that `least` words agree with, in order of point and then of first word."""

    def __init__(self, codes: Array, least: int, undefined: int | None = None) -> None:
        self.height, columns = len(codes), np.ascontiguousarray(codes.T)
        labels = np.sort(columns, axis=1, kind="stable")
        opens = np.ones(labels.shape, bool)
        opens[:, 1:] = labels[:, 1:] != labels[:, :-1]
        starts = np.flatnonzero(opens)
        starts = starts[np.diff(starts, append=opens.size) >= least]
        starts = starts[labels.ravel()[starts] != undefined]
        points, labels = starts // self.height, labels.ravel()[starts]
        limit_entries(len(points) * self.height, 64 * MAX_ENTRIES)
        masks = np.empty((len(points), -(-self.height // 64)), "<u8")
        first = np.empty(len(points), int)
        for block in blocks(len(points), self.height):
            agrees = columns[points[block]] == labels[block, None]
            masks[block], first[block] = packed(agrees), agrees.argmax(axis=1)
        order = np.lexsort((first, points))
        # For each example: its point, the first word that agrees with it, and all those `packed`.
        self.points, self.first, self.masks = points, first[order], masks[order]

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def agrees(self) -> Array:
        """By example and word."""
        limit_entries(len(self) * self.height, 2 * MAX_ENTRIES)
        flags = np.unpackbits(self.masks.view(np.uint8), 1, self.height, bitorder="little")
        return flags.view(bool)


def blocks(count: int, length: int) -> list[slice]:
    """So many rows of this length, in pieces that fit a cache."""
    step = BLOCK_ENTRIES // length + 1
    return [slice(start, start + step) for start in range(0, count, step)]


def packed(flags: Array) -> Array:
    """Each row as a bitset of 64-bit limbs."""
    limbs = np.zeros((len(flags), -(-flags.shape[1] // 64)), "<u8")
    limbs.view(np.uint8)[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, 1, bitorder="little")
    return limbs


def bitset(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def bitsets(flags: Array) -> list[int]:
    """A bitset for each row."""
    data, step = np.packbits(flags, 1, bitorder="little").tobytes(), -(-flags.shape[1] // 8)
    return [int.from_bytes(data[i * step : (i + 1) * step], "little") for i in range(len(flags))]


def elements(bits: int) -> Iterator[int]:
    """The members of a bitset, largest first."""
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top
