"""Upper bounds read a class's `table`, and lower bounds its `label`: the two must agree."""

import random

import networkx as nx
import numpy as np
import pytest

import verifier
from support import matrix
from verifier import registry
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.classes.union import Union
from verifier.core.definition import Definition
from verifier.formula.definition import FormulaClass

RNG = np.random.default_rng(0)
EXHAUSTIVE_CELLS = 30_000  # above this, whole columns are sampled


def random_sets(count, universe):
    return verifier.from_sets([set(RNG.choice(universe, 5).tolist()) for _ in range(count)])


CLASSES = {
    **{
        f"{name} {sizes}": lambda name=name, sizes=sizes: verifier.family(name, **sizes)
        for name, instances in {
            "kn": [{"N": 1}, {"N": 6}, {"N": 700}, {"N": [3, 300]}],
            "portal": [{"q": 4}, {"q": 27}, {"q": 2, "d": 2}, {"q": 5, "d": 2}, {"q": [2, 9]}],
            "cantor-rigid": [{"k": 2}, {"k": 8}, {"k": [1, 6]}],
            "cantor": [{"k": 2, "L": 2}, {"k": 3, "L": 6}, {"k": 2, "L": 5, "reading": "any"}],
            "halfspaces": [{"n": 2}, {"n": 4}, {"n": [1, 3]}],
            "intervals": [{"n": 5}, {"n": 200}],
            "thresholds": [{"n": 5}, {"n": 700}],
        }.items()
        for sizes in instances
    },
    "binary table": lambda: matrix(RNG.integers(2, size=(20_000, 40))),
    "table of 300 labels": lambda: matrix(RNG.integers(300, size=(5_000, 30))),
    "partial table": lambda: matrix(RNG.choice(list("01*"), size=(5_000, 30))),
    "asterisk as a label": lambda: matrix(RNG.choice(list("0*"), size=(50, 30)), "label"),
    **{
        f"formula {label}": lambda label=label: verifier.from_rule(
            label,
            over="integers",
            point=["x"],
            hypothesis=["t"],
            where=["-9 <= x <= 9", "1 <= t <= 3000"],
        )
        for label in ("x * x <= t % 50", "None if x == t else (t * x) % 7", "2**64 // t % 9 > x")
    },
    "sets": lambda: random_sets(5_000, 70_000),
    "network": lambda: verifier.from_graph(nx.gnm_random_graph(5_000, 20_000, seed=0)),
}


def agrees(cls, table, column):
    """Whether the column parts the hypotheses as their labels do."""
    labels = [cls.label(h, cls.points[column]) for h in cls.hypotheses]
    listed = table.column(column).tolist()
    codes = [code if code >= 0 else -2 - row for row, code in enumerate(listed)]
    undefined = [code == table.undefined for code in codes]
    pairs = set(zip(labels, codes, strict=True))
    same_parts = len(pairs) == len(set(labels)) == len(set(codes))
    return same_parts and undefined == [not cls.is_defined(y) for y in labels]


@pytest.mark.parametrize("name", CLASSES)
def test_the_table_agrees_with_the_labels(name):
    cls = CLASSES[name]()
    table = cls.table
    assert (table.height, table.width) == (len(cls.hypotheses), len(cls.points))
    count = min(table.width, max(2, EXHAUSTIVE_CELLS // table.height))
    columns = {*random.Random(name).sample(range(table.width), count), *range(table.width)[-1:]}
    assert all(agrees(cls, table, column) for column in columns)
    hypotheses, points = cls.hypotheses[-9:], [cls.points[x] for x in columns]
    assert cls.words(hypotheses, points) == Definition.words(cls, hypotheses, points)


@pytest.mark.parametrize("shape", [(3, 2), (10_001, 3), (2, 10_001), (10_001, 0)])
@pytest.mark.parametrize("labels", [2, 300])
def test_a_table_s_statement_gives_it_back(shape, labels):
    cls = Matrix(RNG.integers(labels, size=shape), list(map(str, range(labels))))
    rebuilt = registry.build_class(cls.statement)
    assert np.array_equal(rebuilt.cells, cls.cells)
    assert list(rebuilt.hypothesis_names) == [f"h{h}" for h in range(shape[0])]
    for change in ({"hypotheses": shape[0] + 1}, {"points": shape[1] + 1}, {"hypotheses": -1}):
        if shape[1]:
            with pytest.raises(verifier.Rejected):
                registry.build_class(cls.statement | change)


def test_a_wrong_table_would_be_noticed():
    assert not agrees(matrix(["00", "01", "11"]), matrix(["00", "11", "11"]).table, 0)


def test_every_class_that_overrides_its_table_is_tested():
    def fast_table(kind):
        return next(base for base in kind.__mro__ if "table" in vars(base))

    kinds = {*registry.FAMILIES.values(), Matrix, SetSystem, Union, FormulaClass}
    tested = {fast_table(type(build())) for build in CLASSES.values()}
    assert set(map(fast_table, kinds)) - {Definition} <= tested
