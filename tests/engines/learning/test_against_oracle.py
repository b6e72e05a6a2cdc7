"""Littlestone, star, teaching and RTD against their definitions."""

import random
import threading
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verifier
from oracle import rows_of
from oracle_learning import ORACLES
from support import certify, family, matrix
from verifier import registry
from verifier.core.certificate import Upper
from verifier.core.goal import Counterexample, Goal
from verifier.engines import words
from verifier.engines.star import StarSearch, local
from verifier.engines.teaching import teacher
from verifier.errors import InputError, TooLarge
from verifier.proving.engines import choose
from verifier.runtime import kernels
from verifier.runtime.workers import Workers

each_dimension = pytest.mark.parametrize("dimension", ORACLES)


def skewed_rows(seed, alphabet):
    rng = random.Random(seed)
    weights = [[rng.random() ** 2 + 0.05 for _ in alphabet] for _ in range(rng.randint(4, 7))]
    return [tuple(rng.choices(alphabet, w)[0] for w in weights) for _ in range(rng.randint(6, 40))]


@each_dimension
@settings(max_examples=40)
@given(data=st.data())
def test_small_tables(dimension, data):
    labels = st.sampled_from(data.draw(st.sampled_from(["01", "abc", "abcdef"])))
    row = st.tuples(*[labels] * data.draw(st.integers(0, 5)))
    rows = data.draw(st.lists(row, min_size=1, max_size=16))
    assert certify(dimension, matrix(rows)).value == ORACLES[dimension](rows)


@each_dimension
@pytest.mark.parametrize("shortcuts", [True, False])
def test_skewed_tables(dimension, shortcuts, monkeypatch):
    if not shortcuts:  # the exact searches must find everything themselves
        monkeypatch.setattr(local.LocalSearch, "_grown", lambda _, star: star)
        monkeypatch.setattr(teacher.Teacher, "_greedy", lambda *_: None)
        monkeypatch.setattr(teacher, "FIRST_RIVALS", 1)
        monkeypatch.setattr(words, "neighbours", lambda codes: np.full(codes.T.shape, -1))
    for seed in range(24):
        rows = skewed_rows(seed, ["01", "01", "abc"][seed % 3])
        assert certify(dimension, matrix(rows)).value == ORACLES[dimension](rows), seed


@pytest.mark.parametrize("way", ["plain", "compiled"])
def test_star_kernels_on_more_examples_than_a_word_has_bits(way, monkeypatch):
    run = (lambda k, _: k.plain) if way == "plain" else (lambda k, _: k.compiled())
    monkeypatch.setattr(kernels.Kernel, "for_work", run)
    monkeypatch.setattr(local.LocalSearch, "_grown", lambda _, star: star)
    monkeypatch.setattr(StarSearch, "_order", property(lambda self: list(self.cls.points)))
    for seed in range(3 if way == "plain" else 20):
        rows = skewed_rows(seed, "01")[:16]
        padded = [(row[0],) * 30 + row for row in rows]  # no star holds two copies of a point
        assert certify("star", matrix(padded)).value == ORACLES["star"](rows), seed


@each_dimension
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("hexagon", {}),
        ("first-cantor", {"n": 3}),
        ("cantor-rigid", {"k": 2}),
        ("portal", {"q": 2}),
        ("kn", {"N": 5}),
        ("path", {"n": 7, "neighborhoods": "open"}),
    ],
)
def test_sparse_tables_and_private_labels(dimension, name, parameters):
    cls = family(name, **parameters)
    assert certify(dimension, cls).value == ORACLES[dimension](rows_of(cls))


@each_dimension
@pytest.mark.parametrize(
    ("rows", "value"),
    [
        (["010"], 0),
        (["", ""], 0),
        (["01"] * 4, 0),
        (["000", "010"] * 4, 1),
        (["100", "101", "110", "111"] * 3, 2),
    ],
    ids=["one hypothesis", "no points", "repeated rows", "constant columns", "both"],
)
def test_edge_cases(dimension, rows, value):
    assert certify(dimension, matrix(rows)).value == value == ORACLES[dimension](rows)


@each_dimension
def test_every_claim_gets_its_verdict(dimension):
    rows = skewed_rows(3, "01")
    value = ORACLES[dimension](rows)
    for bound in range(value + 4):
        truths = {"at_most": value <= bound, "at_least": value >= bound, "equals": value == bound}
        for kind, true in truths.items():
            status = certify(dimension, matrix(rows), **{kind: bound}).status
            assert status == ("verified" if true else "refuted")


