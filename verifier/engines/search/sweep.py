"""One sweep: independent branches, one for each first column, that any workers can share out."""

from contextlib import closing
from functools import cached_property
from hashlib import sha256
from math import inf

import numpy as np

from verifier.core.questions import Columns
from verifier.core.rules.branching import Node
from verifier.core.values import Array
from verifier.engines.search import beam, cubes, splits
from verifier.engines.search.journal import Journal
from verifier.runtime.workers import Workers, run, spans


class Solved(Exception):
    """Ends the search, with the columns of a solution."""

    def __init__(self, columns: Array) -> None:
        self.columns = columns


class Sweep:
    """Thin columns come first, since their branches die early. The last branches run first: they
    are the cheapest, and the likeliest to hold a solution."""

    def __init__(self, question: Columns, chosen: list[int], left: Array, size: int) -> None:
        table = question.table
        thickness = table.lengths[left]
        if table.binary:
            thickness = np.minimum(thickness, table.height - thickness)
        self.order = left[np.argsort(thickness, kind="stable")]
        self.columns = np.array([*chosen, *self.order], np.int64)
        self.part = question.subquestion(self.columns, size)
        self.fixed, self.size = len(chosen), size
        self.units = spans(self.fixed, len(self.columns))[::-1]

    @property
    def node(self) -> Node:
        return Node(step="sweep", order=self.order.tolist())

    @cached_property
    def digest(self) -> str:
        table = self.part.table
        digest = sha256(repr((self.fixed, self.size, self.part.neighbours, table.height)).encode())
        for array in table.by_column:
            digest.update(array.data)
        return digest.hexdigest()

    def guess(self, journal: Journal, width: int) -> None:
        """Try a beam of this width. The journal knows a failed one as the unit −width."""
        if not self.part.neighbours and -width not in journal.finished(self.digest):
            found = run(beam.guess, self.part.table, (width, self.size))
            if found is not None:
                raise Solved(self.columns[found])
            journal.note(self.digest, -width, 0)

    def advance(self, workers: Workers, journal: Journal, budget: float = inf) -> bool:
        """Run units until none is left, which gives True, or their work passes the budget.

        Outcomes count in the order of the units, so the schedule never changes the certificate.
        """
        finished = journal.finished(self.digest)
        pending = [i for i in range(len(self.units)) if i not in finished]
        solutions: dict[int, Array] = {}
        labels = int(np.bincount(self.part.table.groups[1]).max()) if self.part.neighbours else 2
        shared = self.part, labels, self.fixed, self.size
        work = 0
        with closing(workers.map(_explore, shared, [self.units[i] for i in pending])) as outcomes:
            for unit in range(len(self.units)):
                if work > budget:
                    return False
                while unit not in finished and unit not in solutions:
                    index, (columns, steps) = next(outcomes)
                    if len(columns):
                        solutions[pending[index]] = columns
                    else:
                        journal.note(self.digest, pending[index], steps)
                    workers.progress(f"searching size {self.size}", unit, len(self.units))
                if unit in solutions:
                    raise Solved(self.columns[solutions[unit]])
                work += finished[unit]
        return True


def _explore(
    shared: tuple[Columns, int, int, int], unit: tuple[int, int], stop: Array
) -> tuple[Array, int]:
    (part, labels, fixed, size), (first, last) = shared, unit
    table, steps = part.table, part.steps(fixed, size)
    lists = table.by_column, table.by_row
    if part.neighbours:
        by_masks = cubes.sweep.for_work(steps)
        columns, work = by_masks(*lists, part.base, labels, fixed, size, first, last, stop)
    else:
        by_bitsets = splits.sweep.for_work(steps)
        columns, work = by_bitsets(*lists, table.binary, fixed, size, first, last, stop)
    return columns, int(work)
