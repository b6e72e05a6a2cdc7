"""The paper's audit file. `make run` runs the whole of it; these tests run parts."""

import re
from dataclasses import replace

from support import ROOT
from verifier.audit import plan, prose
from verifier.audit.running import Auditor
from verifier.papers import clean_data
from verifier.runtime.workers import Workers

PAPER = plan.load(plan.PAPER)
BY_ID = {entry.id: entry for entry in PAPER.entries}
REQUIRED = {
    "kn": "vc version-space tournament error isolated",
    "portal": "graph ds no-pseudo-cube product transcript risk budget",
    "masked": "ds target-among-candidates consistent-candidate transcript risk",
    "flower": "owner-unique partial-vc synchronization affine-rigidity trace-count transcript risk",
    "cantor-rigid": "ds graph version-space risk markers",
    "cantor": "ds completion box-noise",
}


def run(name):
    (outcome,) = Auditor(replace(PAPER, entries=[BY_ID[name]]), Workers()).run().outcomes
    return outcome


def test_the_file_is_valid_and_checks_every_claim():
    assert not PAPER.faults + [fault for entry in PAPER.entries for fault in entry.faults]
    for family, names in REQUIRED.items():
        assert all(BY_ID[f"{family}.{name}"].checks for name in names.split())
    assert all(entry.checks or entry.rests_on for entry in PAPER.entries)


def test_every_lemma_is_audited():
    known = clean_data.PAPER.lemmas().keys()
    assert known <= {check.subject for entry in PAPER.entries for check in entry.checks}


def test_every_formula_is_typeset():
    for entry in PAPER.entries:
        assert not any("$" in prose.to_html(getattr(entry, key)) for key in plan.REMARKS), entry.id


def test_the_tool_finds_the_overviews_counterexample():
    outcome = run("masked.target-among-candidates")
    found = outcome.telling[0].record["evidence"]["counterexample"]
    assert outcome.status == "refuted" and "the learner still works" in outcome.finding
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
