"""The growth function. A witness lists M points, and hypotheses that differ on them."""

from contextlib import suppress
from math import comb

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.parameter import Parameter
from verifier.errors import InputError, TooLarge, require
from verifier.wording import counted


class Growth(Dimension):
    """The most words that the class gives on M points."""

    name = "growth"
    witness_says = "these hypotheses give different words on these points"
    parameters = (
        Parameter("size", "the number M of points for growth", "size", required=True, minimum=1),
    )

    def __init__(self, size: int) -> None:
        self.size, self.title = size, f"growth function at {size}"

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        with suppress(TooLarge):
            if self.size > (count := len(cls.points)):
                raise InputError(
                    f"--size is {self.size}, and the class has {counted(count, 'point')}"
                )

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        points = witness.points
        require(len(set(points)) == len(points) == self.size, "the witness needs M distinct points")
        words = {tuple(cls.label(h, x) for x in points) for h in witness.hypotheses}
        require(len(words) == len(witness.hypotheses), "two hypotheses give the same word")
        return len(words)

    def sauer(self, vc: int) -> int:
        return sum(comb(self.size, i) for i in range(vc + 1))
