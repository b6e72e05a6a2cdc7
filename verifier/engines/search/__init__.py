"""The exhaustive engine for shattered sets. Its proofs follow the checker's rule `branching`."""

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
from verifier.core.questions import Columns
from verifier.core.rules.branching import Branching, Node
from verifier.core.rules.counting import FewLabels, Pigeonhole
from verifier.core.rules.through_ds import ThroughDS
from verifier.core.values import Array
from verifier.engines.base import Engine
from verifier.engines.search import witness
from verifier.engines.search.automorphisms import row_symmetries
from verifier.engines.search.counting import viable
from verifier.engines.search.group import GENERATORS, Group
from verifier.engines.search.journal import Journal
from verifier.engines.search.sweep import Solved, Sweep

# Guessing and sweeping take turns, so that neither wastes much more than the other needs.
BEAM_WIDTHS = (16, 256, 4096)
WORK_PER_BEAM_WIDTH = 2_000_000
MAX_TREE_ENTRIES = 100_000_000  # each node of a tree of orbits takes a pass over the table
MAX_TREE_NODES = 400
PAIRS_PER_POINT = 6


class Search(Engine):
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
        try:
            if dimension.name == "natarajan" and self._many_pairs(size):
                with suppress(Solved):
                    tree = self._refute(DS().columns(table, size), size)
                    return Upper(size - 1, ThroughDS(tree))
            question = dimension.columns(table, size)
            return Upper(size - 1, Branching(self._refute(question, size)))
        except Solved as solution:
            return witness.from_columns(cls, question, solution.columns)
        finally:
            self._journal.save()

    def _many_pairs(self, size: int) -> bool:
        """Whether there are so many pairs of labels that pseudo-cubes are the easier question."""
        bounds, owner = self.cls.table.defined.groups
        heavy = np.bincount(owner[np.diff(bounds) >= 2 ** (size - 1)])
        return bool(heavy @ (heavy - 1) > 2 * PAIRS_PER_POINT * np.count_nonzero(heavy))

    @cached_property
    def _varied(self) -> Array:
        dimension = cast(ShatteringDimension, self.dimension)
        return np.flatnonzero(self.cls.table.label_counts() >= dimension.labels_needed)

    @cached_property
    def _journal(self) -> Journal:
        return Journal(self.journal)

    def _refute(self, question: Columns, size: int) -> Node:
        left = viable(question, [], np.arange(question.table.width), size)
        if len(left) < size:
            return Node(step="count")
        sweep = Sweep(question, [], left, size)
        for width in BEAM_WIDTHS:
            sweep.guess(self._journal, width)
            if sweep.advance(self.workers, self._journal, width * WORK_PER_BEAM_WIDTH):
                return sweep.node
            if width == BEAM_WIDTHS[0]:
                nodes = min(MAX_TREE_NODES, 2 + MAX_TREE_ENTRIES // len(question.table.rows))
                group = self._group(question, left)
                if tree := self._by_orbits(question, [], left, size, group, nodes):
                    return tree
        sweep.advance(self.workers, self._journal)
        return sweep.node

    def _group(self, question: Columns, left: Array) -> Group:
        images = []
        if symmetries := self.cls.symmetries():
            row = {h: i for i, h in enumerate(self.cls.hypotheses)}
            images = [np.array([row[move(h)] for h in row]) for move in symmetries]
        group = Group.of_rows(question.table, images or row_symmetries(question.table, left))
        many = len(group.generators) > GENERATORS
        return Group(group.width, group.random_elements()) if many else group

    def _by_orbits(
        self, question: Columns, chosen: list[int], left: Array, size: int, group: Group, nodes: int
    ) -> Node | None:
        """A branch per orbit, if that halves the candidates and takes at most `nodes` nodes."""
        orbits = group.orbits(left) if group.generators else []
        if not 0 < len(orbits) <= min(nodes, len(left) // 2):
            return None
        branches = []
        for orbit in orbits:
            if len(left) < size - len(chosen):
                break
            x = int(orbit[0])
            path = [*chosen, x]
            rest = viable(question, path, left[left != x], size)
            node: Node | None = Node(step="count")
            if len(rest) >= size - len(path):
                if len(path) + 1 == size:
                    if question.neighbours:
                        return None  # counting alone does not tell a pseudo-cube
                    raise Solved(np.array([*path, rest[0]]))
                share = (nodes - len(orbits)) // len(orbits)
                node = self._by_orbits(question, path, rest, size, group.stabiliser(x), share)
            if node is None:
                sweep = Sweep(question, path, rest, size)
                sweep.advance(self.workers, self._journal)
                node = sweep.node
            branches.append(replace(node, column=x))
            left = np.setdiff1d(left, orbit)
        return Node(step="orbits", generators=group.permutations(), branches=branches)
