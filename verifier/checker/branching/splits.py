"""Sweeping a question of sides: every set that passes the counts is tried, on bitsets of rows."""

import numpy as np

from verifier.checker.branching.candidates import sharing
from verifier.model.table import Lists
from verifier.model.values import Array
from verifier.runtime.kernels import Kernel, helper, popcount


@Kernel
def refute(
    by_column: Lists,
    by_row: Lists,
    binary: bool,
    fixed: int,
    size: int,
    first: int,
    last: int,
    stop: Array,
) -> int:
    """Rule out the sets of the `fixed` leading columns, a column x, and columns after x.

    Returns the first x in first..last−1 that is not ruled out, or else `last`.
    """
    starts, rows, _ = by_column
    height, width = len(by_row[0]) - 1, len(starts) - 1
    tally, found = np.zeros(width, np.int64), np.empty(width, np.int64)
    scratch, everyone = np.zeros(height, np.int64), np.arange(height).astype(np.int32)
    quarter = 1 << (size - 2)  # the rows that each pair of sides of two columns needs
    for x in range(first, last):
        listed = rows[starts[x] : starts[x + 1]]
        later = sharing(by_row, listed, x, quarter, quarter if binary else 0, tally, found)
        if len(later) >= size - fixed - 1:
            # The other columns must shatter side 1 of x. If that is small, look at it alone.
            narrow = binary and 4 * len(listed) <= height
            given = np.append(np.arange(fixed), x)
            forced = fixed if narrow else fixed + 1
            columns = np.concatenate((given[:forced], later))
            watched = everyone if binary and not narrow else listed
            sides = _bitsets(by_column, binary, columns, watched, scratch)
            if _open(by_column, sides, columns, forced, given[forced:], size, scratch, stop):
                return x
        if stop[0]:
            return x
    return last


@helper
def _bitsets(by_column: Lists, binary: bool, columns: Array, watched: Array, kind: Array) -> Array:
    """`sides[j, s]`: the watched rows on side s of column j. Rows that agree throughout are one."""
    starts, rows, codes = by_column
    room = 2
    for y in columns:
        room += starts[y + 1] - starts[y]
    split_by, part = np.full(room, -1), np.empty(room, np.int64)
    kinds = 2  # kind 0 is "not watched"; each side of each column splits off new kinds
    for row in watched:
        kind[row] = 1
    for y in columns:
        for e in range(starts[y], starts[y + 1]):
            old = kind[rows[e]]
            if old:
                if split_by[old] != 2 * y + codes[e]:
                    split_by[old], part[old] = 2 * y + codes[e], kinds
                    kinds += 1
                kind[rows[e]] = part[old]
    place, count = np.full(kinds, -1), 0
    for row in watched:
        if place[kind[row]] < 0:
            place[kind[row]] = count
            count += 1
    sides = np.zeros((len(columns), 2, (count + 63) // 64), np.uint64)
    for j, y in enumerate(columns):
        for e in range(starts[y], starts[y + 1]):
            i = place[kind[rows[e]]]
            if i >= 0:
                sides[j, codes[e], i // 64] |= np.uint64(1) << np.uint64(i % 64)
        if binary:
            for w in range(sides.shape[2]):
                in_use = ~np.uint64(0) >> np.uint64(max(0, 64 * (w + 1) - count))
                sides[j, 0, w] = in_use & ~sides[j, 1, w]
    for row in watched:
        kind[row] = 0
    return sides


@helper
def _open(
    by_column: Lists,
    sides: Array,
    columns: Array,
    forced: int,
    implicit: Array,
    size: int,
    scratch: Array,
    stop: Array,
) -> bool:
    """Whether the `implicit` column, if any, the `forced` first ones and others are a solution.

    Also true if the run was stopped. With s columns chosen, the cells are numbers 2^s to
    2^(s+1) − 1, and `options[s]` lists the candidates. Cell c has the halves 2c and 2c + 1.
    """
    depth, words = size - len(implicit), sides.shape[2]
    chosen = np.append(np.zeros(depth, np.int64), implicit)
    cells, options = (
        np.empty((1 << depth, words), np.uint64),
        np.empty((depth, len(columns)), np.int64),
    )
    tried, count = np.zeros(depth, np.int64), np.zeros(depth, np.int64)
    cells[1], options[0], s = ~np.uint64(0), np.arange(len(columns)), 0
    count[0] = _filter(sides, cells, 1, options, 0, len(columns), 1 << (depth - 1))
    while s >= 0 and not stop[0]:
        if count[s] - tried[s] < depth - s or (s < forced and options[s, tried[s]] != s):
            s -= 1
            continue
        j = options[s, tried[s]]
        chosen[s], tried[s] = columns[j], tried[s] + 1
        if s + 1 == depth:
            if len(implicit) == 0 or _shattered(by_column, chosen, scratch):
                return True
            continue
        kept, c = count[s] - tried[s], 4 << s
        for i in range(kept):
            options[s + 1, i] = options[s, tried[s] + i]
        s += 1
        while c > 1 << s and kept >= depth - s:
            c -= 1
            for w in range(words):
                cells[c, w] = cells[c >> 1, w] & sides[j, c & 1, w]
            kept = _filter(sides, cells, c, options, s, kept, 1 << (depth - s - 1))
        tried[s], count[s] = 0, kept
    return bool(stop[0])


@helper
def _filter(
    sides: Array, cells: Array, c: int, options: Array, s: int, count: int, need: int
) -> int:
    """Keep, in order, the candidates with `need` rows of cell c on each side."""
    kept = 0
    for i in range(count):
        j, zeros, ones = options[s, i], 0, 0
        for w in range(sides.shape[2]):
            zeros += popcount(cells[c, w] & sides[j, 0, w])
            ones += popcount(cells[c, w] & sides[j, 1, w])
        options[s, kept] = j
        kept += min(zeros, ones) >= need
    return kept


@helper
def _shattered(by_column: Lists, chosen: Array, pattern: Array) -> bool:
    """Whether the rows of a binary table give every pattern. `pattern` is zero before and after."""
    starts, rows, _ = by_column
    for i, y in enumerate(chosen):
        for row in rows[starts[y] : starts[y + 1]]:
            pattern[row] |= 1 << i
    counts = np.zeros(1 << len(chosen), np.int64)
    counts[0] = len(pattern)
    for y in chosen:
        for row in rows[starts[y] : starts[y + 1]]:
            counts[pattern[row]] += 1
            counts[0] -= 1
            pattern[row] = 0
    return bool(counts.min() > 0)
