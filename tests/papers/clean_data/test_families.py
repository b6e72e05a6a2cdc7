"""The paper's families: their values, and their fast tables against their definitions."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import verifier
from oracle import ORACLES, rows_of
from support import ROOT, certify, family
from verifier import registry
from verifier.classes.field import galois_field
from verifier.engines.search.group import Group
from verifier.papers.clean_data.portal.definition import incidence_graph

EXAMPLES = ROOT / "examples"

VALUES = [
    ("vc", "kn", {"N": 1}, 0),
    ("vc", "kn", {"N": 2}, 1),
    *(("vc", "kn", {"N": N}, 2) for N in (3, 4, 7, 40, [3, 4, 5])),
    *((d, "portal", {"q": q}, 1) for d in ("ds", "natarajan") for q in (2, 3, 4, 5, [2, 3])),
    ("ds", "portal", {"q": 8}, 1),
    *(("graph", "portal", {"q": q}, 2) for q in (2, 3)),
    *(("ds", "portal", {"q": q, "d": 2}, 2) for q in (2, 3)),
    ("ds", "portal", {"q": 3, "d": 3}, 3),
    *(("ds", "portal", {"graph": EXAMPLES / f"{g}.txt"}, 2) for g in ("k22", "k33", "z4")),
    *((d, "masked", {"r": 2}, 2) for d in ("ds", "natarajan", "graph")),
    *((d, "masked", {"r": 4}, v) for d, v in (("ds", 2), ("natarajan", 2), ("graph", 3))),
    ("ds", "masked", {"r": [2, 4]}, 2),
    *((d, "cantor-rigid", {"k": k}, 1) for d in ("ds", "natarajan") for k in (1, 2, 3, 4)),
    *(("graph", "cantor-rigid", {"k": k}, k) for k in (1, 2, 3, 4)),
    *(("ds", "cantor", {"k": 2, "L": 2, "reading": r}, 1) for r in ("markers", "any")),
    ("graph", "cantor", {"k": 2, "L": 2}, 3),
    ("graph", "cantor", {"k": 2, "L": 2, "reading": "any"}, 4),
]
SMALL = [
    ("kn", {"N": 5}),
    ("kn", {"N": [2, 4]}),
    ("portal", {"q": 4}),
    ("portal", {"q": 2, "d": 2}),
    ("portal", {"q": [2, 3]}),
    ("portal", {"graph": EXAMPLES / "k33.txt"}),
    ("masked", {"r": 4}),
    ("masked", {"r": [2, 2]}),
    ("cantor-rigid", {"k": 3}),
    ("cantor-rigid", {"k": [1, 2]}),
    ("cantor", {"k": 2, "L": 2}),
    ("cantor", {"k": 1, "L": 2, "reading": "any"}),
]


@pytest.mark.parametrize(("dimension", "name", "parameters", "value"), VALUES, ids=str)
def test_value(dimension, name, parameters, value):
    result = certify(dimension, verifier.family(name, **parameters), "search")
    assert (result.status, result.value, result.assumes) == ("verified", value, ())


def table_agrees(cls):
    """Two rows share a code at a point exactly if they share the label there."""
    for x, labels in enumerate(zip(*rows_of(cls), strict=True)):
        codes = [c if c >= 0 else -1 - h for h, c in enumerate(cls.table.column(x).tolist())]
        if not len(set(zip(codes, labels, strict=True))) == len(set(codes)) == len(set(labels)):
            return False
        if cls.alphabet == {0, 1} and codes != list(labels):
            return False
    return cls.table.width == len(cls.points)


@pytest.mark.parametrize(("name", "parameters"), SMALL, ids=str)
def test_table_agrees_with_the_definition(name, parameters):
    assert table_agrees(verifier.family(name, **parameters))


def test_a_wrong_table_is_noticed():
    cls = family("portal", q=3)
    cls.table.codes[0] = 1
    assert not table_agrees(cls)


@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph"])
@pytest.mark.parametrize(("name", "parameters"), [SMALL[i] for i in (1, 5, 7, 9, 11)], ids=str)
def test_private_labels_and_unions_against_the_oracle(dimension, name, parameters):
    cls = verifier.family(name, **parameters)
    assert certify(dimension, cls, "search").value == ORACLES[dimension](rows_of(cls))


@pytest.mark.parametrize(("name", "parameters"), SMALL, ids=str)
def test_every_symmetry_of_a_family_is_one(name, parameters):
    cls = verifier.family(name, **parameters)
    row = {h: i for i, h in enumerate(cls.hypotheses)}
    images = [np.array([row[move(h)] for h in row]) for move in cls.symmetries()]
    assert len(Group.of_rows(cls.table, images).generators) == len(images)


@pytest.mark.parametrize("q", [2, 3, 4, 8, 9, 25, 27])
def test_the_field_is_a_field(q):
    field = galois_field(q)
    a, b, c = np.array(list(product(range(q), repeat=3))).T
    add, mul = field.add, field.mul
    assert np.array_equal(mul[a, add[b, c]], add[mul[a, b], mul[a, c]])
    assert np.array_equal(mul[a, mul[b, c]], mul[mul[b, a], c])
    assert np.array_equal(add[field.sub[a, b], b], a)
    assert all(sorted(row) == list(range(q)) for row in mul[1:].tolist())


@pytest.mark.parametrize("q", [3, 4])
def test_the_portal_graph(q):
    graph = incidence_graph(q)
    assert (len(graph), len(graph.edges), nx.girth(graph)) == (2 * q * q, q**3, 6)


def test_a_million_sparse_points():
    cls = family("kn", N=1500)
    assert len(cls.points) > 10**6
    assert certify("vc", cls).value == 2


@pytest.mark.parametrize("name", registry.FAMILIES)
def test_the_example_of_each_family_runs(name, verify):
    assert verify(registry.family_type(name).example).code == 0
