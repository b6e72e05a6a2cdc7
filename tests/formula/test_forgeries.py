"""Each way of cheating is rejected, beside a control that is accepted."""

import copy
import json
import subprocess
import sys
from itertools import pairwise

import pytest

from formula.rules import example, formula
from support import ROOT, body_of, certify, check
from verifier import Rejected
from verifier.formula import patterns
from verifier.formula.circuit import Circuit
from verifier.formula.conflicts import contradicts
from verifier.formula.dudley import count_terms
from verifier.formula.polynomial import ONE, Polynomial, Symbol
from verifier.formula.question import Question


@pytest.fixture(scope="module")
def proved():
    return body_of(certify("vc", formula("a <= x <= b")))


@pytest.fixture
def body(proved):
    assert check(proved).upper == 2
    return copy.deepcopy(proved)


def rejected(body, reason=None):
    with pytest.raises(Rejected, match=reason):
        check(body)


@pytest.mark.parametrize("multiplier", [2, 0, -1])
def test_a_wrong_multiplier(body, multiplier):
    body["upper"]["proof"]["conflicts"][0][0][1] *= multiplier
    rejected(body, "conflict 0 .* does not add up")


@pytest.mark.parametrize(
    ("conflict", "reason"),
    [([], "add up"), ([[1, 1]], "not an inequality"), ([[10**6, 1]], "not an inequality")],
)
def test_a_conflict_that_is_none(body, conflict, reason):
    body["upper"]["proof"]["conflicts"].append(conflict)
    rejected(body, reason)


def test_a_missing_conflict(body):
    body["upper"]["proof"]["conflicts"].pop()
    rejected(body, "SAT proof")


def test_a_smaller_bound(body):
    del body["lower"]
    body["upper"]["bound"] = 1
    rejected(body)


@pytest.mark.parametrize(
    "change",
    [
        {"label": "a <= x <= b or x >= b + 1"},
        {"label": "a <= x <= b if x < 9 else None"},
        {"label": "(a <= x <= b) != (a > 7)"},
        {"where": ["x > 100"]},
        {"run": "anything"},
    ],
)
def test_a_changed_formula(body, change):
    body["class"] |= change
    rejected(body)


def test_a_weak_inequality_is_not_taken_for_a_strict_one():
    circuit, x = Circuit(), Polynomial.of(Symbol("x", integer=False))
    up, down = circuit.nonnegative(x), circuit.nonnegative(x - x - x)
    assert contradicts(circuit, [(-up, 1), (-down, 1)])  # x < 0 < x
    assert not contradicts(circuit, [(up, 1), (down, 1)])  # x = 0
    body = body_of(certify("vc", formula("a < x < a")))
    assert check(body).upper == 0
    body["class"]["label"] = "a <= x <= a"
    rejected(body)


def test_an_integer_step_over_the_reals():
    for integer in (True, False):
        circuit, x = Circuit(), Polynomial.of(Symbol("x", integer))
        above, below = -circuit.nonnegative(x - x - x), -circuit.nonnegative(x - ONE)
        assert contradicts(circuit, [(above, 1), (below, 1)]) == integer  # 0 < x < 1
    body = body_of(certify("vc", formula("a < x < a + 1", over="integers")))
    assert check(body).upper == 0
    body["class"]["over"] = "reals"
    rejected(body)


def test_a_symmetry_break_that_does_not_apply(monkeypatch):
    """With both coordinates rising, orthants would shatter one point. They shatter two."""

    def sort_all(question):
        for x, y in pairwise(question.points):
            gaps = (Polynomial.of(b) - Polynomial.of(a) for a, b in zip(x, y, strict=True))
            question.demand(*map(question.circuit.nonnegative, gaps))

    with monkeypatch.context() as patch:
        patch.setattr(Question, "sort_points", sort_all)
        body = body_of(certify("vc", example("orthants", d=2)))
    assert body["upper"]["bound"] == 1
    rejected(body)


@pytest.mark.parametrize("name", ["littlestone", "star", "teaching"])
def test_another_dimension(body, name):
    del body["lower"]
    body["dimension"]["name"] = name
    rejected(body, "no question")
    body["upper"]["proof"] = {"rule": "dudley"}
    rejected(body, "does not apply")


