"""The rule `scheme`: the scheme itself, or with none the one that halving gives."""

from verifier.core.dimensions.scheme import SchemeSize, by_halving
from verifier.core.goal import Argument, Goal, Proof
from verifier.errors import require
from verifier.wording import counted


class Scheme(Proof, tag="scheme"):
    entries: list[tuple[tuple[int, ...], tuple[int, ...]]]

    def check(self, goal: Goal) -> Argument:
        dimension = goal.about(SchemeSize)
        words, width = dimension.words_of(goal.cls), len(goal.cls.points)
        if not self.entries:
            require(by_halving(words) < goal.size, "halving needs more examples")
            if width < goal.size:
                return Argument(f"the class has only {counted(width, 'point')}")
            return Argument(f"by halving, it is at most log₂ of the {len(words):,} different words")
        for points, word in self.entries:
            require(len(points) < goal.size, "an entry keeps more examples than the stated bound")
            rising = list(points) == sorted(set(points) & set(range(width)))
            numbers = len(word) == width and all(0 <= y < len(words) for y in word)
            require(rising and numbers, "an entry of the scheme is malformed")
        dimension.check_scheme(words, self.entries)
        return Argument(
            f"the certificate lists a scheme of {len(self.entries):,} entries, each of at most "
            f"{counted(goal.size - 1, 'example')}"
        )
