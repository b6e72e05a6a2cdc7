"""The builders, against their definitions."""

import itertools
import json
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reading import rows_of, sets_of
from support import certify, family
from verifier import registry
from verifier.classes.sets import SetSystem
from verifier.errors import InputError, TooLarge
from verifier.sources.objects import (
    OWN,
    disjoint_union,
    dual,
    from_function,
    from_graph,
    from_rows,
    from_sets,
    product,
    restrict,
    values,
)


def stated(cls):
    """The rows of the class that a checker would rebuild, which must be those of `cls`."""
    rows = rows_of(registry.build_class(json.loads(json.dumps(cls.statement))))
    assert rows == rows_of(cls)
    return rows


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1, None], [1, 1, 0]],
        ["01*", "110"],
        ["01*", [True, 1.0, np.int8(0)]],
        ([Fraction(0), 1, float("nan")], iter([1, 1, 0])),
        np.array([[0, 1, np.nan], [1, 1, -0.0]]),
        np.ma.array([[0, 1, 7], [1, 1, 0]], mask=[[0, 0, 1], [0, 0, 0]]),
        np.array(["01*", "110"]),
        pd.DataFrame({"a": [False, True], "b": [1.0, 1.0], "c": pd.array([None, 0], "Int64")}),
        {"f": {"a": 0, "b": 1, "c": None}, "g": {"c": 0, "b": 1, "a": 1}},
    ],
)
def test_rows_of_every_kind(rows):
    assert stated(from_rows(rows)) == [["0", "1", "*"], ["1", "1", "0"]]


def test_names():
    frame = pd.DataFrame([[0, 1], [1, 1]], index=["f", "g"], columns=[(0, 1), "y"])
    for cls in (
        from_rows(frame),
        from_rows(frame.values, points=frame.columns, hypotheses=["f", "g"]),
    ):
        assert (cls.point_names, cls.hypothesis_names) == (["(0,1)", "y"], ["f", "g"])
    cls = from_function([min, max, lambda x: 0, lambda x: 1], [{2, 1}], lambda h, x: h(x))
    assert cls.hypothesis_names == ["min", "max", "<lambda>", "<lambda>#2"]
    assert cls.point_names == ["{1,2}"]


class Shown:
    def __init__(self, text):
        self.text = text

    def __str__(self):
        return self.text


LABELS = [0, 0.0, False, "0", "'0'", "0#2", 1, True, "1", (1,), "(1)", ("1",), 0.5, Fraction(1, 2)]
LABELS += [2**53, 2**53 + 1, 2.0**53, frozenset({1}), "{1}", "None", *map(Shown, "00**"), object()]


@given(st.lists(st.sampled_from(LABELS), min_size=1))
def test_labels_are_the_same_exactly_when_they_are_equal(labels):
    (names,) = stated(from_rows([labels]))
    assert "*" not in names
    for (a, first), (b, second) in itertools.combinations(zip(labels, names, strict=True), 2):
        assert (a == b) == (first == second)
    assert len(set(from_sets([labels[:1], labels, []]).point_names)) == len(set(labels))


def test_a_frame_keeps_large_integers_apart():
    frame = pd.DataFrame({"a": [2**53, 2**53 + 1], "b": [0.5, 0.5]})
    assert len(from_rows(frame).labels) == 3


def test_sets():
    cls = from_sets({"odd": {3, 1}, "none": [], "low": range(1, 3)}, points=[3, 2, 1, 0])
    assert stated(cls) == [list("1010"), list("0000"), list("0110")]
    assert cls.hypothesis_names == ["odd", "none", "low"]
    assert from_sets([{10, "b"}, {"a", 9}]).point_names == ["9", "10", "a", "b"]


def test_graphs():
    path = nx.path_graph("abc")
    path.add_node("z")
    assert sets_of(from_graph(path)) == list(map(set, ["ab", "abc", "bc", "z"]))
    assert sets_of(from_graph(nx.MultiGraph(path), "open")) == list(map(set, ["b", "ac", "b", ""]))
    arcs = nx.DiGraph(["ab", "bc"])
    assert sets_of(from_graph(arcs, direction="in")) == list(map(set, ["a", "ab", "bc"]))
    assert certify("vc", from_graph(nx.path_graph(5), "open")).bounds.upper == 2


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: from_rows([]), "empty"),
        (lambda: from_rows(np.empty((0, 3))), "empty"),
        (lambda: from_rows([[0, 1], [1]]), "ragged"),
        (lambda: from_rows([{"a": 0}, {"b": 0}]), "ragged"),
        (lambda: from_rows("0101"), "iterable"),
        (lambda: from_rows([0, 1]), "iterable"),
        (lambda: from_rows(["0 1"]), "one character"),
        (lambda: from_rows([{0, 1}]), "from_sets"),
        (lambda: from_rows([[{}]]), "not hashable"),
        (lambda: from_rows([[0, 1]], points=["a"]), "2 points, but 1 names"),
        (lambda: from_rows(pd.DataFrame({"h": ["f", "g"], "x": [0, 1]})), "looks like names"),
        (lambda: from_sets(["ab"]), "iterable"),
        (lambda: from_sets([[None]]), "None"),
        (lambda: from_sets([[1]], points=[2]), "not among the points"),
        (lambda: from_sets([[1]], points=[1, 1.0]), "twice"),
        (lambda: from_sets(np.eye(3)), "rows of labels"),
        (lambda: from_graph(nx.DiGraph([(0, 1)])), "directed"),
        (lambda: from_graph(nx.Graph([(0, 0)]), "open"), "loops"),
        (lambda: from_graph(nx.Graph([(0, 1)]), "half"), "closed or open"),
        (lambda: from_graph([(0, 1)]), "networkx graph"),
        (lambda: product(), "at least one"),
        (lambda: dual([[0, 1]]), "not a class"),
        (lambda: restrict(from_sets([{1, 2}]), points=[0]), "no points have the name 0"),
        (lambda: restrict(from_rows(["01"]), hypotheses=[]), "empty"),
    ],
)
def test_refusals(build, message):
    with pytest.raises(InputError, match=message):
        build()


