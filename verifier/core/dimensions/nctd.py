"""The non-clashing teaching dimension. A scheme gives each word its teaching set."""

from collections.abc import Sequence
from itertools import accumulate, combinations

import numpy as np

from verifier.core.definition import Definition
from verifier.core.dimensions.scheme import Entry, SchemeSize
from verifier.errors import TooLarge, require
from verifier_encodings import schemes
from verifier_encodings.cnf import CNF
from verifier_encodings.schemes import Word

MAX_COMPARISONS = 10_000_000


class NonClashing(SchemeSize):
    """The fewest examples per hypothesis such that no two hypotheses each fit the other's."""

    name = "nctd"
    title = "non-clashing teaching dimension"

    def words_of(self, cls: Definition) -> list[Word]:
        words = super().words_of(cls)
        if len(words) ** 2 * len(cls.points) > MAX_COMPARISONS:
            raise TooLarge(
                f"the {self.title} is limited to words² × points ≤ {MAX_COMPARISONS:,}, and this "
                f"class has {len(words):,} words on {len(cls.points):,} points"
            )
        return words

    def check_scheme(self, words: Sequence[Word], scheme: Sequence[Entry]) -> None:
        require([word for _, word in scheme] == list(words), "each word needs one teaching set")
        table = np.array(words)
        fits = np.array([(table == word)[:, list(points)].all(axis=1) for points, word in scheme])
        require((fits & fits.T).sum() == len(words), "two hypotheses each fit the other's examples")

    def too_few(self, words: Sequence[Word], k: int) -> bool:
        """Filled up to k examples, the teaching sets differ. And of words that differ at x alone,
        all but one have x in theirs."""
        points = range(len(words[0]))
        samples = (len(schemes.projection(words, some)) for some in combinations(points, k))
        if all(total < len(words) for total in accumulate(samples)):
            return True
        needed = sum(len(words) - len({w[:x] + w[x + 1 :] for w in words}) for x in points)
        return needed > k * len(words)

    def formula(self, words: Sequence[Word], k: int) -> CNF:
        return schemes.non_clashing(words, k)