@each_dimension
def test_an_engine_takes_questions_in_any_order(dimension):
    cls, which = family("chen-cheng-tang"), registry.build_dimension({"name": dimension})
    value = certify(dimension, cls).value
    engine = choose("auto", cls, which)(cls, which, Workers())
    for size in (value + 2, 1, value + 1, value):
        answer = engine.decide(size)
        if isinstance(answer, Upper):
            try:
                answer.proof.check(Goal(cls, which, size, Workers()))
            except Counterexample as counterexample:
                answer = engine.learn(counterexample)
        assert isinstance(answer, Upper) == (size > value)


@each_dimension
def test_a_huge_claim_needs_no_table(dimension):
    cls = family("kn", N=700)
    assert certify(dimension, cls, at_most=10**9 - 1).status == "verified"
    assert certify(dimension, cls, at_least=10**9 - 1).status == "refuted"
    assert "table" not in vars(cls)
    with pytest.raises(TooLarge, match="100,000,000 entries"):
        certify(dimension, cls)


@each_dimension
def test_an_asterisk_can_be_a_label(dimension):
    rows = list(product("ab*", repeat=2))
    assert certify(dimension, matrix(rows, "label")).value == ORACLES[dimension](rows) == 2


@pytest.mark.parametrize("dimension", ["star", "teaching", "rtd"])
def test_a_partial_class_is_refused(dimension):
    with pytest.raises(InputError, match="total classes"):
        certify(dimension, matrix(["0*", "1*", "11"]))


def test_littlestone_paths_use_defined_labels_only():
    differing = 0
    for seed in range(40):
        rows = skewed_rows(seed, ["01*", "01**", "abc*"][seed % 3])
        value = ORACLES["littlestone"](rows, "*")
        assert certify("littlestone", matrix(rows)).value == value, seed
        differing += value != ORACLES["littlestone"](rows)
    assert differing >= 5
    assert certify("littlestone", matrix(["00", "0*", "*0", "**", "11", "22"])).value == 1
    assert certify("littlestone", matrix(["0*", "*1", "01"])).value == 0


@pytest.mark.parametrize(
    ("dimension", "name", "parameters", "value"),
    [
        ("littlestone", "thresholds", {"n": 126}, 6),
        ("littlestone", "thresholds", {"n": 127}, 7),
        ("star", "intervals", {"n": 40}, 40),
        ("star", "kn", {"N": 12}, 11),
        ("teaching", "intervals", {"n": 40}, 40),
        ("teaching", "kn", {"N": 31}, 16),  # the all-zero hypothesis needs an edge cover
        ("rtd", "intervals", {"n": 40}, 2),
    ],
)
def test_values_with_a_formula(dimension, name, parameters, value):
    assert certify(dimension, family(name, **parameters)).value == value


def test_a_time_limit_keeps_the_lower_bound_and_ends_the_kernel():
    rng = random.Random(0)
    cls = matrix([[int(rng.random() < 0.1) for _ in range(150)] for _ in range(150)])
    before = set(threading.enumerate())
    result = verifier.dimension("star", cls, time_limit=1)
    assert (result.status, result.upper) == ("undecided", 149)
    assert result.lower > 10
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def shown(dimension, cls):
    result = certify(dimension, cls)
    return result.witness_table


@each_dimension
@pytest.mark.parametrize("name", ["warmuth", "hexagon"])
def test_a_shown_witness_is_a_rectangle_of_text(dimension, name):
    table = shown(dimension, family(name))
    assert len(table) > 2
    assert len(set(map(len, table))) == 1
    assert {type(cell) for row in table for cell in row} == {str}


def test_a_shown_tree_is_a_binary_search():
    header, *paths = shown("littlestone", family("thresholds", n=3))
    assert header == ["hypothesis", "round 1", "round 2"]
    assert sorted(paths, reverse=True) == [
        ["empty", "1 ↦ 0", "2 ↦ 0"],
        ["[2,2]", "1 ↦ 0", "2 ↦ 1"],
        ["[1,2]", "1 ↦ 1", "0 ↦ 0"],
        ["[0,2]", "1 ↦ 1", "0 ↦ 1"],
    ]


def test_on_many_points_only_the_differences_are_shown():
    header, target, *rivals = shown("teaching", family("intervals", n=30))
    assert (header[1], target) == ("differs from the first at", ["empty", ""])
    assert sorted(rivals) == sorted([f"[{x},{x}]", str(x)] for x in range(30))
    assert shown("rtd", matrix(["0" * 30, "1" * 30]))[2][1].endswith(", x23 and 6 more")
