"""Dimensions that are the size of the largest pattern of labels in the table.

A pattern has points x₀, x₁, …, a *centre* with a label at each, and hypotheses h₀, h₁, ….
Each hᵢ agrees with the centre before xᵢ, and differs from it at xᵢ.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from verifier.core.dimensions.base import Dimension
from verifier.core.values import Hypothesis, Point
from verifier.errors import require
from verifier.runtime.deadline import checkpoint


class PatternDimension(Dimension):
    # The centre is all zeros, the word of a witness's first hypothesis, or no word of the class.
    centre: ClassVar[Literal["zeros", "given", "missing"]]
    agrees_later: ClassVar[bool | None]  # whether hᵢ agrees with it after xᵢ; None is either

    def agrees(self, i: int, j: int) -> bool | None:
        """Whether hᵢ agrees with the centre at xⱼ."""
        return self.agrees_later if j > i else j < i

    def require_pattern(
        self,
        points: Sequence[Point],
        hypotheses: Sequence[Hypothesis],
        agrees: Callable[[Hypothesis, Point], bool],
    ) -> None:
        require(len(hypotheses) == len(points), "the pattern needs a hypothesis for each point")
        require(len(set(points)) == len(points), "the witness repeats a point")
        for i, h in enumerate(hypotheses):
            checkpoint()
            fits = (self.agrees(i, j) in (None, agrees(h, x)) for j, x in enumerate(points))
            require(all(fits), "a hypothesis of the witness breaks the pattern")
