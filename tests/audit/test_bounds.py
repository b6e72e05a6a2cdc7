"""Bounds that are formulas: real values, other dimensions, and sizes."""

import shutil
from math import isqrt
from pathlib import Path

import pytest

from audit.samples import claim, statuses
from support import EXAMPLES
from verifier.audit import formula
from verifier.errors import InputError

INTERVALS = 'source = "intervals"\nparameters = { n = 5 }\n'  # VC dimension 2, and 16 words


def floor(text, **parameters):
    return formula.floor(formula.value(text, parameters))


def test_rounding_agrees_with_integer_arithmetic_beside_every_tie():
    for n in (base + step for base in (4, 9, 2**60, 3**80, 2**400) for step in (-1, 0, 1)):
        assert floor("log2(n)", n=n) == floor("log(n)/log(2)", n=n) == n.bit_length() - 1
        assert floor("ceil(log2(n))", n=n) == (n - 1).bit_length()
        assert floor("sqrt(n)", n=n) == isqrt(n)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("log2(3) + log2(16/3)", 4),
        ("2**log2(5)", 5),
        ("(sqrt(2) + 1) * (sqrt(2) - 1)", 1),
        ("0.1 * 30", 3),
        ("max(log2(9), 3, -sqrt(10)) // 1 + min(1, 2)", 4),
        ("binomial(5, 2) + binomial(2, 5) + log(81, 3)", 14),
    ],
)
def test_a_value_that_is_an_integer_is_known_as_one(text, number):
    assert floor(text) == number == -floor(f"-({text})")


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "n.real",
        "9**9**9",
        "1/0",
        "1//0",
        "log(0)",
        "sqrt(-1)",
        "m",
        "(",
        "1e999",
        "log()",
        "min()",
        "2^3",
        "binomial(1/2,1)",
        "((1/9**99)**99)**99",
        "sqrt(3)**4000**4000",
        "vc",
    ],
)
def test_a_bad_formula_is_an_input_error(text):
    with pytest.raises(InputError):
        formula.value(text, {"n": 3})


def test_dimensions_are_compared_with_real_numbers_and_with_each_other(audit):
    verdicts = {
        'at_most = "log2(n)"': "verified",
        'at_least = "log2(n)"': "refuted",
        'below = "sqrt(n)"': "verified",
        'below = "sqrt(n - 1)"': "refuted",
        'equals = "n / 2"': "refuted",
        "at_least = 1.5": "verified",
        "at_least = -1": "verified",
        "at_most = -0.5": "refuted",
        'at_most = "10**40"': "verified",
        'at_least = "10**40"': "refuted",
        'equals = "ds"': "verified",
        'at_least = "partial-vc + 1"': "refuted",
        'equals = "sqrt(size) - list_ds(1)"': "verified",
    }
    checks = (f'dimension = "vc"\n{INTERVALS}{bound}' for bound in verdicts)
    run = audit(*(claim(f"c{n}", check) for n, check in enumerate(checks)))
    assert dict(zip(verdicts, statuses(run), strict=True)) == verdicts


def test_size_counts_a_repeated_row_once(audit):
    Path("t.csv").write_text("a,b,c\n0,1,0\n0,1,0\n1,1,0\n")
    check = 'dimension = "size"\nsource = "table"\nfile = "t.csv"\nequals = '
    assert statuses(audit(claim("a", check + "2"), claim("b", check + "3"))) == [
        "verified",
        "refuted",
    ]


def test_a_dimensions_parameter_may_be_swept(audit, verify):
    check = f'dimension = "list-ds"\n{INTERVALS}sweep = {{ list_size = [1, 2] }}\n'
    run = audit(claim("c", check + 'equals = "4 - 2 * list_size"'), options="--json -o b")
    assert statuses(run) == ["verified"] and verify("check b").code == 0


def test_a_rule_takes_the_instances_parameters_and_runs_no_code(audit, verify):
    shutil.copy(EXAMPLES / "rules" / "unions.toml", "rule.toml")
    check = 'dimension = "vc"\nsource = "rule"\nfile = "rule.toml"\nsweep = { k = [1, 2] }\n'
    run = audit(claim("c", check + 'at_least = "2 * k"'), options="--json -o b")
    assert statuses(run) == ["verified"] and verify("check b").code == 0


def test_a_rule_at_all_sizes_is_a_theorem_about_the_greatest_value(audit):
    Path("r.toml").write_text(
        'over = "integers"\nsize = ["n"]\npoint = ["x"]\nhypothesis = ["t"]\n'
        'where = ["1 <= x <= n", "1 <= t <= n"]\nlabel = "x == t"\n'
    )
    check = 'dimension = "vc"\nsource = "rule"\nfile = "r.toml"\nparameters = { n = "all" }\n'
    run = audit(claim("a", check + "equals = 1"), claim("b", check + 'equals = "vc"'))
    first, second = run.json["claims"]
    assert (first["strength"], first["scope"]) == ("theorem", "greatest vc(r.toml) = 1: all sizes")
    assert "may vary with the size" in second["errors"][0]
    unnamed = audit(claim("c", check.partition("parameters")[0] + "equals = 1"))
    assert unnamed.json["claims"][0]["scope"] == first["scope"]


def test_a_dimension_s_own_parameter_hides_the_size_of_the_class(audit):
    check = 'dimension = "growth"\nsize = 3\nsource = "intervals"\nparameters = { n = 5 }\n'
    run = audit(
        claim("a", check + 'at_most = "size + 1"'), claim("b", check + 'equals = "2 * size + 1"')
    )
    assert [each["status"] for each in run.json["claims"]] == ["refuted", "verified"]


def test_a_weak_theorem_does_not_cover_a_sharper_instance(audit):
    check = 'dimension = "vc"\nsource = "kn"\nparameters = {{ N = {} }}\nat_most = {}'
    run = audit(claim("a", check.format('"all"', 100), check.format(4, 2)))
    assert run.json["claims"][0]["strength"] == "certified"
