"""The methods that only hard classes reach, made to run on small ones, and their forgeries."""

import copy
import random
import sys
from itertools import product

import numpy as np
import pytest

from oracle import rows_of
from oracle_learning import ORACLES
from support import body_of, certify, check, family, matrix
from verifier import registry
from verifier.core.rules import star as star_rule
from verifier.engines import star as star_engine
from verifier.engines.search import automorphisms
from verifier.engines.teaching import lessons
from verifier.engines.words import WordEngine, group_on, neighbours
from verifier.errors import Rejected
from verifier.proving.pipeline import Options, prove
from verifier.runtime.workers import Workers


@pytest.fixture
def symmetry_first(monkeypatch):
    monkeypatch.setattr(star_rule, "STEPS_BEFORE_CASES", -1)
    monkeypatch.setattr(star_engine, "CANDIDATES_FOR_SYMMETRY", 0)
    monkeypatch.setattr(star_engine.LocalSearch, "_grown", lambda _, star: star)
    monkeypatch.setattr(lessons, "PATIENCE", 10**9)
    monkeypatch.setattr(lessons, "PATIENCE_PER_ENTRY", -(10**9))
    monkeypatch.setitem(sys.modules, "matplotlib", None)  # as the child does, but undone afterwards
    monkeypatch.setattr(automorphisms, "isolated", lambda function, *given: function(*given))


@pytest.fixture
def set_by_set(monkeypatch):
    monkeypatch.setattr(lessons.LessonSearch, "obstacle", lambda self, k: self.set_by_set(k))


def symmetric_class(seed):
    """Words closed under some maps of points and labels, and those maps on the words."""
    rng = random.Random(seed)
    labels, width = (3, 4) if seed % 4 == 0 else (2, 6)
    shift = rng.choices(range(labels), k=width)
    moves = [
        lambda w: w[1:] + w[:1],
        lambda w: w[1::-1] + w[2:],
        lambda w: w[::-1],
        lambda w: w[2:] + w[:2],
        lambda w: tuple((y + s) % labels for y, s in zip(w, shift, strict=True)),
    ]
    moves = rng.sample(moves, rng.randint(2, 3))
    rows = list({tuple(rng.choices(range(labels), k=width)) for _ in range(2)})
    for word in rows:
        rows += {move(word) for move in moves} - set(rows)
    return rows, [np.array([rows.index(move(word)) for word in rows]) for move in moves]


@pytest.mark.parametrize("dimension", ["star", "teaching", "rtd"])
def test_symmetric_tables(dimension, symmetry_first, monkeypatch):
    used = 0
    for seed in range(30):
        rows, images = symmetric_class(seed)
        monkeypatch.setattr(WordEngine, "symmetries", lambda _, e, i=images: group_on(e.agrees, i))
        result = certify(dimension, matrix(rows))
        assert result.value == ORACLES[dimension](rows), seed
        used += "generators" in result.certificate
    assert used >= 3


@pytest.mark.parametrize("dimension", ["star", "teaching", "rtd"])
def test_symmetries_that_are_found_or_given(dimension, symmetry_first):
    parities = family("parities", n=4)
    for cls in (parities, matrix(rows_of(parities))):
        result = certify(dimension, cls)
        assert result.value == 4
        assert "branches" in result.certificate


@pytest.mark.parametrize("dimension", ["teaching", "rtd"])
def test_every_set_of_points_at_once(dimension, set_by_set):
    rng = random.Random(0)
    for seed in range(30):
        labels = ["01", "001", "abcdefgh"][seed % 3]
        rows = [rng.choices(labels, k=6) for _ in range(rng.randint(2, 40))]
        assert certify(dimension, matrix(rows)).value == ORACLES[dimension](rows), seed


def test_the_parts_of_a_shared_star_search_cover_it(monkeypatch):
    monkeypatch.setattr(star_rule, "STEPS_BEFORE_SHARING", -1)
    monkeypatch.setattr(star_rule, "PARTS_PER_WORKER", 1)
    monkeypatch.setattr(star_engine.LocalSearch, "_grown", lambda _, star: star)
    rng, star = random.Random(0), registry.build_dimension({"name": "star"})
    for _ in range(10):
        rows = [rng.choices("001", k=7) for _ in range(14)]
        result = prove(matrix(rows), star, options=Options(workers=Workers(3)))
        assert result.bounds.upper == ORACLES["star"](rows)


def test_a_planted_star_is_found_among_more_words_than_a_limb_holds():
    for seed in range(4):
        rng = np.random.default_rng(seed)
        rows, points = rng.integers(0, 2, (140, 14)), rng.permutation(14)[:11]
        planted = rng.permutation(140)[:12]
        rows[np.ix_(planted, points)] = rng.integers(0, 2, 11) ^ np.eye(12, 11, dtype=int)
        with pytest.raises(Rejected, match="larger star"):
            check(claim("star", rows, 10, order=list(range(14)), bounds=[]))


