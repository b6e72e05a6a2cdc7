"""The rule `levels`: for each set of points, halve the ranges of their levels until none serves.

A *box* gives each of k points a range of levels. A row that is below some level of a range is below
its last, and one that is above some level is above its first. So a box holds no shattering levels
if, even with those two, some pattern has no row.
"""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from verifier.core.dimensions.levels import ABOVE, BELOW, LevelDimension
from verifier.core.goal import Argument, Counterexample, Goal, Proof
from verifier.core.values import Array
from verifier.core.words import packed
from verifier.errors import require
from verifier.runtime.deadline import checkpoint

LIMBS_AT_ONCE = 1 << 18


class Boxes:
    """A box is an array by point, of the first and the last of its columns in the derived table."""

    def __init__(self, sides: Array, origins: Array, size: int) -> None:
        self.size = size
        self.below, self.above = (packed((sides == side).T) for side in (BELOW, ABOVE))
        fewer = np.minimum((sides == BELOW).sum(axis=0), (sides == ABOVE).sum(axis=0))
        columns = np.flatnonzero(fewer >= 2 ** (size - 1))
        runs = np.split(columns, np.flatnonzero(np.diff(origins[columns])) + 1)
        self.ranges = [(int(run[0]), int(run[-1])) for run in runs if len(run)]
        self.batch = (LIMBS_AT_ONCE >> size) // self.below.shape[1] + 1

    def solutions(self) -> Iterator[list[int]]:
        """Columns that are shattered."""
        sets = combinations(self.ranges, self.size)
        while some := list(islice(sets, self.batch)):
            stack = [np.array(some)]
            while stack:
                checkpoint()
                boxes = stack.pop()
                if len(boxes) > self.batch:
                    stack.append(boxes[self.batch :])
                boxes = self._possible(boxes[: self.batch])
                widths = boxes[:, :, 1] - boxes[:, :, 0]
                yield from boxes[~widths.any(axis=1), :, 0].tolist()
                if widths.any():
                    stack.append(_halves(boxes[widths.any(axis=1)]))

    def _possible(self, boxes: Array) -> Array:
        """By pattern, limb and box: the rows that may give that pattern on the points so far."""
        cells = np.full((1, self.below.shape[1], len(boxes)), ~np.uint64(0))
        for j in range(self.size):
            below, above = self.below[boxes[:, j, 1]].T.copy(), self.above[boxes[:, j, 0]].T.copy()
            cells = np.concatenate([cells & below, cells & above])
        return boxes[np.bitwise_or.reduce(cells, axis=1).all(axis=0)]


def _halves(boxes: Array) -> Array:
    """Each box in two, across its widest range."""
    each, widest = np.arange(len(boxes)), (boxes[:, :, 1] - boxes[:, :, 0]).argmax(axis=1)
    middle, halves = boxes[each, widest].sum(axis=1) // 2, boxes.repeat(2, axis=0)
    halves[2 * each, widest, 1], halves[2 * each + 1, widest, 0] = middle, middle + 1
    return halves


class NoLevels(Proof, tag="levels"):
    def check(self, goal: Goal) -> Argument:
        dimension, size = goal.about(LevelDimension), goal.size
        require(size < len(goal.cls.hypotheses).bit_length(), "at this size, counting is the proof")
        for columns in Boxes(*dimension.sides(goal.cls), size).solutions():
            raise Counterexample("some levels shatter more points", columns)
        return Argument(f"the checker ruled out all levels on each set of {size} points")
