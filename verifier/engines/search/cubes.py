"""The exhaustive search for pseudo-cubes, with the labels of a new column side by side in a word.

The chosen columns cut the surviving rows into cells. A candidate column gives each cell a bitmask
of the labels that enough of its rows show, and peeling then works on 64 labels at a time.
"""

from typing import NamedTuple

import numpy as np

from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.engines.search.near import overlapping
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel, helper

ZERO, ONE = np.uint64(0), np.uint64(1)


class State(NamedTuple):
    """The first index of the first three is the number of chosen columns."""

    cell: Array  # of each row; cell 0 holds the dropped rows
    cells: Array  # how many there are
    line: Array  # of each direction and cell
    tally: Array  # scratch, zero between uses
    mask: Array  # by block of 64 labels, and cell
    live: Array  # the cells whose mask is not empty
    seen: Array  # by count and line: the labels that more than `count` cells of the line have


@Kernel
def sweep(
    by_column: Lists,
    by_row: Lists,
    base: int,
    labels: int,
    fixed: int,
    size: int,
    first: int,
    last: int,
    stop: Array,
) -> tuple[Array, int]:
    """As `splits.sweep`, for columns of at most `labels` labels and lines of `base` words."""
    starts = by_column[0]
    height, width = len(by_row[0]) - 1, len(starts) - 1
    state = State(
        np.zeros((size, height), np.uint32),
        np.ones(size, np.int64),
        np.empty((size, size, height + 1), np.uint32),
        np.zeros(height + 1, np.uint32),
        np.zeros(((labels + 63) // 64, height + 1), np.uint64),
        np.empty(height + 1, np.uint32),
        np.zeros((base, height + 1), np.uint64),
    )
    state.cell[0] = 1
    chosen, slot, work = np.zeros(size, np.int64), np.zeros(width, np.int64), 0
    options = np.empty((size, width + 1), np.int64)
    tried, count = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for y in range(fixed):
        _choose(by_column, state, chosen, y, y)
    for x in range(last - 1, first - 1, -1):
        s, tried[fixed], options[fixed, 0] = fixed, 0, x
        count[s] = 1 + overlapping(by_column, by_row, x, base**size, height, slot, options[s, 1:])
        work += (starts[x + 1] - starts[x]) * (1 + starts[width] // height)
        while (s > fixed or tried[s] == 0) and not stop[0]:
            tried[s] += 1
            if count[s] - tried[s] < size - s - 1:
                s -= s > fixed
            elif s + 1 == size:
                chosen[s] = options[s, 0]
                return chosen, work
            else:
                _choose(by_column, state, chosen, s, options[s, tried[s] - 1])
                kept = 0
                for y in options[s, tried[s] : count[s]]:
                    work += 4 * (starts[y + 1] - starts[y])
                    options[s + 1, kept] = y
                    kept += _core(by_column, state, s + 1, y)
                s += 1
                tried[s], count[s] = 0, kept
    return chosen[:0], work


@helper
def _core(by_column: Lists, state: State, s: int, y: int) -> bool:
    """Leave in `mask` the pseudo-cube of heavy words on the chosen columns and y, if any."""
    starts, rows, codes = by_column
    cell, tally, mask, live, seen = state.cell[s], state.tally, state.mask, state.live, state.seen
    base, count = len(seen), state.cells[s]
    need = base ** (len(state.cell) - s - 1)
    mask[:, : count + 1] = ZERO
    e, label = starts[y], 0
    while e < starts[y + 1]:
        end = e + np.searchsorted(codes[e : starts[y + 1]], codes[e], side="right")
        block, bit = mask[label >> 6], ONE << np.uint64(label & 63)
        if need == 1:
            for row in rows[e:end]:
                block[cell[row]] |= bit
        else:
            for row in rows[e:end]:
                tally[cell[row]] += 1
            for row in rows[e:end]:
                block[cell[row]] |= bit * np.uint64(tally[cell[row]] >= need)
                tally[cell[row]] = 0
        e, label = end, label + 1
    for c in range(count):
        live[c] = c + 1
    blocks, i, settled, words = (label + 63) // 64, 0, 0, -1
    while True:
        kept, before, words = 0, words, 0
        for c in live[:count]:  # the new direction
            shown = 0
            for b in range(blocks):
                shown += popcount(mask[b, c])
            enough = shown >= base
            for b in range(blocks):
                mask[b, c] *= np.uint64(enough)
            live[kept], kept, words = c, kept + enough, words + shown * enough
        count, settled = kept, settled + 1 if words == before else 0
        if words == 0 or settled >= s:
            return words > 0
        line = state.line[s, i]
        for block in mask[:blocks]:
            for n in range(count):
                c, on = live[n], line[live[n]]
                if base == 2:
                    seen[1, on] |= seen[0, on] & block[c]
                else:
                    for more in range(base - 1, 0, -1):
                        seen[more, on] |= seen[more - 1, on] & block[c]
                seen[0, on] |= block[c]
            for n in range(count):
                block[live[n]] &= seen[base - 1, line[live[n]]]
            for plane in range(base):
                for n in range(count):
                    seen[plane, line[live[n]]] = ZERO
        i = (i + 1) % s


@helper
def _choose(by_column: Lists, state: State, chosen: Array, s: int, y: int) -> None:
    """Make y column number s: its surviving words become the cells of the next level."""
    starts, rows, codes = by_column
    cell, new, name, parent = state.cell[s], state.cell[s + 1], state.tally, state.line[s + 1, s]
    for row in rows[starts[chosen[s]] : starts[chosen[s] + 1]]:
        new[row] = 0
    chosen[s] = y
    _core(by_column, state, s, y)
    state.mask[:, 0] = ZERO
    e, label, count = starts[y], 0, 0
    while e < starts[y + 1]:
        end = e + np.searchsorted(codes[e : starts[y + 1]], codes[e], side="right")
        block, first = state.mask[label >> 6], count + 1
        for row in rows[e:end]:
            c = cell[row]
            if name[c] == 0 and block[c] >> np.uint64(label & 63) & ONE:
                count += 1
                name[c], parent[count] = count, c
            new[row] = name[c]
        for c in parent[first : count + 1]:
            name[c] = 0
        for i in range(s):  # a line takes the number of its first cell
            old = state.line[s, i]
            for k in range(first, count + 1):
                if name[old[parent[k]]] == 0:
                    name[old[parent[k]]] = k
                state.line[s + 1, i, k] = name[old[parent[k]]]
            for c in parent[first : count + 1]:
                name[old[c]] = 0
        e, label = end, label + 1
    state.cells[s + 1] = count
