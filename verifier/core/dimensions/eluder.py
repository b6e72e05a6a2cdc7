"""The eluder dimension. A witness lists the points, then the centre and a hypothesis for each."""

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.pattern import PatternDimension
from verifier.errors import require


class Eluder(PatternDimension):
    """The longest sequence of points, each the first where some hypothesis leaves one centre."""

    name = "eluder"
    title = "eluder dimension"
    witness_says = "each hypothesis agrees with the first before its own point, and differs there"
    centre, agrees_later = "given", None

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        require(witness.hypotheses, "the witness needs a centre")
        first, *others = witness.hypotheses
        centre = {x: cls.label(first, x) for x in witness.points}
        self.require_pattern(witness.points, others, lambda h, x: cls.label(h, x) == centre[x])
        return len(witness.points)
