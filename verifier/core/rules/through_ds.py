"""The rule `through-ds`."""

from verifier.core.dimensions.ds import DS
from verifier.core.dimensions.natarajan import Natarajan
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.rules.branching import Branching, Node


class ThroughDS(Proof, tag="through-ds"):
    """A product of pairs is a pseudo-cube, so Natarajan is at most DS."""

    tree: Node

    def check(self, goal: Goal) -> Argument:
        goal.about(Natarajan)
        argument = Branching(self.tree).check(goal._replace(dimension=DS()))
        return Argument(f"it is at most the DS dimension, for which {argument.reason}")
