"""The teaching dimension and the recursive teaching dimension.

A witness lists hypotheses. For the first one (for RTD: for each one) it holds a tree of cases
which shows that fewer than `size` points do not tell it apart from the others. With no trees, the
checker tries every set of points. docs/rules/learning.md gives the soundness argument.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from verifier.core.cases import Cases, require_symmetry
from verifier.core.definition import MAX_EVALUATIONS, Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.permutations import Permutations, orbit_labels
from verifier.core.record import Record, frozen, indices
from verifier.core.table import limit_entries
from verifier.core.values import Array, Hypothesis, Label
from verifier.core.words import Examples, bitset, bitsets, elements
from verifier.errors import Rejected, require
from verifier.runtime.deadline import checkpoint

Case = tuple[int, int, int]  # no `budget` of the `allowed` examples rule out all of the `rivals`
Step = int | list[int]  # a rival to branch on, or rivals to count
Tree = list[Step | Cases]  # cases can come first, and nowhere else


class HardSubclass(Record):
    size: int
    hypotheses: Sequence[Hypothesis]
    trees: list[Tree] | None = None
    generators: list[Permutations] = []  # noqa: RUF012 (msgspec copies the default)

    def __post_init__(self) -> None:
        self.hypotheses = frozen(self.hypotheses)

    def codes(self, cls: Definition) -> Array:
        """A code for the label of each of the hypotheses at every point of the class."""
        hypotheses = self.hypotheses
        require(len(hypotheses) >= 2, "the witness has too few hypotheses")
        require(all(map(cls.has_hypothesis, hypotheses)), "the witness names a foreign hypothesis")
        limit_entries(len(hypotheses) * len(cls.points), MAX_EVALUATIONS)
        code: dict[Label, int] = {}
        words = [
            tuple(code.setdefault(cls.label(h, x), len(code)) for x in cls.points)
            for h in hypotheses
        ]
        require(len(set(words)) == len(words), "two hypotheses of the witness give the same word")
        return np.array(words, np.int32)


class TeachingDimension(Dimension):
    witness_type = HardSubclass

    @abstractmethod
    def hard_to_teach(self, listed: int) -> int:
        """How many of the hypotheses of a witness must be hard."""

    def check_witness(self, cls: Definition, witness: HardSubclass) -> int:
        codes, trees, budget = witness.codes(cls), witness.trees, witness.size - 1
        require(budget >= 0, "the witness must show a bound of at least 1")
        if trees is None:
            require(not witness.generators, "generators serve only with trees")
            hard = budget < codes.shape[1] and not any(teaching_sets(codes, budget))
            require(hard, "a smaller teaching set exists")
            return witness.size
        checker = Trees(codes)
        for generator in witness.generators:
            require_symmetry(checker.agrees, generator)
        least = orbit_labels(len(codes), [np.array(g.rows) for g in witness.generators])
        targets = sorted(set(least[: self.hard_to_teach(len(codes))].tolist()))
        require(len(trees) == len(targets), "a tree is missing, or extra")
        for target, tree in zip(targets, trees, strict=True):
            checker.check(target, tree, budget)
        return witness.size


class Teaching(TeachingDimension):
    """The most examples that some hypothesis needs, so that no other one agrees with them all."""

    name = "teaching"
    title = "teaching dimension"
    witness_says = "no smaller set of examples tells the first of these hypotheses from the others"

    def hard_to_teach(self, listed: int) -> int:
        return 1


class RecursiveTeaching(TeachingDimension):
    """The worst round, when the hypotheses that are easiest to teach go, again and again."""

    name = "rtd"
    title = "recursive teaching dimension"
    witness_says = "no smaller set of examples tells any one of these hypotheses from the others"

    def hard_to_teach(self, listed: int) -> int:
        return listed


def teaching_sets(codes: Array, size: int) -> Iterator[tuple[tuple[int, ...], Array]]:
    """Each set of `size` points that tells some words from all others, with those words."""
    columns = [np.unique(column, return_inverse=True)[1] for column in codes.T]
    labels = [int(column.max()) + 1 for column in columns]
    # For each prefix of the set: a number for each word's projection, and a bound on the numbers.
    stack, before = [(np.zeros(len(codes), np.intp), 1)], (-1,) * size
    for points in combinations(range(len(columns)), size):
        checkpoint()
        common = 0
        while common < size and points[common] == before[common]:
            common += 1
        del stack[common + 1 :]
        for x in points[common:]:
            cells, count = stack[-1]
            cells, count = cells + count * columns[x], count * labels[x]
            if count > 8 * len(codes):
                cells, count = np.unique(cells, return_inverse=True)[1], len(codes)
            stack.append((cells, count))
        cells, before = stack[-1][0], points
        if (alone := np.bincount(cells) == 1).any():
            yield points, np.flatnonzero(alone[cells])


class Trees:
    """Sets are bitsets. An example is a point with a label, and they go in order of point."""

    def __init__(self, codes: Array) -> None:
        self.agrees = Examples(codes, least=1).agrees
        self.examples_of, self.words_with = bitsets(self.agrees.T), bitsets(self.agrees)

    def check(self, target: int, tree: Tree, budget: int) -> None:
        """The tree has a step for each case with a budget above 1, in depth-first order."""
        listed = len(self.examples_of)
        if tree and isinstance(tree[0], Cases):
            steps, pending = iter(tree[1:]), [self.up_to_symmetry(target, tree[0], budget)]
        else:
            root = (1 << listed) - 1 - (1 << target), self.examples_of[target], budget
            steps, pending = iter(tree), [iter([root])]
        while pending:
            checkpoint()
            for rivals, allowed, budget in pending[-1]:
                require(rivals, "a branch of the tree ends in a teaching set")
                if budget <= 1:
                    self.one_by_one(rivals, allowed if budget else 0)
                elif isinstance(step := next(steps, -1), int):
                    require(step >= 0 and rivals >> step & 1, "a step names no remaining rival")
                    pending.append(self.branches(step, rivals, allowed, budget))
                    break
                elif isinstance(step, Cases):
                    raise Rejected("only a tree's first step can be cases")
                else:
                    named = set(indices(step, listed, "step").tolist())
                    self.count(rivals & sum(1 << g for g in named), allowed, budget)
            else:
                pending.pop()
        require(not list(steps), "a tree has steps left over")

    def up_to_symmetry(self, target: int, cases: Cases, budget: int) -> Iterator[Case]:
        """The cases number the target's own examples, and so the points."""
        own = self.agrees[:, target]
        agrees, examples = self.agrees[own], own.copy()
        for chosen, allowed in cases.leaves(agrees):
            require(len(chosen) <= budget, "a case chooses too many examples")
            examples[own] = allowed
            rivals = bitset(np.logical_and.reduce(agrees[list(chosen)])) ^ 1 << target
            yield rivals, bitset(examples), budget - len(chosen)

    def branches(self, rival: int, rivals: int, allowed: int, budget: int) -> Iterator[Case]:
        """Some example must rule out this rival: a case for each one that may be the last such."""
        for e in elements(allowed & ~self.examples_of[rival]):
            allowed ^= 1 << e
            yield rivals & self.words_with[e], allowed, budget - 1

    def count(self, rivals: int, allowed: int, budget: int) -> None:
        """Even the best examples, with no overlap, rule out too few of these rivals."""
        if budget < rivals.bit_count() and self.disjoint(rivals, allowed):
            return
        gains = [(rivals & ~self.words_with[e]).bit_count() for e in elements(allowed)]
        most = sum(sorted(gains, reverse=True)[:budget])
        require(most < rivals.bit_count(), "a count leaves room for a smaller teaching set")

    def disjoint(self, rivals: int, allowed: int) -> bool:
        """Whether no example rules out two of the rivals, as with a word's neighbours."""
        seen = 0
        for g in elements(rivals):
            if seen & (against := allowed & ~self.examples_of[g]):
                return False
            seen |= against
        return True

    def one_by_one(self, rivals: int, allowed: int) -> None:
        """No one example suffices. A rival that survives it survives all of its own examples."""
        while allowed:
            spared = rivals & self.words_with[allowed.bit_length() - 1]
            require(spared, "a branch of the tree ends in a teaching set")
            allowed &= ~self.examples_of[spared.bit_length() - 1]
