"""Cases up to symmetry, for a claim that no set of examples is a star, or a teaching set.

Both notions depend only on which words agree with which examples, and so does a symmetry here.
docs/rules/learning.md gives the soundness argument.
"""

from collections.abc import Iterator

import numpy as np

from verifier.core.permutations import Permutations, orbit_labels
from verifier.core.record import Record
from verifier.core.values import Array
from verifier.errors import require


def require_symmetry(agrees: Array, generator: Permutations) -> None:
    """`agrees` goes by example and word. The rows are the words, and the columns the examples."""
    examples, words = generator.columns, generator.rows
    for image, count in zip((examples, words), agrees.shape, strict=True):
        require(sorted(image) == list(range(count)), "a generator is not a permutation")
    require(np.array_equal(agrees[examples][:, words], agrees), "a generator is not a symmetry")


class Cases(Record):
    """Each branch chooses one more example, which stands for its orbit under the generators."""

    generators: list[Permutations] = []  # noqa: RUF012 (msgspec copies these defaults)
    branches: "list[tuple[int, Cases]]" = []  # noqa: RUF012

    def leaves(
        self, agrees: Array, chosen: tuple[int, ...] = (), allowed: Array | None = None
    ) -> Iterator[tuple[tuple[int, ...], Array]]:
        """What is left to rule out: sets of all the chosen examples, and of allowed ones."""
        allowed = np.ones(len(agrees), bool) if allowed is None else allowed
        for generator in self.generators:
            require_symmetry(agrees, generator)
            require(all(generator.columns[e] == e for e in chosen), "a generator moves a choice")
        orbit = orbit_labels(len(agrees), [np.array(g.columns) for g in self.generators])
        for e, cases in self.branches:
            require(0 <= e < len(agrees) and allowed[e], "a case names no remaining example")
            yield from cases.leaves(agrees, (*chosen, e), allowed & (np.arange(len(agrees)) != e))
            allowed = allowed & (orbit != orbit[e])
        yield chosen, allowed
