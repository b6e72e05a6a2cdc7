"""Each way to a wrong `lean-kernel` or `lean-compiled` is caught."""

import re
from dataclasses import replace

import pytest

from support import certify, family, matrix
from verifier.errors import Rejected
from verifier.lean.confirming import confirm
from verifier.lean.project import Unconfirmed
from verifier.papers import Theorem

CHECKER = "Verify/Checker.lean"


@pytest.fixture(scope="module")
def bounds(project):
    checked = certify("vc", matrix(["000", "011", "101", "110"])).bounds
    assert confirm(checked, project).trust == "lean-kernel"
    return checked


def refusal(bounds, project):
    """Why Lean confirmed nothing."""
    confirmed = confirm(replace(bounds, assumes=("lemma",)), project)
    assert (confirmed.trust, confirmed.assumes) == ("python", ("lemma",))
    return confirmed.trust_note


@pytest.mark.parametrize(
    ("proof", "definitions", "cause"),
    [
        ("sorry", "", "sorry"),
        ("given", "axiom given : 2 < 3", "given"),
        ("Verify.propext", "axiom Verify.propext : 2 < 3", "Verify.propext"),
        ("by native_decide", "", "native_decide"),
        ("by decide", "#eval 1", "not clean"),
        ("by decide", "#exit", "exit"),
    ],
)
def test_a_proof_that_is_not_clean(project, proof, definitions, cause):
    project.prove(Theorem("Verify.Definitions", "2 < 3", "by decide"))
    with pytest.raises(Unconfirmed, match=cause):
        project.prove(Theorem("Verify.Definitions", "2 < 3", proof, definitions))


def test_a_sorry_in_the_library(bounds, changed):
    project = changed(CHECKER, "⟨_, witnesses_sound shattered⟩", "(fun _ => sorry) shattered")
    assert "sorry" in refusal(bounds, project)


def test_a_sorry_whose_warning_is_silenced(bounds, changed):
    project = changed(
        CHECKER,
        *("⟨_, witnesses_sound shattered⟩", "(fun _ => sorry) shattered"),
        *("namespace Verify.Checker", "set_option warn.sorry false namespace Verify.Checker"),
    )
    assert "sorryAx" in refusal(bounds, project)


def test_an_extra_axiom_in_the_library(bounds, changed):
    project = changed(
        CHECKER,
        *("def checkLower", "axiom trusted {p q : Prop} : p → q\ndef checkLower"),
        *("⟨_, witnesses_sound shattered⟩", "trusted shattered"),
    )
    assert "axioms beyond Lean's: Verify.Checker.trusted" in refusal(bounds, project)


def test_a_weakened_statement(bounds, changed):
    project = changed(
        CHECKER,
        *(": AtLeast (t.shatters d) bound :=", ": AtLeast (t.shatters d) bound ∨ 0 = 0 := .inl <|"),
    )
    project.build("+Verify.Checker")
    assert "mismatch" in refusal(bounds, project)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("Verify/Definitions.lean", "shattered n x → n ≤ d", "shattered n x → n ≤ d + 1"),
        ("Verify/Definitions.lean", "↔ j ≠ i", "↔ j = i"),
        ("Verify/Table.lean", "then 1 else 0", "then 1 else 1"),
    ],
)
def test_a_changed_definition(bounds, changed, path, old, new):
    assert "building the Lean library failed" in refusal(bounds, changed(path, old, new))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("000 011 101 101", "witness"), ("000 011 101 110 001 010 100 111", "upper bound")],
)
def test_a_false_table(bounds, project, rows, cause):
    """As if Python's checker had accepted the bounds for a class of which they are false."""
    with pytest.raises(Rejected, match=cause):
        confirm(replace(bounds, cls=matrix(rows.split())), project)


def test_a_run_that_is_stopped(bounds, project, monkeypatch):
    monkeypatch.setattr("verifier.lean.project.MAX_SECONDS", 0.01)
    assert "stopped" in refusal(bounds, project)


def test_a_table_does_not_discharge_lemmas_about_the_class(project):
    checked = certify("vc", family("halfspaces", n=2)).bounds
    confirmed = confirm(checked, project)
    assert (confirmed.trust, confirmed.assumes) == ("lean-kernel", ("small-weights",))


def test_compiled_code_is_the_code_that_was_verified(project):
    """The kernel would not notice these."""
    swaps = re.compile(r"\b(implemented_by|extern|csimp|unsafe)\b")
    assert swaps.search("@[implemented_by fast] def")
    assert [path for path, text in project.files.items() if swaps.search(text)] == []


@pytest.mark.parametrize(("name", "sign"), [("dudley", "≤"), ("dudley_strict", "<")])
def test_dudleys_lemma_holds_of_the_rationals(project, name, sign):
    rule = f"fun (θ : Fin 3 → Rat) (x : Rat) => decide (0 {sign} x ^ 3 + dot θ fun i => x ^ i.val)"
    proof = f"{name} (fun x : Rat => x ^ 3) fun (i : Fin 3) x => x ^ i.val"
    project.prove(Theorem("Verify.Dudley", f"AtMost (vc {rule}) 3", proof))
    with pytest.raises(Unconfirmed):
        project.prove(Theorem("Verify.Dudley", f"AtMost (vc {rule}) 2", proof))
