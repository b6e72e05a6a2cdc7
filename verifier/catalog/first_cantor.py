"""The first Cantor class, whose graph dimension is as far above its DS dimension as can be."""

from verifier.catalog.powerset import BySubset
from verifier.core.values import Hypothesis, Label, Point
from verifier.wording import braces

PUBLIC = "⋆"


class FirstCantor(BySubset):
    """For each subset B of n points, the hypothesis that gives ⋆ on B and the label B elsewhere."""

    example = "graph first-cantor --n 4"

    def label(self, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if x in h else tuple(h)

    def describe(self) -> str:
        return f"the first Cantor class on {self.n} points"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"h_{braces(h)}"

    def label_name(self, y: Label) -> str:
        return braces(y) if isinstance(y, tuple) else PUBLIC
