"""The rule `lrat`."""

from collections.abc import Iterable
from dataclasses import dataclass

from verifier.checker import lrat
from verifier_encodings.cnf import CNF


@dataclass(frozen=True)
class Refutation:
    """A formula that the checker has built, with the certificate's packed proof."""

    name: str
    cnf: CNF
    packed: str


def confirm(refutations: Iterable[Refutation]) -> str:
    """Check each proof, and say how much that was."""
    lemmas = [lrat.check(each.cnf, lrat.unpack(each.packed)) for each in refutations]
    proofs = "an LRAT proof" if len(lemmas) == 1 else f"{len(lemmas)} LRAT proofs"
    return f"{proofs} of {sum(lemmas):,} lemma{'s' * (sum(lemmas) != 1)}"
