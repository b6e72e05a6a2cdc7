"""The further quantities as one would script them: QUANTITY TABLE.csv [MARGIN or SIZE]."""

import sys
from fractions import Fraction
from functools import cache
from itertools import combinations, count
from pathlib import Path


def bitset(flags):
    return sum(flag << i for i, flag in enumerate(flags))


def shattered(columns, cells, best=0, depth=0):
    """A column is a pair of disjoint sets of rows."""
    best = max(best, depth)
    for i, sides in enumerate(columns):
        parts = [cell & side for cell in cells for side in sides]
        if min(part.bit_count() for part in parts) >= 2 ** max(best - depth, 0):
            best = shattered(columns[i + 1 :], parts, best, depth + 1)
    return best


def dual_vc(rows):
    everything = 2 ** len(rows[0]) - 1
    return shattered([(s, everything ^ s) for s in set(map(bitset, rows))], [everything])


def fat(rows, margin):
    columns = [
        (bitset(y <= v for y in ys), bitset(y > v and y >= v + 2 * margin for y in ys))
        for ys in zip(*rows, strict=True)
        for v in set(ys)
    ]
    return shattered(columns, [2 ** len(rows) - 1])


def threshold(rows):
    sets = set(map(bitset, rows))

    def longest(cells, ones, best):
        best = max(best, len(cells))
        for s in sets:
            if (ones & s).bit_count() + len(cells) > best and all(cell & ~s for cell in cells):
                best = longest([*(cell & ~s for cell in cells), ones & s], ones & s, best)
        return best

    return longest([], 2 ** len(rows[0]) - 1, 0)


def eluder(rows):
    sets, best = set(map(bitset, rows)), 0
    for centre in sets:

        @cache
        def extend(agreed, length, centre=centre):
            nonlocal best
            best = max(best, length)
            for left in {agreed & ~(s ^ centre) for s in sets} - {agreed}:
                if left.bit_count() + length >= best:
                    extend(left, length + 1)

        extend(2 ** len(rows[0]) - 1, 0)
    return best


def hollow_star(rows):
    sides = [[bitset(y == b for y in ys) for b in (0, 1)] for ys in zip(*rows, strict=True)]

    def largest(first, flips, agreeing, best):
        if not agreeing:
            return max(best, len(flips))
        for x in range(first, len(sides)):
            for side in sides[x]:
                kept = [*(flip & side for flip in flips), agreeing & ~side]
                if all(kept) and len(kept) + (agreeing & side).bit_count() > best:
                    best = largest(x + 1, kept, agreeing & side, best)
        return best

    return largest(0, [], 2 ** len(rows) - 1, 0)


def growth(rows, size):
    sets = set(map(bitset, rows))
    masks = (sum(1 << x for x in s) for s in combinations(range(len(rows[0])), int(size)))
    return max(len({s & mask for s in sets}) for mask in masks)


def least(clauses):
    from pysat.formula import IDPool
    from pysat.solvers import Cadical195

    return next(k for k in count(1) if Cadical195(list(clauses(k, IDPool().id))).solve())


def nctd(rows):
    words, points = sorted(set(rows)), range(len(rows[0]))

    def clauses(k, var):
        for h in words:
            yield from ([-var((h, x)) for x in s] for s in combinations(points, k + 1))
        for g, h in combinations(words, 2):
            yield [var((f, x)) for x in points if g[x] != h[x] for f in (g, h)]

    return least(clauses)


def compression(rows):
    def parts(items, most):
        return [s for size in range(most + 1) for s in combinations(items, size)]

    def clauses(k, var):
        for sample in {s for row in rows for s in parts(list(enumerate(row)), len(row))}:
            yield [var((key, sample)) for key in parts(sample, k)]
            for key in parts(sample, k):
                yield from ([-var((key, sample)), (2 * y - 1) * var((key, x))] for x, y in sample)

    return least(clauses)


def pseudo(rows):
    return fat(rows, 0)


if __name__ == "__main__":
    name, path, *parameters = sys.argv[1:]
    number = Fraction if name in ("pseudo", "fat") else int
    table = [tuple(map(number, line.split(","))) for line in Path(path).read_text().split()]
    print(globals()[name.replace("-", "_")](table, *map(Fraction, parameters)))
