"""Two rules that need no search."""

from verifier.checker.goal import Argument, Goal
from verifier.errors import require
from verifier.model.concept_class import counted
from verifier.model.values import Json


def pigeonhole(goal: Goal, proof: Json) -> Argument:
    """A shattered set of k points needs k points, and 2^k hypotheses."""
    title, size = goal.shattering.title, goal.size
    width, height = len(goal.cls.points), len(goal.cls.hypotheses)
    if width < size:
        return Argument(f"the class has only {counted(width, 'point')}")
    require(height.bit_length() <= size, "there are enough hypotheses for a larger set")
    return Argument(f"a {title} of {size} takes 2^{size} hypotheses, and the class has {height:,}")


def few_labels(goal: Goal, proof: Json) -> Argument:
    """Each point of a shattered set shows at least two labels (K + 1 for lists of K)."""
    needed = goal.shattering.labels_needed
    most = int(goal.shattering.label_counts(goal.cls.table).max(initial=0))
    require(most < needed, "some point shows enough labels to be shattered")
    return Argument(f"no point shows {needed} different labels")