@pytest.mark.parametrize("height", [100, 6])
def test_neighbours_are_the_edges_of_the_one_inclusion_graph(height):
    codes = np.unique(np.random.default_rng(0).integers(0, 2, (100, 7), np.uint8), axis=0)[:height]
    place = {tuple(word): h for h, word in enumerate(codes)}
    flips = np.eye(7, dtype=np.uint8)
    expected = [[place.get(tuple(word ^ flip), -1) for word in codes] for flip in flips]
    assert neighbours(codes).tolist() == expected


def test_rtd_is_at_most_the_logarithm_of_the_number_of_hypotheses():
    cls = family("intervals", n=30)
    assert "halving" in check(body_of(certify("rtd", cls, at_most=8))).reason
    assert "halving" not in check(body_of(certify("rtd", cls, at_most=7))).reason


def test_a_witness_for_rtd_is_a_cube_where_one_is_hard_enough():
    ball = [word for word in product((0, 1), repeat=8) if sum(word) <= 3]
    assert len(body_of(certify("rtd", matrix(ball)))["lower"]["witness"]["hypotheses"]) == 8


def claim(dimension, rows, bound, **fields):
    """An upper bound on the star number, or a lower bound on a teaching dimension."""
    body = {"format": "verify-certificate", "version": 1, "dimension": {"name": dimension}}
    body["class"] = matrix(rows).statement
    if dimension == "star":
        return body | {"upper": {"bound": bound, "proof": {"rule": "star"} | fields}}
    witness = {"size": bound, "hypotheses": list(range(len(rows)))} | fields
    return body | {"lower": {"bound": bound, "witness": witness}}


def star_by_cases(bound, **cases):
    """The examples of `CUBE` are x0 ↦ 0, x0 ↦ 1, x1 ↦ 0 and x1 ↦ 1."""
    return claim("star", CUBE, bound, order=[0, 1], bounds=[], cases=cases)


def generator(rows, columns):
    return {"rows": rows, "columns": columns}


CUBE = ["00", "01", "10", "11"]
PATH = ["00", "01", "10"]
SWAP = generator([0, 2, 1, 3], [2, 3, 0, 1])
FORGERIES = [
    ("larger star", claim("star", CUBE, 1, order=[0, 1], bounds=[])),
    ("only counting", claim("star", ["0", "1"], 0, order=[0], bounds=[], cases={})),
    ("or none", claim("star", CUBE, 2, order=[0, 1], bounds=[1, 2], cases={})),
    ("larger star", star_by_cases(1)),
    ("larger star", star_by_cases(1, generators=[SWAP], branches=[[0, {}]])),
    ("not a symmetry", star_by_cases(1, generators=[generator([0, 1, 2, 3], [1, 2, 3, 0])])),
    ("not a permutation", star_by_cases(1, generators=[generator([0] * 4, [0] * 4)])),
    ("not a permutation", star_by_cases(1, generators=[generator([0, 1, 2, -1], [0, 1, 2, 3])])),
    ("moves a choice", star_by_cases(1, branches=[[0, {"generators": [SWAP]}]])),
    ("no remaining", star_by_cases(1, branches=[[-1, {}]])),
    ("no remaining", star_by_cases(1, branches=[[0, {"branches": [[0, {}]]}]])),
    ("too many", star_by_cases(1, branches=[[0, {"branches": [[1, {}]]}]])),
    ("smaller teaching set", claim("rtd", PATH, 2)),
    ("smaller teaching set", claim("rtd", CUBE, 3)),
    ("smaller teaching set", claim("teaching", CUBE, 4)),
    ("only with trees", claim("rtd", CUBE, 2, generators=[SWAP])),
    ("is missing", claim("rtd", CUBE, 2, trees=[[], []], generators=[SWAP])),
    (
        "not a symmetry",
        claim("rtd", PATH, 2, trees=[[]], generators=[generator([1, 2, 0], [0, 1, 2, 3])]),
    ),
    (
        "not a symmetry",  # of the class it is one, but it moves the target
        claim("teaching", CUBE, 2, trees=[[{"generators": [generator([1, 0, 3, 2], [0, 1])]}]]),
    ),
    ("teaching set", claim("teaching", CUBE, 3, trees=[[{"branches": [[0, {}]]}]])),
    ("too many", claim("teaching", CUBE, 1, trees=[[{"branches": [[0, {}]]}]])),
    ("first step", claim("teaching", CUBE, 3, trees=[[{}, {}]])),
]


@pytest.mark.parametrize(("reason", "body"), FORGERIES, ids=[reason for reason, _ in FORGERIES])
def test_a_forgery_is_rejected_for_its_reason(reason, body, symmetry_first):
    with pytest.raises(Rejected, match=reason):
        check(body)


@pytest.mark.parametrize("dimension", ["star", "teaching", "rtd"])
def test_cases_do_not_carry_a_false_bound(dimension, symmetry_first):
    honest = body_of(certify(dimension, family("parities", n=4)))
    false = copy.deepcopy(honest)
    if dimension == "star":
        del false["lower"]
        false["upper"]["bound"] = 3
    else:
        del false["upper"]
        false["lower"]["bound"] = false["lower"]["witness"]["size"] = 5
    check(honest)
    with pytest.raises(Rejected):
        check(false)
