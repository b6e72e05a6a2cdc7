"""The paper's audit file. `make run` runs the whole of it; these tests run parts."""

import re
from dataclasses import replace
from functools import cache

import pytest

from support import ROOT
from verifier import lemmas
from verifier.audit import plan, prose
from verifier.audit.checks import LemmaCheck
from verifier.audit.glossary import written_lemmas
from verifier.audit.running import Auditor
from verifier.papers import clean_data
from verifier.papers.clean_data import superseded
from verifier.papers.clean_data.broken import MUTANTS
from verifier.papers.clean_data.lemmas import LEMMAS
from verifier.runtime.workers import Workers

PAPER = plan.load(plan.PAPER)
BY_ID = {entry.id: entry for entry in PAPER.entries}
CHECKS = {
    (entry.id, number): check
    for entry in PAPER.entries
    for number, check in enumerate(entry.checks)
    if isinstance(check, LemmaCheck)
}
REQUIRED = {
    "kn": "vc version-space tournament error isolated",
    "portal": "graph ds no-pseudo-cube product transcript risk budget",
    "masked": "ds target-among-candidates consistent-candidate transcript risk",
    "flower": "owner-unique partial-vc synchronization affine-rigidity trace-count transcript risk",
    "cantor-rigid": "ds graph version-space risk markers",
    "cantor": "ds completion box-noise",
}


def run(name):
    alone = replace(PAPER, entries=[replace(BY_ID[name], rests_on=[])])
    (outcome,) = Auditor(alone, Workers()).run().outcomes
    return outcome


def test_the_file_is_valid_and_checks_every_claim():
    assert not PAPER.faults + [fault for entry in PAPER.entries for fault in entry.faults]
    for family, names in REQUIRED.items():
        assert all(BY_ID[f"{family}.{name}"].checks for name in names.split())
    assert {entry.source for entry in PAPER.classes} == clean_data.PAPER.families.keys()


def test_every_lemma_is_audited_or_superseded():
    assert {check.lemma for check in CHECKS.values()} == LEMMAS.keys() - superseded.LEMMAS.keys()


@cache
def verdict(place, instance, fault=None):
    check = CHECKS[place]
    finding = lemmas.evaluate(check.lemma, check.instances[instance] | {"fault": fault})
    assert set(finding.assumes) <= written_lemmas().keys()
    return finding.holds


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        (place, mutant.fault)
        for place, check in CHECKS.items()
        for mutant in MUTANTS[check.lemma]
        if place[0] != "cantor.fallback-on-any-block"  # no choice of a fallback closes the gap
    ],
    ids=str,
)
def test_each_check_catches_each_mutant_at_its_audited_sizes(place, fault):
    expected, instances = BY_ID[place[0]].expect == "verified", range(len(CHECKS[place].instances))
    assert any(verdict(place, i, fault) != expected == verdict(place, i) for i in instances)


def test_the_readme_lists_each_lemma_with_its_faults():
    readme = clean_data.PAPER.audit_file.with_name("README.md").read_text("utf-8")
    rows = dict(re.findall(r"(?m)^\| `([\w.-]+)` \|.*\|(.*)\|$", readme))
    for name in LEMMAS.keys() - superseded.LEMMAS.keys():
        listed = set(re.findall("`(.*?)`", rows[name]))
        faults = {mutant.fault for mutant in MUTANTS[name]}
        assert faults and listed == faults - {"idle", "mislabel", "drop", "overspend"}
    assert superseded.LEMMAS.keys() <= rows.keys()


def test_the_findings_are_of_four_kinds():
    assert {entry.id: entry.kind for entry in PAPER.entries if entry.kind} == {
        "masked.target-among-candidates": "false-sentence",
        "cantor.fallback-on-any-block": "gap",
        "flower.synchronization-two-cases": "our-reading",
        "flower.partial-vc": "improvement",
    }


def test_the_gap_is_on_small_blocks_alone():
    small = run("cantor.fallback-on-any-block").instances
    assert {(i.status, i.record["evidence"]["chance"]) for i in small} == {("refuted", "1")}
    assert run("cantor.light-marker").status == "verified"


def test_the_second_moment_is_checked_where_the_edges_could_touch_every_vertex():
    for instance in run("kn.second-moment").instances:
        assert instance.record["evidence"]["N"] - 1 <= 2 * instance.parameters["n"]


def test_every_formula_is_typeset():
    for entry in PAPER.entries:
        assert not any("$" in prose.to_html(getattr(entry, key)) for key in plan.REMARKS), entry.id


def test_the_tool_finds_the_overviews_counterexample():
    outcome = run("masked.target-among-candidates")
    found = outcome.telling[0].record["evidence"]["counterexample"]
    assert outcome.status == "refuted" and "the learner still works" in outcome.entry.opinion
    assert len(found["sample"]) == 1 and found["target"] not in found["candidates"]
    assert found["consistent_candidates"]


def test_the_flowers_five_is_not_claimed_of_each_size():
    outcome = run("flower.partial-vc")
    assert outcome.status == "verified" and outcome.assumes
    assert outcome.scopes[0] == "greatest partial-vc(flower) = 5: all sizes"


def test_the_portal_risks_are_exact_and_charted():
    outcome = run("portal.risk")
    risks = {tuple(i.parameters.values()): i.record["evidence"]["risk"] for i in outcome.instances}
    known = {(2, 2): "1/8", (3, 2): "1/6", (3, 3): "7/54", (3, 5): "31/486", (5, 4): "1/10"}
    assert outcome.status == "verified" and known.items() <= risks.items()
    assert len(outcome.pictures) == 1


def test_each_broken_variant_is_refuted_with_evidence_that_checks(verify):
    file = ROOT / "examples" / "audit" / "broken.toml"
    result = verify("audit --json -o bundle", file)
    instances = [instance for claim in result.json["claims"] for instance in claim["instances"]]
    assert result.code == 0 and {instance["status"] for instance in instances} == {"refuted"}
    checked = verify("check bundle")
    assert checked.code == 0 and len(re.findall("(?m)^verified", checked.out)) == len(instances)
