"""The rule `littlestone`: a learner that makes few mistakes, as lemmas about version spaces.

The lemma [k, h, x, y, …] says: the words that agree with word h at the points x, y, … have no
complete tree of depth k. docs/more-dimensions.md gives the soundness argument.
"""

from verifier.checker.goal import Argument, Goal
from verifier.dimensions.littlestone import Littlestone
from verifier.dimensions.words import Words
from verifier.errors import require
from verifier.model.values import Json, items


def check(goal: Goal, proof: Json) -> Argument:
    require(type(goal.dimension) is Littlestone, f"its rule is not for the {goal.dimension.title}")
    size, lemmas = goal.size, items(proof, "lemmas", list)
    counting = f"a complete tree of depth {size} takes 2^{size} different hypotheses"
    if not lemmas and (height := len(goal.cls.hypotheses)) >> size == 0:
        return Argument(f"{counting}, and there are {height:,}")
    words = Words.of(goal.cls.table)
    everyone = (1 << len(words)) - 1
    sides = words.sides(least=2)  # below the root of a tree of depth 2, each edge has two leaves
    excluded: dict[int, int] = {}  # for a version space, the least depth that it is shown to lack

    def may_reach(space: int, depth: int) -> bool:
        return space.bit_count() >> depth > 0 and depth < excluded.get(space, depth + 1)

    for number, lemma in enumerate(lemmas):
        require(len(lemma) >= 2 and set(map(type, lemma)) == {int}, "a lemma is malformed")
        depth, h, *points = lemma
        require(depth >= 2 and 0 <= h < len(words), "a lemma's depth or word is out of range")
        space = everyone
        for x in points:
            require(0 <= x < len(sides), "a lemma names a point outside the class")
            space &= next((side for side in sides[x] if side >> h & 1), 1 << h)
        for labels in sides:
            deep = [side for side in labels if may_reach(space & side, depth - 1)]
            require(len(deep) <= 1, "a lemma leaves the learner two labels to fear at one point")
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
