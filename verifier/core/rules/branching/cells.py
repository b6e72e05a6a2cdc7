"""Depth-first search for columns that split every cell of rows in every way.

The chosen columns cut the rows into cells: cell c has the halves 2c and 2c + 1. With r columns
still to choose, any two of them must leave 2^(r−2) rows of every cell on each pair of sides. So the
next column hands down only its *partners*: the later candidates that pass this test with it. The
test is quick because each node packs the rows of a cell into words of their own.
"""

from typing import NamedTuple

import numpy as np

from verifier.core.values import Array
from verifier.runtime.bits import LANES, all_at_least, extract, forward, lanes, popcount, popcounts
from verifier.runtime.kernels import helper

ONE = np.uint64(1)
ALL_LANES = (1 << LANES) - 1
SMALLEST_CELLS = 6  # so many are tested in order of size: small cells leave the fewest partners


class Cells(NamedTuple):
    """The candidates of a node have slots 0, 1, …. If there is one plane, it holds one side of each
    column, and the other side is the rest. Otherwise each side has its plane."""

    bits: Array  # by plane, word and slot: the rows of a cell on that side
    tally: Array  # by plane, cell and slot: how many those are
    height: Array  # by cell: its number of rows
    start: Array  # by cell: its first word. It has height // 64 + 1 of them, padded with zeros.
    order: Array  # the cells of each level, in the order in which they are tested


class CellPath(NamedTuple):
    """The nodes from the root down. All but `partners` are by level."""

    column: Array  # and by slot
    source: Array  # and by slot: the candidate's slot one level up
    length: Array  # the number of candidates
    tried: Array  # candidates. The last one tried is the level's chosen column.
    packed: Array  # cells, which are the first in `order`
    free: Array  # the first word after theirs
    partners: Array  # by block of slots, a bit for each


