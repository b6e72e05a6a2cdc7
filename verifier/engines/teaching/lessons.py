"""What the searches for the teaching dimension and for RTD share.

Words are taught one at a time. If that gets costly, one word stands for its orbit. If it stays
costly next to trying every set of points on all words at once, then that is done.
"""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import comb
from typing import ClassVar

import numpy as np

from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.teaching import HardSubclass
from verifier.core.permutations import Permutations, orbit_labels
from verifier.core.rules.teaching import TeachingOrder, TeachingSets
from verifier.core.values import Array
from verifier.core.words import Examples
from verifier.engines.teaching.hitting import Costly, Meter
from verifier.engines.teaching.teacher import Hard, Teacher
from verifier.engines.words import WordEngine
from verifier.errors import TooLarge

PATIENCE = 300_000  # the work that searches get before another method is tried
PATIENCE_PER_ENTRY = 5  # and before symmetries are sought, about what that costs


class LessonSearch(WordEngine):
    rule: ClassVar[type[TeachingSets | TeachingOrder]]
    least: Array | None = None  # the least word of each word's orbit, once symmetries were sought
    _point_images: Sequence[Array] = ()  # by symmetry, word and point: where that example goes

    def by_counting(self) -> Upper:
        return Upper(min(len(self.cls.points), len(self.cls.hypotheses) - 1), self.rule([]))

    def decide(self, size: int) -> Lower | Upper:
        if size > self.by_counting().bound:
            return Upper(size - 1, self.rule([]))
        if len(self.words) == 1:
            return Upper(size - 1, self.rule([[0]]))
        if any(len(points) >= size for points in self.lessons.values()):
            self._forget()
        if witness := self.obstacle(size - 1):
            return witness
        lessons = [[h, *sorted(points)] for h, points in self.lessons.items()]
        return Upper(size - 1, self.rule(lessons))

    def obstacle(self, budget: int) -> Lower | None:
        """Fill `lessons` with sets of at most `budget` points, or show that it cannot be done."""
        if self.least is None:
            with suppress(Costly):
                return self.word_by_word(budget)
            with suppress(TooLarge):
                self._use_symmetries()
            self.least = orbit_labels(len(self.words), self.teacher.symmetries)
        height, width = self.words.codes.shape
        all_sets = comb(width, budget) * (5 + height // 500)
        self.teacher.meter = Meter(max(PATIENCE, all_sets // 4))
        with suppress(Costly):
            return self.word_by_word(budget)
        return self.set_by_set(budget)

    @abstractmethod
    def word_by_word(self, budget: int) -> Lower | None: ...

    @abstractmethod
    def set_by_set(self, budget: int) -> Lower | None: ...

    @cached_property
    def teacher(self) -> Teacher:
        meter = Meter(PATIENCE + PATIENCE_PER_ENTRY * self.words.codes.size)
        return Teacher(self.words, self.neighbours, meter)

    @cached_property
    def lessons(self) -> dict[int, list[int]]:
        """The teaching sets so far, which serve every larger budget too."""
        return {}

    def report(self, budget: int) -> None:
        stage = f"teaching with {budget} examples"
        self.workers.progress(stage, len(self.lessons), len(self.words))

    def record(self, h: int, points: list[int]) -> list[int]:
        """Keep the lesson, and its image for each other word of the orbit. Returns the orbit."""
        self.lessons[h], orbit = points, [h]
        for g in orbit:
            for words, moved in zip(self.teacher.symmetries, self._point_images, strict=True):
                if (image := int(words[g])) not in self.lessons:
                    self.lessons[image] = moved[g, self.lessons[g]].tolist()
                    orbit.append(image)
        return orbit

    def witness(
        self,
        size: int,
        subclass: list[int],
        reasons: list[Hard] | None = None,
        generators: Sequence[Permutations] = (),
    ) -> Lower:
        hypotheses = [self.cls.hypotheses[h] for h in self.words.first[subclass].tolist()]
        place = {h: i for i, h in enumerate(subclass)}
        trees = [hard.tree(place) for hard in reasons] if reasons else None
        return Lower(size, HardSubclass(size, hypotheses, trees, list(generators)))

    def _use_symmetries(self) -> None:
        examples = Examples(self.words.codes, least=1)
        group = self.symmetries(examples)
        if group.generators:
            self.teacher.symmetries = [g[group.width :] - group.width for g in group.generators]
            own = np.nonzero(examples.agrees.T)[1].reshape(self.words.codes.shape)
            self._point_images = [examples.points[g[own]] for g in group.generators]
            self._forget()  # the words that are left must be whole orbits

    def _forget(self) -> None:
        self.lessons.clear()
        self.teacher.restore()
