"""The rule `branching`: a tree of cases over the columns of a shattering question.

A node stands for the statement "no solution consists of the `chosen` columns and some of the
`allowed` ones". docs/rules/shattering.md gives the soundness argument of each step.
"""

from collections import Counter
from typing import Literal

import numpy as np
from msgspec import UNSET, UnsetType

from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.permutations import Permutations, orbit_labels
from verifier.core.questions import Columns
from verifier.core.record import Record, indices
from verifier.core.rules.branching.candidates import candidates
from verifier.core.rules.branching.symmetry import verified_columns
from verifier.core.values import Array
from verifier.errors import Rejected, require
from verifier.runtime.deadline import checkpoint


class Node(Record, kw_only=True):
    column: int | UnsetType = UNSET  # in a branch: the column that it chooses
    step: Literal["count", "sweep", "orbits"]
    order: list[int] | UnsetType = UNSET
    generators: list[Permutations] | UnsetType = UNSET
    branches: "list[Node] | UnsetType" = UNSET


class Branching(Proof, tag="branching"):
    tree: Node

    def check(self, goal: Goal) -> Argument:
        dimension, table = goal.about(ShatteringDimension), goal.cls.table
        require(2 <= goal.size < table.height.bit_length(), "branching does not apply at this size")
        require(self.tree.column is UNSET, "the root of the tree chooses no column")
        tree = Tree(goal, dimension.columns(table, goal.size))
        tree.node([], np.arange(tree.question.table.width), self.tree)
        return Argument(tree.summary())


class Tree:
    def __init__(self, goal: Goal, question: Columns) -> None:
        self.goal, self.size, self.question = goal, goal.size, question
        self.used: Counter[str] = Counter()

    def node(self, chosen: list[int], allowed: Array, node: Node) -> None:
        checkpoint()
        missing = self.size - len(chosen)
        require(missing >= 1, "a branch chooses a whole set instead of ruling it out")
        left = candidates(self.question, chosen, allowed, self.size)
        match node.step, node.order, node.generators, node.branches:
            case "count", UnsetType(), UnsetType(), UnsetType():
                require(len(left) < missing, "a count step leaves enough candidates for a set")
            case "sweep", list(order), UnsetType(), UnsetType():
                self.sweep(chosen, left, indices(order, self.question.table.width, "order"))
            case "orbits", UnsetType(), list(generators), list(branches):
                self.orbits(chosen, left, generators, branches)
            case _:
                raise Rejected(f"a {node.step} step lacks a field, or has one of another step")

    def orbits(
        self, chosen: list[int], left: Array, generators: list[Permutations], branches: list[Node]
    ) -> None:
        """A branch per orbit. It chooses a representative, and then that orbit is done with."""
        table = self.question.table
        images = [verified_columns(table, given) for given in generators]
        for image in images:
            require(set(image[chosen].tolist()) == set(chosen), "a generator moves a chosen column")
            require(np.isin(image[left], left).all(), "a generator moves a candidate out")
        orbit = orbit_labels(table.width, images)
        for branch in branches:
            x = -1 if branch.column is UNSET else branch.column
            require(0 <= x < table.width and x in left, "a branch's column is no open candidate")
            self.node([*chosen, x], left[left != x], branch)
            left = left[orbit[left] != orbit[x]]
            self.used["orbits"] += 1
        require(len(left) < self.size - len(chosen), "a branch is missing: an orbit is left open")

    def sweep(self, chosen: list[int], left: Array, order: Array) -> None:
        """A branch per candidate, for the sets in which it comes first."""
        require(self.size - len(chosen) >= 2, "a sweep needs two or more columns to choose")
        require(np.array_equal(np.sort(order), left), "a branch is missing from a sweep, or extra")
        from verifier.core.rules.branching.sweep import Sweep  # many proofs need no kernel

        Sweep(self.question, chosen, order, self.size).refute(self.goal.workers)
        self.used["branches"] += len(order)

    def summary(self) -> str:
        size, base = self.size, self.question.base
        each = f"each point of a shattered set of {size} has {base} labels"
        counting = f"{each} that {base ** (size - 1):,} or more hypotheses give"
        if self.question.table.binary:
            counting = f"each point of a shattered set of {size} splits the hypotheses into two "
            counting += f"sides of {base ** (size - 1):,} or more"
        if not self.used:
            return f"{counting}, and too few points do"
        cases = [f"{count:,} {name}" for name, count in self.used.items()]
        symmetry = " of verified symmetries" if list(self.used)[-1] == "orbits" else ""
        return (
            f"{counting}; the checker ruled out every such set, in {' and '.join(cases)}{symmetry}"
        )
