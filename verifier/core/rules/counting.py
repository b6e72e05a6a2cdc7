"""Two rules that need no search."""

from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.goal import Argument, Goal, Proof
from verifier.errors import require
from verifier.wording import counted


class Pigeonhole(Proof, tag="pigeonhole"):
    """A shattered set of k points needs k points, and 2^k hypotheses."""

    def check(self, goal: Goal) -> Argument:
        title, size = goal.about(ShatteringDimension).title, goal.size
        width, height = len(goal.cls.points), len(goal.cls.hypotheses)
        if width < size:
            return Argument(f"the class has only {counted(width, 'point')}")
        require(height.bit_length() <= size, "there are enough hypotheses for a larger set")
        return Argument(
            f"a {title} of {size} takes 2^{size} hypotheses, and the class has {height:,}"
        )


class FewLabels(Proof, tag="few-labels"):
    """Each point of a shattered set shows at least two labels (K + 1 for lists of K)."""

    def check(self, goal: Goal) -> Argument:
        needed = goal.about(ShatteringDimension).labels_needed
        most = int(goal.cls.table.label_counts().max(initial=0))
        require(most < needed, "some point shows enough labels to be shattered")
        return Argument(f"no point shows {needed} different labels")
