"""The exhaustive search for a star, on bitsets of words."""

import numpy as np

from verifier.core.values import Array
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel, helper

# Each example's words, and its point; the prefixes' bounds; the words that count; the size that is
# sought; the fewer examples that the star must hold; and, in rising order, those that it may hold.
Question = tuple[Array, Array, Array, Array, int, Array, Array]


@Kernel
def find_star(question: Question, part: int, parts: int, stop: Array) -> tuple[Array, int, bool]:
    """A star's examples or none, the steps taken, and whether it ran to its end.

    With s examples chosen, the words of `cell[s]` agree with them all, and those of `near[s]` with
    all but one: they are that example's own. `options[s + 1]` lists the examples that can join, and
    from `low[s]` on they can be the next. The parts share out the first free choice.
    """
    masks, points, bounds, words, size, forced, allowed = question
    limbs = len(words)
    cell, near = np.zeros((size, limbs), np.uint64), np.zeros((size, limbs), np.uint64)
    shrunk = np.empty((size, limbs), np.uint64)  # the sets of own words that have just changed
    options, count = np.empty((size + 1, len(allowed)), np.uint32), np.zeros(size + 1, np.int64)
    chosen, low = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for w in range(limbs):
        cell[0, w] = words[w]
    for i in range(len(allowed)):
        options[0, i] = allowed[i]
    s, steps, changed, count[0] = 0, 0, 0, len(allowed)
    while not stop[0]:
        missing, inside = size - s, _common(cell, s, cell, s, limbs)
        kept, reach, previous, low[s] = 0, 0, -1, len(allowed)
        for i in range(count[s]):
            e = options[s, i]
            if missing <= _common(cell, s, masks, e, limbs) < inside:
                if _misses_one(masks, e, shrunk, changed):
                    continue
                # The options up to here hold no star of more than `reach` points.
                x = points[e]
                reach, previous = min(reach + (x != previous), bounds[x]), x
                if reach >= missing:
                    low[s] = min(low[s], kept)
                options[s + 1, kept] = e
                kept += 1
        count[s + 1] = kept
        while s >= len(forced):  # take the last option left, here or further up
            count[s + 1] -= 1
            if count[s + 1] < low[s]:
                if s == len(forced):
                    return chosen[:0], steps, True
                s -= 1
            elif s > len(forced) or count[s + 1] % parts == part:
                break
        new = chosen[s] = forced[s] if s < len(forced) else np.int64(options[s + 1, count[s + 1]])
        if s + 1 == size:
            return chosen, steps, True
        for w in range(limbs):
            cell[s + 1, w] = cell[s, w] & masks[new, w]
            near[s + 1, w] = near[s, w] & masks[new, w] | cell[s, w] & ~masks[new, w]
        changed = 0
        for g in range(s, -1, -1):
            lost = np.uint64(0)
            for w in range(limbs):
                shrunk[changed, w] = near[s + 1, w] & ~masks[chosen[g], w]
                lost |= near[s, w] & ~masks[chosen[g], w] & ~masks[new, w]
            if g == s or lost:
                changed += 1
        s, steps = s + 1, steps + 1
    return chosen[:0], steps, False


@helper
def _common(sets: Array, i: int, others: Array, j: int, limbs: int) -> int:
    count = 0
    for w in range(limbs):
        count += popcount(sets[i, w] & others[j, w])
    return count


@helper
def _misses_one(masks: Array, e: int, sets: Array, count: int) -> bool:
    """Whether the example agrees with no word of one of the first `count` sets."""
    for g in range(count):
        common = np.uint64(0)
        for w in range(sets.shape[1]):
            common |= sets[g, w] & masks[e, w]
        if not common:
            return True
    return False
