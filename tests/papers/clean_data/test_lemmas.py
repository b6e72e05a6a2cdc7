"""Each lemma's verdict, its broken variants, its limits and its certificate."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from itertools import product
from pathlib import Path

import networkx as nx
import pytest
from sympy import Rational, ceiling, log

from support import check, lemma_certificate
from verifier import lemmas, registry
from verifier.errors import InputError, Rejected, TooLarge
from verifier.games import exact
from verifier.games.declaring import Bounded
from verifier.papers.clean_data import PAPER
from verifier.papers.clean_data.kn.lemmas import vertices_for

# Written by commit 66f64b2: a certificate's body for each lemma, and for each of its faults.
RELEASED = json.loads(Path(__file__).with_name("released-lemmas.json").read_text("utf-8"))
INSTANCES = {c["lemma"]: c["parameters"] for c in RELEASED if "fault" not in c["parameters"]} | {
    "masked.union-bound": {"r": 2, "n": 30},
    "flower.traces": {"r": 4, "q": 11},
    "portal.intersections": {"left": 2, "right": 4},
    "portal.clean-risk": {"q": 2, "n": 2},
    "cantor.error-region": {"k": 2, "L": 1, "n": 2},
    "cantor.fallback-error": {"k": 5, "n": 8, "m": 4, "grid": 6},
    "cantor.finite-class": {"k": 2, "L": 1, "n": 16},
    "cantor.hidden-markers": {"k": 3, "L": 2, "heavy": 2, "n": 1, "B": 4},
    "cantor.missed-share": {"k": 1, "L": 2, "n": 1},
    "cantor-rigid.finite-class": {"k": 1, "n": 8},
    "cantor-rigid.small-blocks": {},
    "kn.isolation-limit": {},
}


def body(name, **parameters):
    return json.loads(lemma_certificate(name, parameters))


def checked(stated):
    return check({"format": "verify-certificate", "version": 1} | stated)


def statement(G):
    G = nx.convert_node_labels_to_integers(G)
    return {"vertices": [str(v) for v in G], "adjacent": [list(G[v]) for v in G]}


def test_every_lemma_has_an_instance():
    assert PAPER.lemmas().keys() == INSTANCES.keys()


@pytest.mark.parametrize(
    "stated", RELEASED, ids=lambda c: f"{c['lemma']}-{c['parameters'].get('fault')}"
)
def test_a_released_certificate_is_accepted_and_a_broken_one_says_so(stated):
    finding = checked(stated)
    assert finding.proves.startswith("broken variant (") == ("fault" in stated["parameters"])


def test_a_genuine_lemma_loads_no_broken_variant():
    program = (
        "import sys; from verifier.lemmas import evaluate; "
        "evaluate('portal.risk', {'q': 2, 'n': 2}); "
        "print([name for name in sys.modules if 'broken' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_weak_instance_says_that_it_is():
    padding = lemmas.evaluate("cantor.padding", {"k": 2, "L": 2, "n": 2, "B": 1})
    assert padding.proves.endswith("a bound that says nothing")
    assert "5 edges cannot touch 24 vertices" in lemmas.evaluate("kn.rate", {"n": 5}).proves


@pytest.mark.parametrize(("L", "n"), [(1, 1), (2, 30)])
def test_a_guess_with_enough_examples_misses_no_constant_share(L, n):
    assert not lemmas.evaluate("cantor.missed-share", {"k": 1, "L": L, "n": n}).holds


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
        ("masked.transcript", "idle", "should confuse 2"),
        ("flower.transcript", "idle", "should confuse 9"),
        ("portal.budget", "idle", "is mirrored with chance 0"),
        ("portal.intersections", "blind", "yield no 4-cycle"),
        ("portal.intersections", "shared-label", "do not go together"),
        ("cantor.hidden-markers", "idle", "total variation 1/4, above 1/5"),
        ("flower.traces", "shared-root", "the same two pieces"),
        ("flower.synchronization", "squared-colour", "gap that varies"),
        ("flower.synchronization", "no-hub", "none of the three cases"),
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
    assert [vertices_for(n) for n in sizes] == [ceiling(8 * n / log(n)) for n in sizes]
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
        *("portal.intersections", "portal.clean-risk", "cantor.error-region"),
        *("cantor.fallback-error", "cantor.finite-class", "cantor.missed-share"),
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
        ("masked.union-bound", {"r": 2, "n": 12}, "not below 1"),
        ("cantor.hidden-markers", {"k": 2, "L": 2, "heavy": 1, "n": 1, "B": 1}, "too small"),
        ("cantor.hidden-markers", {"k": 2, "L": 2, "heavy": 2, "n": 1, "B": 9}, "none of the 2"),
        ("kn.adjacent", {"N": 3, "fault": "idle"}, "it has: one-end"),
        ("masked.two-names", {"r": 3}, "even"),
        ("flower.risk", {"r": 6, "q": 29}, "too large"),
        ("cantor.box-noise", {"B": 3, "shifts": [-1]}, "shifts"),
    ],
)
def test_bad_input_names_its_cause(name, parameters, cause):
    with pytest.raises(InputError, match=cause):
        lemmas.evaluate(name, parameters)


def test_findings_do_not_depend_on_the_order_of_sets():
    cases = [(c["lemma"], c["parameters"]) for c in RELEASED if "counterexample" in c["evidence"]]
    cases += [(name, INSTANCES[name]) for name in INSTANCES.keys() - {c["lemma"] for c in RELEASED}]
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
