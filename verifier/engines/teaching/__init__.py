"""The teaching dimension and RTD. Words are numbers, as `Words` gives them."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.teaching import HardSubclass, RecursiveTeaching, Step, Teaching
from verifier.core.rules.teaching import TeachingOrder, TeachingSets
from verifier.core.words import Words
from verifier.engines.base import Engine
from verifier.engines.teaching.hitting import HittingSets
from verifier.engines.teaching.teacher import Teacher


class LessonSearch(Engine):
    rule: ClassVar[type[TeachingSets | TeachingOrder]]

    def decide(self, size: int) -> Lower | Upper:
        if size > min(len(self.cls.points), len(self.cls.hypotheses) - 1):
            return Upper(size - 1, self.rule([]))
        if len(self.words) == 1:
            return Upper(size - 1, self.rule([[0]]))
        if witness := self.obstacle(size - 1):
            return witness
        lessons = [[h, *sorted(points)] for h, points in self.lessons.items()]
        return Upper(size - 1, self.rule(lessons))

    @abstractmethod
    def obstacle(self, budget: int) -> Lower | None:
        """Fill `lessons` with sets of at most `budget` points, or show that it cannot be done."""

    @cached_property
    def words(self) -> Words:
        return Words.of(self.cls.table)

    @cached_property
    def teacher(self) -> Teacher:
        return Teacher(self.words.codes)

    @cached_property
    def lessons(self) -> dict[int, list[int]]:
        """The teaching sets so far, which serve every larger budget too."""
        return {}

    def witness(self, size: int, subclass: list[int], trees: list[list[Step]]) -> Lower:
        place = {h: i for i, h in enumerate(subclass)}
        renamed: list[list[Step]] = [
            [place[step] if isinstance(step, int) else [place[g] for g in step] for step in tree]
            for tree in trees
        ]
        hypotheses = [self.cls.hypotheses[self.words.first[h]] for h in subclass]
        return Lower(size, HardSubclass(size, hypotheses, renamed))


class TeachingSearch(LessonSearch):
    rule = TeachingSets

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, Teaching)

    def obstacle(self, budget: int) -> Lower | None:
        """Words with no rare label go first: they tend to be the hardest."""
        everyone = np.argsort(-self.teacher.sharing, kind="stable")
        for done, h in enumerate(everyone.tolist()):
            if h in self.lessons and len(self.lessons[h]) <= budget:
                continue
            self.workers.progress(f"teaching with {budget} examples", done, len(everyone))
            outcome = self.teacher.teach(h, everyone, budget)
            if isinstance(outcome, HittingSets):
                if (size := outcome.evident()) > budget + 1:
                    outcome.find(size - 1)
                subclass = [h, *sorted(outcome.rivals_used)]
                return self.witness(max(size, budget + 1), subclass, [outcome.tree])
            self.lessons[h] = outcome
        return None


class RecursiveTeachingSearch(LessonSearch):
    rule = TeachingOrder

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, RecursiveTeaching)

    def obstacle(self, budget: int) -> Lower | None:
        """Remove words that are easy to teach, in any order, until all that are left are hard.

        A hard word is tried again only once a rival that its tree rests on has gone.
        """
        if any(len(points) > budget for points in self.lessons.values()):
            self.lessons.clear()
        order, taught = np.argsort(self.teacher.sharing, kind="stable"), self.lessons.keys()
        left = order[~np.isin(order, list(taught))]
        trees: dict[int, list[Step]] = {}
        rivals: dict[int, set[int]] = {}
        while due := [h for h in left.tolist() if h not in rivals or taught & rivals[h]]:
            for h in due:
                self.workers.progress(f"teaching with {budget} examples", len(taught), len(order))
                outcome = self.teacher.teach(h, left, budget)
                if isinstance(outcome, HittingSets):
                    trees[h], rivals[h] = outcome.tree, outcome.rivals_used
                else:
                    self.lessons[h], left = outcome, left[left != h]
        if not len(left):
            return None
        core = _closure(int(left[-1]), rivals)
        while len(smaller := _closure(core[-1], rivals)) < len(core):
            core = smaller
        core.sort()
        return self.witness(budget + 1, core, [trees[h] for h in core])


def _closure(start: int, rivals: dict[int, set[int]]) -> list[int]:
    """The word, its rivals, their rivals, and so on: a subclass in which all are hard."""
    core, seen = [start], {start}
    for h in core:
        core += sorted(rivals[h] - seen)
        seen |= rivals[h]
    return core
