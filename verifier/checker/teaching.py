"""The rules `teaching` and `rtd`: a teaching set for every word, and for RTD their order.

The lesson [h, x, y, …] says: no other word agrees with word h at the points x, y, …
"""

from functools import cache

from verifier.checker.goal import Argument, Goal
from verifier.dimensions.teaching import RecursiveTeaching, Teaching
from verifier.dimensions.words import Words, bitset
from verifier.errors import require
from verifier.model.values import Json, items


def check_teaching(goal: Goal, proof: Json) -> Argument:
    require(type(goal.dimension) is Teaching, f"its rule is not for the {goal.dimension.title}")
    return _check(goal, proof, recursive=False)


def check_recursive(goal: Goal, proof: Json) -> Argument:
    dimension = goal.dimension
    require(type(dimension) is RecursiveTeaching, f"its rule is not for the {dimension.title}")
    return _check(goal, proof, recursive=True)


def by_counting(goal: Goal) -> Argument:
    """A smallest teaching set is a star, and a star of k points has k + 1 hypotheses."""
    width, height = len(goal.cls.points), len(goal.cls.hypotheses)
    require(min(width, height - 1) < goal.size, "there are enough points and hypotheses for more")
    few = f"{width:,} points" if width < goal.size else f"{height:,} hypotheses"
    return Argument(f"the class has only {few}")


def _check(goal: Goal, proof: Json, recursive: bool) -> Argument:
    lessons = items(proof, "lessons", list)
    if not lessons:
        return by_counting(goal)
    words = Words.of(goal.cls.table)
    require(all(set(map(type, lesson)) == {int} for lesson in lessons), "a lesson is malformed")
    taught = sorted(lesson[0] for lesson in lessons)
    require(taught == list(range(len(words))), "each different word needs exactly one lesson")
    agreeing = cache(lambda x, label: bitset(words.codes[:, x] == label))
    left = (1 << len(words)) - 1
    for h, *points in lessons:
        require(len(points) < goal.size, "a teaching set is larger than the stated bound")
        consistent = left
        for x in points:
            require(0 <= x < words.codes.shape[1], "a lesson names a point outside the class")
            consistent &= agreeing(x, int(words.codes[h, x]))
        require(consistent == 1 << h, "a teaching set fits another hypothesis too")
        if recursive:
            left ^= 1 << h
    among = "those after it in a teaching order" if recursive else "all others"
    return Argument(
        f"for each of the {len(words):,} different hypotheses the certificate lists "
        f"at most {goal.size - 1} examples that tell it from {among}"
    )
