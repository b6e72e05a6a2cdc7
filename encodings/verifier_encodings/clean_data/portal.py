"""The portal class of an unknown bipartite graph that has no C4.

Its vertices are the nodes of the tree and the ends ("u", i) and ("w", i) of each portal i.

    adjacent(a, b)  the graph joins a and b
    left(a)         a is on the left side of the graph
"""

from collections.abc import Sequence
from itertools import combinations, permutations, product

from verifier_encodings.unrolling import Term, Unrolling


def formula(size: int) -> Unrolling:
    cnf = Unrolling(size, depth=3)
    vertices: list[Term] = [*cnf.nodes, *product("uw", cnf.points)]
    bipartite_graph(cnf, vertices)
    no_four_cycle(cnf, vertices)
    cnf.public_labels((0, 1))
    for i in cnf.points:
        u, w = ("u", i), ("w", i)
        cnf.add(adjacent(cnf, u, w))
        for v, (y, near, far) in product(cnf.nodes, ((0, u, w), (1, w, u))):
            # v gives y exactly if it is in {near} ∪ N(near) − {far}
            gives, beside = cnf.gives(v, i, y), adjacent(cnf, v, near)
            cnf.add(-gives, cnf.same(v, near), beside)
            cnf.add(-gives, -cnf.same(v, far))
            cnf.add(gives, -cnf.same(v, near))
            cnf.add(gives, -beside, cnf.same(v, far))
    return cnf


def adjacent(cnf: Unrolling, a: Term, b: Term) -> int:
    return cnf.var("adjacent", *sorted((a, b), key=repr))


def bipartite_graph(cnf: Unrolling, vertices: Sequence[Term]) -> None:
    for a, b in permutations(vertices, 2):
        cnf.add(-cnf.same(a, b), -cnf.var("left", a), cnf.var("left", b))
    for (a, b), sign in product(combinations(vertices, 2), (1, -1)):
        cnf.add(-adjacent(cnf, a, b), sign * cnf.var("left", a), sign * cnf.var("left", b))
    for a, b, c in permutations(vertices, 3):
        cnf.add(-cnf.same(a, b), -cnf.same(a, c), cnf.same(b, c))
        cnf.add(-cnf.same(a, b), -adjacent(cnf, a, c), adjacent(cnf, b, c))


def no_four_cycle(cnf: Unrolling, vertices: Sequence[Term]) -> None:
    for one, other in combinations(combinations(vertices, 2), 2):
        if not {*one} & {*other}:
            edges = (-adjacent(cnf, a, b) for a, b in product(one, other))
            cnf.add(*edges, cnf.same(*one), cnf.same(*other))
