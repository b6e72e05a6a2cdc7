"""The rule `through-ds`: a product of pairs is a pseudo-cube, so Natarajan is at most DS."""

from dataclasses import replace

from verifier.checker import branching
from verifier.checker.goal import Argument, Goal
from verifier.dimensions.ds import DS
from verifier.errors import require
from verifier.model.values import Json


def check(goal: Goal, proof: Json) -> Argument:
    require(goal.dimension.name == "natarajan", "the rule through-ds bounds Natarajan alone")
    argument = branching.check(replace(goal, dimension=DS()), proof)
    return Argument(f"it is at most the DS dimension, for which {argument.reason}")
