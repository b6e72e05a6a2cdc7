"""Pollard's pseudo-dimension."""

from fractions import Fraction

from verifier.core.dimensions.levels import ABOVE, BELOW, LevelDimension


class Pseudo(LevelDimension):
    """The most points with levels r at which every pattern of f(x) ≥ r and f(x) < r occurs."""

    name = "pseudo"
    title = "pseudo-dimension"
    witness_says = "every pattern of values at or above the levels, and below them, occurs"

    def side(self, value: Fraction, level: Fraction) -> int:
        return ABOVE if value >= level else BELOW

    def level_between(self, low: Fraction, high: Fraction) -> Fraction:
        return high
