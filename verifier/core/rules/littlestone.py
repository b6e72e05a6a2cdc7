"""The rule `littlestone`: a learner that makes few mistakes, as lemmas about version spaces.

The lemma [k, h, x, y, …] says: the words that agree with word h at the points x, y, … have no
complete tree of depth k. docs/rules/learning.md gives the soundness argument.
"""

from verifier.core.dimensions.littlestone import Littlestone
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.words import Words
from verifier.errors import require


class MistakeBound(Proof, tag="littlestone"):
    lemmas: list[list[int]]

    def check(self, goal: Goal) -> Argument:
        goal.about(Littlestone)
        size, lemmas = goal.size, self.lemmas
        counting = f"a complete tree of depth {size} takes 2^{size} different hypotheses"
        if not lemmas and (height := len(goal.cls.hypotheses)) >> size == 0:
            return Argument(f"{counting}, and there are {height:,}")
        words = Words.of(goal.cls.table)
        everyone = (1 << len(words)) - 1
        free = words.free_depth  # a lemma is about a deeper tree, whose edges have 2^free leaves
        sides = words.sides(least=1 << free)
        excluded: dict[
            int, int
        ] = {}  # for a version space, the least depth that it is shown to lack

        def may_reach(space: int, depth: int) -> bool:
            return space.bit_count() >> depth > 0 and depth < excluded.get(space, depth + 1)

        for number, lemma in enumerate(lemmas):
            require(len(lemma) >= 2, "a lemma is malformed")
            depth, h, *points = lemma
            require(depth > free and 0 <= h < len(words), "a lemma's depth or word is out of range")
            space = everyone
            for x in points:
                require(0 <= x < len(sides), "a lemma names a point outside the class")
                space &= next((side for side in sides[x] if side >> h & 1), 1 << h)
            for labels in sides:
                deep = [side for side in labels if may_reach(space & side, depth - 1)]
                require(
                    len(deep) <= 1, "a lemma leaves the learner two labels to fear at one point"
                )
            if may_reach(space, depth):
                excluded[space] = depth
            goal.workers.progress("checking the learner", number, len(lemmas))
        require(not may_reach(everyone, size), "the lemmas do not reach the stated bound")
        if not lemmas:
            return Argument(f"{counting}, and there are {len(words):,}")
        return Argument(
            f"a learner makes at most {size - 1} mistakes; the checker followed it through "
            f"{len(lemmas):,} version spaces, and it predicts by majority from there on"
        )
