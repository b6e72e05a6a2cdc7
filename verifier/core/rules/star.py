"""The rule `star`: bound the star number of ever longer prefixes of an order of the points.

One more point adds at most 1, and adds nothing if no larger star holds it. The earlier bounds cut
the search for such a star short. docs/rules/learning.md gives the soundness argument.
"""

from math import comb

import numpy as np

from verifier.core.cases import Cases
from verifier.core.dimensions.star import StarNumber
from verifier.core.goal import Argument, Counterexample, Goal, Proof
from verifier.core.record import indices
from verifier.core.rules.star_kernel import Question, find_star
from verifier.core.rules.teaching import by_counting
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.core.words import Examples, Words, packed
from verifier.errors import require
from verifier.runtime.workers import Workers

STEPS_BEFORE_CASES = 1_000_000  # spent on prefixes, where cases can finish the proof
STEPS_BEFORE_SHARING = 100_000  # from then on, each search is split among the workers
PARTS_PER_WORKER = 8

Star = list[tuple[int, int]]  # its points, each with a word that gives the centre's label there


class PrefixBounds(Proof, tag="star"):
    order: list[int]
    bounds: list[int]  # with none, the checker finds them
    cases: Cases | None = None

    def check(self, goal: Goal) -> Argument:
        goal.about(StarNumber)
        if not (self.order or self.bounds or self.cases):
            return _by_counting(goal)
        width, stated = len(goal.cls.points), self.bounds
        require(sorted(self.order) == list(range(width)), "the order must list each point once")
        if stated:
            rises = np.diff(indices(stated, goal.size, "bounds"))
            require(len(stated) == width and not self.cases, "each point needs a bound, or none")
            require(stated[0] == 1 and np.isin(rises, (0, 1)).all(), "the bounds skip or fall")
        require(width > 0 and goal.size > 1, "only counting rules out a star of one point")
        sweep = StarSweep(Words(goal.cls.table).codes, self.order, goal.workers)
        for x in range(1, width):
            if stated:
                if stated[x] == stated[x - 1]:
                    require(not sweep.tighten(x), "a prefix holds a larger star than its bound")
            elif sweep.bounds[-1] < goal.size:
                break
            elif self.cases and sweep.steps > STEPS_BEFORE_CASES:
                return sweep.close(self.cases, goal.size)
            elif len(star := sweep.tighten(x)) == goal.size:
                raise Counterexample("there is a larger star", star)
        require(sweep.bounds[-1] < goal.size, "the prefixes do not reach the stated bound")
        return Argument(
            f"the checker took the points one by one, and for {width - sweep.bounds[-1]:,} of the "
            f"{width:,} it ruled out every larger star that the new point could complete"
        )


def _by_counting(goal: Goal) -> Argument:
    if min(len(goal.cls.points), len(goal.cls.hypotheses) - 1) < goal.size:
        return by_counting(goal)
    count = len(Words(goal.cls.table))
    require(count <= goal.size, "there are enough different hypotheses for a larger star")
    return Argument(f"the class has only {count:,} different hypotheses")


class StarSweep:
    """At all times, `bounds[x]` bounds the star number of the points up to place x of the order."""

    def __init__(self, codes: Array, order: list[int], workers: Workers) -> None:
        self.order, self.workers, self.steps = order, workers, 0
        self.bounds = np.arange(1, len(order) + 1)
        codes = codes[:, order]
        self.examples = Examples(codes, least=2)  # a centre agrees with another word at each point
        # A sorted word first differs from the one before it at `novel`, and is a repeat until then.
        # In that order, the first `distinct[x]` words are all the different ones up to place x.
        words = np.array(sorted(range(len(codes)), key=lambda h: codes[h].tobytes()))
        novel = np.append(0, (codes[words[1:]] != codes[words[:-1]]).argmax(axis=1))
        self.masks = packed(self.examples.agrees[:, words[np.argsort(novel)]])
        self.distinct = np.bincount(novel, minlength=len(order)).cumsum()

    def tighten(self, x: int) -> Star:
        """Lower the bounds from place x on by 1, unless a star that ends there meets its bound."""
        self.workers.progress("bounding prefixes", x, len(self.order))
        first, last = np.searchsorted(self.examples.points, [x, x + 1])
        for e in range(first, last):
            if star := self._search(x, int(self.bounds[x]), (e,), np.arange(first)):
                return star
        self.bounds[x:] -= 1
        return []

    def close(self, cases: Cases, size: int) -> Argument:
        leaves = list(cases.leaves(self.examples.agrees))
        for done, (chosen, allowed) in enumerate(leaves):
            self.workers.progress("ruling out cases", done, len(leaves))
            require(len(chosen) < size, "a case chooses too many examples")
            if star := self._search(len(self.order) - 1, size, chosen, np.flatnonzero(allowed)):
                raise Counterexample("there is a larger star", star)
        return Argument(
            f"the checker verified symmetries of the class, and ruled out a star of {size} points "
            f"in each of the {len(leaves):,} cases that they leave"
        )

    def _search(self, x: int, size: int, chosen: tuple[int, ...], allowed: Array) -> Star:
        """A star up to place x that holds the chosen examples, and otherwise allowed ones."""
        limit_entries(size * len(allowed))
        words, points = packed(np.ones((1, self.distinct[x]), bool))[0], self.examples.points
        question = self.masks, points, self.bounds, words, size, np.array(chosen, int), allowed
        shared = self.workers.jobs > 1 and self.steps > STEPS_BEFORE_SHARING
        parts = self.workers.jobs * PARTS_PER_WORKER if shared else 1
        units, closed = [(part, parts) for part in range(parts)], set()
        for part, (star, steps, finished) in self.workers.map(_task, question, units):
            self.steps += steps
            if len(star):
                return [(self.order[points[e]], int(self.examples.first[e])) for e in star]
            if finished:
                closed.add(part)
        require(closed == set(range(parts)), "a branch was not checked")
        return []


def _task(question: Question, unit: tuple[int, int], stop: Array) -> tuple[Array, int, bool]:
    _, _, _, words, size, _, allowed = question
    work = comb(len(allowed), min(size, len(allowed) // 2, 20)) * len(words)
    return find_star.for_work(work)(question, *unit, stop)
