"""Sweeping a question of sides: every set that passes the counts is tried, on bitsets of rows."""

import numpy as np

from verifier.core.rules.branching.candidates import sharing
from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel, helper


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
            sides = _bitsets(by_row, binary, columns, watched, tally)
            if _open(by_column, sides, columns, forced, given[forced:], size, scratch, stop):
                return x
        if stop[0]:
            return x
    return last


@helper
def _bitsets(by_row: Lists, binary: bool, columns: Array, watched: Array, place: Array) -> Array:
    """`sides[j, s]`: the watched rows on side s of column j. `place` is zero before and after."""
    for j, y in enumerate(columns):
        place[y] = j + 1
    marks, ends = _distinct_rows(by_row, watched, place)
    for y in columns:
        place[y] = 0
    count = len(ends) - 1
    sides = np.zeros((len(columns), 2, (count + 63) // 64), np.uint64)
    for i in range(count):
        for mark in marks[ends[i] : ends[i + 1]]:
            sides[mark // 2, mark % 2, i // 64] |= np.uint64(1) << np.uint64(i % 64)
    if binary:
        for w in range(sides.shape[2]):
            in_use = ~np.uint64(0) >> np.uint64(max(0, 64 * (w + 1) - count))
            for j in range(len(columns)):
                sides[j, 0, w] = in_use & ~sides[j, 1, w]
    return sides


@helper
def _distinct_rows(by_row: Lists, watched: Array, place: Array) -> tuple[Array, Array]:
    """The watched rows, less repeats. Row i is `marks[ends[i]:ends[i + 1]]`, each 2·j + side.

    A hash only picks the earlier rows to compare a row with.
    """
    starts, columns, codes = by_row
    room = 0
    for row in watched:
        room += starts[row + 1] - starts[row]
    marks, ends = np.empty(room, np.int64), np.zeros(len(watched) + 1, np.int64)
    latest, previous = np.full(2 * len(watched) + 1, -1), np.empty(len(watched), np.int64)
    count = 0
    for row in watched:
        begin, end, key = ends[count], ends[count], 0
        for e in range(starts[row], starts[row + 1]):
            if place[columns[e]]:
                marks[end] = 2 * (place[columns[e]] - 1) + codes[e]
                key = (1_000_003 * key + marks[end] + 1) & 0xFFFFFFFFFF
                end += 1
        bucket = key % len(latest)
        twin = latest[bucket]
        while twin >= 0 and not _equal(marks[ends[twin] : ends[twin + 1]], marks[begin:end]):
            twin = previous[twin]
        if twin < 0:
            previous[count], latest[bucket], ends[count + 1] = latest[bucket], count, end
            count += 1
    return marks, ends[: count + 1]


@helper
def _equal(a: Array, b: Array) -> bool:
    same = 0
    while len(a) == len(b) and same < len(a) and a[same] == b[same]:
        same += 1
    return same == len(a) == len(b)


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
    cells = np.empty((1 << depth, words), np.uint64)
    options = np.empty((depth, len(columns)), np.int64)
    tightest = (2 << np.arange(depth)) - 1  # the cell that last closed a node, which goes first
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
        kept = count[s] - tried[s]
        for i in range(kept):
            options[s + 1, i] = options[s, tried[s] + i]
        s += 1
        for i in range(1 << s):
            c = tightest[s] ^ i
            for w in range(words):
                cells[c, w] = cells[c >> 1, w] & sides[j, c & 1, w]
            kept = _filter(sides, cells, c, options, s, kept, 1 << (depth - s - 1))
            if kept < depth - s:
                tightest[s] = c
                break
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