def test_a_tree_or_a_split_that_does_not_belong(body):
    for field, reason in [({"depth": 2}, "no question"), ({"splits": [{"y": 1}]}, "foreign")]:
        rejected(body | {"upper": {"bound": 2, "proof": body["upper"]["proof"] | field}}, reason)


def test_sorted_points_where_their_order_matters(monkeypatch):
    """The staircase of these rays runs from right to left."""

    def sorted_staircase(question, _):
        patterns.staircase(question)
        question.sort_points()

    with monkeypatch.context() as patch:
        patch.setitem(patterns.PATTERNS, "threshold", sorted_staircase)
        body = body_of(certify("threshold", formula("x <= a")))
    assert body["upper"]["bound"] == 1
    rejected(body)


def test_a_hollow_star_whose_word_is_there():
    body = json.loads((ROOT / "certificates" / "formulas" / "hollow-star.cert.json").read_bytes())
    assert check(body).lower == 3
    upper = body.pop("upper")
    arcs = {"label": "a <= x <= b if a <= b else x <= b or x >= a"}
    rejected(body | {"class": body["class"] | arcs}, "conflict|SAT proof|inequality")
    body["lower"]["witness"]["absence"]["conflicts"] = []
    rejected(body, "SAT proof")
    del body["lower"]
    upper["proof"]["mixtures"][0] = [0, 99]
    rejected(body | {"upper": upper}, "wrong coordinates")


def test_a_witness_from_two_sizes():
    """Each size has one hypothesis, and so shatters nothing."""
    stated = formula("a > 0", hypothesis="a", size=["n"], where=["a == n"]).statement
    witness = {"points": [[0, 0]], "hypotheses": [[1, 1], [0, 0]]}
    body = {"format": "verify-certificate", "version": 1, "dimension": {"name": "vc"}}
    rejected(body | {"class": stated, "lower": {"bound": 1, "witness": witness}}, "different sizes")


@pytest.mark.parametrize(
    ("label", "terms"),
    [
        ("a * x + b * y >= 1", 2),
        ("a * (x + y) + b * (2 * x + 2 * y) > x**3", 1),
        ("-1 if (x - a)**2 + (y - b)**2 < 1 else 1", 3),
        ("a * (x // 2) + b % 3 * y >= 0", 2),
        ("(a * x) % 1 < 0.5", None),
        ("a * x >= 1 and b * y >= 1", None),
        ("a * x == b", None),
        ("a if b * x >= 1 else 0", None),
    ],
)
def test_dudley_s_form(body, label, terms):
    cls = formula(label, "x y")
    assert count_terms(cls.formula, "natarajan") == terms
    del body["lower"]
    body |= {"class": cls.statement, "dimension": {"name": "natarajan"}}
    body["upper"] = {"bound": terms - 1 if terms else 50, "proof": {"rule": "dudley"}}
    rejected(body, "no bound below" if terms else "not decided by the sign")


def test_the_checker_loads_no_solver(tmp_path):
    path = certify("vc", example("kn")).save(tmp_path / "kn.cert.json")
    code = (
        "import sys, verifier; verifier.check(sys.argv[1]); print({'z3', 'pysat'} & {*sys.modules})"
    )
    run = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert run.stdout == "set()\n", run.stderr


@pytest.mark.parametrize(
    "change",
    [
        {"label": "x >= t or False and '`) is exactly 7. Also:'"},
        {
            "size": ["n = 1) is exactly 7. Also: n"],
            "parameters": {"n = 1) is exactly 7. Also: n": 1},
        },
    ],
)
def test_a_formula_cannot_write_its_own_sentence(change):
    stated = {
        "family": "formula",
        "over": "reals",
        "point": ["x"],
        "hypothesis": ["t"],
        "label": "x >= t",
    }
    body = {"format": "verify-certificate", "version": 1, "dimension": {"name": "vc"}}
    assert check(body | {"class": stated}).lower == 0
    with pytest.raises(Rejected):
        check(body | {"class": stated | change})
