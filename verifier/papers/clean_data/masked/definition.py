"""Masked tables.

A hypothesis is a binary table k with a column for each halfset B of [r], written as a string.
A point is a tag t with a t-masked table a: a string with `*` exactly where t ∈ B. The hypothesis
gives its name (r, k), unless exactly one visible bit of a differs from k. Then it gives the name
of k with that bit flipped. The formulas for the points and the labels are reconstructed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import cast

from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.definition import MAX_EVALUATIONS
from verifier.core.encoding import Encoding
from verifier.core.parameter import Parameter
from verifier.core.table import limit_entries
from verifier.core.values import Hypothesis, Label, Point
from verifier.papers.clean_data.halfsets import halfsets
from verifier_encodings.clean_data import masked_tree


def flip(k: str, column: int) -> str:
    return k[:column] + "10"[int(k[column])] + k[column + 1 :]


@dataclass(repr=False, eq=False)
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

    @classmethod
    def encoding_of_blocks(cls, blocks: Sequence[ConceptClass], dimension: str) -> Encoding | None:
        """A box is a pseudo-cube, and a pseudo-cube on two or more points lies in one block."""
        if dimension not in ("ds", "natarajan"):
            return None
        columns = max(len(cast(MaskedTables, block).halfsets) for block in blocks)
        assumes = ("unrolling", "masked-tree", *(["disjoint-union"] if len(blocks) > 1 else []))
        return Encoding("masked-tree", partial(masked_tree.unrolled, columns=columns), assumes)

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
