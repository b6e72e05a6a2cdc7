"""A quick guess at a solution: beam search, by how likely each set is to go on to one."""

import numpy as np

from verifier.core.questions import Solution
from verifier.core.rules.branching.sweep import Sweep
from verifier.core.table import Table
from verifier.core.values import Array
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel

HOPELESS = -(1 << 40)
MAX_BITS = 1 << 26
MAX_STEPS = 1 << 31


def guess(sweep: Sweep, width_and_work: tuple[int, float], stop: Array) -> Solution | None:
    """What a beam finds among the last columns of a sweep of sides, which would take this work."""
    beam, work = width_and_work
    size, pool = sweep.size, sweep.order[-min(8 * beam, 1024) :]
    sides = _sides(sweep.question.table.select(pool))
    if sides is None:
        return None
    steps = len(pool) * sides.shape[2] << size
    if not (beam := min(beam, int(min(MAX_STEPS, work / 2)) // steps)):
        return None
    sets = np.zeros((1, 0), np.int64)
    score = _score.for_work(steps * beam * 4)
    for s in range(size):
        scores = score(sides, sets, _odds(64 * sides.shape[2], 2 ** (size - s - 1)), stop).ravel()
        best = np.flatnonzero(scores > HOPELESS // 2)
        if len(best) > (most := beam * (s + 1)) > 0:  # a set arises from up to s + 1 parents
            best = best[scores[best] >= np.partition(scores[best], -most)[-most]]
        best = best[np.argsort(-scores[best], kind="stable")[:most]]
        grown = np.sort(np.column_stack([sets[best // len(pool)], best % len(pool)]))
        sets = grown[np.sort(np.unique(grown, axis=0, return_index=True)[1])[:beam]]
        if not len(sets):
            return None
    return Solution(sweep.question, pool[sets[0]])


def _sides(table: Table) -> Array | None:
    """`sides[column, side]` as bitsets, over rows that a hash tells apart; None if too large."""
    column = np.repeat(np.arange(table.width), table.lengths)
    salt = np.random.RandomState(0).randint(1 << 42, size=2 * table.width, dtype=np.int64)
    keys = np.bincount(table.rows, salt[2 * column + table.codes], table.height)
    kinds, kind = np.unique(keys, return_inverse=True)
    if table.width * len(kinds) > MAX_BITS:
        return None
    sides = np.zeros((table.width, 2, len(kinds) + -len(kinds) % 64), bool)
    sides[column, table.codes, kind[table.rows]] = True
    if table.binary:
        sides[:, 0, : len(kinds)] = ~sides[:, 1, : len(kinds)]
    return np.packbits(sides, axis=2).view(np.uint64)


def _odds(most: int, need: int) -> Array:
    """By a cell's size: the log of the chance that random rows show all of `need` patterns."""
    sizes = np.arange(need, most + 1)
    odds = np.round(1024 * need * np.log1p(-np.exp(-sizes / need))).astype(np.int64)
    return np.concatenate([np.full(need, HOPELESS), odds])


@Kernel
def _score(sides: Array, sets: Array, odds: Array, stop: Array) -> Array:
    """For each set and each further column, the sum of the odds of their cells."""
    (n, _, words), level = sides.shape, 1 << sets.shape[1]
    scores = np.full((len(sets), n), HOPELESS)
    cells, sizes = np.empty((2 * level, words), np.uint64), np.zeros(2 * level, np.int64)
    cells[1] = ~np.uint64(0)
    for b in range(len(sets)):
        if stop[0]:
            break
        smallest = level
        for s, y in enumerate(sets[b]):
            for c in range(2 << s, 4 << s):
                sizes[c] = 0
                for w in range(words):
                    cells[c, w] = cells[c >> 1, w] & sides[y, c & 1, w]
                    sizes[c] += popcount(cells[c, w])
                if c >= level and sizes[c] < sizes[smallest]:
                    smallest = c
        for y in range(n):
            total = 0
            for i in range(level):
                c, zeros, ones = smallest ^ i, 0, 0
                for w in range(words):
                    zeros += popcount(cells[c, w] & sides[y, 0, w])
                    ones += popcount(cells[c, w] & sides[y, 1, w])
                total += odds[zeros] + odds[ones]
                if total <= HOPELESS:
                    break
            scores[b, y] = total
    return scores
