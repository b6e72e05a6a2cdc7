"""The formulas against the definitions. An upper bound rests on: a shattered set gives a model."""

import random
from itertools import combinations, product

import pytest
from pysat.solvers import Cadical195

from oracle import ORACLES, rows_of
from support import family, matrix
from verifier import registry
from verifier.core.encoding import fibres
from verifier.errors import TooLarge
from verifier_encodings.clean_data import masked_tree as masked
from verifier_encodings.cnf import CNF

ALPHABETS = {"vc": "01", "partial-vc": "0011*", "ds": "ab*", "natarajan": "ab*", "graph": "ab*"}


def listed_formula(cls, dimension, size):
    return registry.build_dimension({"name": dimension}).encoding(cls).formula(size)


def satisfiable(cnf, assumptions=()):
    with Cadical195(bootstrap_with=map(list, cnf.clauses)) as solver:
        return solver.solve(list(assumptions))


def test_the_builder():
    cnf = CNF()
    a, b = cnf.var("a", 1, (0, 2)), cnf.var("b")
    cnf.add(a, -b, a)
    cnf.add(a, -a)
    assert cnf.var("a", 1, (0, 2)) == a
    assert "".join(cnf.dimacs()) == "c 1 a(1, (0, 2))\nc 2 b()\np cnf 2 1\n1 -2 0\n"


@pytest.mark.parametrize("count", [1, 3, 7])
def test_exactly_one(count):
    cnf = CNF()
    groups = [[cnf.var(name, i) for i in range(count)] for name in "xy"]
    for group in groups:
        cnf.exactly_one(group)
    for signs in product((1, -1), repeat=count):
        chosen = [sign * x for sign, x in zip(signs, groups[0], strict=True)]
        assert satisfiable(cnf, [*chosen, groups[1][-1]]) == (signs.count(1) == 1)


@pytest.mark.parametrize("dimension", ORACLES)
def test_the_models_are_exactly_the_shattered_sets(dimension):
    rng, seen = random.Random(dimension), set()
    for _ in range(20):
        height = rng.choice([5, 9, 16, 40])
        rows = [rng.choices(ALPHABETS[dimension], k=4) for _ in range(height)]
        for size in (2, 3):
            asterisk = "undefined" if dimension == "partial-vc" else "label"
            built = listed_formula(matrix(rows, asterisk), dimension, size)
            picks = [(built.origins[n[2]], v) for n, v in built.variables.items() if n[0] == "pick"]
            for points in combinations(range(4), size):
                shattered = ORACLES[dimension]([[row[x] for x in points] for row in rows]) == size
                others = [-v for j, v in picks if j not in points]
                assert satisfiable(built, others) == shattered, (rows, points)
                seen.add((size, shattered))
    assert len(seen) == 4


@pytest.mark.parametrize(
    "cls", [family("kn", N=5), family("portal", q=2), family("cantor-rigid", k=2)]
)
def test_a_formula_does_not_depend_on_how_the_table_is_stored(cls):
    rows = rows_of(cls)
    expected = []
    for column in zip(*rows, strict=True):
        groups = [[h for h, y in enumerate(column) if y == z] for z in dict.fromkeys(column)]
        expected.append([group for group in groups if len(group) > 1])
    assert fibres(cls.table) == expected


@pytest.mark.parametrize("dimension", ORACLES)
def test_a_formula_past_the_limit_is_refused_unbuilt(dimension, monkeypatch):
    monkeypatch.delattr(CNF, "add")
    rows = random.Random(0).choices(list(product("01", repeat=12)), k=4000)
    with pytest.raises(TooLarge):
        listed_formula(matrix(rows), dimension, 11)


def bits(cnf, kind, owner, text):
    return [cnf.variables[kind, *owner, c] * (1 if b == "1" else -1) for c, b in enumerate(text)]


def point(cnf, i, table):
    shown = "".join("01"[entry != "*"] for entry in table)
    return bits(cnf, "shown", [i], shown) + bits(cnf, "value", [i], table)


@pytest.mark.parametrize("r", [2, 4])
def test_the_symbolic_rule_is_the_literal_one(r):
    cls, cnf = family("masked", r=r), CNF()
    masked.label(cnf, (), 0, len(cls.halfsets))
    with Cadical195(bootstrap_with=cnf.clauses) as solver:
        for h, x in product(cls.hypotheses, cls.points):
            given = bits(cnf, "bit", [()], h) + point(cnf, 0, x[1])
            literal = bits(cnf, "label", [(), 0], cls.label(h, x)[1])
            assert solver.solve(given + literal)
            assert not any(solver.solve([*given, -bit]) for bit in literal)


def real_tree(cls, points, root, depth, rng):
    """Hypotheses for the nodes by the literal rule, if random choices get that far."""
    word = {h: [cls.label(h, x) for x in points] for h in cls.hypotheses}
    tables = {(): root}
    for u, v, i in masked.tree(len(points), depth):
        differs = [j == i for j in range(len(points))]
        mine = word[tables[u]]
        offers = [
            h for h in word if [a != b for a, b in zip(word[h], mine, strict=True)] == differs
        ]
        if not offers:
            return None
        tables[v] = rng.choice(offers)
    return tables


@pytest.mark.parametrize(("size", "depth"), [(2, 2), (2, 3), (3, 1)])
def test_real_trees_survive_the_padding_and_the_symmetry_breaking(size, depth):
    cls, rng, cnf, found = (
        family("masked", r=4),
        random.Random(0),
        masked.unrolled(size, 8, depth),
        0,
    )
    while found < 15:
        root = rng.choice(cls.hypotheses)
        near = [
            x
            for x in cls.points
            if sum(a + b in ("01", "10") for a, b in zip(x[1], root, strict=True)) < 2
        ]
        points = rng.sample(near, size)
        if tables := real_tree(cls, points, root, depth, rng):
            found += 1
            rows = [t + "00" for t in tables.values()] + [a + "**" for _, a in points]
            flip = str.maketrans("01", "10")
            columns = map("".join, zip(*rows, strict=True))
            columns = sorted(
                (c.translate(flip) if c[0] == "1" else c for c in columns), reverse=True
            )
            rows = list(zip(*columns, strict=True))
            given = [
                b for v, t in zip(tables, rows, strict=False) for b in bits(cnf, "bit", [v], t)
            ]
            given += [b for i, a in enumerate(rows[-size:]) for b in point(cnf, i, a)]
            assert satisfiable(cnf, given)


def test_it_takes_three_points_and_depth_two_to_refute_the_tree():
    assert satisfiable(masked.unrolled(2, 20))
    assert satisfiable(masked.unrolled(3, 20, depth=1))
    assert not satisfiable(masked.unrolled(3, 20))
    assert not satisfiable(masked.neighbours(list(masked.tree(3, 2)), 3, 6))  # no symmetry breaking
