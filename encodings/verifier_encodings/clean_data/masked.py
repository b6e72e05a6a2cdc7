"""Masked tables at any scale, seen through one column for each edge of the tree.

shown(i, c), value(i, c)  point i shows column c, and the bit that it has there
bit(v, c)                 the table of the hypothesis v
wrong(v, i, c)            column c is shown, and v's bit is not the point's
near(v, i)                at most one column of the whole table is wrong, in view or not
label(v, i, c)            the table that v names at point i
apart(v, c)               the labels of v and its parent differ in column c, at their direction
"""

from itertools import combinations, product

from verifier_encodings.unrolling import Term, Unrolling


def formula(size: int) -> Unrolling:
    cnf = Unrolling(size, depth=3)
    columns = range(len(cnf.edges))
    for v, i in product(cnf.nodes, cnf.points):
        label(cnf, v, i, columns)
    for n, (u, v, direction) in enumerate(cnf.edges):
        # The columns are numbered in order of first need, so edge n needs none after the n-th.
        cnf.add(cnf.agree(u, v, direction), *(cnf.var("apart", v, c) for c in range(n + 1)))
        for c, sign in product(range(n + 1), (1, -1)):
            bits = (sign * cnf.var("label", h, direction, c) for h in (u, v))
            cnf.add(-cnf.var("apart", v, c), *bits)
        for i, (a, b) in product(cnf.points, ((u, v), (v, u))):
            agree = cnf.agree(u, v, i)
            cnf.add(-agree, cnf.same(u, v), cnf.var("near", a, i))
            for c in columns:
                cnf.add(-agree, -cnf.var("label", a, i, c), cnf.var("label", b, i, c))
    return cnf


def label(cnf: Unrolling, v: Term, i: int, columns: range) -> None:
    """The label of v at point i is its own table, with a lone wrong bit flipped."""
    near = cnf.var("near", v, i)
    for c, sign in product(columns, (1, -1)):
        shown, wrong = cnf.var("shown", i, c), cnf.var("wrong", v, i, c)
        bit, value = sign * cnf.var("bit", v, c), sign * cnf.var("value", i, c)
        named = sign * cnf.var("label", v, i, c)
        cnf.add(wrong, -shown, bit, -value)
        cnf.add(-wrong, bit, value)
        cnf.add(wrong, -bit, named)
        cnf.add(near, -bit, named)
        cnf.add(-near, -wrong, bit, named)
    for c in columns:
        cnf.add(-cnf.var("wrong", v, i, c), cnf.var("shown", i, c))
    for c, d in combinations(columns, 2):
        cnf.add(-near, -cnf.var("wrong", v, i, c), -cnf.var("wrong", v, i, d))