def test_limits(monkeypatch):
    with pytest.raises(TooLarge):
        product(*[from_rows(["0", "1"])] * 40)
    with pytest.raises(TooLarge):
        from_function(range(10**4), range(10**4), max)
    monkeypatch.setattr(values, "MAX_NAMES", 10)
    monkeypatch.setattr("verifier.classes.data.MAX_NAMES", 10)
    with pytest.raises(TooLarge):
        from_function(itertools.count(), [0], max)


def tables(width):
    return st.sampled_from(["01", "01*", "abc"]).flatmap(
        lambda labels: st.lists(
            st.text(labels, min_size=width, max_size=width), min_size=1, max_size=4
        )
    )


classes = (
    st.integers(0, 3).flatmap(tables).map(from_rows)
    | st.lists(st.frozensets(st.integers(0, 3)), min_size=1, max_size=4).map(from_sets)
    | st.sampled_from(
        [family("kn", N=3), family("cantor-rigid", k=2), from_graph(nx.path_graph(3))]
    )
)


@given(st.lists(classes, min_size=1, max_size=3))
def test_product(parts):
    choices = itertools.product(*map(rows_of, parts))
    assert stated(product(*parts)) == [list(itertools.chain(*choice)) for choice in choices]


@given(classes, classes, st.sampled_from([0, 1, "*", None, "far"]))
def test_disjoint_union(first, second, outside):
    away = ["*" if outside is None else str(outside)]
    expected = [row + away * len(second.points) for row in rows_of(first)]
    expected += [away * len(first.points) + row for row in rows_of(second)]
    assert stated(disjoint_union(first, second, outside=outside, asterisk="undefined")) == expected


def test_a_union_with_labels_of_each_hypothesis_s_own():
    block = from_rows([["own(h0 of block 1)"], [0]])
    columns = stated(dual(disjoint_union(block, block, outside=OWN)))
    assert [len(set(column)) for column in columns] == [4, 4]


@given(classes.filter(lambda cls: cls.points))
def test_dual(cls):
    flipped = dual(cls)
    assert stated(flipped) == list(map(list, zip(*rows_of(cls), strict=True)))
    assert flipped.point_names == list(map(cls.hypothesis_name, cls.hypotheses))


@given(classes, st.randoms())
def test_restrict(cls, random):
    xs = random.sample(range(len(cls.points)), random.randint(0, len(cls.points)))
    hs = random.sample(range(len(cls.hypotheses)), random.randint(1, len(cls.hypotheses)))
    points = [cls.point_name(cls.points[x]) for x in xs]
    part = restrict(cls, points, [cls.hypothesis_name(cls.hypotheses[h]) for h in hs])
    rows = rows_of(cls)
    assert stated(part) == [[rows[h][x] for x in xs] for h in hs]
    assert list(part.point_names) == points


def test_restrict_takes_names_before_positions():
    assert sets_of(restrict(from_sets([{1}, {2}]), points=[1])) == [{"1"}, set()]
    assert stated(restrict(from_rows(["01", "10"]), points=[1])) == [["1"], ["0"]]
    clique = family("kn", N=4)
    assert stated(restrict(clique, clique.points[:1])) == [row[:1] for row in rows_of(clique)]


def test_sparse_classes_stay_sparse():
    singletons = from_sets({x} for x in range(20_000))  # as a table, past the limit on entries
    pair = from_rows(["0", "1"])
    for cls in (
        product(singletons, pair),
        disjoint_union(singletons, singletons),
        dual(singletons),
    ):
        assert isinstance(cls, SetSystem) and len(cls.members) <= 60_000
    assert isinstance(restrict(singletons, range(15_000)), SetSystem)
    assert isinstance(dual(family("kn", N=30)), SetSystem)
