"""Dimensions that are the size of the largest shattered set."""

from abc import abstractmethod
from collections.abc import Sequence

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.encoding import Encoding
from verifier.core.questions import Columns
from verifier.core.table import Table
from verifier.core.values import Word
from verifier.errors import require


class ShatteringDimension(Dimension):
    """Subsets of shattered sets are shattered, and k shattered points show 2^k words or more.

    In a partial class a word counts only if it is defined on the whole set.
    """

    witness_says = "these points are shattered"
    has_partial_form = True
    labels_needed = 2  # the number of labels that a shattered point shows, at least

    @abstractmethod
    def shatters(self, words: Sequence[Word], size: int) -> bool:
        """Whether these distinct words of length `size`, all of them, form the required shape."""

    @abstractmethod
    def columns(self, table: Table, size: int) -> Columns:
        """A question that has a solution of this `size` ≥ 2 exactly if some set is shattered."""

    def encoding(self, cls: Definition) -> Encoding | None:
        """The same question as a SAT formula about the class's table, if there is one."""
        return None

    def check_witness(self, cls: Definition, witness: Members) -> int:
        size = len(witness.points)
        require(size < len(witness.hypotheses).bit_length(), "the witness has too few hypotheses")
        witness.require_in(cls)
        require(len(set(witness.points)) == size, "the witness repeats a point")
        words = cls.words(witness.hypotheses, witness.points)
        require(len(set(words)) == len(words), "two hypotheses of the witness give the same word")
        defined = all(map(cls.is_defined, set().union(*words)))
        require(defined and self.shatters(words, size), "the witness does not shatter its points")
        return size
