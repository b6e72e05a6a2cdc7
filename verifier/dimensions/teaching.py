"""The teaching dimension and the recursive teaching dimension.

A witness lists hypotheses. For the first one (for RTD: for each one) it holds a tree of cases
which shows that fewer than `size` points do not tell it apart from the others.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from verifier.dimensions.words import TotalDimension, bitsets, elements
from verifier.errors import require
from verifier.model.concept_class import MAX_EVALUATIONS, ConceptClass
from verifier.model.table import limit_entries
from verifier.model.values import Array, Hypothesis, Json, Label, field, frozen, indices, items

MAX_SHOWN_POINTS = 24

Case = tuple[int, int, int]  # no `budget` of the `allowed` points rule out all of the `rivals`


class Teaching(TotalDimension):
    """The most examples that some hypothesis needs, so that no other one agrees with them all."""

    name = "teaching"
    title = "teaching dimension"
    caption = "no smaller set of examples tells the first of these hypotheses from the others"

    def hard_to_teach(self, listed: int) -> int:
        """How many of the hypotheses of a witness need a tree."""
        return 1

    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        size, trees = field(witness, "size", int), items(witness, "trees", list)
        _, codes = _subclass(cls, witness)
        require(size >= 1, "the witness must show a bound of at least 1")
        require(len(trees) == self.hard_to_teach(len(codes)), "a tree is missing, or extra")
        for target, tree in enumerate(trees):
            Rivals(codes, target).check(tree, size - 1)
        return size

    def show_witness(self, cls: ConceptClass, witness: Json) -> tuple[str, list[list[str]]]:
        """The labels where the hypotheses disagree; on many points, only the differences."""
        hypotheses, codes = _subclass(cls, witness)
        differs = codes != codes[0]
        points = [cls.points[x] for x in np.flatnonzero(differs.any(axis=0))]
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


class Rivals:
    """An example rules out the rivals that differ from the target there. Sets are bitsets."""

    def __init__(self, codes: Array, target: int) -> None:
        differs = codes != codes[target]
        self.differences, self.ruled_out = bitsets(differs), bitsets(differs.T)
        self.everyone = (1 << len(codes)) - 1 - (1 << target)

    def check(self, tree: list[object], budget: int) -> None:
        """The tree has a step for each case with a budget above 1, in depth-first order."""
        steps = iter(tree)
        pending = [iter([(self.everyone, (1 << len(self.ruled_out)) - 1, budget)])]
        while pending:
            for rivals, allowed, budget in pending[-1]:
                require(rivals, "a branch of the tree ends in a teaching set")
                if budget <= 1:
                    self.at_most_one(rivals, allowed if budget else 0)
                elif type(step := next(steps, None)) is int:
                    require(step >= 0 and rivals >> step & 1, "a step names no remaining rival")
                    pending.append(self.branches(step, rivals, allowed, budget))
                    break
                else:
                    listed = indices({"step": step}, "step", len(self.differences)).tolist()
                    counted = rivals & sum(1 << g for g in set(listed)) if listed else rivals
                    self.count(counted, allowed, budget)
            else:
                pending.pop()
        require(not list(steps), "a tree has steps left over")

    def branches(self, rival: int, rivals: int, allowed: int, budget: int) -> Iterator[Case]:
        """Some point must rule out this rival: a case for each one that may be the last such."""
        for x in elements(self.differences[rival] & allowed):
            allowed ^= 1 << x
            yield rivals & ~self.ruled_out[x], allowed, budget - 1

    def count(self, rivals: int, allowed: int, budget: int) -> None:
        """Even the best points, with no overlap, rule out too few of these rivals."""
        gains = [(rivals & self.ruled_out[x]).bit_count() for x in elements(allowed)]
        most = sum(sorted(gains, reverse=True)[:budget])
        require(most < rivals.bit_count(), "a count leaves room for a smaller teaching set")

    def at_most_one(self, rivals: int, allowed: int) -> None:
        """No one point rules out all of these rivals."""
        while rivals and allowed:
            rival = rivals.bit_length() - 1
            rivals, allowed = rivals ^ 1 << rival, allowed & self.differences[rival]
        require(not allowed, "a branch of the tree ends in a teaching set")
