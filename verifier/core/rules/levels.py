"""The rule `levels`: for each set of points, halve the ranges of their levels until none serves.

A *box* gives each of k points a range of levels. A row that is below some level of a range is below
its last, and one that is above some level is above its first. So a box holds no shattering levels
if, even with those two, some pattern has no row.
"""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from verifier.core.definition import Definition
from verifier.core.dimensions.levels import ABOVE, BELOW, NEITHER, LevelDimension, Levels
from verifier.core.goal import Argument, Goal, Proof, exhaust
from verifier.core.values import Array
from verifier.core.words import packed
from verifier.errors import require

LIMBS_AT_ONCE = 1 << 18


class Boxes:
    """A box is an array by point, of the first and the last of its columns in the derived table."""

    def __init__(self, cls: Definition, dimension: LevelDimension) -> None:
        self.cls, self.dimension = cls, dimension
        self.sides, self.origins = dimension.sides(cls)
        self.below, self.above = (packed((self.sides == side).T) for side in (BELOW, ABOVE))

    def ranges(self, size: int) -> list[tuple[int, int]]:
        """For each point that has some, the levels with enough rows on both sides."""
        fewer = np.minimum(*(np.bitwise_count(s).sum(axis=1) for s in (self.below, self.above)))
        columns = np.flatnonzero(fewer >= 2 ** (size - 1))
        runs = np.split(columns, np.flatnonzero(np.diff(self.origins[columns])) + 1)
        return [(int(run[0]), int(run[-1])) for run in runs if len(run)]

    def search(self, size: int) -> Iterator[Levels | None]:
        """None at each step, and the witnesses of this size."""
        batch = (LIMBS_AT_ONCE >> size) // self.below.shape[1] + 1
        sets = combinations(self.ranges(size), size)
        while some := list(islice(sets, batch)):
            stack = [np.array(some)]
            while stack:
                yield None
                boxes = stack.pop()
                if len(boxes) > batch:
                    stack.append(boxes[batch:])
                boxes = self._possible(boxes[:batch])
                wide = (boxes[:, :, 0] < boxes[:, :, 1]).any(axis=1)
                yield from map(self._witness, boxes[~wide, :, 0])
                if wide.any():
                    stack.append(_halves(boxes[wide]))

    def _possible(self, boxes: Array) -> Array:
        """By pattern, limb and box, `cells` has the rows that may give that pattern so far."""
        cells = np.full((1, self.below.shape[1], len(boxes)), ~np.uint64(0))
        for first, last in boxes.transpose(1, 2, 0):
            below, above = self.below[last].T.copy(), self.above[first].T.copy()
            cells = np.concatenate([cells & below, cells & above])
        return boxes.compress(np.bitwise_or.reduce(cells, axis=1).all(axis=0), axis=0)

    def _witness(self, columns: Array) -> Levels:
        cls, sides = self.cls, self.sides[:, columns]
        whole = np.flatnonzero((sides != NEITHER).all(axis=1))
        rows = whole[np.unique(sides[whole], axis=0, return_index=True)[1]][::-1].tolist()
        points = [cls.points[x] for x in self.origins[columns].tolist()]
        return self.dimension.witness(cls, points, [cls.hypotheses[h] for h in rows])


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
        exhaust(Boxes(goal.cls, dimension).search(size), "some levels shatter more points")
        return Argument(f"the checker ruled out all levels on each set of {size} points")
