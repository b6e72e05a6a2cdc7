"""The rule `star`: an order of the points, and a bound on the star number of each prefix.

A bound above the one before it is free, since one more point adds at most 1. For any other, the
checker rules out every larger star that ends at the new point; the earlier bounds cut that short.
docs/rules/learning.md gives the soundness argument.
"""

from math import comb

import numpy as np

from verifier.core.dimensions.star import StarNumber
from verifier.core.goal import Argument, Goal, Proof, Span
from verifier.core.record import indices
from verifier.core.rules.teaching import by_counting
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.core.words import Words, examples
from verifier.errors import require
from verifier.runtime.kernels import Kernel, helper

# The columns in order; where each word first differs from the one before it; the points and the
# labels of the examples; and for each point, the bound on the prefix that ends with it.
Question = tuple[Array, Array, Array, Array, Array]


class PrefixBounds(Proof, tag="star"):
    order: list[int]
    bounds: list[int]

    def check(self, goal: Goal) -> Argument:
        goal.about(StarNumber)
        width = len(goal.cls.points)
        order, bounds = (
            indices(self.order, width, "order"),
            indices(self.bounds, goal.size, "bounds"),
        )
        if len(order) == len(bounds) == 0:
            if min(width, len(goal.cls.hypotheses) - 1) < goal.size:
                return by_counting(goal)
            count = len(Words.of(goal.cls.table))
            require(count <= goal.size, "there are enough different hypotheses for a larger star")
            return Argument(f"the class has only {count:,} different hypotheses")
        require(
            np.array_equal(np.sort(order), np.arange(width)), "the order must list each point once"
        )
        require(len(bounds) == width, "each point needs a bound")
        require(
            np.isin(np.diff(bounds), (0, 1)).all() and bounds[0] == 1, "the bounds skip or fall"
        )
        codes = Words.of(goal.cls.table).codes[:, order]
        codes = codes[sorted(range(len(codes)), key=lambda word: codes[word].tobytes())]
        novel = np.append(0, (codes[1:] != codes[:-1]).argmax(axis=1))
        columns = np.ascontiguousarray(codes.T)
        points, labels = examples(
            columns, least=2
        )  # a centre agrees with another word at each point
        limit_entries(min(int(bounds[-1]), len(codes)) * len(points))
        failure = "a prefix holds a larger star: its bound is false"
        goal.close_branches(
            _task, (columns, novel, points, labels, bounds), 0, len(points), failure
        )
        return Argument(
            f"the checker took the points one by one, and for {width - bounds[-1]:,} of the "
            f"{width:,} it ruled out every larger star that the new point could complete"
        )


def _task(question: Question, unit: Span, stop: Array) -> Span:
    width, height = question[0].shape
    work = comb(width, min(int(question[4][-1]), width // 2, 20)) * height
    return unit[0], int(refute.for_work(work)(question, *unit, stop))


@Kernel
def refute(question: Question, first: int, last: int, stop: Array) -> int:
    """The first of the examples first..last−1 that is not ruled out as the end of a larger star."""
    columns, novel, points, labels, bounds = question
    for e in range(first, last):
        x = points[e]
        if x > 0 and bounds[x] == bounds[x - 1]:
            words = np.flatnonzero(novel <= x)  # the others repeat one of these on this prefix
            agreeing = (columns[x][words] == labels[e]).sum()
            if bounds[x] < agreeing < len(words) and _open(question, words, e, stop):
                return e
        if stop[0]:
            return e
    return last


@helper
def _open(question: Question, words: Array, last: int, stop: Array) -> bool:
    """Whether a star above the bound ends with this example. Also true if the run was stopped.

    With s examples chosen, `rows[s]` holds s + 1 groups of words, which start at `starts[s]`: for
    each example those that differ from it alone, and then the cell, which agrees with them all.
    `options[s]` lists the examples that can join; those from `low[s]` on can be the next.
    """
    columns, _, points, labels, bounds = question
    size = bounds[points[last]] + 1
    rows, starts = np.empty((size, len(words) + 1), np.uint32), np.zeros((size, size + 1), np.int64)
    options = np.empty((size, last + 1), np.uint32)
    low, count = np.zeros(size, np.int64), np.zeros(size, np.int64)
    for i in range(len(words)):
        rows[0, i] = words[i]
    for e in range(last + 1):
        options[0, e] = e
    s, starts[0, 1], low[0], count[0] = 0, len(words), last, last + 1
    while s >= 0 and not stop[0]:
        if count[s] <= low[s]:
            s -= 1
            continue
        if s + 1 == size:
            return True
        count[s] -= 1
        e, end = options[s, count[s]], 0
        x, y = points[e], labels[e]
        for group in range(s + 2):  # the old cell is read twice, and gives the last two groups
            source, wanted = min(group, s), group != s
            for i in range(starts[s, source], starts[s, source + 1]):
                rows[s + 1, end] = rows[s, i]  # and it stays there only if it is wanted
                end += (columns[x, rows[s, i]] == y) == wanted
            starts[s + 1, group + 1] = end
        s += 1
        kept, reach, previous, low[s] = 0, 0, -1, last + 1
        for i in range(count[s - 1]):
            e = options[s - 1, i]
            x = points[e]
            if _can_join(columns, x, labels[e], rows, starts, s, size - s):
                # The options up to here hold no star of more than `reach` points.
                reach, previous = min(reach + (x != previous), bounds[x]), x
                if reach >= size - s:
                    low[s] = min(low[s], kept)
                options[s, kept] = e
                kept += 1
        count[s] = kept
    return bool(stop[0])


@helper
def _can_join(
    columns: Array, x: int, y: int, rows: Array, starts: Array, s: int, missing: int
) -> bool:
    """The cell keeps a word for each other missing point and the centre, and each group a word."""
    agreeing = 0
    for i in range(starts[s, s], starts[s, s + 1]):
        agreeing += columns[x, rows[s, i]] == y
    if not missing <= agreeing < starts[s, s + 1] - starts[s, s]:
        return False
    for group in range(s):
        i = starts[s, group]
        while i < starts[s, group + 1] and columns[x, rows[s, i]] != y:
            i += 1
        if i == starts[s, group + 1]:
            return False
    return True
