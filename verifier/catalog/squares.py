"""The translates of the squares of a finite field, as in arXiv:2210.03789."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verifier.classes.base import ConceptClass, Symmetry
from verifier.classes.field import galois_field
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Point


@dataclass(repr=False, eq=False)
class SquareTranslates(ConceptClass):
    """The sets a + S in GF(q), where S is the set of squares, 0 among them."""

    q: int

    parameters = (
        Parameter("q", "the order of the field, a prime power", "size", required=True, minimum=2),
    )
    example = "vc squares --q 37"
    outside = 0
    alphabet = frozenset({0, 1})

    def __post_init__(self) -> None:
        self.field = galois_field(self.q)
        self.squares = set(self.field.mul.diagonal().tolist())

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.q)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return range(self.q)

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(self.field.sub[x, h] in self.squares)

    def symmetries(self) -> list[Symmetry]:
        add, mul, g = self.field.add, self.field.mul, self.field.generator
        return [lambda a: int(add[a, 1]), lambda a: int(mul[mul[g, g], a])]

    def describe(self) -> str:
        return f"the translates of the squares in GF({self.q})"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"{h} + S"
