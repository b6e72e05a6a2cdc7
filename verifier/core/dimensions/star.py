"""The star number. A witness lists the points, then the centre and a hypothesis for each point."""

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.errors import require


class StarNumber(Dimension):
    """The most points on which some word has, for each point, a word that differs only there."""

    name = "star"
    title = "star number"
    witness_says = "on these points, each hypothesis differs from the first at its own point alone"

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        points, hypotheses = witness.points, witness.hypotheses
        require(
            len(hypotheses) == len(points) + 1, "a star has a centre and a hypothesis per point"
        )
        centre = [cls.label(hypotheses[0], x) for x in points]
        for i, h in enumerate(hypotheses[1:]):
            flipped = [j for j, x in enumerate(points) if cls.label(h, x) != centre[j]]
            require(flipped == [i], "a hypothesis is not the centre with its own point flipped")
        return len(points)
