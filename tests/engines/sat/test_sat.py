"""The SAT engine against the search engine and the definitions, and the choice between them."""

import random
import subprocess
import sys

import pytest

from oracle import ORACLES, rows_of
from support import body_of, certify, check, family, matrix
from verifier import registry
from verifier.errors import Rejected, TooLarge
from verifier.proving.engines import choose

ALPHABETS = {"vc": "01", "partial-vc": "01*", "ds": "abc*", "natarajan": "ab*", "graph": "ab*"}


def rule(result):
    return body_of(result)["upper"]["proof"]["rule"]


def masked_union(*scales):
    return family("union", blocks=[{"family": "masked", "r": r} for r in scales])


@pytest.mark.parametrize("dimension", ORACLES)
def test_both_engines_and_the_oracle_agree(dimension):
    rng, refuted = random.Random(dimension), set()
    asterisk = "undefined" if dimension == "partial-vc" else "label"
    for _ in range(25):
        alphabet = ALPHABETS[dimension]
        weights = [[rng.random() + 0.1 for _ in alphabet] for _ in range(rng.randint(1, 6))]
        rows = [[rng.choices(alphabet, w)[0] for w in weights] for _ in range(rng.randint(1, 40))]
        result = certify(dimension, matrix(rows, asterisk), "sat")
        assert result.value == certify(dimension, matrix(rows, asterisk), "search").value, rows
        assert result.value == ORACLES[dimension](rows), rows
        if rule(result) == "lrat":
            refuted.add(result.value)
    assert len(refuted) >= 2


@pytest.mark.parametrize(
    ("name", "dimension", "value"),
    [
        ("hexagon", "ds", 2),
        ("hexagon", "natarajan", 1),
        ("hexagon", "graph", 2),
        ("torus", "ds", 3),
        ("torus", "natarajan", 1),
        ("torus", "graph", 3),
    ],
)
def test_pseudo_cubes_that_are_not_boxes(name, dimension, value):
    cls = family(name)
    assert ORACLES[dimension](rows_of(cls)) == value
    assert [certify(dimension, cls, engine).value for engine in ("sat", "search")] == [value] * 2


@pytest.mark.parametrize("dimension", ORACLES)
@pytest.mark.parametrize(
    ("rows", "value"),
    [(["", ""], 0), (["01"] * 4, 0), (["000", "010"] * 2, 1), (["10", "01", "00", "00"], 1)],
)
def test_edge_cases(dimension, rows, value):
    assert certify(dimension, matrix(rows), "sat").value == value


@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph"])
def test_a_class_in_which_no_label_is_shared(dimension):
    assert certify(dimension, matrix([(h, h) for h in range(5)]), "sat").value == 1


@pytest.mark.parametrize("dimension", ["ds", "natarajan"])
@pytest.mark.parametrize("cls", [family("masked", r=2), family("masked", r=4), masked_union(2, 4)])
def test_the_rule_and_the_table_agree(dimension, cls):
    assert certify(dimension, cls, "sat").value == certify(dimension, cls, "search").value == 2


@pytest.mark.parametrize("cls", [family("masked", r=6), masked_union(2, 6, 4)])
def test_a_class_too_large_to_list(cls):
    with pytest.raises(TooLarge):
        _ = cls.table
    result = certify("ds", cls)
    assert (result.value, rule(result)) == (2, "lrat")
    union = ("disjoint-union",) if len(cls.blocks) > 1 else ()
    assert result.assumes == ("unrolling", "masked-tree", *union)


def test_a_union_is_bounded_by_its_widest_block():
    body = body_of(certify("ds", masked_union(2, 4), at_most=2))
    body["class"] = masked_union(4, 2).statement
    assert check(body).upper == 2
    body["class"] = masked_union(4, 6).statement
    with pytest.raises(Rejected):
        check(body)


def test_the_tree_does_not_bound_the_graph_dimension():
    body = body_of(certify("ds", family("masked", r=4), at_most=2))
    with pytest.raises(Rejected, match="encoding of this claim is 'cube'"):
        check(body | {"dimension": {"name": "graph"}})


def test_a_model_of_the_tree_is_no_witness(monkeypatch):
    monkeypatch.setattr("verifier.papers.clean_data.masked.engine._box", lambda *_: None)
    result = certify("ds", family("masked", r=6), at_least=2)
    assert (result.status, result.lower) == ("undecided", 0)


@pytest.mark.parametrize("source", ["ds masked --r 6", "vc kn --N 7"])
def test_a_huge_claim(verify, source):
    assert verify(f"{source} --engine sat --at-most 999999999").code == 0
    assert verify(f"{source} --engine sat --at-least 999999999").code == 1


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("littlestone kn --N 4 --engine sat", "search"),
        ("list-ds --list-size 2 masked --r 2 --engine sat", "search"),
        ("partial-vc flower --r 2 --q 5 --engine sat", "search"),
        ("ds masked --r 6 --engine search", "sat"),
        ("vc kn --N all --engine search", "sat"),
    ],
)
def test_an_engine_that_does_not_serve(verify, command, advice):
    run = verify(command)
    assert run.code == 2
    assert f"use --engine {advice}" in run.err


@pytest.mark.parametrize(
    ("dimension", "cls", "engine"),
    [
        ("ds", family("masked", r=4), "MaskedSat"),
        ("graph", family("masked", r=4), "Search"),
        ("ds", family("portal", q=3), "Search"),
    ],
)
def test_auto(dimension, cls, engine):
    assert choose("auto", cls, registry.build_dimension({"name": dimension})).__name__ == engine


def test_a_run_by_search_loads_no_solver(tmp_path):
    script = (
        "import sys; from verifier.cli import main; main('vc kn --N 7'.split());"
        "print('pysat' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert run.stdout.split()[-1] == b"False"


def test_a_time_limit_leaves_the_claim_undecided(verify):
    run = verify("ds portal --q 11 --engine sat --json --time-limit 1")
    assert (run.code, run.json["upper"]) == (3, None)
