"""The search engine and the checker against the definitions."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle import ORACLES, list_ds
from support import body_of, certify, matrix
from verifier.engines import search
from verifier.runtime import kernels

ALPHABETS = {"vc": "01", "partial-vc": "01*", "ds": "ab*", "natarajan": "abcd", "graph": "ab*"}


def value_of(dimension, rows):
    asterisk = "undefined" if dimension == "partial-vc" else "label"
    return certify(dimension, matrix(rows, asterisk), "search").value


def tables(alphabet):
    return st.integers(0, 5).flatmap(
        lambda width: st.lists(
            st.tuples(*[st.sampled_from(alphabet)] * width), min_size=1, max_size=24
        )
    )


def random_rows(seed, alphabet):
    """Tables with skewed columns, so that sparse and dense branches both occur."""
    rng = random.Random(seed)
    weights = [[rng.random() ** 2 + 0.05 for _ in alphabet] for _ in range(rng.randint(4, 8))]
    height = rng.choice([12, 30, 70, 150])
    return [tuple(rng.choices(alphabet, w)[0] for w in weights) for _ in range(height)]


@pytest.fixture(params=["greed and a probe", "beams", "no guesses"])
def guesses(request, monkeypatch):
    """With no guesses, every witness is one that the checker met."""
    monkeypatch.setattr(kernels.Kernel, "for_work", lambda kernel, _: kernel.compiled())
    if request.param != "greed and a probe":
        monkeypatch.setattr(search.Search, "_been_greedy", True)
        work = 10**10 if request.param == "beams" else 0
        monkeypatch.setattr(search, "probe", lambda *_: (None, work))
        monkeypatch.setattr(search, "row_symmetries", lambda *_: [])


@pytest.mark.parametrize("dimension", ORACLES)
@settings(max_examples=40)
@given(data=st.data())
def test_small_tables(dimension, data):
    rows = data.draw(tables(ALPHABETS[dimension]))
    assert value_of(dimension, rows) == ORACLES[dimension](rows)


@pytest.mark.parametrize("dimension", ORACLES)
def test_skewed_tables(dimension, guesses):
    for seed in range(4):
        rows = random_rows(seed, ALPHABETS[dimension])
        assert value_of(dimension, rows) == ORACLES[dimension](rows), seed


@pytest.mark.parametrize("list_size", [1, 2, 3])
def test_list_ds(list_size, guesses):
    for seed in range(6):
        rows = random_rows(seed, ["ab", "abc", "abcd"][seed % 3])
        result = certify("list-ds", matrix(rows), list_size=list_size)
        assert result.value == list_ds(rows, list_size), seed


@pytest.mark.parametrize("dimension", ORACLES)
@pytest.mark.parametrize(
    ("rows", "value"),
    [
        (["010"], 0),
        (["", ""], 0),
        (["01", "01", "01", "01"], 0),
        (["000", "010", "000", "010"], 1),
        (["100", "101", "110", "111"] * 3, 2),
    ],
    ids=["one hypothesis", "no points", "repeated rows", "constant columns", "both"],
)
def test_edge_cases(dimension, rows, value):
    assert certify(dimension, matrix(rows)).value == value == ORACLES[dimension](rows)


def test_more_labels_than_a_word_has_bits():
    cycle = [(i, j, 0) for i in range(100) for j in (i, (i + 1) % 100)]
    assert certify("ds", matrix(cycle * 2), "search").value == 2
    assert certify("ds", matrix(cycle[1:] * 2), "search").value == 1


@pytest.mark.parametrize("guesses", ["greed and a probe", "no guesses"], indirect=True)
def test_natarajan_with_many_labels_goes_through_pseudo_cubes(guesses):
    rules = set()
    for seed in range(16):
        rng = random.Random(seed)
        rows = [tuple(rng.choices("abcdefg", k=3)) for _ in range(rng.choice([15, 40, 90]))]
        result = certify("natarajan", matrix(rows), "search")
        assert result.value == ORACLES["natarajan"](rows), seed
        rules.add(body_of(result).get("upper")["proof"]["rule"])
    assert {"through-ds", "branching"} <= rules
