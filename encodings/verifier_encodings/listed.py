"""Shattered sets of a listed class, for sizes of two or more.

A class is given as its *fibres*: for each point, the sets of two or more hypotheses that share a
label there. A hypothesis alone with its label is in no shattered set of two points, since its
neighbour in the other direction would share it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations, product
from math import comb

from verifier_encodings.cnf import CNF, limit_literals

Fibre = Sequence[int]  # hypotheses by number, in rising order
Fibres = Sequence[Sequence[Fibre]]


class Picking(CNF):
    origins: Sequence[int] = ()  # the point behind each of the sets that may be picked


def cube(fibres: Fibres, height: int, size: int) -> CNF:
    """VC and graph dimension: `size` of the fibres have a hypothesis in each cell of their diagram.

    realises(p, h): h lies in exactly the picked sets i with p[i] = 1. The diagram stays full when
    its sets are reordered, so they are picked in rising order.
    """
    limit_literals(2 * size * height << size)
    cnf = Picking()
    pick(cnf, size, fibres, range(height))
    for p in product((0, 1), repeat=size):
        _realise(cnf, p, [(i, 1 if bit else -1) for i, bit in enumerate(p)], height)
    return cnf


def box(fibres: Fibres, height: int, size: int) -> CNF:
    """Natarajan and partial VC dimension: two fibres at each of `size` points, and every mixture.

    The picks 2i and 2i + 1 are the fibres of point i. realises(p, h): h lies in pick 2i + p[i] for
    every i. Points may be reordered, and a point's two labels swapped, so the picks rise. In a
    model the points are distinct, since two fibres of one point are disjoint.
    """
    limit_literals((2 * size * height << size) + size * sum(comb(len(at), 2) for at in fibres))
    cnf = Picking()
    picks = pick(cnf, 2 * size, fibres, range(height))
    for first, second in zip(picks[::2], picks[1::2], strict=True):
        end = 0
        for at in fibres:
            start, end = end, end + len(at)
            for j in range(start, end):
                cnf.add(-first[j], *second[j + 1 : end])
    for p in product((0, 1), repeat=size):
        _realise(cnf, p, [(2 * i + bit, 1) for i, bit in enumerate(p)], height)
    return cnf


def pseudo_cube(fibres: Fibres, height: int, size: int) -> CNF:
    """DS dimension: `size` points, and some hypotheses that have a neighbour in every direction.

    The set that stands for a point is the pairs of hypotheses that agree there. member(h): h is
    one of those hypotheses. neighbours(i, pair): both are members, and they differ at point i
    alone. A pseudo-cube of any number of words is a model, with its points in rising order.
    """
    limit_literals(3 * size * sum(comb(len(fibre), 2) for at in fibres for fibre in at))
    agreeing = [[pair for fibre in at for pair in combinations(fibre, 2)] for at in fibres]
    pairs = list(dict.fromkeys(pair for at in agreeing for pair in at))
    limit_literals(2 * size * (size + 3) * len(pairs))
    cnf = Picking()
    pick(cnf, size, [[at] for at in agreeing], pairs)
    member = [cnf.var("member", h) for h in range(height)]
    cnf.add(*member)
    for i in range(size):
        offers: list[list[int]] = [[] for _ in member]
        for pair in pairs:
            neighbours = cnf.var("neighbours", i, pair)
            for j in range(size):
                cnf.add(-neighbours, (-1 if j == i else 1) * cnf.var("inside", j, pair))
            for h in pair:
                cnf.add(-neighbours, member[h])
                offers[h].append(neighbours)
        for h in range(height):
            cnf.add(-member[h], *offers[h])
    return cnf


def pick(
    cnf: Picking,
    count: int,
    by_point: Sequence[Sequence[Sequence[Hashable]]],
    elements: Sequence[Hashable],
) -> list[list[int]]:
    """Pick `count` of the sets, in rising order. Returns the variables `pick`.

    pick(i, j): pick i is set j. before(i, j): it is an earlier one. inside(i, e): it holds e.
    """
    sets = [members for at in by_point for members in at]
    cnf.origins = [x for x, at in enumerate(by_point) for _ in at]
    limit_literals(count * (3 * sum(map(len, sets)) + 9 * len(sets)))
    holders = defaultdict(list)
    for j, members in enumerate(sets):
        for e in members:
            holders[e].append(j)
    picks = [[cnf.var("pick", i, j) for j in range(len(sets))] for i in range(count)]
    for i, picked in enumerate(picks):
        before = [cnf.var("before", i, j) for j in range(len(sets) + 1)]
        cnf.add(-before[0])
        cnf.add(before[-1])
        for j, this in enumerate(picked):
            cnf.add(-before[j], before[j + 1])
            cnf.add(-this, before[j + 1])
            cnf.add(-this, -before[j])
            cnf.add(this, before[j], -before[j + 1])
            if i:
                cnf.add(-before[j + 1], cnf.var("before", i - 1, j))
        for e in elements:
            inside = cnf.var("inside", i, e)
            cnf.add(-inside, *(picked[j] for j in holders[e]))
            for j in holders[e]:
                cnf.add(-picked[j], inside)
    return picks


def _realise(cnf: CNF, p: tuple[int, ...], signs: Sequence[tuple[int, int]], height: int) -> None:
    """Some hypothesis is inside each of these picks that has the sign 1, and outside the others."""
    realises = [cnf.var("realises", p, h) for h in range(height)]
    cnf.add(*realises)
    for h, (i, sign) in product(range(height), signs):
        cnf.add(-realises[h], sign * cnf.var("inside", i, h))
