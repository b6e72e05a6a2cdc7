"""The exhaustive search for columns whose sides shatter the rows, on packed bitsets.

The chosen columns cut the rows into cells. With r columns still to choose, a cell needs 2^r
different rows, so each cell filters the candidates, smallest first, and the survivors are handed
down. A branch on a sparse column looks at that column's rows alone until it has a full set.
"""

import numpy as np

from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.engines.search.near import overlapping
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel, helper

ONE = np.uint64(1)


@Kernel
def sweep(
    by_column: Lists,
    by_row: Lists,
    binary: bool,
    fixed: int,
    size: int,
    first: int,
    last: int,
    stop: Array,
) -> tuple[Array, int]:
    """A solution of the `fixed` leading columns, one of first..last−1, and later ones.

    Returns its columns, or none, and a count of the work done.
    """
    starts, rows, _ = by_column
    height, width = len(by_row[0]) - 1, len(starts) - 1
    slot, later = np.zeros(width, np.int64), np.empty(width, np.int64)
    chosen, pattern, work = np.arange(size), np.zeros(height, np.int64), 0
    everyone = np.arange(height).astype(np.int32)
    for x in range(last - 1, first - 1, -1):
        if stop[0]:
            break
        near, need = rows[starts[x] : starts[x + 1]], 1 << (size - 2)
        count = overlapping(by_column, by_row, x, need, len(near) - need * binary, slot, later)
        work += len(near) * (1 + len(rows) // height)
        if count >= size - fixed - 1:
            chosen[fixed], narrow = x, binary and 4 * len(near) <= height
            near = everyone if binary and not narrow else near
            bits, cells = _localise(by_row, binary, chosen[: fixed + 1], near, later[:count], slot)
            cells = cells[len(cells) // 2 * narrow :]
            found, steps = _descend(
                by_column, bits, cells, later, chosen, fixed + 1, pattern, narrow, stop
            )
            work += steps
            if found:
                return chosen, work
    return chosen[:0], work


@helper
def _localise(
    by_row: Lists, binary: bool, base: Array, near: Array, later: Array, slot: Array
) -> tuple[Array, Array]:
    """Bitsets over the near rows: `bits[0]` for side 1, `bits[1]` for side 0, and the cells.

    Rows that agree are merged by a 64-bit hash. A collision could only lose a solution, and then
    the checker would reject the proof. A binary table needs no `bits[1]`.
    """
    starts, columns, codes = by_row
    for i, y in enumerate(base):
        slot[y] = -1 - i
    for j, y in enumerate(later):
        slot[y] = 1 + j
    words = (len(near) + 63) // 64
    bits = np.zeros((1 if binary else 2, len(later), words), np.uint64)
    cells = np.zeros((1 << len(base), words), np.uint64)
    seen, count = np.zeros(2 * len(near) + 1, np.uint64), 0
    for row in near:
        cell, defined, key = 0, 0, ONE
        for e in range(starts[row], starts[row + 1]):
            place = slot[columns[e]]
            if place < 0:
                cell, defined = cell | int(codes[e]) << (-1 - place), defined + 1
            if place:
                key ^= np.uint64(2 * columns[e] + codes[e])
                key ^= key << np.uint64(13)
                key ^= key >> np.uint64(7)
                key ^= key << np.uint64(17)
        probe = np.int64(key >> ONE) % len(seen)
        while seen[probe] and seen[probe] != key:
            probe = (probe + 1) % len(seen)
        if not seen[probe] and (binary or defined == len(base)):
            seen[probe], word, bit = key, count >> 6, ONE << np.uint64(count & 63)
            count += 1
            cells[cell, word] |= bit
            for e in range(starts[row], starts[row + 1]):
                if slot[columns[e]] > 0:
                    bits[1 - codes[e], slot[columns[e]] - 1, word] |= bit
    for y in base:
        slot[y] = 0
    for y in later:
        slot[y] = 0
    words = (count + 63) // 64
    return bits[:, :, :words].copy(), cells[:, :words].copy()


@helper
def _descend(
    by_column: Lists,
    bits: Array,
    roots: Array,
    later: Array,
    chosen: Array,
    given: int,
    pattern: Array,
    narrow: bool,
    stop: Array,
) -> tuple[bool, int]:
    """Complete `chosen[:given]` to a solution, depth first. Level d has `len(roots) << d` cells."""
    depth, (_, n, words) = len(chosen) - given, bits.shape
    cells = np.empty((len(roots) << depth, words), np.uint64)
    sizes = np.empty(len(cells), np.int64)
    order = np.arange(len(sizes))  # each level's cells, smallest first
    options = np.empty((depth, n), np.int64)
    tried, count = np.zeros(depth, np.int64), np.zeros(depth, np.int64)
    options[0], kept, work = np.arange(n), n, 0
    for c in range(len(roots), 2 * len(roots)):
        sizes[c] = 0
        for w in range(words):
            cells[c, w] = roots[c - len(roots), w]
            sizes[c] += popcount(cells[c, w])
        kept = _filter(bits, cells, c, sizes[c], options, 0, kept, 1 << (depth - 1))
    count[0], d = kept, 0
    while d >= 0 and not stop[0]:
        if count[d] - tried[d] < depth - d:
            d -= 1
            continue
        level = len(roots) << d
        if tried[d] == 0 and d + 1 < depth:
            _sort(order, level, 2 * level, sizes)
        j = options[d, tried[d]]
        chosen[given + d], tried[d] = later[j], tried[d] + 1
        if d + 1 == depth:
            if not narrow or _shattered(by_column, chosen, pattern):
                return True, work
            continue
        kept, d = count[d] - tried[d], d + 1
        for i in range(kept):
            options[d, i] = options[d - 1, tried[d - 1] + i]
        for parent in order[level : 2 * level]:
            a, b, ones, zeros = 2 * parent, 2 * parent + 1, 0, 0
            for w in range(words):
                cells[a, w] = cells[parent, w] & bits[0, j, w]
                cells[b, w] = cells[parent, w] & (
                    ~bits[0, j, w] if len(bits) == 1 else bits[1, j, w]
                )
                ones += popcount(cells[a, w])
                zeros += popcount(cells[b, w])
            sizes[a], sizes[b] = ones, zeros
            for c in (a, b) if ones < zeros else (b, a):
                work += (kept + 4) * words
                kept = _filter(bits, cells, c, sizes[c], options, d, kept, 1 << (depth - d - 1))
            if kept < depth - d:
                break
        tried[d], count[d] = 0, kept
    return False, work


@helper
def _filter(
    bits: Array, cells: Array, c: int, size: int, options: Array, d: int, count: int, need: int
) -> int:
    """Keep the candidates that leave `need` rows of cell c on each side."""
    kept, words = 0, bits.shape[2]
    for i in range(count):
        j, ones, zeros = options[d, i], 0, 0
        if len(bits) == 1:
            for w in range(words):
                ones += popcount(cells[c, w] & bits[0, j, w])
            zeros = size - ones
        else:
            for w in range(words):
                ones += popcount(cells[c, w] & bits[0, j, w])
                zeros += popcount(cells[c, w] & bits[1, j, w])
        options[d, kept] = j
        kept += min(ones, zeros) >= need
    return kept


@helper
def _sort(order: Array, first: int, last: int, key: Array) -> None:
    """Insertion sort: the stretch is short, and was sorted for a sibling node."""
    for i in range(first + 1, last):
        item, k = order[i], i
        while k > first and key[order[k - 1]] > key[item]:
            order[k] = order[k - 1]
            k -= 1
        order[k] = item


@helper
def _shattered(by_column: Lists, chosen: Array, pattern: Array) -> bool:
    """The test on all rows of a binary table. `pattern` is zero before and after."""
    starts, rows, _ = by_column
    for i, y in enumerate(chosen):
        for e in range(starts[y], starts[y + 1]):
            pattern[rows[e]] += 1 << i
    seen, touched = np.zeros(1 << len(chosen), np.bool_), 0
    for y in chosen:
        for e in range(starts[y], starts[y + 1]):
            touched += pattern[rows[e]] != 0
            seen[pattern[rows[e]]], pattern[rows[e]] = True, 0
    seen[0] = touched < len(pattern)
    return bool(seen.all())
