"""Each lemma's verdict, its broken variants, its limits and its certificate."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from itertools import product

import networkx as nx
import pytest
from sympy import Rational, ceiling, log

from support import check, lemma_certificate
from verifier import lemmas, registry
from verifier.errors import InputError, Rejected, TooLarge
from verifier.games import exact
from verifier.games.declaring import Bounded
from verifier.papers.clean_data import PAPER
from verifier.papers.clean_data.flower import structure_lemmas
from verifier.papers.clean_data.kn import lemmas as kn

INSTANCES = {
    "kn.adjacent": {"N": 5},
    "kn.version-space": {"N": 5},
    "kn.posterior": {"N": 5, "n": 2},
    "kn.tournament": {"z": 4},
    "kn.error": {"N": 5},
    "kn.covariance": {},
    "kn.isolated": {"n": 100},
    "kn.risk": {"N": 5, "n": 2},
    "kn.rate": {"n": 100},
    "portal.graph": {"q": 4},
    "portal.no-pseudo-cube": {"q": 4},
    "portal.transcript": {"q": 3, "n": 2},
    "portal.risk": {"q": 3, "n": 3},
    "portal.product-risk": {"q": 2, "n": 3, "d": 2},
    "portal.budget": {"q": 3, "n": 3, "b": 1},
    "portal.budget-event": {"n": 12},
    "portal.rate": {"q": 16},
    "masked.target-among-candidates": {"r": 2},
    "masked.consistent-candidate": {"r": 2, "N": 4},
    "masked.two-names": {"r": 4},
    "masked.candidate-count": {},
    "masked.proper-learner": {"r": 2, "n": 16},
    "masked.neighbours": {"r": 4},
    "masked.transcript": {"n": 2},
    "masked.risk": {"n": 2},
    "flower.line": {"r": 4, "q": 11},
    "flower.transcript": {"r": 2, "q": 9},
    "flower.risk": {"r": 2, "q": 5},
    "cantor-rigid.risk": {"k": 3, "n": 2},
    "cantor-rigid.version-space": {"k": 3},
    "cantor-rigid.clean-erm": {"k": 2},
    "cantor-rigid.markers": {"k": 4, "grid": 12},
    "cantor-rigid.limit": {},
    "cantor-rigid.missed-markers": {},
    "cantor.completion": {"k": 2, "L": 2, "reading": "any"},
    "cantor.fallback-on-any-block": {"k": 2, "L": 2},
    "cantor.heavy-markers": {"k": 4, "grid": 12},
    "cantor.box-noise": {"B": 9, "shifts": [1, 2, 0]},
    "cantor.proper-learner": {"k": 2, "L": 1, "n": 4},
    "cantor.padding": {"k": 2, "L": 2, "n": 1, "B": 5},
    "cantor.guess": {"k": 2, "L": 2, "n": 2},
}
FALSE = {"masked.target-among-candidates", "cantor.fallback-on-any-block"}
FAULTS = [(name, f) for name in INSTANCES for f in registry.lemma(name).parameters[-1].choices]


def body(name, **parameters):
    return json.loads(lemma_certificate(name, parameters))


def checked(stated):
    return check({"format": "verify-certificate", "version": 1} | stated)


def statement(G):
    G = nx.convert_node_labels_to_integers(G)
    return {"vertices": [str(v) for v in G], "adjacent": [list(G[v]) for v in G]}


def test_every_lemma_has_an_instance_and_a_broken_variant():
    declared = PAPER.lemmas().keys() - structure_lemmas.LEMMAS.keys()
    assert declared == set(INSTANCES) == {name for name, _ in FAULTS}


@pytest.mark.parametrize("name", INSTANCES)
def test_the_checker_accepts_the_expected_verdict(name):
    finding = checked(body(name, **INSTANCES[name]))
    assert finding.holds == (name not in FALSE)
    assert "broken" not in finding.proves


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_a_broken_variant_reverses_the_verdict_and_says_what_it_is(name, fault):
    finding = checked(body(name, **INSTANCES[name], fault=fault))
    assert finding.holds == (name in FALSE)
    assert finding.proves.startswith("broken variant (")


@pytest.mark.parametrize(
    ("name", "fault", "reason"),
    [
        ("portal.graph", "c4", "has the 4-cycle"),
        ("portal.graph", "colouring", "not properly coloured"),
        ("portal.graph", "irregular", "has degree 3"),
        ("portal.graph", "odd-cycle", "within one side"),
        ("portal.transcript", "mislabel", "where the target has"),
        ("portal.transcript", "drop", "a clean example is lost"),
        ("portal.transcript", "colouring", "should be indistinguishable"),
        ("portal.budget", "greedy", "on a budget of 1"),
        ("kn.risk", "overspend", "adds 2 examples on a budget of 1"),
        ("flower.transcript", "owner-sign", "where the target has"),
        ("masked.risk", "idle", "is 0, which differs"),
    ],
)
def test_a_fault_is_caught_by_the_check_meant_for_it(name, fault, reason):
    assert reason in lemmas.evaluate(name, INSTANCES[name] | {"fault": fault}).proves


@pytest.mark.parametrize("r", [2, 4])
def test_one_wrong_bit_hides_the_target_but_not_a_consistent_candidate(r):
    found = lemmas.evaluate("masked.target-among-candidates", {"r": r}).evidence["counterexample"]
    (named,) = found["candidates"]
    assert len(found["sample"]) == 1
    assert sum(a != b for a, b in zip(named, found["target"], strict=True)) == 1
    assert found["consistent_candidates"] == [named]


@pytest.mark.parametrize("seed", range(40))
def test_a_graph_has_a_pseudo_cube_exactly_when_it_has_a_4_cycle(seed):
    G = nx.bipartite.random_graph(5, 5, 0.35, seed=seed)
    finding = lemmas.evaluate("portal.no-pseudo-cube", {"graph": statement(G)})
    assert finding.holds == (nx.girth(G) > 4)
    if not finding.holds:
        cycle = [int(v) for v in finding.evidence["counterexample"]["cycle"]]
        assert len(set(cycle)) == 4 and nx.is_path(G, [*cycle, cycle[0]])
        words = finding.evidence["counterexample"]["words"].values()
        assert sorted(map(tuple, words)) == list(product((0, 1), repeat=2))


@pytest.mark.parametrize("n", [1, 2, 3, 7, 8, 100, 1023, 1024])
def test_the_logarithm_is_enclosed(n):
    low, high = exact.log_bounds(n)
    assert Rational(low) <= log(n) <= Rational(high)
    assert high - low <= Fraction(2, 10**12)


def test_the_number_of_vertices_is_the_papers():
    sizes = [2, 3, 10, 57, 1000]
    assert [kn.vertices_for(n, None) for n in sizes] == [ceiling(8 * n / log(n)) for n in sizes]
    with pytest.raises(TooLarge):
        exact.agreed([3, 4])


@pytest.mark.parametrize(
    "change",
    [
        {"holds": False},
        {"evidence": {}},
        {"parameters": {"q": 3, "n": 2}},
        {"parameters": {"q": 3, "n": 3, "fault": "idle"}},
        {"parameters": {"q": 6, "n": 3}},
        {"parameters": {"q": 3, "n": True}},
        {"parameters": {"q": 3, "n": 3, "fault": ["idle"]}},
        {"parameters": {"q": 3}},
        {"lemma": "portal.riskless"},
        {"proves": "anything"},
    ],
)
def test_an_altered_certificate_is_rejected(change):
    with pytest.raises(Rejected):
        checked(body("portal.risk", q=3, n=3) | change)


def test_an_altered_risk_is_rejected():
    stated = body("portal.risk", q=3, n=3)
    with pytest.raises(Rejected, match="evidence"):
        checked(stated | {"evidence": stated["evidence"] | {"risk": "1/6"}})


@pytest.mark.parametrize("name", INSTANCES)
def test_a_huge_parameter_is_refused(name):
    for key, value in INSTANCES[name].items():
        if type(value) is int:
            with pytest.raises(TooLarge):
                lemmas.evaluate(name, INSTANCES[name] | {key: 10**30})


@pytest.mark.parametrize(
    "name",
    [
        *("kn.posterior", "kn.risk", "portal.no-pseudo-cube", "portal.transcript", "portal.budget"),
        *("masked.consistent-candidate", "masked.proper-learner", "cantor-rigid.risk"),
        *("cantor.proper-learner", "cantor.padding", "cantor.guess", "cantor.box-noise"),
    ],
)
def test_parameters_that_are_too_large_together_are_refused(name):
    most = {p.name: p.maximum for p in registry.lemma(name).parameters if isinstance(p, Bounded)}
    with pytest.raises(TooLarge, match="steps"):
        lemmas.evaluate(name, INSTANCES[name] | most)


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("portal.budget", {"q": 2, "n": 2, "b": 3}, "exceeds n"),
        ("portal.rate", {"q": 6}, "prime power"),
        ("portal.no-pseudo-cube", {}, "either"),
        ("portal.no-pseudo-cube", {"graph": statement(nx.cycle_graph(3))}, "bipartite"),
        ("portal.no-pseudo-cube", {"graph": statement(nx.path_graph(3)), "fault": "c4"}, "give q"),
        ("masked.two-names", {"r": 3}, "even"),
        ("flower.risk", {"r": 6, "q": 29}, "too large"),
        ("cantor.box-noise", {"B": 3, "shifts": [-1]}, "shifts"),
    ],
)
def test_bad_input_names_its_cause(name, parameters, cause):
    with pytest.raises(InputError, match=cause):
        lemmas.evaluate(name, parameters)


def test_findings_do_not_depend_on_the_order_of_sets():
    cases = [(name, INSTANCES[name] | {"fault": fault}) for name, fault in FAULTS]
    program = (
        "import json, sys; from verifier.lemmas import evaluate; "
        "print(json.dumps([vars(evaluate(*case)) for case in json.load(sys.stdin)]))"
    )
    other = subprocess.check_output(
        [sys.executable, "-c", program],
        input=json.dumps(cases),
        text=True,
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    assert other.strip() == json.dumps([vars(lemmas.evaluate(*case)) for case in cases])
