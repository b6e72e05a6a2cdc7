"""A formula means what Python would make of it, exactly; anything else gets one clear message."""

from fractions import Fraction
from random import Random

import pytest

from formula.rules import example, formula, rule, table
from verifier import InputError, TooLarge
from verifier.sources.rule import from_rule


@pytest.mark.parametrize("kind", ["binary", "partial", "multiclass"])
def test_members_labels_and_tables_agree_with_python(kind):
    for seed in range(25):
        stated = rule(Random(seed), kind, linear=False)
        cls, (points, hypotheses, rows) = from_rule(**stated), table(stated)
        assert (cls.points, cls.hypotheses) == (points, hypotheses)
        assert [[cls.label(h, x) for x in points] for h in hypotheses[::7]] == rows[::7]
        for x, column in enumerate(zip(*rows, strict=True)):
            pairs = set(zip(column, cls.table.column(x).tolist(), strict=True))
            assert len(pairs) == len(set(column)) == len({code for _, code in pairs})
        assert cls.partial == any("*" in row for row in rows)


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("0.1 + 0.2 == 0.3", 1),
        ("1e-3 * x", Fraction(-7, 2000)),
        ("x // 1 + x % 2", Fraction(-7, 2)),
        ("a / b", Fraction(1, 3)),
        ("sum(j * k for j in range(1, 4) for k in (a, b) if j != 2)", 16),
        ("max([a, b, x]) - min(x, a) + (a, b)[-1]", Fraction(19, 2)),
        ("a not in range(1) and\n  b in (3, 4)", 1),
        ("None if x < 0 else a", "*"),
        ("sum((a, b)[j - 1] if j < 2 else 0 for j in range(9))", 4),
    ],
)
def test_values(label, value):
    assert formula(label, where=["b > 0"]).label((1, 3), ("-7/2",)) == value


def test_a_table_never_overflows():
    cls = formula("x**40 * a > b", over="integers", where=["0 <= x <= 3", "a == 1", "b == 0"])
    assert [cls.table.column(x)[0] for x in range(4)] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("where", "count"),
    [
        (["abs(x[0]) + abs(x[1]) + abs(x[2]) <= 1"], 7),
        (["1 <= x[0] < x[1] < x[2] <= 50"], 19600),
        (["all(t in (-5, 5) for t in x)", "sum(t > 0 for t in x) == 1"], 3),
        (["min(x[0], x[1]) >= 0 <= x[2]", "sum(x) == 2"], 6),
        (["all(10**30 <= t <= 10**30 + 1 for t in x)"], 8),
    ],
)
def test_bounds_are_found(where, count):
    assert (
        len(formula("x[0] > a", "x[3]", "a", "integers", where=[*where, "a == 0"]).points) == count
    )


def test_why_a_class_cannot_be_listed():
    for cls, why in [
        (example("rectangles"), "over the reals"),
        (example("kn"), "N has no value"),
        (formula("x > a", over="integers", where=["0 <= x <= 3", "a >= 0"]), "no bounds on a"),
    ]:
        with pytest.raises(TooLarge, match=why):
            len(cls.points)


@pytest.mark.parametrize("x", [("2/4",), ("3",), ("1/1",), ("0.5",), (" 1/2",), (1, 2), 1, ((1,),)])
def test_a_number_has_one_spelling(x):
    cls = formula("x >= a")
    assert cls.has_point(("1/2",)) and not cls.has_point(x)
    assert not formula("x >= a", over="integers").has_point(("1/2",))


@pytest.mark.parametrize(
    ("label", "more", "message"),
    [
        ("a <= z", {}, r"label, column 6: `z` is unknown"),
        ("__import__('os').system('x')", {}, "column [0-9]+: .* is outside the language"),
        ("a + x.real", {}, r"column 5: `x.real` is outside"),
        ("x ^ 2 > a", {}, r"`x \^ 2` is outside"),
        ("a ≤ x", {}, "column 3.*invalid character"),
        ("a <= x # and\n x <= b", {}, "no comment"),
        ("a <= x <=", {}, "label, column 9"),
        ("x and a", {}, "`x` needs something true or false"),
        ("(None if x > a else 1) + 1", {}, "computes with None"),
        ("x / 0 > a", {}, "`x / 0` divides by zero"),
        ("b + a / x > 0", {}, "column 5: `a / x` can divide by zero"),
        ("2**x > a", {}, "`x` fixes the formula's shape"),
        ("x[2] > a", {"point": "x[2]"}, "entry 2 of 2"),
        ("x > a", {"point": "x[2]"}, "`x` has a list"),
        ("x[0] > a", {"point": "x[d]"}, "point, column 3: `d` is unknown.*--param d"),
        ("x[0] > a", {"point": "x[d]", "size": ["d"]}, "a size needs --param"),
        ("x > a", {"point": "x a"}, "`a` is declared twice"),
        ("x > a", {"point": ""}, "`point` must name"),
        ("x > a", {"over": "rationals"}, "rationals"),
        ("x > a", {"parameters": {"n": 2}}, "no parameter 'n'"),
        ("x > n", {"parameters": {"n": "all"}}, "only a `size`"),
        ("x > n", {"parameters": {"n": -1}, "size": ["n"]}, "size n must be"),
        ("x > a", {"where": ["b > 0", "x < b"]}, "condition 2 of `where`.*ties a point"),
        ("x > a", {"where": ["x > 1", "a > 0", "x < 1"]}, "condition 3 .* domain is empty"),
        ("x > a", {"where": ["0 < a < 1"], "over": "integers"}, "condition 1 .* domain is empty"),
        ("x > a", {"where": ["n > 2"], "size": ["n"], "parameters": {"n": 2}}, "domain is empty"),
    ],
)
def test_refusals(label, more, message):
    with pytest.raises(InputError, match=message):
        formula(label, **more)


@pytest.mark.parametrize(
    "label",
    [
        "x" + " + x" * 3000,
        "-" * 500 + "x",
        "not " * 2000 + "x",
        "sum(x for j in range(10**30))",
        "x**10**9",
        "9**9**9",
        "1e999999999 > x",
        "x" + " % 7 // 3" * 40,
    ],
    ids=lambda label: label[:20],
)
def test_limits(label):
    with pytest.raises(TooLarge, match="label"):
        formula(label)


def test_a_guarded_division_is_taken():
    for label in ("None if x == 0 else a / x", "x != 0 and a / x > 1", "x == 0 or a % x > 1"):
        assert formula(label).label((4, 0), (3,)) != "*"
