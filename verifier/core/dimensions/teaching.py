"""The teaching dimension and the recursive teaching dimension.

A witness lists hypotheses. For the first one (for RTD: for each one) it holds a tree of cases
which shows that fewer than `size` points do not tell it apart from the others.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from verifier.core.definition import MAX_EVALUATIONS, Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.record import Record, frozen, indices
from verifier.core.table import limit_entries
from verifier.core.values import Array, Hypothesis, Label
from verifier.core.words import bitsets, elements, incidence
from verifier.errors import require

Case = tuple[int, int, int]  # no `budget` of the `allowed` examples rule out all of the `rivals`
Step = int | list[int]  # a rival to branch on, or rivals to count


class HardSubclass(Record):
    size: int
    hypotheses: Sequence[Hypothesis]
    trees: list[list[Step]]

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
        """How many of the hypotheses of a witness need a tree."""

    def check_witness(self, cls: Definition, witness: HardSubclass) -> int:
        codes, trees = witness.codes(cls), witness.trees
        require(witness.size >= 1, "the witness must show a bound of at least 1")
        require(len(trees) == self.hard_to_teach(len(codes)), "a tree is missing, or extra")
        checker = Trees(codes)
        for target, tree in enumerate(trees):
            checker.check(target, tree, witness.size - 1)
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


class Trees:
    """Sets are bitsets. An example is a point with a label, and they go in order of point."""

    def __init__(self, codes: Array) -> None:
        _, _, agrees = incidence(codes, least=1)
        self.examples_of, self.words_with = bitsets(agrees), bitsets(agrees.T)

    def check(self, target: int, tree: list[Step], budget: int) -> None:
        """The tree has a step for each case with a budget above 1, in depth-first order."""
        steps, listed = iter(tree), len(self.examples_of)
        pending = [iter([((1 << listed) - 1 - (1 << target), self.examples_of[target], budget)])]
        while pending:
            for rivals, allowed, budget in pending[-1]:
                require(rivals, "a branch of the tree ends in a teaching set")
                if budget <= 1:
                    self.one_by_one(rivals, allowed if budget else 0)
                elif isinstance(step := next(steps, -1), int):
                    require(step >= 0 and rivals >> step & 1, "a step names no remaining rival")
                    pending.append(self.branches(step, rivals, allowed, budget))
                    break
                else:
                    named = set(indices(step, listed, "step").tolist())
                    self.count(rivals & sum(1 << g for g in named), allowed, budget)
            else:
                pending.pop()
        require(not list(steps), "a tree has steps left over")

    def branches(self, rival: int, rivals: int, allowed: int, budget: int) -> Iterator[Case]:
        """Some example must rule out this rival: a case for each one that may be the last such."""
        for e in elements(allowed & ~self.examples_of[rival]):
            allowed ^= 1 << e
            yield rivals & self.words_with[e], allowed, budget - 1

    def count(self, rivals: int, allowed: int, budget: int) -> None:
        """Even the best examples, with no overlap, rule out too few of these rivals."""
        gains = [(rivals & ~self.words_with[e]).bit_count() for e in elements(allowed)]
        most = sum(sorted(gains, reverse=True)[:budget])
        require(most < rivals.bit_count(), "a count leaves room for a smaller teaching set")

    def one_by_one(self, rivals: int, allowed: int) -> None:
        """No one example suffices. A rival that survives it survives all of its own examples."""
        while allowed:
            spared = rivals & self.words_with[allowed.bit_length() - 1]
            require(spared, "a branch of the tree ends in a teaching set")
            allowed &= ~self.examples_of[spared.bit_length() - 1]
