"""The incidence class of any complete graph: the labels are 0 and 1, and an edge has two ends."""

from itertools import combinations, product

from verifier_encodings.unrolling import Unrolling


def formula(size: int) -> Unrolling:
    cnf = Unrolling(size, depth=2)
    cnf.public_labels((0, 1))
    for v, i in product(cnf.nodes, cnf.points):
        cnf.add(cnf.gives(v, i, 0), cnf.gives(v, i, 1))
    for three, i in product(combinations(cnf.nodes, 3), cnf.points):
        ends = (-cnf.gives(v, i, 1) for v in three)
        cnf.add(*ends, *(cnf.same(u, v) for u, v in combinations(three, 2)))
    return cnf
