"""The growth function. A witness lists M points, and hypotheses that differ on them."""

from math import comb

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.parameter import Parameter
from verifier.errors import require


class Growth(Dimension):
    """The most words that the class gives on M points."""

    name = "growth"
    witness_says = "these hypotheses give different words on these points"
    parameters = (
        Parameter("size", "the number M of points for growth", "size", required=True, minimum=1),
    )

    def __init__(self, size: int) -> None:
        self.size, self.title = size, f"growth function at {size}"

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        points = witness.points
        require(len(set(points)) == len(points) == self.size, "the witness needs M distinct points")
        words = {tuple(cls.label(h, x) for x in points) for h in witness.hypotheses}
        require(len(words) == len(witness.hypotheses), "two hypotheses give the same word")
        return len(words)

    def sauer(self, vc: int) -> int:
        return sum(comb(self.size, i) for i in range(vc + 1))
