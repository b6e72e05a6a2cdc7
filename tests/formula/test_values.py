"""Known values, and agreement with the engines that search a table."""

from random import Random

import pytest

import verifier
from formula.rules import example, formula, rule, solved
from support import certify, family
from verifier import registry
from verifier.core.certificate import Upper
from verifier.engines.base import Found
from verifier.formula.dudley import Dudley
from verifier.proving.pipeline import prove
from verifier.sources.rule import from_rule

HEXAGON = {"over": "integers", "where": ["0 <= x <= 1", "0 <= a <= 2 and 0 <= b <= 2", "a != b"]}


@pytest.mark.parametrize(
    ("dimension", "name", "parameters", "value", "assumes"),
    [
        ("vc", "rectangles", {}, 4, ()),
        ("vc", "stumps", {"d": 2}, 3, ()),
        ("partial-vc", "margin", {}, 2, ()),
        ("natarajan", "steps", {}, 2, ()),
        ("vc", "discs", {}, 3, ("dudley",)),
        ("graph", "polynomials", {"k": 1}, 2, ("dudley",)),
    ],
)
def test_examples(dimension, name, parameters, value, assumes):
    result = certify(dimension, example(name, **parameters))
    assert (result.status, result.value, result.assumes) == ("verified", value, assumes)


@pytest.mark.parametrize(
    ("dimension", "label", "options", "bounds"),
    [
        ("threshold", "x == a", {}, (1, 1)),
        ("threshold", "x >= a", {}, (8, None)),
        ("eluder", "a if x > 0 else b", {}, (2, 2)),
        ("hollow-star", "x >= a", {}, (2, 2)),
        ("pseudo", "a * x + b", {}, (2, 2)),
        ("fat", "min(1, max(0, x - a))", {"margin": "1/2"}, (1, 1)),
        ("fat", "min(1, max(0, x - a))", {"margin": "0.51"}, (0, 0)),
    ],
)
def test_further_quantities(dimension, label, options, bounds):
    result = verifier.dimension(dimension, formula(label), **options)
    assert (result.lower, result.upper) == bounds
    assert result.status == ("verified" if bounds[1] is not None else "undecided")


def test_divisibility_is_proved_by_splitting_cases():
    result = certify("vc", formula("(x - a) % 2 == 0", over="integers"))
    assert result.value == 1 and result.bounds.proof.splits


def test_a_pseudo_cube_that_is_no_box():
    bounds = solved("ds", formula("a if x == 0 else b", **HEXAGON))
    assert (bounds.lower, bounds.upper, bounds.assumes) == (2, 2, ("unrolling",))
    assert len(bounds.witness.hypotheses) == 6


@pytest.mark.parametrize(
    ("dimension", "kind"),
    [("vc", "binary"), ("graph", "partial"), ("natarajan", "multiclass"), ("graph", "multiclass")],
)
def test_random_bounded_rules(dimension, kind):
    classes = (from_rule(**rule(Random(seed), kind)) for seed in range(200))
    searched = ((cls, certify(dimension, cls, "search").value) for cls in classes)
    cls, value = next((cls, value) for cls, value in searched if value >= 2)
    bounds = solved(dimension, cls)
    assert bounds.lower == bounds.upper == value


def test_the_greatest_value_names_a_size():
    result = certify("vc", example("kn"))
    assert result.proves.startswith("over all N, the greatest VC dimension")
    assert result.proves.endswith("exactly 2; the dimension reaches 2 for every N ≥ 3")
    assert [certify("vc", example("kn", N=n)).value for n in (2, 3, 4)] == [1, 2, 2]


@pytest.mark.parametrize(
    ("label", "where", "grows"),
    [
        ("x >= a", ["0 <= x <= n", "a <= 2 * n or a < 0"], True),
        ("x >= a", ["0 <= x <= 5 - n"], False),
        ("x >= a", ["x >= 0", "n <= 7"], False),
        ("x >= a", ["not x <= n"], False),
        ("x >= a", ["x <= n * x"], False),
        ("x >= a", ["x <= n % 3"], False),
        ("x >= a and n == 4", [], False),
        ("x * n", [], False),
    ],
)
def test_larger_sizes_are_claimed_only_if_they_keep_the_class(label, where, grows):
    cls = formula(label, over="integers", size=["n"], where=where)
    assert cls.witness_remark("vc", 1, [(4, 0)]).endswith(
        "for every n ≥ 4" if grows else "at n = 4"
    )
    assert cls.witness_remark("hollow-star", 1, [(4, 0)]).endswith("at n = 4")


@pytest.mark.parametrize(("name", "value"), [("intervals", 2), ("thresholds", 1)])
def test_families_at_all_sizes(name, value):
    every = family(name, n="all")
    assert certify("vc", every).value == value
    stated = every.formula.statement
    fields = {key: getattr(stated, key) for key in ("over", "size", "point", "hypothesis", "where")}
    words = [
        {tuple(cls.label(h, x) for x in cls.points) for h in cls.hypotheses}
        for cls in (from_rule(stated.label, **fields, parameters={"n": 5}), family(name, n=5))
    ]
    assert words[0] == words[1]


def test_a_solution_of_a_relaxation_is_no_witness():
    """There is one point of each sign, both irrational. Dudley's bound stands alone."""
    result = certify("vc", formula("a * x >= b", where=["x * x == 2"]))
    assert (result.status, result.lower, result.upper) == ("undecided", 0, 2)


def test_a_gap_that_a_profile_inherits_stays_undecided():
    cls = formula("a * x >= b", where=["x * x == 2"])
    found = Found()
    found.add(Upper(2, Dudley()))
    assert prove(cls, registry.build_dimension({"name": "vc"}), found=found).status == "undecided"


def test_an_infinite_dimension_gets_a_lower_bound():
    cls = formula("a % x == 0", hypothesis="a", over="integers", where=["x >= 1"])
    result = certify("vc", cls, at_least=2)
    assert (result.status, result.lower, result.upper) == ("verified", 2, None)


def test_a_large_bounded_class_is_not_listed():
    assert certify("vc", example("kn", N=10**9), at_most=5).upper == 2


def test_the_labels_of_a_table_are_those_that_occur():
    where = ["all(t in (0, 1) for t in x)", "all(t in (0, 1) for t in w)"]
    parities = formula(
        "sum(w[j] * x[j] for j in range(3)) % 2", "x[3]", "w[3]", "integers", where=where
    )
    assert [certify(name, parities).value for name in ("vc", "littlestone", "rtd")] == [3, 3, 3]
