"""The star number. A witness lists the points, then the centre and a hypothesis for each point."""

from verifier.dimensions.base import members
from verifier.dimensions.words import TotalDimension
from verifier.errors import require
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json


class Star(TotalDimension):
    """The most points on which some word has, for each point, a word that differs only there."""

    name = "star"
    title = "star number"
    caption = "on these points, each hypothesis differs from the first at its own point alone"

    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        points, hypotheses = members(cls, witness)
        require(
            len(hypotheses) == len(points) + 1, "a star has a centre and a hypothesis per point"
        )
        centre = [cls.label(hypotheses[0], x) for x in points]
        for i, h in enumerate(hypotheses[1:]):
            flipped = [j for j, x in enumerate(points) if cls.label(h, x) != centre[j]]
            require(flipped == [i], "a hypothesis is not the centre with its own point flipped")
        return len(points)
