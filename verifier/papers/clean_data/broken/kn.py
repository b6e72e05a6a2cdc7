"""Mutants of the lemmas on K_N."""

from collections.abc import Mapping
from typing import Any

from verifier.core.values import Hypothesis, Point
from verifier.papers.clean_data.broken.mutant import Mutant, cheats
from verifier.papers.clean_data.kn.definition import CompleteGraph
from verifier.papers.clean_data.kn.lemmas import Steering, Untouched


class OneEnd(CompleteGraph):
    def label(self, h: Hypothesis, x: Point) -> int:
        return int(h == x[0])


class Skewed(Untouched):
    def marginal(self, world: int) -> Mapping[Point, int]:
        return {**super().marginal(world), **({(1, 2): 2} if world == 0 else {})}


def abstaining(p: Any) -> Any:
    from sympy import Symbol

    return 1 - p - Symbol("neither")


ONE_END = Mutant("one-end", "an edge is incident to its smaller end only", family=OneEnd)
FEW_VERTICES = Mutant("few-vertices", "N is ⌈n/ln n⌉ + 3", scale=lambda n, log: n / log + 3)

MUTANTS = {
    "kn.adjacent": [ONE_END],
    "kn.version-space": [ONE_END],
    "kn.posterior": [Mutant("skewed", "D_0 favours one edge", game=Skewed)],
    "kn.tournament": [Mutant("abstain", "the rule may output neither end", other_end=abstaining)],
    "kn.error": [ONE_END],
    "kn.covariance": [Mutant("same-vertex", "the two vertices are the same", vertices="uu")],
    "kn.isolated": [FEW_VERTICES],
    "kn.isolation-limit": [FEW_VERTICES],
    "kn.risk": cheats(Steering),
    "kn.rate": [FEW_VERTICES],
}
