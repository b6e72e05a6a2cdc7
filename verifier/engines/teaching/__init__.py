"""The teaching dimension and RTD."""

from collections import defaultdict, deque
from math import inf

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.teaching import RecursiveTeaching, Teaching, teaching_sets
from verifier.core.rules.teaching import TeachingOrder, TeachingSets
from verifier.core.words import Examples
from verifier.engines.teaching.hitting import Meter
from verifier.engines.teaching.lessons import LessonSearch
from verifier.engines.teaching.teacher import Hard
from verifier.engines.words import group_on


class TeachingSearch(LessonSearch):
    rule = TeachingSets

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, Teaching)

    def obstacle(self, budget: int) -> Lower | None:
        if self.degrees[h := int(self.degrees.argmax())] > budget:
            ends = self.neighbours[:, h]
            return self._lower(h, Hard.by_edges(ends[ends >= 0].tolist()))
        return super().obstacle(budget)

    def word_by_word(self, budget: int) -> Lower | None:
        """Words with no rare label and many neighbours go first: they tend to be the hardest."""
        for h in np.lexsort((-self.degrees, -self.teacher.sharing)).tolist():
            if h not in self.lessons:
                self.report(budget)
                outcome = self.teacher.teach(h, budget)
                if isinstance(outcome, Hard):
                    evident = self.teacher.evidently_hard(h, budget)
                    return self._lower(h, evident if evident.size > outcome.size else outcome)
                self.record(h, outcome)
        return None

    def set_by_set(self, budget: int) -> Lower | None:
        waiting = np.ones(len(self.words), bool)
        waiting[list(self.lessons)] = False
        for points, taught in teaching_sets(self.words.codes, budget):
            self.lessons.update((h, list(points)) for h in taught[waiting[taught]].tolist())
            waiting[taught] = False
            if len(self.lessons) == len(self.words):
                return None
        self.teacher.meter = Meter(inf)  # every word that still waits is hard, and one needs a tree
        return self.word_by_word(budget)

    def _lower(self, h: int, hard: Hard) -> Lower:
        rivals = self.teacher.left - {h} if hard.cases else hard.rivals
        return self.witness(hard.size, [h, *sorted(rivals)], [hard])


class RecursiveTeachingSearch(LessonSearch):
    """Remove words that are easy to teach, in any order, until all that are left are hard."""

    rule = TeachingOrder

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, RecursiveTeaching)

    def by_counting(self) -> Upper:
        halvings = len(self.cls.hypotheses).bit_length() - 1
        return Upper(min(halvings, len(self.cls.points)), self.rule([]))

    def word_by_word(self, budget: int) -> Lower | None:
        """A word is tried once its degree fits the budget, and again if its tree loses a rival."""
        teacher, left, degrees = self.teacher, self.teacher.left, self.teacher.degrees
        order = np.lexsort((self.degrees, teacher.sharing))
        if self.least is not None:
            order = order[self.least[order] == order]
        leaders = left.intersection(order.tolist())
        due = deque(h for h in order.tolist() if h in left and degrees[h] <= budget)
        hard: dict[int, Hard] = {}
        resting_on: dict[int, list[int]] = defaultdict(list)
        while due:
            if (h := due.popleft()) not in left or h not in leaders:
                continue
            self.report(budget)
            outcome = teacher.teach(h, budget, len(leaders))
            if isinstance(outcome, Hard):
                hard[h] = outcome
                for g in outcome.rivals:
                    resting_on[g].append(h)
                continue
            for g in self.record(h, outcome):
                due += (end for end in teacher.remove(g) if degrees[end] == budget)
                for waiting in resting_on.pop(g, ()):
                    if waiting in hard and g in hard[waiting].rivals:
                        del hard[waiting]
                        due.append(waiting)
        if not left:
            return None
        if teacher.symmetries:
            return self._up_to_symmetry(sorted(left & leaders), hard, budget)
        core = self._closure(min(left, key=lambda h: (degrees[h], -h)), hard, budget)
        while len(smaller := self._closure(next(reversed(core)), hard, budget)) < len(core):
            core = smaller
        return self.witness(budget + 1, sorted(core), [core[h] for h in sorted(core)])

    def set_by_set(self, budget: int) -> Lower | None:
        left = self.teacher.left
        while left:
            self.report(budget)
            core = np.array(sorted(left))
            for points, taught in teaching_sets(self.words.codes[core], budget):
                for h in sorted(left.intersection(core[taught].tolist())):
                    self.lessons[h] = list(points)
                    self.teacher.remove(h)
                if 4 * len(left) < 3 * len(core):  # start again, without the words that have gone
                    break
            if len(left) == len(core):
                return self.witness(budget + 1, core.tolist())
        return None

    def _up_to_symmetry(self, leaders: list[int], hard: dict[int, Hard], budget: int) -> Lower:
        core = sorted(self.teacher.left)
        images = [np.searchsorted(core, image[core]) for image in self.teacher.symmetries]
        group = group_on(Examples(self.words.codes[core], least=1).agrees, images)
        reasons = [hard.get(h) or self._by_edges(h, budget, set()) for h in leaders]
        return self.witness(budget + 1, core, reasons, group.permutations())

    def _closure(self, start: int, hard: dict[int, Hard], budget: int) -> dict[int, Hard]:
        """The word, its rivals, their rivals, and so on: a subclass in which all are hard."""
        points = set(list(self.teacher.edges(start))[: budget + 1])
        core: dict[int, Hard] = {}
        reached = deque([start])
        while reached:
            if (h := reached.popleft()) not in core:
                core[h] = hard.get(h) or self._by_edges(h, budget, points)
                reached += sorted(core[h].rivals)
        return core

    def _by_edges(self, h: int, budget: int, preferred: set[int]) -> Hard:
        """Edges at the same few points keep a closure small: a cube, where there is one."""
        edges = self.teacher.edges(h)
        points = sorted(edges, key=lambda x: x not in preferred)
        return Hard.by_edges([edges[x] for x in points[: budget + 1]])
