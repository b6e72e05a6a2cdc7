"""Known values, the oracle, and inequalities between the quantities."""

from itertools import product
from math import comb
from random import Random

import pytest

import oracle_quantities as oracle
import verifier
from support import family, matrix
from verifier.engines import growth, levels, pattern

SINGLETONS = [[int(i == j) for j in range(5)] for i in range(5)]
LINES = [[(a * x + b) / 2 for x in range(4)] for a, b in product(range(-3, 4), repeat=2)]


def value(name, cls, **options):
    result = verifier.dimension(name, cls, jobs=1, **options)
    assert result.status == "verified"
    return result.value


def random_rows(seed, height, width, labels=2):
    random = Random(seed)
    weights = [random.random() + 0.2 for _ in range(labels)]
    shape = random.randint(1, height), random.randint(1, width)
    return [random.choices(range(labels), weights, k=shape[1]) for _ in range(shape[0])]


@pytest.mark.parametrize(
    ("cls", "values", "words"),
    [
        (family("warmuth"), [3, 2, 4, 4, 2, 2, 3], [2, 4, 7, 9, 10]),
        (family("intervals", n=6), [6, 2, 6, 3, 2, 2, 2], [2, 4, 7, 11, 16, 22]),
        (family("thresholds", n=7), [7, 1, 7, 2, 1, 1, 1], [2, 3, 4, 5, 6, 7, 8]),
        (family("powerset", n=4), [4, 2, 4, 0, 2, 2, 4], [2, 4, 8, 16]),
        (matrix(SINGLETONS), [1, 1, 4, 5, 1, 1, 1], [2, 3, 4, 5, 5]),
    ],
)
def test_known_values(cls, values, words):
    names = "threshold", "dual-vc", "eluder", "hollow-star", "nctd", "compression"
    found = [value(name, cls) for name in names]
    assert [*found, value("compression", cls, unlabelled=True)] == values
    assert [value("growth", cls, size=m + 1) for m in range(len(words))] == words


def test_known_real_values():
    cls = matrix(LINES)
    assert value("pseudo", cls) == 2
    assert [value("fat", cls, margin=margin) for margin in (1, 2, 6, 7)] == [2, 1, 1, 0]


@pytest.mark.parametrize("name", ["threshold", "dual-vc", "eluder", "hollow-star"])
@pytest.mark.parametrize(("engine", "seeds"), [("search", 60), ("sat", 15)])
def test_two_labels_against_the_oracle(name, engine, seeds, monkeypatch):
    for seed in range(seeds):
        monkeypatch.setattr(pattern, "GUESS_STEPS", seed % 2 * 100)  # or the checker finds it
        rows = random_rows(seed, 10, 5)
        expected = getattr(oracle, name.replace("-", "_"))(rows)
        assert value(name, matrix(rows), engine=engine) == expected, rows


@pytest.mark.parametrize("labels", [2, 3])
def test_any_labels_against_the_oracle(labels, monkeypatch):
    for seed in range(20):
        monkeypatch.setattr(growth, "GUESS_STEPS", seed % 2 * 100)
        cls = matrix(rows := random_rows(seed, 8, 4, labels))
        assert value("eluder", cls) == value("eluder", cls, engine="sat") == oracle.eluder(rows)
        assert value("nctd", cls) == oracle.nctd(rows), rows
        size = 1 + seed % len(rows[0])
        assert value("growth", cls, size=size) == oracle.growth(rows, size), rows


@pytest.mark.parametrize(("labels", "unlabelled"), [(2, False), (2, True), (3, False)])
def test_compression_against_the_oracle(labels, unlabelled):
    for seed in range(25):
        rows = random_rows(seed, 7, 3, labels)
        found = value("compression", matrix(rows), unlabelled=unlabelled)
        assert found == oracle.compression(rows, unlabelled), rows


@pytest.mark.parametrize("engine", ["auto", "search", "sat"])
def test_levels_against_the_oracle(engine, monkeypatch):
    if engine == "auto":  # every question goes to the rule `levels`
        monkeypatch.setattr(levels, "MANY_LEVELS", 0)
        monkeypatch.setattr(levels, "GUESS_STEPS", 0)
    for seed in range(12):
        cls = matrix(rows := random_rows(seed, 20, 3, 4))
        margin = (1 + seed % 3) / 2
        assert value("pseudo", cls, engine=engine) == oracle.pseudo(rows), rows
        assert value("fat", cls, margin=margin, engine=engine) == oracle.fat(rows, margin), rows


def test_inequalities():
    names = ["vc", "littlestone", "star", "rtd", "threshold", "dual-vc", "eluder", "hollow-star"]
    names += ["pseudo", "nctd", "compression"]
    for seed in range(15):
        cls = matrix(rows := random_rows(seed, 14, 5))
        d = {name: value(name, cls) for name in names}
        assert d["pseudo"] == d["vc"] == value("fat", cls, margin="1/2")
        assert d["dual-vc"] < 2 ** (d["vc"] + 1) and d["vc"] < 2 ** (d["dual-vc"] + 1)
        assert d["threshold"] < 2 ** (d["littlestone"] + 1)
        assert d["littlestone"] < 2 ** (d["threshold"] + 1)
        assert max(d["star"], d["littlestone"], d["threshold"] - 1) <= d["eluder"]
        assert d["hollow-star"] <= d["star"] + 1
        assert d["nctd"] <= d["rtd"] and d["compression"] <= d["littlestone"]
        unlabelled = value("compression", cls, unlabelled=True)
        assert max(d["vc"], d["compression"]) <= unlabelled <= d["littlestone"]
        size = len(rows[0])
        assert value("growth", cls, size=size) <= sum(comb(size, i) for i in range(d["vc"] + 1))
