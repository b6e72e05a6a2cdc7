"""Parities and monomials. A point of the Boolean cube is a string of n bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from verifier.catalog.powerset import limit_size, subsets
from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Point

FALSE = "false"


@dataclass(repr=False, eq=False)
class BooleanFunctions(ConceptClass):
    n: int

    parameters = (Parameter("n", "the number of variables", "size", required=True, minimum=1),)
    outside = 0
    alphabet = frozenset({0, 1})

    @cached_property
    def points(self) -> Sequence[Point]:
        return ["".join(bits) for bits in product("01", repeat=self.n)]


@dataclass(repr=False, eq=False)
class Parities(BooleanFunctions):
    """The 2^n sums modulo 2 of a subset of n Boolean variables."""

    example = "vc parities --n 4"

    def __post_init__(self) -> None:
        limit_size(self.n, 11)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return subsets(self.n)

    def label(self, h: Hypothesis, x: Point) -> int:
        return sum(x[i] == "1" for i in h) % 2

    def symmetries(self) -> list[Symmetry]:
        """These generate every affine map of the coefficients."""

        def toggled(h: Hypothesis) -> Hypothesis:
            return tuple(sorted(set(h) ^ {0}))

        return [
            toggled,
            lambda h: toggled(h) if 1 in h else h,
            lambda h: tuple(sorted((i + 1) % self.n for i in h)),
        ]

    def describe(self) -> str:
        return f"the parities on {{0,1}}^{self.n}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return " ⊕ ".join(f"x{i + 1}" for i in h) or "0"


@dataclass(repr=False, eq=False)
class Monomials(BooleanFunctions):
    """The 3^n conjunctions of literals over n Boolean variables, and the one that is never true."""

    example = "vc monomials --n 3"

    def __post_init__(self) -> None:
        limit_size(self.n, 8)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """For each variable the bit that it must have, or `-` if it is free."""
        return [*("".join(wanted) for wanted in product("-01", repeat=self.n)), FALSE]

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(h != FALSE and all(h[i] in ("-", bit) for i, bit in enumerate(x)))

    def describe(self) -> str:
        return f"the monomials on {{0,1}}^{self.n}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        signs = {"0": "¬", "1": ""}
        literals = [f"{signs[bit]}x{i + 1}" for i, bit in enumerate(h) if bit in signs]
        return FALSE if h == FALSE else " ∧ ".join(literals) or "true"
