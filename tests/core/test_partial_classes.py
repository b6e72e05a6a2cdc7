"""Undefined means undefined: a word counts only where all of it is defined."""

import random

import pytest

import oracle
from support import body_of, certify, check, matrix
from verifier.errors import InputError, Rejected

SQUARE = ["00", "0*", "*0", "**", "11", "22"]


@pytest.fixture
def defined_words_only(monkeypatch):
    largest = oracle.largest

    def on_defined_words(rows, shattered):
        return largest(rows, lambda words, k: shattered({w for w in words if "*" not in w}, k))

    monkeypatch.setattr(oracle, "largest", on_defined_words)


@pytest.mark.parametrize("engine", ["search", "sat"])
@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph", "list-ds"])
def test_against_the_oracle(dimension, engine, defined_words_only):
    list_size = 2 if dimension == "list-ds" else None
    truth = oracle.ORACLES.get(dimension, lambda rows: oracle.list_ds(rows, 2))
    if engine == "sat" and dimension in ("graph", "list-ds"):
        with pytest.raises(InputError, match="--engine search"):
            certify(dimension, matrix(SQUARE), engine, list_size)
        return
    rng, values = random.Random(dimension), set()
    for _ in range(40):
        labels, width = rng.choice(["a*", "ab*", "abc*", "aabbcc*"]), rng.randint(1, 4)
        rows = [tuple(rng.choices(labels, k=width)) for _ in range(rng.choice([2, 5, 12, 40]))]
        values.add(value := certify(dimension, matrix(rows), engine, list_size).value)
        assert value == truth(rows), rows
    assert len(values) >= 3


@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph", "littlestone"])
def test_the_two_meanings_of_an_asterisk(dimension):
    undefined, label = (certify(dimension, matrix(SQUARE, it)) for it in ("undefined", "label"))
    assert (undefined.value, label.value) == (1, 2)
    for result, other in ((undefined, "label"), (label, "undefined")):
        body = body_of(result)
        body["class"]["asterisk"] = other
        with pytest.raises(Rejected):
            check(body)


@pytest.mark.parametrize("dimension", ["vc", "star", "teaching", "rtd"])
def test_a_dimension_with_no_partial_form_refuses(dimension):
    with pytest.raises(InputError, match="undefined"):
        certify(dimension, matrix(["0*", "10", "11"]))
