"""The literature's classes are the classes that their names promise."""

from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from oracle import rows_of
from support import family
from verifier.errors import InputError, TooLarge


def sets_of(cls):
    return [{x for x in cls.points if cls.label(h, x)} for h in cls.hypotheses]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("first-cantor", 16),
        ("powerset", 16),
        ("thresholds", 5),
        ("intervals", 11),
        ("parities", 16),
        ("monomials", 82),
        ("halfspaces", 1882),
    ],
)
def test_the_hypotheses_are_distinct_and_named_apart(name, count):
    cls = family(name, n=4)
    names = set(map(cls.hypothesis_name, cls.hypotheses))
    assert len(cls.hypotheses) == len(set(rows_of(cls))) == len(names) == count


def monotone_functions(n):
    """Truth tables as integers: a pair f ≤ g of monotone functions of one variable less."""
    if n == 0:
        return [0, 1]
    pairs = product(monotone_functions(n - 1), repeat=2)
    return [f | g << 2 ** (n - 1) for f, g in pairs if f & ~g == 0]


def unexplained(n, listed):
    """The monotone functions that are neither listed nor shown to be no halfspace.

    A halfspace has no positive points a, b and negative points c, d with a + b = c + d.
    """
    rest = np.array(sorted(set(monotone_functions(n)) - listed), np.int64)
    bits = rest[:, None] >> np.arange(2**n) & 1
    by_sum = {}
    for a, b in combinations(range(2**n), 2):
        by_sum.setdefault((a & b, a | b), []).append(bits[:, a] + bits[:, b])
    refuted = [
        (np.max(ones, axis=0) == 2) & (np.min(ones, axis=0) == 0) for ones in by_sum.values()
    ]
    return rest[~np.any(refuted, axis=0)].tolist()


@pytest.mark.parametrize(("n", "count"), [(1, 4), (2, 14), (3, 104), (4, 1882), (5, 94572)])
def test_the_halfspaces_are_all_there(n, count):
    """Negating variables makes any halfspace monotone, so these checks are a proof."""
    cls = family("halfspaces", n=n)
    tables = np.array(cls.hypotheses)
    bits = tables[:, None] >> np.arange(2**n) & 1
    weights, thresholds = map(np.array, zip(*cls.inequalities.values(), strict=True))
    assert np.array_equal(
        weights @ np.array(list(product((0, 1), repeat=n))).T >= thresholds[:, None], bits
    )
    for i in range(n):
        negated = bits[:, np.arange(2**n) ^ 1 << i] @ (1 << np.arange(2**n))
        assert np.array_equal(np.sort(negated), np.sort(tables))
    assert unexplained(n, set(cls.hypotheses)) == []
    assert len(tables) == count


def test_a_missing_halfspace_is_noticed():
    majority = 0b11101000
    assert unexplained(3, set(family("halfspaces", n=3).hypotheses) - {majority}) == [majority]


def test_the_table_of_halfspaces_agrees_with_the_inequalities():
    cls = family("halfspaces", n=4)
    assert np.array_equal([cls.table.column(x) for x in range(16)], np.transpose(rows_of(cls)))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("warmuth", {}),
        ("chen-cheng-tang", {}),
        *(("halfspaces", {"n": n}) for n in (1, 2, 3)),
        *(("squares", {"q": q}) for q in (2, 8, 9, 11, 13)),
        *(("johnson", {"n": n, "k": k}) for n, k in ((1, 1), (2, 1), (5, 2))),
    ],
)
def test_each_symmetry_permutes_the_columns(name, parameters):
    cls = family(name, **parameters)

    def columns(hypotheses):
        return sorted([cls.label(h, x) for h in hypotheses] for x in cls.points)

    assert cls.symmetries()
    for move in cls.symmetries():
        assert sorted(map(move, cls.hypotheses)) == sorted(cls.hypotheses)
        assert columns([move(h) for h in cls.hypotheses]) == columns(cls.hypotheses)


@pytest.mark.parametrize("neighborhoods", ["closed", "open"])
def test_neighbourhoods_against_networkx(neighborhoods):
    triangular = nx.line_graph(nx.complete_graph(5))  # J(5, 2)
    for graph, cls in [
        (nx.path_graph(6), family("path", n=6, neighborhoods=neighborhoods)),
        (triangular, family("johnson", n=5, k=2, neighborhoods=neighborhoods)),
    ]:
        own = neighborhoods == "closed"
        assert sets_of(cls) == [{*graph[v], *[v] * own} for v in sorted(graph)]


def test_the_squares_hold_zero():
    assert sets_of(family("squares", q=7))[:2] == [{0, 1, 2, 4}, {1, 2, 3, 5}]


@pytest.mark.parametrize(
    ("name", "largest"),
    [
        ("first-cantor", 18),
        ("powerset", 18),
        ("thresholds", 4096),
        ("intervals", 300),
        ("parities", 11),
        ("monomials", 8),
        ("halfspaces", 5),
        ("path", 4000),
    ],
)
def test_limits(name, largest):
    assert family(name, n=largest).n == largest
    for n in (largest + 1, 10**30):
        with pytest.raises(TooLarge, match=f"up to n = {largest:,}"):
            family(name, n=n)


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("johnson", {"n": 3, "k": 4}, "no vertex"),
        ("johnson", {"n": 100, "k": 50}, "more than 4,000 vertices"),
        ("squares", {"q": 6}, "not a prime power"),
    ],
)
def test_bad_parameters(name, parameters, cause):
    with pytest.raises(InputError, match=cause):
        family(name, **parameters)
