"""A pseudo-cube of dimension 3 that holds no square: the triangles of a torus."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from verifier.classes.base import ConceptClass
from verifier.core.values import Hypothesis, Label, Point


class Torus(ConceptClass):
    """The 54 triangles of the triangular lattice modulo (3,3) and (0,9), as words of vertices."""

    example = "ds torus"

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(3)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """(a, b, s) is the triangle of (a + 1, b), (a, b + 1) and (a + s, b + s)."""
        return list(product(range(3), range(9), range(2)))

    def label(self, h: Hypothesis, x: Point) -> Label:
        """The triangle's vertex (a, b) with a − b = x modulo 3."""
        i, j, s = h
        corners = (i + 1, j), (i, j + 1), (i + s, j + s)
        a, b = next((a, b) for a, b in corners if (a - b) % 3 == x)
        return a % 3, (b - a // 3 * 3) % 9

    def describe(self) -> str:
        return "the torus of 54 triangles"
