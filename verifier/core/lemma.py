"""Finite statements other than dimensions. The checker decides one by evaluating it, exactly."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from verifier.core.parameter import Parameter, bind
from verifier.core.values import Json


@dataclass(frozen=True)
class Finding:
    holds: bool
    proves: str  # exactly what was established, for which sizes; the negation if it does not hold
    evidence: Json = field(default_factory=dict)  # exact values, or the counterexample
    assumes: tuple[str, ...] = ()
    trust: str = "python"  # as in `Bounds`
    trust_note: str | None = None


class Lemma(NamedTuple):
    decide: Callable[..., Finding]  # takes the parameters by name
    parameters: tuple[Parameter, ...] = ()

    def evaluate(self, given: Json, name: str) -> Finding:
        return self.decide(**bind(self.parameters, given, name))
