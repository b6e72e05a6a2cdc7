"""The least size of a scheme, by SAT: a model is a scheme, and a refutation is a witness."""

from collections.abc import Sequence
from functools import cached_property

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.nctd import NonClashing
from verifier.core.dimensions.scheme import Entry, NoScheme, SchemeSize, by_halving
from verifier.core.rules.scheme import Scheme
from verifier.engines.base import Engine, Undecided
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

    def decide(self, size: int) -> Lower | Upper:
        k = size - 1
        if k >= by_halving(self.words):
            return self.by_counting()
        if self.dimension.too_few(self.words, k):
            return Lower(size, NoScheme(k))
        try:
            answer = solve(self.dimension.formula(self.words, k))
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
