"""The one exhaustive search for shattered sets, and its choice of how to hold the table."""

from contextlib import closing
from math import comb

import numpy as np

from verifier.core.goal import Counterexample, Span
from verifier.core.questions import Columns, Solution
from verifier.core.rules.branching import holes
from verifier.core.rules.branching.branches import Branches, explore
from verifier.core.rules.branching.repeats import distinct_columns, distinct_rows
from verifier.core.rules.branching.sides import Sides
from verifier.core.values import Array
from verifier.errors import require
from verifier.runtime.workers import Workers, spans

QUICK_WORK = 100_000_000  # less than it takes to load a kernel
WORK_PER_CELL = 8


class Sweep:
    """The sets of `size` columns that consist of the `chosen` ones and two or more from `order`.

    Equal columns count once: no solution holds two of them, and either does for the other.
    """

    def __init__(self, question: Columns, chosen: list[int], order: Array, size: int) -> None:
        self.question, self.chosen, self.size = question, chosen, size
        self.order = distinct_columns(question.table, order)
        self.branches = self._branches()
        firsts = len(chosen) + len(self.order) - size + 1  # that leave enough later columns
        # The last branches go first: they are the cheapest, and the likeliest to hold a solution.
        self.units: list[Span] = spans(0, max(firsts, 0))[::-1]

    def _branches(self) -> Branches:
        question, size, fixed = self.question, self.size, len(self.chosen)
        table = question.table.select(np.array([*self.chosen, *self.order.tolist()], np.int64))
        free, missing = len(self.order), size - fixed
        if table.binary and not question.neighbours and table.width <= holes.MAX_WIDTH:
            by_cells = WORK_PER_CELL * comb(free, missing - 2) << (size - 2)
            if holes.cost(free, missing) << fixed < QUICK_WORK + by_cells:
                return holes.Holes.of(table, fixed, missing)
        table = distinct_rows(table)
        sets_in_a_row = comb(len(table.rows) // table.height + 1, missing - 1)
        steps = float(min(len(table.rows) * (8 + sets_in_a_row), 1 << 62))  # a rough estimate
        if question.neighbours:
            from verifier.core.rules.branching.cubes import Cubes

            return Cubes.of(table, question.base, fixed, size, steps)
        return Sides.of(table, fixed, missing, steps)

    def solution(self, places: list[int]) -> Solution:
        return Solution(self.question, np.array([*self.chosen, *self.order[places]]))

    def refute(self, workers: Workers) -> None:
        """Raise `Rejected` unless every branch was gone through, and holds no solution."""
        closed = set()
        with closing(workers.map(explore, self.branches, self.units)) as outcomes:
            for _, outcome in outcomes:
                if outcome.solution:
                    failure = "a branch holds a shattered set: the bound is false"
                    raise Counterexample(failure, self.solution(outcome.solution))
                closed.add(outcome.closed)
                workers.progress(f"checking size {self.size}", len(closed), len(self.units))
        require(closed == set(self.units), "a branch was not checked")
