"""Sample compression without side information. A scheme is the decoder's table.

An entry decodes to its word: from that word's examples at its points, or from its points alone.
"""

from collections.abc import Sequence

import numpy as np

from verifier.core.definition import Definition
from verifier.core.derived import require_two_labels
from verifier.core.dimensions.scheme import Entry, SchemeSize
from verifier.core.parameter import Parameter
from verifier.errors import TooLarge, require
from verifier.runtime.deadline import checkpoint
from verifier_encodings import schemes
from verifier_encodings.cnf import CNF
from verifier_encodings.schemes import Word

MAX_POINTS = 12
MAX_CASES = 100_000


class Compression(SchemeSize):
    """The fewest examples of any realisable sample from which one decoder fits the whole sample."""

    name = "compression"
    parameters = (Parameter("unlabelled", "compress to points without labels", "flag", False),)

    def __init__(self, unlabelled: bool) -> None:
        self.unlabelled = unlabelled
        self.title = "unlabelled compression size" if unlabelled else "compression size"

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        if self.unlabelled:  # three labels at a point already leave no scheme
            require_two_labels(cls, self.title)

    def words_of(self, cls: Definition) -> list[Word]:
        width = len(cls.points)
        if width <= MAX_POINTS and len(words := super().words_of(cls)) << width <= MAX_CASES:
            return words
        raise TooLarge(
            f"the {self.title} is limited to {MAX_POINTS} points, and to words × 2^points ≤ "
            f"{MAX_CASES:,}; this class has {len(cls.hypotheses):,} hypotheses on {width:,} points"
        )

    def check_scheme(self, words: Sequence[Word], scheme: Sequence[Entry]) -> None:
        keys = {schemes.key(points, word, self.unlabelled) for points, word in scheme}
        require(len(keys) == len(scheme), "the decoder gives two words for the same examples")
        bits = 1 << np.arange(len(words[0]))
        samples = np.arange(1 << len(bits))  # a word's samples, as sets of points
        for h in words:
            checkpoint()
            served = np.zeros(len(samples), bool)
            for points, word in scheme:
                kept, wrong = bits[list(points)].sum(), bits[np.not_equal(word, h)].sum()
                served |= (samples & kept == kept) & (samples & wrong == 0)
            require(served.all(), "no part of some sample decodes to a word that fits it")

    def too_few(self, words: Sequence[Word], k: int) -> bool:
        """Whole words are samples, and no two are decoded from the same examples."""
        return len(schemes.keys(words, k, self.unlabelled)) < len(words)

    def formula(self, words: Sequence[Word], k: int) -> CNF:
        return schemes.compression(words, k, self.unlabelled)
