"""The teaching dimension and the recursive teaching dimension.

A witness lists hypotheses. For the first one (for RTD: for each one) it holds a tree of cases
which shows that fewer than `size` points do not tell it apart from the others.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from verifier.dimensions.words import TotalDimension, bitsets, elements, incidence
from verifier.errors import require
from verifier.model.concept_class import MAX_EVALUATIONS, ConceptClass
from verifier.model.table import limit_entries
from verifier.model.values import Array, Hypothesis, Json, Label, field, frozen, indices, items

MAX_SHOWN_POINTS = 24

Case = tuple[int, int, int]  # no `budget` of the `allowed` examples rule out all of the `rivals`


class Teaching(TotalDimension):
    """The most examples that some hypothesis needs, so that no other one agrees with them all."""

    name = "teaching"
    title = "teaching dimension"
    slow_witness = True
    caption = "no smaller set of examples tells the first of these hypotheses from the others"

    def hard_to_teach(self, listed: int) -> int:
        """How many of the hypotheses of a witness need a tree."""
        return 1

    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        size, trees = field(witness, "size", int), items(witness, "trees", list)
        _, codes = _subclass(cls, witness)
        require(size >= 1, "the witness must show a bound of at least 1")
        require(len(trees) == self.hard_to_teach(len(codes)), "a tree is missing, or extra")
        checker = Trees(codes)
        for target, tree in enumerate(trees):
            checker.check(target, tree, size - 1)
        return size

    def show_witness(self, cls: ConceptClass, witness: Json) -> tuple[str, list[list[str]]]:
        """The labels where the hypotheses disagree; on many points, only the differences."""
        hypotheses, codes = _subclass(cls, witness)
        differs = codes != codes[0]
        points = [cls.points[x] for x in np.flatnonzero(differs.any(axis=0)).tolist()]
        if len(points) <= MAX_SHOWN_POINTS:
            return super().show_witness(cls, witness | {"points": points})
        rows = [["hypothesis", "differs from the first at"]]
        for h, places in zip(hypotheses, map(np.flatnonzero, differs), strict=True):
            names = [cls.point_name(cls.points[x]) for x in places[:MAX_SHOWN_POINTS]]
            more = f" and {len(places) - len(names):,} more" * (len(places) > len(names))
            rows.append([cls.hypothesis_name(h), ", ".join(names) + more])
        return self.caption, rows


class RecursiveTeaching(Teaching):
    """The worst round, when the hypotheses that are easiest to teach go, again and again."""

    name = "rtd"
    title = "recursive teaching dimension"
    caption = "no smaller set of examples tells any one of these hypotheses from the others"

    def hard_to_teach(self, listed: int) -> int:
        return listed


def _subclass(cls: ConceptClass, witness: Json) -> tuple[Sequence[Hypothesis], Array]:
    """The witness's hypotheses, and a code for the label of each at every point of the class."""
    hypotheses = frozen(field(witness, "hypotheses", list))
    require(len(hypotheses) >= 2, "the witness has too few hypotheses")
    require(all(map(cls.has_hypothesis, hypotheses)), "the witness names a foreign hypothesis")
    limit_entries(len(hypotheses) * len(cls.points), MAX_EVALUATIONS)
    code: dict[Label, int] = {}
    words = [
        tuple(code.setdefault(cls.label(h, x), len(code)) for x in cls.points) for h in hypotheses
    ]
    require(len(set(words)) == len(words), "two hypotheses of the witness give the same word")
    return hypotheses, np.array(words, np.int32)


class Trees:
    """Sets are bitsets. An example is a point with a label, and they go in order of point."""

    def __init__(self, codes: Array) -> None:
        _, _, agrees = incidence(codes, least=1)
        self.examples_of, self.words_with = bitsets(agrees), bitsets(agrees.T)

    def check(self, target: int, tree: list[object], budget: int) -> None:
        """The tree has a step for each case with a budget above 1, in depth-first order."""
        steps, listed = iter(tree), len(self.examples_of)
        pending = [iter([((1 << listed) - 1 - (1 << target), self.examples_of[target], budget)])]
        while pending:
            for rivals, allowed, budget in pending[-1]:
                require(rivals, "a branch of the tree ends in a teaching set")
                if budget <= 1:
                    self.one_by_one(rivals, allowed if budget else 0)
                elif type(step := next(steps, None)) is int:
                    require(step >= 0 and rivals >> step & 1, "a step names no remaining rival")
                    pending.append(self.branches(step, rivals, allowed, budget))
                    break
                else:
                    named = set(indices({"step": step}, "step", listed).tolist())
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
