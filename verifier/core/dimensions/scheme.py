"""Quantities that are the least k for which a scheme of at most k examples exists.

A scheme is the upper bound, and a refutation the lower. A scheme for k is one for k + 1.
Words are rows of label numbers, as `words_of` gives them.
"""

from abc import abstractmethod
from collections.abc import Sequence

from verifier.core import lrat
from verifier.core.definition import Definition
from verifier.core.derived import limit_table, numbered
from verifier.core.dimensions.base import Dimension
from verifier.core.record import Record
from verifier.core.words import Words
from verifier.errors import require
from verifier_encodings.cnf import CNF
from verifier_encodings.schemes import Word

MAX_ENTRIES = 1_000_000

Entry = tuple[tuple[int, ...], Word]  # some points in rising order, and the word they stand for


class NoScheme(Record):
    examples: int
    lrat: str | None = None  # with none, counting shows it


class SchemeSize(Dimension):
    witness_type = NoScheme
    witness_says = "there is no scheme with fewer examples"

    def words_of(self, cls: Definition) -> list[Word]:
        """The different words in order. Raises `TooLarge` if they are beyond this quantity."""
        limit_table(cls, self.title, MAX_ENTRIES)
        return list(map(tuple, numbered(Words(cls.table).codes).tolist()))

    @abstractmethod
    def check_scheme(self, words: Sequence[Word], scheme: Sequence[Entry]) -> None:
        """Raise `Rejected` unless it is one, by the literal definition."""

    @abstractmethod
    def too_few(self, words: Sequence[Word], k: int) -> bool:
        """Whether counting rules out a scheme for k."""

    @abstractmethod
    def formula(self, words: Sequence[Word], k: int) -> CNF:
        """It has a model exactly if there is a scheme for k."""

    def check_witness(self, cls: Definition, witness: NoScheme) -> int:
        words, k = self.words_of(cls), witness.examples
        require(0 <= k < by_halving(words), "halving gives a scheme with so many examples")
        if witness.lrat is None:
            require(self.too_few(words, k), "counting does not rule out a scheme")
        else:
            lrat.check(self.formula(words, k), witness.lrat)
        return k + 1


def by_halving(words: Sequence[Word]) -> int:
    """The points at which a word defies the vote of those that have agreed with it so far."""
    return min(len(words).bit_length() - 1, len(words[0]))
