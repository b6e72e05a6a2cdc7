"""The threshold dimension. A witness lists k points and k hypotheses; no row of zeros is asked."""

from verifier.core.definition import Definition
from verifier.core.derived import require_two_labels
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.pattern import PatternDimension
from verifier.core.rationals import rational
from verifier.core.values import Label
from verifier.errors import InputError

_WORDS = {"+": 1, "yes": 1, "true": 1, "-": 0, "no": 0, "false": 0}


class Threshold(PatternDimension):
    """The most points x_j and hypotheses h_i such that h_i(x_j) = 1 exactly when i ≤ j."""

    name = "threshold"
    title = "threshold dimension"
    witness_says = "each hypothesis gives 1 from its own point on, and not before"
    centre, agrees_later = "zeros", False

    def admit(self, cls: Definition) -> None:
        """Exchanging the labels can change the value, so it must be plain which one is 1."""
        super().admit(cls)
        require_two_labels(cls, self.title)
        labels = cls.alphabet or ()
        numbers = sorted(map(str, map(_number, labels)))
        if numbers not in (["0", "1"], ["-1", "1"], ["1"], ["0"], ["-1"], []):
            raise InputError(
                f"the {self.title} needs the labels 0 and 1, or −1 and 1, and this class has "
                + " and ".join(sorted(f"{y!r:.60}" for y in labels))
            )

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        one = label_one(cls)
        self.require_pattern(
            witness.points, witness.hypotheses, lambda h, x: cls.label(h, x) != one
        )
        return len(witness.points)


def label_one(cls: Definition) -> Label:
    """None if the class has no such label."""
    return next((y for y in cls.alphabet or () if _number(y) == 1), None)


def _number(y: Label) -> object:
    return _WORDS.get(str(y).lower(), rational(y))
