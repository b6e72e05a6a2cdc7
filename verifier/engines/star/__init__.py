"""The star number: guess a largest star, and leave the search for a larger one to the checker."""

from functools import cached_property
from math import comb
from typing import cast

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.cases import Cases
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.star import StarNumber
from verifier.core.goal import Counterexample
from verifier.core.rules.star import PrefixBounds, Star
from verifier.core.words import Examples
from verifier.engines.base import members_at
from verifier.engines.search.group import Group
from verifier.engines.star.local import LocalSearch, flips_of
from verifier.engines.words import WordEngine, by_orbits
from verifier.runtime.deadline import checkpoint

# Effort follows the candidates that the checker may face: sets of points, each with a centre.
CANDIDATES_PER_ROUND = 10**7  # of the local search
MAX_ROUNDS = 400  # in a row, without a gain
MAX_ROUND_ENTRIES = 400_000_000  # of the table, over those rounds
CANDIDATES_FOR_SYMMETRY = 10**9


class StarSearch(WordEngine):
    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, StarNumber)

    def by_counting(self) -> Upper:
        return Upper(min(len(self.cls.points), len(self.cls.hypotheses) - 1), PrefixBounds([], []))

    def decide(self, size: int) -> Lower | Upper:
        if size > self.by_counting().bound or size >= len(self.words):
            return Upper(size - 1, PrefixBounds([], []))
        if self.degrees[centre := int(self.degrees.argmax())] >= size:
            points = np.flatnonzero(self.neighbours[:, centre] >= 0).tolist()
            return self._lower(points, [centre, *self.neighbours[points, centre]])
        entries, width = self.words.codes.size, len(self.cls.points)
        candidates = comb(width, min(size, width // 2, 20)) * len(self.words)
        rounds = min(candidates // CANDIDATES_PER_ROUND, MAX_ROUNDS, MAX_ROUND_ENTRIES // entries)
        while rounds and len(self._local.best) < size:
            self._local.improve()
            rounds -= 1
        if len(self._local.best) >= size:
            return self._witness(self._local.best)
        cases = self._cases(size) if candidates > CANDIDATES_FOR_SYMMETRY else None
        return Upper(size - 1, PrefixBounds(self._order, [], cases))

    def learn(self, counterexample: Counterexample) -> Lower:
        self._local.offer(star := cast(Star, counterexample.found))
        return self._witness(star)

    def _witness(self, star: Star) -> Lower:
        star = sorted(star)
        differs = flips_of(self.words.codes, star)
        flips = differs.sum(axis=1)
        own = (differs & (flips == 1)[:, None]).argmax(axis=0)
        return self._lower([x for x, _ in star], [int(flips.argmin()), *own])

    def _lower(self, points: list[int], words: list[int]) -> Lower:
        return Lower(len(points), members_at(self.cls, points, self.words.first[words].tolist()))

    def _cases(self, size: int) -> Cases | None:
        """Symmetry that the first choice uses up saves less than the prefixes' bounds do."""
        cases = by_orbits(self._group, size - 1)
        return cases if any(below.branches for _, below in cases.branches) else None

    @cached_property
    def _group(self) -> Group:
        return self.symmetries(Examples(self.words.codes[:, self._order], least=2))

    @cached_property
    def _local(self) -> LocalSearch:
        return LocalSearch(self.words.codes)

    @cached_property
    def _order(self) -> list[int]:
        """Points that single out the same words go together, so that prefixes have small stars."""
        codes = self.words.codes
        rare = codes != np.sort(codes, axis=0, kind="stable")[len(codes) // 2]
        new, order = rare.sum(axis=0), []
        waiting, unseen = np.arange(codes.shape[1]), np.ones(len(codes), bool)
        while len(waiting):
            checkpoint()
            x = int(waiting[new[waiting].argmin()])
            seen = unseen & rare[:, x]
            unseen, new = unseen & ~seen, new - rare[seen].sum(axis=0)
            order += [x, *waiting[(new[waiting] == 0) & (waiting != x)].tolist()]
            waiting = waiting[new[waiting] > 0]
        return order
