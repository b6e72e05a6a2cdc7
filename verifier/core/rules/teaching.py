"""The rules `teaching` and `rtd`: a teaching set for every word, and for RTD their order.

The lesson [h, x, y, …] says: no other word agrees with word h at the points x, y, …
"""

from verifier.core.dimensions.teaching import RecursiveTeaching, Teaching
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.words import Words
from verifier.errors import require


class TeachingSets(Proof, tag="teaching"):
    lessons: list[list[int]]

    def check(self, goal: Goal) -> Argument:
        goal.about(Teaching)
        return _check(goal, self.lessons, recursive=False)


class TeachingOrder(Proof, tag="rtd"):
    lessons: list[list[int]]

    def check(self, goal: Goal) -> Argument:
        goal.about(RecursiveTeaching)
        if not self.lessons and (height := len(goal.cls.hypotheses)) >> goal.size == 0:
            return Argument(f"by halving, it is at most log₂ of the {height:,} hypotheses")
        return _check(goal, self.lessons, recursive=True)


def by_counting(goal: Goal) -> Argument:
    """A smallest teaching set is a star, and a star of k points has k + 1 hypotheses."""
    width, height = len(goal.cls.points), len(goal.cls.hypotheses)
    require(min(width, height - 1) < goal.size, "there are enough points and hypotheses for more")
    few = f"{width:,} points" if width < goal.size else f"{height:,} hypotheses"
    return Argument(f"the class has only {few}")


def _check(goal: Goal, lessons: list[list[int]], recursive: bool) -> Argument:
    if not lessons:
        return by_counting(goal)
    words = Words(goal.cls.table)
    require(all(lessons), "a lesson is malformed")
    taught = sorted(lesson[0] for lesson in lessons)
    require(taught == list(range(len(words))), "each different word needs exactly one lesson")
    left, width = (1 << len(words)) - 1, len(goal.cls.points)
    for done, (h, *points) in enumerate(lessons):
        goal.workers.progress("checking the teaching sets", done, len(lessons))
        require(len(points) < goal.size, "a teaching set is larger than the stated bound")
        require(all(0 <= x < width for x in points), "a lesson names a point outside the class")
        consistent = words.agreeing(h, points, left)
        require(consistent == 1 << h, "a teaching set fits another hypothesis too")
        if recursive:
            left ^= 1 << h
    among = "those after it in a teaching order" if recursive else "all others"
    return Argument(
        f"for each of the {len(words):,} different hypotheses the certificate lists "
        f"at most {goal.size - 1} examples that tell it from {among}"
    )
