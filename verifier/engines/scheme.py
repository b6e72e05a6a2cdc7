"""The least size of a scheme, by SAT: a model is a scheme, and a refutation is a witness."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.nctd import NonClashing
from verifier.core.dimensions.scheme import Entry, NoScheme, SchemeSize, by_halving
from verifier.core.rules.scheme import Scheme
from verifier.engines.base import Engine, Found, Undecided
from verifier.engines.sat.cadical import OutOfConflicts
from verifier.engines.sat.solving import Model, solve
from verifier.errors import TooLarge
from verifier_encodings.schemes import Word


class SchemeSat(Engine):
    method = "sat"
    dimension: SchemeSize

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, SchemeSize)

    @cached_property
    def words(self) -> list[Word]:
        return self.dimension.words_of(self.cls)

    def by_counting(self) -> Upper:
        return Upper(by_halving(self.words), Scheme([]))

    def settle(self, found: Found) -> None:
        """Before a hard size, take the least easy scheme, in case that size never ends."""
        while found.upper is None:
            size = found.at_least + 1
            try:
                found.add(self.decide(size, brief=True))
            except OutOfConflicts:
                found.loose = self._easy_scheme(size + 1)
                if not found.patient:
                    found.add(found.loose)
                    raise Undecided(f"whether it is {size - 1} is a hard question") from None
                if found.lower:
                    found.on_witness(found.lower)
                found.add(self.decide(size))

    def _easy_scheme(self, size: int) -> Upper:
        for larger in range(size, by_halving(self.words) + 1):
            with suppress(OutOfConflicts, Undecided):
                if isinstance(answer := self.decide(larger, brief=True), Upper):
                    return answer
        return self.by_counting()

    def decide(self, size: int, brief: bool = False) -> Lower | Upper:
        k = size - 1
        if k >= by_halving(self.words):
            return self.by_counting()
        if self.dimension.too_few(self.words, k):
            return Lower(size, NoScheme(k))
        try:
            answer = solve(self.dimension.formula(self.words, k), brief)
        except TooLarge as limit:
            raise Undecided(str(limit)) from None
        if isinstance(answer, str):
            return Lower(size, NoScheme(k, answer))
        read = _teaching_sets if isinstance(self.dimension, NonClashing) else _decoder
        return Upper(k, Scheme(read(self.words, answer)))


def _teaching_sets(words: Sequence[Word], model: Model) -> list[Entry]:
    return [
        (tuple(x for x in range(len(word)) if ("teaches", h, x) in model), word)
        for h, word in enumerate(words)
    ]


def _decoder(words: Sequence[Word], model: Model) -> list[Entry]:
    says = sorted(name[1:] for name in model if name[0] == "says")  # by key, and then by point
    width = len(words[0])
    return [
        (says[start][0][0], tuple(y for _, _, y in says[start : start + width]))
        for start in range(0, len(says), width)
    ]
