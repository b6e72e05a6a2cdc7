"""The engine for shattered sets. It guesses witnesses, and plans the checker's rule `branching`.

It does not carry out the plan: if a guess fell short, the checker's sweep meets a better witness.
"""

from contextlib import suppress
from functools import cached_property
from typing import cast

import numpy as np
from msgspec.structs import replace

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.ds import DS
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.goal import Counterexample
from verifier.core.questions import Columns, Solution
from verifier.core.rules.branching import Branching, Node
from verifier.core.rules.branching.candidates import candidates
from verifier.core.rules.branching.repeats import distinct_columns
from verifier.core.rules.branching.sweep import Sweep
from verifier.core.rules.counting import FewLabels, Pigeonhole
from verifier.core.rules.through_ds import ThroughDS
from verifier.core.values import Array
from verifier.engines.base import Engine, members_at
from verifier.engines.search import beam, witness
from verifier.engines.search.automorphisms import row_symmetries
from verifier.engines.search.group import Group
from verifier.engines.search.probe import greedy, probe, thinnest_first
from verifier.runtime.deadline import checkpoint
from verifier.runtime.workers import run

# Work is in the sweep's units, of a few nanoseconds each.
PROBE_WORK = 5_000_000
BEAM_WIDTHS = (16, 256, 4096)
WORK_PER_BEAM_WIDTH = 2_000_000  # a beam is tried if the sweep would take this much longer
SEEKING_WORK = 60_000_000  # it takes another process to find symmetries
NODE_WORK, NODE_WORK_PER_ENTRY = 1_000_000, 50  # a node of orbits takes passes over the table
MAX_TREE_NODES = 400
PAIRS_PER_POINT = 6


class Solved(Exception):
    """Ends the planning."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution


class Search(Engine):
    _been_greedy = False
    _least_ds = 0  # a lower bound on the DS dimension, where Natarajan is sought through it
    _through_ds = False  # whether the last proof was of that kind

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, ShatteringDimension)

    def decide(self, size: int) -> Lower | Upper:
        cls, dimension = self.cls, cast(ShatteringDimension, self.dimension)
        table = cls.table
        if size > table.width or size >= table.height.bit_length():
            return Upper(size - 1, Pigeonhole())
        if not len(self._varied):
            return Upper(size - 1, FewLabels())
        if size == 1:
            return witness.at_one_point(cls, dimension, int(self._varied[0]))
        self._through_ds = (
            dimension.name == "natarajan" and size > self._least_ds and self._many_pairs(size)
        )
        if self._through_ds:
            with suppress(Solved):
                return Upper(size - 1, ThroughDS(self._plan(DS().columns(table, size), size)))
            self._through_ds = False
        try:
            return Upper(size - 1, Branching(self._plan(dimension.columns(table, size), size)))
        except Solved as solved:
            return witness.from_solution(cls, solved.solution)

    def by_counting(self) -> Upper:
        most = min(len(self.cls.points), len(self.cls.hypotheses).bit_length() - 1)
        return Upper(most, Pigeonhole())

    def learn(self, counterexample: Counterexample) -> Lower:
        solution = cast(Solution, counterexample.found)
        if self._through_ds:  # a pseudo-cube need not hold a product, so the size is asked again
            self._least_ds = len(solution.columns)
            return Lower(0, members_at(self.cls, [], [0]))
        return witness.from_solution(self.cls, solution)

    def _many_pairs(self, size: int) -> bool:
        """Whether there are so many pairs of labels that pseudo-cubes are the easier question."""
        bounds, owner = self.cls.table.defined.groups
        heavy = np.bincount(owner[np.diff(bounds) >= 2 ** (size - 1)])
        return bool(heavy @ (heavy - 1) > 2 * PAIRS_PER_POINT * np.count_nonzero(heavy))

    @cached_property
    def _varied(self) -> Array:
        dimension = cast(ShatteringDimension, self.dimension)
        return np.flatnonzero(self.cls.table.label_counts() >= dimension.labels_needed)

    def _plan(self, question: Columns, size: int) -> Node:
        """The tree of a proof, unless a guess raises `Solved`. Cheap guesses come first."""
        left = candidates(question, [], np.arange(question.table.width), size)
        if len(left) < size:
            return Node(step="count")
        order = thinnest_first(question, left)
        if not question.neighbours and not self._been_greedy:
            self._been_greedy, taken = True, greedy(question, left)
            _end_at(taken if len(taken.columns) >= size else None)
        sweep = Sweep(question, [], order, size)
        solution, work = run(probe, sweep, PROBE_WORK)
        _end_at(solution)
        for width in BEAM_WIDTHS:
            if not question.neighbours and work > width * WORK_PER_BEAM_WIDTH:
                _end_at(run(beam.guess, sweep, (width, work)))
            if width == BEAM_WIDTHS[0] and (tree := self._by_symmetry(question, left, size, work)):
                return tree
        return Node(step="sweep", order=order.tolist())

    def _by_symmetry(self, question: Columns, left: Array, size: int, work: float) -> Node | None:
        """A tree of orbits, if that is cheap beside the `work` of a sweep."""
        entries = len(question.table.rows)
        nodes = int(min(MAX_TREE_NODES, work / (NODE_WORK + NODE_WORK_PER_ENTRY * entries)))
        if nodes < 2:
            return None
        images = []
        if symmetries := self.cls.symmetries():
            row = {h: i for i, h in enumerate(self.cls.hypotheses)}
            images = [np.array([row[move(h)] for h in row]) for move in symmetries]
        elif work > SEEKING_WORK:
            images = row_symmetries(question.table, distinct_columns(question.table, left))
        group = Group.of_rows(question.table, images).thinned()
        return _by_orbits(question, [], left, size, group, nodes)


def _end_at(solution: Solution | None) -> None:
    if solution:
        raise Solved(solution)


def _by_orbits(
    question: Columns, chosen: list[int], left: Array, size: int, group: Group, nodes: int
) -> Node | None:
    """A branch per orbit, if that halves the candidates and takes at most `nodes` nodes."""
    orbits = group.orbits(left) if group.generators else []
    if not 0 < len(orbits) <= min(nodes, len(left) // 2):
        return None
    branches = []
    for orbit in orbits:
        if len(left) < size - len(chosen):
            break
        checkpoint()
        x = int(orbit[0])
        path = [*chosen, x]
        rest = candidates(question, path, left[left != x], size)
        node = Node(step="count")
        if len(rest) >= size - len(path):
            if len(path) + 1 == size:
                if question.neighbours:
                    return None  # counting alone does not tell a pseudo-cube
                raise Solved(Solution(question, np.array([*path, rest[0]])))
            share = (nodes - len(orbits)) // len(orbits)
            node = _by_orbits(question, path, rest, size, group.stabiliser(x), share) or Node(
                step="sweep", order=thinnest_first(question, rest).tolist()
            )
        branches.append(replace(node, column=x))
        left = np.setdiff1d(left, orbit)
    return Node(step="orbits", generators=group.permutations(), branches=branches)
