"""The flower at any r, q, z and α, in two formulas: its rotations, and then its colours."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from verifier_encodings.unrolling import Laws

PETALS = CELLS = range(4)
ZERO = -1  # stands for the value 0 where a cell is expected
ARRAYS = ("first", "second", "gap")

Dot = tuple[int, int]  # a point, and one of its two colours
Pattern = tuple[int, ...]
Side = tuple[int, ...]


def rotations() -> Laws:
    """Two states that are out of step at four cells and four petals.

    The arrays `first` and `second` hold the rotation that a state's owner undoes, by cell and
    petal, and `gap` is their difference. π is the second state's σ⁻¹ after the first state's σ.

        sees(k, C)           cell k sees the petal C
        equal(x, C, k, l)    the array x has one value at (k, C) and (l, C)
        stays                π fixes the hub
        lands(x, C)          π (for `first`) or π⁻¹ (for `second`) takes the hub into E_C
        breaks(x, C, D)      (k, C) and (l, D) show that x is not uniform, for x's two cells k, l
        uneven(x)            some two petals do
    """
    cnf = Laws()

    def equal(x: str, C: int, *cells: int) -> int:
        return cnf.var("equal", x, C, *sorted(cells))

    for C in PETALS:
        for x, (j, k, m) in product(ARRAYS, permutations((ZERO, *CELLS), 3)):
            cnf.add(-equal(x, C, j, k), -equal(x, C, j, m), equal(x, C, k, m))
        for (k, m), x in product(combinations((ZERO, *CELLS), 2), ARRAYS):  # first = second + gap
            cnf.add(*(equal(y, C, k, m) * (1 if y == x else -1) for y in ARRAYS))
        for k, m in combinations(CELLS, 2):  # π moves a petal's other markers by the gap
            cnf.add(-cnf.var("sees", k, C), -cnf.var("sees", m, C), equal("gap", C, k, m))
        for x, k in product(ARRAYS[:2], CELLS):  # and the hub too, where a rotation shows it
            still, no_gap = equal(x, C, ZERO, k), equal("gap", C, ZERO, k)
            cnf.add(still, cnf.var("sees", k, C))
            cnf.add(still, -no_gap, cnf.var("stays"))
            cnf.add(still, no_gap, cnf.var("lands", x, C))
    for x in ARRAYS[:2]:
        cnf.at_most_one([cnf.var("stays"), *(cnf.var("lands", x, C) for C in PETALS)])
    for x, k, m in (("first", 0, 1), ("gap", 2, 3)):
        for C, D in product(PETALS, PETALS):
            breaks = cnf.var("breaks", x, C, D)
            cnf.add(-breaks, -equal(x, C, ZERO, k))
            cnf.add(-breaks, cnf.var("sees", m, D))
            cnf.add(-breaks, -equal(x, D, k if C == D else ZERO, m))
        cnf.add(
            -cnf.var("uneven", x), *(cnf.var("breaks", x, C, D) for C in PETALS for D in PETALS)
        )
        cnf.demand(cnf.var("uneven", x))
    return cnf


def colours(size: int) -> Laws:
    """Two dots on each of `size` verticals of an unknown plane, and two lines for every pattern.

    collinear(a, b, c)   three dots on different verticals lie on one line
    realised(s)          some state gives the pattern s
    splits(s, I)         its dots on the verticals I lie on one of its lines, and the others on
                         the other; 0 ∈ I, and I is everything if the two lines are one
    """
    cnf = Laws()
    verticals = tuple(range(size))
    dots = list(product(verticals, (0, 1)))

    def collinear(*three: Dot) -> int:
        return cnf.var("collinear", *sorted(three))

    def splits(s: Pattern, one: Side, other: Side) -> int:
        return cnf.var("splits", s, tuple(sorted(one if 0 in one else other)))

    for a, b in combinations(dots, 2):
        beside = [dot for dot in dots if len({a[0], b[0], dot[0]}) == 3]
        for c, d in combinations(beside, 2):
            both = -collinear(a, b, c), -collinear(a, b, d)
            if c[0] == d[0]:
                cnf.add(*both)
            else:
                cnf.add(*both, collinear(a, c, d))
                cnf.add(*both, collinear(b, c, d))
    for s in product((0, 1), repeat=size):
        cnf.demand(cnf.var("realised", s))
        cnf.add(-cnf.var("realised", s), *(splits(s, *two) for two in _sides(verticals)))
        for one, other in _sides(verticals):
            split = splits(s, one, other)
            for three in combinations(one, 3):
                cnf.add(-split, collinear(*((i, s[i]) for i in three)))
            if len(one) >= 2 and len(other) >= 3:  # two lines split the verticals in only one way
                for i in other:
                    t, rest = (*s[:i], 1 - s[i], *s[i + 1 :]), tuple(j for j in other if j != i)
                    cnf.add(-split, -splits(t, (*one, i), rest))
    return cnf


def _sides(verticals: Side) -> Iterator[tuple[Side, Side]]:
    """Every subset, with its complement."""
    for count in range(len(verticals) + 1):
        for one in combinations(verticals, count):
            yield one, tuple(i for i in verticals if i not in one)
