"""All of the paper's lemmas. Each also takes a `fault`, which runs a broken variant instead."""

from dataclasses import replace
from functools import partial
from typing import Any

from verifier.core.lemma import Finding, Lemma
from verifier.core.parameter import Parameter
from verifier.papers.clean_data import superseded
from verifier.papers.clean_data.cantor import adversary_lemmas as cantor_adversary
from verifier.papers.clean_data.cantor import learner_lemmas as cantor_learner
from verifier.papers.clean_data.cantor import rigid_lemmas
from verifier.papers.clean_data.flower import adversary_lemmas as flower_adversary
from verifier.papers.clean_data.flower import structure_lemmas, trace_lemmas
from verifier.papers.clean_data.kn import lemmas as kn
from verifier.papers.clean_data.masked import adversary_lemmas as masked_adversary
from verifier.papers.clean_data.masked import learner_lemmas as masked_learner
from verifier.papers.clean_data.portal import adversary_lemmas as portal_adversary
from verifier.papers.clean_data.portal import graph_lemmas

FAULT = Parameter("fault", "a deliberately broken variant", "text")
MODULES = (
    *(masked_learner, masked_adversary),
    *(structure_lemmas, trace_lemmas, flower_adversary),
    *(graph_lemmas, portal_adversary),
    *(cantor_learner, cantor_adversary, rigid_lemmas),
    kn,
    superseded,
)


def _decide(name: str, genuine: Lemma, fault: str | None, **given: Any) -> Finding:
    """Nothing in `broken` loads without a fault, and whatever it finds is marked as its own."""
    if fault is None:
        return genuine.decide(**given)
    from verifier.papers.clean_data.broken import mutant_of

    mutant = mutant_of(name, fault)
    finding = genuine.decide(**given, **mutant.hooks)
    return replace(finding, proves=f"broken variant ({mutant.breaks}): {finding.proves}")


LEMMAS = {
    name: Lemma(partial(_decide, name, genuine), (*genuine.parameters, FAULT))
    for module in MODULES
    for name, genuine in module.LEMMAS.items()
}
