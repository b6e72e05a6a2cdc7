"""Masked tables.

A hypothesis is a binary table k with a column for each halfset B of [r], written as a string.
A point is a tag t with a t-masked table a: a string with `*` exactly where t ∈ B. The hypothesis
gives its name (r, k), unless exactly one visible bit of a differs from k. Then it gives the name
of k with that bit flipped. The formulas for the points and the labels are reconstructed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, product

from verifier.errors import InputError, TooLarge
from verifier.model.concept_class import MAX_EVALUATIONS, ConceptClass, Symmetry
from verifier.model.parameter import Parameter
from verifier.model.table import limit_entries
from verifier.model.values import Hypothesis, Label, Point

MAX_SCALE = 12


def halfsets(r: int) -> list[tuple[int, ...]]:
    """The subsets of [r] of size r/2, in lexicographic order."""
    if r % 2:
        raise InputError(f"r = {r} is odd; the scale r must be even")
    if r > MAX_SCALE:
        raise TooLarge(
            f"r = {r} is too large: one block has a scale of at most {MAX_SCALE}; "
            "`--r all` covers every scale at once"
        )
    return list(combinations(range(r), r // 2))


def flip(k: str, column: int) -> str:
    return k[:column] + "10"[int(k[column])] + k[column + 1 :]


@dataclass
class MaskedTables(ConceptClass):
    """Binary tables over the halfsets of [r], seen through the masks of the tags."""

    r: int

    parameters = (Parameter("r", "the scale, an even number", "size", required=True, minimum=2),)
    example = "ds masked --r 4"

    def __post_init__(self) -> None:
        self.halfsets = halfsets(self.r)

    def _symbols(self, t: int) -> list[str]:
        """What a t-masked table may hold in each column."""
        return ["*" if t in B else "01" for B in self.halfsets]

    def _limit(self) -> None:
        m = len(self.halfsets)
        limit_entries(2**m * self.r * 2 ** (m // 2), MAX_EVALUATIONS)

    @cached_property
    def points(self) -> Sequence[Point]:
        self._limit()
        return [(t, "".join(a)) for t in range(self.r) for a in product(*self._symbols(t))]

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        self._limit()
        return ["".join(k) for k in product("01", repeat=len(self.halfsets))]

    def label(self, h: Hypothesis, x: Point) -> Label:
        _, a = x
        wrong = [B for B, shown in enumerate(a) if shown != "*" and shown != h[B]]
        return (self.r, flip(h, wrong[0]) if len(wrong) == 1 else h)

    def has_point(self, x: Point) -> bool:
        match x:
            case (int(t), str(a)) if 0 <= t < self.r and len(a) == len(self.halfsets):
                return all(c in allowed for c, allowed in zip(a, self._symbols(t), strict=True))
        return False

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return isinstance(h, str) and len(h) == len(self.halfsets) and set(h) <= {"0", "1"}

    def symmetries(self) -> list[Symmetry]:
        return [partial(flip, column=B) for B in range(len(self.halfsets))]

    def describe(self) -> str:
        return f"the masked-table class at scale r = {self.r}"

    def point_name(self, x: Point) -> str:
        return f"tag {x[0]}, table {x[1]}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"h_{h}"

    def label_name(self, y: Label) -> str:
        return f"({y[0]},{y[1]})" if isinstance(y, tuple) else str(y)
