"""Negative controls: for each lemma, wrong constructions, adversaries or learners. Not trusted."""

from verifier.errors import InputError
from verifier.papers.clean_data.broken import cantor, flower, kn, masked, portal
from verifier.papers.clean_data.broken.mutant import Mutant

MUTANTS = kn.MUTANTS | portal.MUTANTS | masked.MUTANTS | flower.MUTANTS | cantor.MUTANTS


def mutant_of(lemma: str, fault: str) -> Mutant:
    known = {mutant.fault: mutant for mutant in MUTANTS[lemma]}
    if fault not in known:
        raise InputError(f"{lemma} has no fault {fault!r:.60}; it has: {', '.join(known)}")
    return known[fault]
