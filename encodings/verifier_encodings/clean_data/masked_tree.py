"""Masked tables by their rule, with the points and the hypotheses as unknowns.

Variables, for a point i, a hypothesis v and a column c:
    shown(i, c), value(i, c)   point i shows column c, and the bit that it has there
    bit(v, c)                  the table of hypothesis v
    label(v, i, c)             the table that v names at point i
    wrong(v, i, c)             column c is shown, and v's bit is not the point's
    one(v, i, c), two(v, i, c) at least one, or two, of the columns before c are wrong
    apart(u, v, c)             the labels of the neighbours u and v differ in column c
    tied(c, n)                 the columns c and c + 1 agree on the first n + 1 hypotheses

Any mask is allowed, so the formulas know of a scale only its number of columns.
"""

from collections.abc import Sequence
from itertools import product

from verifier_encodings.cnf import CNF, limit_literals
from verifier_encodings.unrolling import Edge, Path, tree

DEPTH = 2  # at depth 1 the tree on three points exists
LITERALS_PER_LABEL_BIT = 40  # at least


def unrolled(size: int, columns: int, depth: int = DEPTH) -> CNF:
    """Satisfiable if `size` points of a block with at most `columns` columns carry a pseudo-cube.

    Take any word of the pseudo-cube for the root, and follow neighbours to fill the tree. Pad with
    hidden columns of zeros. Flipping a column in every table, and permuting the columns, keep the
    rule: so make the root all zero, and sort the columns by their bits.
    """
    edges = list(tree(size, depth))
    cnf = neighbours(edges, size, columns)
    for c in range(columns):
        cnf.add(-cnf.var("bit", (), c))
    for c in range(columns - 1):
        tied: list[int] = []
        for n, (_, v, _) in enumerate(edges):
            left, right, still = (
                cnf.var("bit", v, c),
                cnf.var("bit", v, c + 1),
                cnf.var("tied", c, n),
            )
            cnf.add(*tied, left, -right)
            cnf.add(*tied, left, still)
            cnf.add(*tied, -right, still)
            tied = [-still]
    return cnf


def neighbours(edges: Sequence[Edge], size: int, columns: int) -> CNF:
    """There are `size` points, and hypotheses that are neighbours along each of these edges."""
    nodes = dict.fromkeys(node for u, v, _ in edges for node in (u, v))
    limit_literals(len(nodes) * size * columns * LITERALS_PER_LABEL_BIT)
    cnf = CNF()
    labels = {(v, i): label(cnf, v, i, columns) for v in nodes for i in range(size)}
    for u, v, direction in edges:
        apart = [cnf.var("apart", u, v, c) for c in range(columns)]
        cnf.add(*apart)
        for i, c in product(range(size), range(columns)):
            a, b = labels[u, i][c], labels[v, i][c]
            if i == direction:
                cnf.add(-apart[c], a, b)
                cnf.add(-apart[c], -a, -b)
            else:
                cnf.add(-a, b)
                cnf.add(a, -b)
    return cnf


def label(cnf: CNF, v: Path, i: int, columns: int) -> list[int]:
    """Define the label of v at point i: its own table, with a lone wrong bit flipped."""
    one, two = ([cnf.var(kind, v, i, c) for c in range(columns + 1)] for kind in ("one", "two"))
    named = [cnf.var("label", v, i, c) for c in range(columns)]
    cnf.add(-one[0])
    cnf.add(-two[0])
    for c in range(columns):
        shown, value, bit = cnf.var("shown", i, c), cnf.var("value", i, c), cnf.var("bit", v, c)
        wrong = cnf.var("wrong", v, i, c)
        cnf.add(-wrong, shown)
        for sign in (1, -1):
            cnf.add(-wrong, sign * bit, sign * value)
            cnf.add(wrong, -shown, sign * bit, -sign * value)
        _define_or(cnf, one[c + 1], one[c], [wrong])
        _define_or(cnf, two[c + 1], two[c], [one[c], wrong])
        for sign in (1, -1):
            cnf.add(wrong, -sign * bit, sign * named[c])
            cnf.add(-two[-1], -sign * bit, sign * named[c])
            cnf.add(-wrong, two[-1], sign * bit, sign * named[c])
    return named


def _define_or(cnf: CNF, result: int, earlier: int, together: Sequence[int]) -> None:
    """`result` holds exactly if `earlier` does, or all of `together` do."""
    cnf.add(-earlier, result)
    cnf.add(*(-literal for literal in together), result)
    for literal in together:
        cnf.add(-result, earlier, literal)
