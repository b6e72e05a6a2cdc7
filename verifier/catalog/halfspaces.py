"""Halfspaces on the Boolean cube, also called threshold functions.

A hypothesis is a truth table: bit i is its label at the point that spells i in binary. Small
integer weights give every halfspace; docs/standard-classes.md has the proof.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np

from verifier.catalog.boolean import BooleanFunctions
from verifier.catalog.powerset import limit_size
from verifier.classes.base import Symmetry
from verifier.core.table import Table
from verifier.core.values import Hypothesis, Point

MAX_WEIGHT = {1: 1, 2: 1, 3: 2, 4: 3, 5: 5}  # by the number of variables


@dataclass(repr=False, eq=False)
class Halfspaces(BooleanFunctions):
    """The sets {x: w·x ≥ t} in {0,1}^n, for all real weights w and thresholds t."""

    example = "vc halfspaces --n 3"
    assumes = ("small-weights",)

    def __post_init__(self) -> None:
        limit_size(self.n, max(MAX_WEIGHT))

    @cached_property
    def inequalities(self) -> dict[int, tuple[list[int], int]]:
        """For each truth table, some (w, t) that gives it, with the least sum of |w_i|."""
        most = MAX_WEIGHT[self.n]
        weights = np.array(list(product(range(-most, most + 1), repeat=self.n)), np.int8)
        weights = weights[np.argsort(abs(weights).sum(axis=1), kind="stable")]
        sums = weights @ np.array(list(product((0, 1), repeat=self.n)), np.int8).T
        # As t falls, the points join in order of their sums; t can stop between unequal sums.
        order = np.argsort(-sums, axis=1, kind="stable")
        t = np.take_along_axis(sums, order, axis=1)
        row, stop = np.nonzero(np.diff(t, append=t[:, -1:] - 1))
        truths, first = np.unique(np.cumsum(1 << order, axis=1)[row, stop], return_index=True)
        forms = zip(weights[row[first]].tolist(), t[row[first], stop[first]].tolist(), strict=True)
        return {0: ([0] * self.n, 1)} | dict(zip(truths.tolist(), forms, strict=True))

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return list(self.inequalities)

    def label(self, h: Hypothesis, x: Point) -> int:
        w, t = self.inequalities[h]
        return int(sum(w[i] * int(bit) for i, bit in enumerate(x)) >= t)

    @cached_property
    def table(self) -> Table:
        return Table.of_matrix(np.array(self.hypotheses)[:, None] >> np.arange(2**self.n) & 1)

    def symmetries(self) -> list[Symmetry]:
        def moved(images: list[int], h: Hypothesis) -> Hypothesis:
            return sum(1 << image for i, image in enumerate(images) if h >> i & 1)

        flip = [i ^ 1 for i in range(2**self.n)]
        rotate = [int(x[1:] + x[0], 2) for x in self.points]
        swap = [int(x[1::-1] + x[2:], 2) for x in self.points]
        return [partial(moved, images) for images in (flip, rotate, swap)]

    def describe(self) -> str:
        return f"the halfspaces on {{0,1}}^{self.n}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        w, t = self.inequalities[h]
        return f"({','.join(map(str, w))})·x ≥ {t}"
