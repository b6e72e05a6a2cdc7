"""Proofs by orbits, on classes whose value the oracle knows."""

import json
import random

import pytest

from oracle import ORACLES, rows_of
from support import body_of, certify, family, matrix
from verifier.engines import search
from verifier.engines.search import automorphisms


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    """Turn to symmetry at once, with no guessing to find the witnesses first."""
    monkeypatch.setattr(search.Search, "_been_greedy", True)
    monkeypatch.setattr(search, "probe", lambda *_: (None, 10**10))
    monkeypatch.setattr(search.beam, "guess", lambda *_: None)


def cyclic(seed, labels):
    """All rotations and reflections of a few random words."""
    rng = random.Random(seed)
    words = [rng.choices(labels, k=8) for _ in range(rng.randint(1, 4))]
    rows = sorted({tuple((w[i:] + w[:i])[::s]) for w in words for i in range(8) for s in (1, -1)})
    cls = matrix(rows)
    moves = (lambda w: w[1:] + w[:1]), (lambda w: w[::-1])
    cls.symmetries = lambda: [lambda h, move=move: rows.index(move(rows[h])) for move in moves]
    return cls


@pytest.mark.parametrize(
    ("dimension", "labels"),
    [("vc", "01"), ("partial-vc", "0011*"), ("ds", "abc"), ("natarajan", "abc"), ("graph", "abc")],
)
def test_against_the_oracle(dimension, labels):
    by_orbits = 0
    for seed in range(12):
        cls = cyclic(seed, labels)
        result = certify(dimension, cls, "search")
        assert result.value == ORACLES[dimension](rows_of(cls)), seed
        by_orbits += '"orbits"' in result.certificate
    assert by_orbits


def test_a_wrong_hint_is_dropped():
    cls = cyclic(0, "01")
    cls.symmetries = lambda: [lambda h: {0: 1, 1: 0}.get(h, h)]
    assert certify("vc", cls, "search").value == ORACLES["vc"](rows_of(cls))


def test_symmetries_are_found_for_a_users_class_and_used_below_the_first_level():
    squares = {x * x % 29 for x in range(29)}
    paley = matrix([[int((u - v) % 29 in squares) for v in range(29)] for u in range(29)])
    rows = rows_of(paley)
    result = certify("vc", matrix(rows + rows), "search", below=5)
    tree = body_of(result)["upper"]["proof"]["tree"]
    assert result.status == "verified"
    assert [branch["step"] for branch in tree["branches"]] == ["orbits"], json.dumps(tree)[:200]


def test_none_are_sought_where_degrees_differ():
    table = matrix([[int(x <= h) for x in range(6)] for h in range(6)]).table
    assert automorphisms.row_symmetries(table, list(range(6))) == []


def test_a_family_supplies_its_own():
    result = certify("ds", family("portal", q=4), "search")
    assert len(body_of(result)["upper"]["proof"]["tree"]["branches"]) == 1


def test_without_igraph_the_search_goes_on_and_says_what_would_help(monkeypatch, caplog):
    monkeypatch.setattr(automorphisms, "find_spec", lambda _: None)
    rows = rows_of(cyclic(0, "01"))
    assert certify("vc", matrix(rows), "search").value == ORACLES["vc"](rows)
    assert "pip install igraph" in caplog.text