@helper
def allocate(
    planes: int, roots: int, depth: int, height: int, count: int
) -> tuple[Cells, CellPath]:
    """Room to choose `depth` of `count` candidates. The caller packs the root, of `height` rows."""
    blocks, ids = (count + LANES - 1) // LANES, roots << depth
    slots = LANES * (blocks | 1)  # an odd length spreads the words over the cache
    cells = Cells(
        forward(np.empty((planes, depth * (height // 64 + 1) + ids + 2, slots), np.uint64)),
        forward(np.empty((planes, ids, slots), np.int64)),
        _zeros(ids),
        _zeros(ids),
        _zeros(ids),
    )
    path = CellPath(
        forward(np.empty((depth, slots), np.int64)),
        forward(np.empty((depth, slots), np.int64)),
        _zeros(depth),
        _zeros(depth),
        _zeros(depth),
        _zeros(depth),
        _zeros(blocks),
    )
    path.length[0], path.packed[0] = count, roots
    for c in range(roots, 2 * roots):
        cells.order[c] = c
    return cells, path


@helper
def _zeros(count: int) -> Array:
    return forward(np.zeros(count, np.int64))


@helper
def search(cells: Cells, path: CellPath, roots: int, firsts: int, stop: Array) -> tuple[bool, int]:
    """Whether a full set starts with one of the first `firsts` slots, and a count of the work.

    The set is left on the path. With two or more columns, it splits all `roots` cells in every way.
    """
    level, work = 0, 0
    while level >= 0 and not stop[0]:
        y, missing = path.tried[level], len(path.length) - level
        if path.length[level] - y < missing or (level == 0 and y == firsts):
            level -= 1
            continue
        path.tried[level] += 1
        if missing == 1:
            return True, work
        first, last = (y + 1) // LANES, (path.length[level] - 1) // LANES
        for block in range(first, last + 1):
            path.partners[block] = ALL_LANES
        path.partners[first] &= ALL_LANES << ((y + 1) % LANES)
        path.partners[last] &= ALL_LANES >> (LANES * (last + 1) - path.length[level])
        breadth, left = roots << level, 0
        for i in range(breadth):
            if i == path.packed[level]:
                work += _pack_next(cells, path, level, breadth)
            c = cells.order[breadth + i]
            left = _thin_partners(cells, c, y, path.partners, first, last, 1 << (missing - 2))
            work += (last - first + 4) * (cells.height[c] // 64 + 1)
            if left < missing - 1:
                break
        if left >= missing - 1:
            _descend(cells, path, level, breadth, y)
            level += 1
    return False, work


@helper
def _thin_partners(
    cells: Cells, c: int, y: int, partners: Array, first: int, last: int, need: int
) -> int:
    """Keep the partners that have, with y, `need` rows of cell c on each pair of sides."""
    left, planes = 0, len(cells.bits)
    inside = cells.tally[0, c, y]
    outside = cells.height[c] - inside
    for block in range(first, last + 1):
        if planes == 1 and partners[block]:  # one count gives all four
            both = _shared_rows(cells, c, 0, y, 0, block)
            theirs = lanes(cells.tally, 0, c, block) - both
            partners[block] &= all_at_least(need, both, inside - both, theirs, outside - theirs)
        elif planes == 2:
            for sides in range(4):
                if partners[block]:
                    both = _shared_rows(cells, c, sides // 2, y, sides % 2, block)
                    partners[block] &= all_at_least(need, both)
        left += popcount(partners[block])
    return left


@helper
def _shared_rows(cells: Cells, c: int, side: int, y: int, their_side: int, block: int) -> Array:
    """For a block of slots: the rows of cell c on that side of theirs, and on this side of y."""
    bits, start = cells.bits, cells.start[c]
    count = popcounts(lanes(bits, their_side, start, block) & bits[side, start, y])
    for w in range(start + 1, start + cells.height[c] // 64 + 1):
        count += popcounts(lanes(bits, their_side, w, block) & bits[side, w, y])
    return count


@helper
def _descend(cells: Cells, path: CellPath, level: int, breadth: int, y: int) -> None:
    """Open the node that chooses y. Its cells are packed later, since most nodes need but a few."""
    for c in range(breadth, 2 * breadth):
        inside = cells.tally[0, c, y]
        other = cells.tally[1, c, y] if len(cells.bits) == 2 else cells.height[c] - inside
        cells.height[2 * c], cells.height[2 * c + 1] = inside, other
        cells.order[2 * c], cells.order[2 * c + 1] = 2 * c, 2 * c + 1
    below, count = level + 1, 0
    for z in range(y + 1, path.length[level]):
        path.source[below, count], path.column[below, count] = z, path.column[level, z]
        count += (path.partners[z // LANES] >> (z % LANES)) & 1
    path.length[below], path.free[below] = count, path.free[level]
    path.tried[below] = path.packed[below] = 0


@helper
def _pack_next(cells: Cells, path: CellPath, level: int, breadth: int) -> int:
    """Pack one more cell of the level, from the cell of which it is a half. Returns the work."""
    bits, height, order = cells.bits, cells.height, cells.order
    place = best = breadth + path.packed[level]
    if path.packed[level] < SMALLEST_CELLS:
        for i in range(place + 1, 2 * breadth):
            if height[order[i]] < height[order[best]]:
                best = i
    c, order[best] = order[best], order[place]
    order[place], cells.start[c] = c, path.free[level]
    path.packed[level] += 1
    path.free[level] += height[c] // 64 + 1
    whole, side, y, count = c // 2, c % 2, path.tried[level - 1] - 1, path.length[level]
    for plane in range(len(bits)):
        for slot in range(count):
            bits[plane, cells.start[c], slot] = cells.tally[plane, c, slot] = 0
        filled = 64 * cells.start[c]
        for w in range(cells.start[whole], cells.start[whole] + height[whole] // 64 + 1):
            mask = bits[side, w, y] if side < len(bits) else ~bits[0, w, y]
            word, shift = filled // 64, np.uint64(filled % 64)
            for slot in range(count):
                piece = extract(bits[plane, w, path.source[level, slot]], mask)
                bits[plane, word, slot] |= piece << shift
                bits[plane, word + 1, slot] = piece >> ONE >> (np.uint64(63) - shift)  # what spills
                cells.tally[plane, c, slot] += popcount(piece)
            filled += popcount(mask)
    return int(count * (height[whole] // 64 + 1))
