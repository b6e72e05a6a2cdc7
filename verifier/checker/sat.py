"""The rule `lrat`: a formula that every shattered set would satisfy has no model."""

from collections.abc import Iterable
from dataclasses import dataclass

from verifier.checker import lrat
from verifier.checker.goal import Argument, Goal
from verifier.errors import require
from verifier.model.values import Json, field
from verifier_encodings.claims import formula
from verifier_encodings.cnf import CNF


@dataclass(frozen=True)
class Refutation:
    """A formula that the checker has built, with the certificate's packed proof."""

    name: str
    cnf: CNF
    packed: str


def confirm(refutations: Iterable[Refutation]) -> str:
    """Check each proof, and say how much that was."""
    lemmas = [lrat.check(each.cnf, each.packed) for each in refutations]
    proofs = "an LRAT proof" if len(lemmas) == 1 else f"{len(lemmas)} LRAT proofs"
    return f"{proofs} of {sum(lemmas):,} lemma{'s' * (sum(lemmas) != 1)}"


def refutations(goal: Goal, proof: Json) -> list[Refutation]:
    stated, packed = field(proof, "encoding", str), field(proof, "lrat", str)
    built = formula(goal.cls, goal.dimension, goal.size)
    require(stated == built.encoding, f"the encoding of this claim is '{built.encoding}'")
    return [Refutation(built.encoding, built.cnf, packed)]


def check(goal: Goal, proof: Json) -> Argument:
    checked = confirm(refutations(goal, proof))
    return Argument(
        f"a shattered set of {goal.size} points would satisfy the {proof['encoding']} formula, "
        f"which {checked} refutes"
    )
