"""Finite statements other than dimensions. Trusted: the checker decides each by evaluating it.

Their certificate names the lemma, its parameters, the verdict and the evidence. The checker
evaluates the lemma again, exactly, and accepts only the same verdict and the same evidence.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

from verifier.errors import InputError, require
from verifier.model import values
from verifier.model.parameter import Parameter, bind
from verifier.model.values import Json

# Each module has a dictionary `LEMMAS` from ids to lemmas. An id starts with its key here.
MODULES = {
    "kn": ("kn",),
    "portal": ("portal",),
    "masked": ("masked",),
    "flower": ("flower_structure", "flower_adversary"),
    "cantor-rigid": ("cantor_rigid",),
    "cantor": ("cantor",),
}


@dataclass(frozen=True)
class Finding:
    holds: bool
    proves: str  # exactly what was established, for which sizes; the negation if it does not hold
    evidence: Json = field(default_factory=dict)  # exact values, or the counterexample
    assumes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lemma:
    decide: Callable[..., Finding]  # takes the parameters by name
    parameters: tuple[Parameter, ...] = ()


def lemma(name: str) -> Lemma:
    for module in MODULES.get(name.partition(".")[0], ()):
        known: dict[str, Lemma] = import_module(f"{__name__}.{module}").LEMMAS
        if name in known:
            return known[name]
    raise InputError(f"there is no lemma {name!r:.60}")


def evaluate(name: str, parameters: Json) -> Finding:
    found = lemma(name)
    return found.decide(**bind(found.parameters, parameters, name))


def certificate_body(name: str, parameters: Json, finding: Finding) -> Json:
    evidence = finding.evidence
    return {"lemma": name, "parameters": parameters, "holds": finding.holds, "evidence": evidence}


def check(body: Json) -> Finding:
    values.only(body, "format", "version", "lemma", "parameters", "holds", "evidence")
    finding = evaluate(values.field(body, "lemma", str), values.field(body, "parameters", dict))
    require(values.field(body, "holds", bool) == finding.holds, "the stated verdict is wrong")
    stated = json.dumps(values.field(body, "evidence", dict), sort_keys=True)
    require(stated == json.dumps(finding.evidence, sort_keys=True), "the stated evidence is wrong")
    return finding
