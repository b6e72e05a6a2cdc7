"""The rule `littlestone`: a learner that makes few mistakes, as lemmas about version spaces.

The lemma [k, h, x, y, …] says: the words that agree with word h at the points x, y, … have no
complete tree of depth k. docs/rules/learning.md gives the soundness argument.
"""

import numpy as np

from verifier.core.dimensions.littlestone import Littlestone
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.values import Array
from verifier.core.words import Examples, Words
from verifier.errors import require


class Splits:
    """How the examples split a version space, which is a bitset of words."""

    def __init__(self, words: Words) -> None:
        # Any 2^free words make a complete tree of this depth: two total words differ at a point.
        # Below the root of a deeper tree, each edge has that many leaves.
        self.free = 1 if words.undefined is None else 0
        examples = Examples(words.codes, 1 << self.free, words.undefined)
        self.points, self._masks = examples.points, examples.masks
        self._sides: dict[int, int] = {}

    def side(self, e: int) -> int:
        """The words that agree with the example."""
        if e not in self._sides:
            self._sides[e] = int.from_bytes(self._masks[e].tobytes(), "little")
        return self._sides[e]

    def sizes(self, space: int, examples: Array | slice) -> Array:
        """How many words of the space agree with each of the examples."""
        limbs = np.frombuffer(space.to_bytes(8 * self._masks.shape[1], "little"), "<u8")
        sizes: Array = np.bitwise_count(self._masks[examples] & limbs).sum(axis=1, dtype=np.int64)
        return sizes


class MistakeBound(Proof, tag="littlestone"):
    lemmas: list[list[int]]

    def check(self, goal: Goal) -> Argument:
        goal.about(Littlestone)
        size, lemmas = goal.size, self.lemmas
        counting = f"a complete tree of depth {size} takes 2^{size} different hypotheses"
        if not lemmas and (height := len(goal.cls.hypotheses)) >> size == 0:
            return Argument(f"{counting}, and there are {height:,}")
        words, width = Words(goal.cls.table), len(goal.cls.points)
        everyone, splits = (1 << len(words)) - 1, Splits(words)
        excluded: dict[int, int] = {}  # the least depth that a version space is shown to lack

        def may_reach(space: int, depth: int) -> bool:
            return space.bit_count() >> depth > 0 and depth < excluded.get(space, depth + 1)

        for number, lemma in enumerate(lemmas):
            require(len(lemma) >= 2, "a lemma is malformed")
            depth, h, *points = lemma
            in_range = depth > splits.free and 0 <= h < len(words)
            require(in_range, "a lemma's depth or word is out of range")
            require(all(0 <= x < width for x in points), "a lemma names a point outside the class")
            if may_reach(space := words.agreeing(h, points, everyone), depth):
                heavy = np.flatnonzero(splits.sizes(space, slice(None)) >> depth - 1)
                deep = [e for e in heavy.tolist() if may_reach(space & splits.side(e), depth - 1)]
                once = np.diff(splits.points[deep]).all()
                require(once, "a lemma leaves the learner two labels to fear at one point")
                excluded[space] = depth
            goal.workers.progress("checking the learner", number, len(lemmas))
        require(not may_reach(everyone, size), "the lemmas do not reach the stated bound")
        if not lemmas:
            return Argument(f"{counting}, and there are {len(words):,}")
        return Argument(
            f"a learner makes at most {size - 1} mistakes; the checker followed it through "
            f"{len(lemmas):,} version spaces, and it predicts by majority from there on"
        )
