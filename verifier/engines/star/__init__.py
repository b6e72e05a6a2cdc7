"""The star number: a local search for large stars, and exact bounds on ever longer prefixes."""

from functools import cached_property

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.star import StarNumber
from verifier.core.rules.star import PrefixBounds
from verifier.core.words import Words
from verifier.engines.base import Engine, members_at
from verifier.engines.star.local import LocalSearch, Star
from verifier.engines.star.prefixes import Prefixes

STEPS_PER_ROUND = 20_000  # the local search gets a round for each so many steps of the exact one


class StarSearch(Engine):
    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, StarNumber)

    def decide(self, size: int) -> Lower | Upper:
        most = min(len(self.cls.points), len(self.cls.hypotheses) - 1)
        if size > most or size >= len(self._words):
            return Upper(size - 1, PrefixBounds([], []))
        local = self._local
        if len(local.best) >= size:
            return self._witness(local.best)
        prefixes = self._prefixes
        while not prefixes.rule_out(size):
            while local.rounds < prefixes.steps // STEPS_PER_ROUND and len(local.best) < size:
                local.improve()
            if len(local.best) >= size:
                return self._witness(local.best)
            self.workers.progress("bounding prefixes", len(prefixes.bounds), len(prefixes.order))
            local.offer(prefixes.extend())
        return Upper(size - 1, prefixes.proof())

    @cached_property
    def _words(self) -> Words:
        return Words.of(self.cls.table)

    @cached_property
    def _local(self) -> LocalSearch:
        return LocalSearch(self._words.codes)

    @cached_property
    def _prefixes(self) -> Prefixes:
        return Prefixes(self._words.codes)

    def _witness(self, star: Star) -> Lower:
        points, labels = zip(*sorted(star), strict=True)
        differs = self._words.codes[:, points] != labels
        flips = differs.sum(axis=1)
        words = [flips.argmin(), *(differs & (flips == 1)[:, None]).argmax(axis=0)]
        return Lower(len(star), members_at(self.cls, points, [self._words.first[w] for w in words]))
