"""Sweeping a question of sides. Each branch lays out its rows as bitsets, and searches its cells.

The branch of a dense column copies its bitsets from those of the whole table. That of a sparse
column gathers them from the table's lists, for the columns near it and the rows that matter.
"""

from typing import NamedTuple

import numpy as np

from verifier.core.goal import Span
from verifier.core.rules.branching.branches import count_shared
from verifier.core.rules.branching.cells import ONE, CellPath, Cells, allocate, search
from verifier.core.table import Lists, Table, offsets
from verifier.core.values import Array
from verifier.runtime.kernels import Kernel, helper

SPARSE_COLUMN = 3  # it lists at most one row in so many
SPARSE_TABLE = 16  # likewise. In a denser table, gathering pays only before a deep search.


class Sides(NamedTuple):
    """The free columns, and the `roots` cells into which the fixed columns cut the rows."""

    by_column: Lists
    by_row: Lists  # empty if no column is sparse
    cell: Array  # by row: from `roots` to 2·`roots` − 1, or 0 if the row is in none
    roots: int
    missing: int  # the number of free columns in a solution
    sparse: int  # the number of leading columns that count as sparse
    dense: Cells  # the other columns, on all rows
    steps: float

    @classmethod
    def of(cls, table: Table, fixed: int, missing: int, steps: float) -> "Sides":
        """The table starts with the `fixed` columns."""
        cell, roots = np.ones(table.height, np.int64), 1 << fixed
        for x in range(fixed):
            side = table.column(x)
            cell = np.where((cell > 0) & (side >= 0), 2 * cell + side, 0)
        table = table.select(np.arange(fixed, table.width)) if fixed else table
        counts = table.rarer_counts()
        gather = missing > 3 or SPARSE_TABLE * counts.sum() <= table.height * table.width
        thin = np.flatnonzero(gather & (SPARSE_COLUMN * counts <= table.height))
        sparse = int(thin.max(initial=-1)) + 1
        table = table.minorities() if table.binary and sparse else table
        by_row = (table if sparse else table.select(thin)).by_row
        dense = _bitsets(table, sparse, cell, roots)
        return cls(table.by_column, by_row, cell, roots, missing, sparse, dense, steps)

    def first_solution(self, span: Span, stop: Array) -> tuple[list[int], int]:
        width, height = len(self.by_column[0]), len(self.cell)
        near, watched = np.empty(width, np.int64), np.empty(height, np.int64)
        scratch = Scratch(near, np.zeros(width, np.int32), watched, np.zeros(height, bool))
        chosen = np.zeros(self.missing, np.int64)
        found, work = _sweep.for_work(self.steps)(self, scratch, *span, chosen, stop)
        return chosen.tolist() if found else [], int(work)


class Scratch(NamedTuple):
    near: Array  # the candidates of a sparse branch
    of_column: Array  # zero between uses
    watched: Array  # the rows that it looks at
    of_row: Array  # false between uses


