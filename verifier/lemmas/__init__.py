"""Lemmas from Python: finite statements other than dimensions, each decided exactly."""

from verifier import registry
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.lemmas.game import Game

__all__ = ["Finding", "Game", "evaluate"]


def evaluate(name: str, parameters: Json) -> Finding:
    return registry.lemma(name).evaluate(parameters, name)
