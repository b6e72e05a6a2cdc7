"""The fat-shattering dimension of Kearns and Schapire."""

from fractions import Fraction

from verifier.core.dimensions.levels import ABOVE, BELOW, NEITHER, LevelDimension
from verifier.core.parameter import Parameter


class Fat(LevelDimension):
    """The most points with levels r at which every pattern of f(x) ≥ r + γ and ≤ r − γ occurs."""

    name = "fat"
    witness_says = "every pattern of values above and below the levels, by the margin, occurs"
    parameters = (
        Parameter("margin", "the margin γ for fat, such as 0.25 or 1/3", "rational", required=True),
    )

    def __init__(self, margin: int | str) -> None:
        self.margin, self.gamma = margin, Fraction(margin)
        self.title = f"fat-shattering dimension (margin {margin})"

    def side(self, value: Fraction, level: Fraction) -> int:
        if value >= level + self.gamma:
            return ABOVE
        return BELOW if value <= level - self.gamma else NEITHER

    def level_between(self, low: Fraction, high: Fraction) -> Fraction:
        return (low + high) / 2