def _bitsets(table: Table, first: int, cell: Array, roots: int) -> Cells:
    """The columns from `first` on, with the rows of each cell in words of their own."""
    height = np.bincount(cell, minlength=2 * roots)
    start = offsets(height // 64 + 1)
    padding = np.repeat(64 * start[:-1] - offsets(height)[:-1], height)
    place = np.empty(table.height, np.int64)
    place[np.argsort(cell, kind="stable")] = np.arange(table.height) + padding
    entries, length = slice(table.starts[first], None), 64 * start[-1]
    flags = np.zeros((1 if table.binary else 2, table.width - first, length), bool)
    ones = np.repeat(np.arange(0, flags[0].size, length), table.lengths[first:])
    ones += place[table.rows[entries]]
    if not table.binary:
        ones += table.codes[entries] * np.int64(flags[0].size)
    flags.reshape(-1)[ones] = True
    words = np.packbits(flags, axis=2, bitorder="little").view("<u8")
    bits = np.array(words.transpose(0, 2, 1), np.uint64, order="C")
    tally = np.add.reduceat(np.bitwise_count(bits), start[:-1], axis=1, dtype=np.int64)
    return Cells(bits, tally, height, start, np.arange(2 * roots))


@Kernel
def _sweep(
    sides: Sides, scratch: Scratch, first: int, last: int, chosen: Array, stop: Array
) -> tuple[bool, int]:
    """Whether a solution starts at a column from `first` to `last` − 1, and the work done.

    If so, it is left in `chosen`.
    """
    starts, planes, work = sides.by_column[0], len(sides.dense.bits), 0
    for x in range(first, last):
        if stop[0]:
            break
        sparse, count = x < sides.sparse, len(starts) - 1 - x
        if sparse:
            met, steps = count_shared(
                sides.by_column, sides.by_row, x, scratch.of_column, scratch.near
            )
            count, work = _narrow(sides, scratch, met), work + 2 * steps
        if count < sides.missing:
            continue
        # In a binary table, the other columns of a solution shatter the few rows that x lists.
        # That is tried first, with x left out, and it mostly fails.
        for left_out in range(1 if sparse and planes == 1 else 0, -1, -1):
            whole = planes == 1 and not left_out  # whether rows that x does not list matter
            height = _watch(sides, scratch, count if whole else 1) if sparse else len(sides.cell)
            depth = sides.missing - left_out
            cells, path = allocate(planes, sides.roots, depth, height, count - left_out)
            for slot in range(count - left_out):
                path.column[0, slot] = scratch.near[slot + left_out] if sparse else x + slot
            if sparse:
                _gather(sides, scratch, x, height, whole, cells, path)
            else:
                _copy(sides.dense, x - sides.sparse, cells, path)
            firsts = (count if left_out else 1) if sparse else last - x
            found, steps = search(cells, path, sides.roots, firsts, stop)
            work += steps + count * (height // 64)
            if not found:
                break
            if not left_out:
                for level in range(depth):
                    chosen[level] = path.column[level, path.tried[level] - 1]
                return True, work
        if not sparse:  # that search took in the later branches too
            break
    return False, work


@helper
def _narrow(sides: Sides, scratch: Scratch, met: int) -> int:
    """Of the `met` near columns keep x, the first, and those that share enough rows with it.

    Those that split the rows of x most unevenly come first: they die soonest, and then spare the
    others a candidate. Returns how many are kept.
    """
    starts, binary = sides.by_column[0], len(sides.dense.bits) == 1
    near, shared, x, count = scratch.near, scratch.of_column, scratch.near[0], 1
    need = sides.roots << (sides.missing - 2 if binary else sides.missing)
    for i in range(1, met):
        y, place = near[i], count
        others = starts[x + 1] - starts[x] - shared[y]
        if binary and others < shared[y]:
            shared[y] = others
        if shared[y] < need:
            shared[y] = 0
            continue
        while place > 1 and shared[near[place - 1]] > shared[y]:
            near[place] = near[place - 1]
            place -= 1
        near[place], count = y, count + 1
    for i in range(count):
        shared[near[i]] = 0
    return count


@helper
def _watch(sides: Sides, scratch: Scratch, count: int) -> int:
    """Watch the rows of cells that the first `count` near columns list. Returns their number."""
    (starts, rows, _), (near, _, watched, seen), height = sides.by_column, scratch, 0
    for i in range(count):
        for e in range(starts[near[i]], starts[near[i] + 1]):
            if sides.cell[rows[e]] and not seen[rows[e]]:
                watched[height], seen[rows[e]] = rows[e], True
                height += 1
    for i in range(height):
        seen[watched[i]] = False
    return height


@helper
def _gather(
    sides: Sides, scratch: Scratch, x: int, height: int, whole: bool, cells: Cells, path: CellPath
) -> None:
    """Pack the root from the `height` watched rows.

    If it is `whole`, no candidate lists the others: a blank row in a cell stands for them all.
    """
    (starts, columns, codes), (_, slot_of, watched, _) = sides.by_row, scratch
    planes, count = len(cells.bits), path.length[0]
    for i in range(height):
        cells.height[sides.cell[watched[i]]] += 1
    for c in range(sides.roots, 2 * sides.roots):
        blanks = 1 if whole and cells.height[c] < sides.dense.height[c] else 0
        cells.start[c] = path.free[0]
        path.free[0] += (cells.height[c] + blanks) // 64 + 1
        cells.height[c] = blanks
        for plane in range(planes):
            for slot in range(count):
                cells.tally[plane, c, slot] = 0
                for w in range(cells.start[c], path.free[0]):
                    cells.bits[plane, w, slot] = 0
    for slot in range(count):
        slot_of[path.column[0, slot]] = slot + 1
    for i in range(height):
        c, e = sides.cell[watched[i]], starts[watched[i] + 1] - 1
        word, bit = cells.start[c] + cells.height[c] // 64, ONE << np.uint64(cells.height[c] % 64)
        cells.height[c] += 1
        while e >= starts[watched[i]] and columns[e] >= x:
            slot, plane = slot_of[columns[e]] - 1, codes[e] if planes == 2 else 0
            if slot >= 0:
                cells.bits[plane, word, slot] |= bit
                cells.tally[plane, c, slot] += 1
            e -= 1
    for slot in range(count):
        slot_of[path.column[0, slot]] = 0


@helper
def _copy(dense: Cells, first: int, cells: Cells, path: CellPath) -> None:
    """Pack the root from all rows, for the dense columns from number `first` on."""
    for c in range(len(dense.height) // 2, len(dense.height)):
        cells.height[c], cells.start[c] = dense.height[c], path.free[0]
        path.free[0] += dense.height[c] // 64 + 1
        for plane in range(len(cells.bits)):
            for slot in range(path.length[0]):
                cells.tally[plane, c, slot] = dense.tally[plane, c, first + slot]
            for w in range(dense.height[c] // 64 + 1):
                for slot in range(path.length[0]):
                    word = dense.bits[plane, dense.start[c] + w, first + slot]
                    cells.bits[plane, cells.start[c] + w, slot] = word
