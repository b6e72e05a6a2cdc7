"""The hollow star number. A witness lists the points, and for each the hypothesis that flips it.

A subset of a hollow star is none, so "at least k" means that there is one of k points or more.
"""

from verifier.core.definition import Definition
from verifier.core.derived import require_two_labels
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.pattern import PatternDimension
from verifier.core.values import Json, Label, Point
from verifier.errors import require
from verifier.runtime.deadline import checkpoint


class Flips(Members):
    absence: Json | None = None  # a proof that the word is missing, if the class is not listed


class HollowStar(PatternDimension):
    """The most points on which a word is missing while all of its single flips are there."""

    name = "hollow-star"
    title = "hollow star number"
    witness_says = "no hypothesis gives the missing word, and these give its single flips"
    witness_type = Flips
    centre, agrees_later = "missing", True

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        require_two_labels(cls, self.title)

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        points, hypotheses = witness.points, witness.hypotheses
        flips = {x: cls.label(h, x) for x, h in zip(points, hypotheses, strict=False)}
        self.require_pattern(points, hypotheses, lambda h, x: cls.label(h, x) != flips[x])
        if isinstance(witness, Flips) and witness.absence is not None:
            cls.check_absence(flips, witness.absence)
        else:
            self.require_missing(cls, flips)
        return len(points)

    def require_missing(self, cls: Definition, flips: dict[Point, Label]) -> None:
        """The missing word has, at each point, the label other than this one."""
        for h in cls.hypotheses:
            checkpoint()
            differs = any(cls.label(h, x) == y for x, y in flips.items())
            require(differs, "a hypothesis gives the word that is said to be missing")
