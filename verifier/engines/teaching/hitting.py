"""Branch and bound for a hitting set: points that rule out every rival of one target."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from verifier.core.dimensions.teaching import Step
from verifier.core.values import Array
from verifier.core.words import bitsets, elements
from verifier.runtime.deadline import checkpoint


class Costly(Exception):
    """The searches have used up their allowance, and another method should take over."""


class Meter:
    """Counts work in rough microseconds, so that no certificate depends on the clock."""

    def __init__(self, allowance: float) -> None:
        self.allowance = allowance

    def charge(self, work: int) -> None:
        checkpoint()
        self.allowance -= work
        if self.allowance < 0:
            raise Costly


class HittingSets:
    """Sets are bitsets. The last rivals, which are the highest bits, should be the nearest."""

    def __init__(self, differs: Array, names: list[int], meter: Meter) -> None:
        """`differs` says where each rival differs from the target; the tree uses their `names`."""
        self.names, self.points = names, np.flatnonzero(differs.any(axis=0))
        differs = differs[:, self.points]
        self.differences, self.spared = bitsets(differs), bitsets(~differs.T)
        self.everyone, self.anywhere = (1 << len(names)) - 1, (1 << len(self.points)) - 1
        self.tree: list[Step] = []
        self.used, self.meter = 0, meter

    @property
    def rivals_used(self) -> set[int]:
        """The rivals that the tree rests on."""
        return {self.names[g] for g in elements(self.used)}

    def evident(self) -> int:
        """A lower bound that takes no branching."""
        gains = np.cumsum(self._gains(self.everyone, self.anywhere))
        counted = int(np.searchsorted(gains, len(self.names))) + 1
        return max(counted, len(list(self._disjoint(self.everyone, self.anywhere))))

    def find(self, budget: int) -> list[int] | None:
        """At most `budget` points that rule out all rivals. If there are none, `tree` shows it."""
        self.tree, self.used = [], 0
        found = self._search(budget)
        return None if found is None else self.points[found].tolist()

    def _search(self, budget: int) -> list[int] | None:
        rivals, allowed = self.everyone, self.anywhere
        if budget <= 1:
            return self._single(rivals, allowed if budget else 0)
        untried, spared = self._step(rivals, allowed, budget), self.spared
        stack: list[tuple[int, int, int, int]] = []
        while untried or stack:
            if not untried:
                rivals, allowed, untried, _ = stack.pop()
                continue
            x = untried.bit_length() - 1
            allowed, untried = allowed ^ 1 << x, untried ^ 1 << x
            left, missing = rivals & spared[x], budget - len(stack) - 1
            if left and missing > 1:
                stack.append((rivals, allowed, untried, x))
                rivals, untried = left, self._step(left, allowed, missing)
            elif (last := self._single(left, allowed) if left else []) is not None:
                return [*(frame[-1] for frame in stack), x, *last]
        return None

    def _single(self, rivals: int, allowed: int) -> list[int] | None:
        """One point that rules out all of these rivals."""
        if not allowed:
            self.used |= 1 << rivals.bit_length() - 1
        while allowed:
            x = allowed.bit_length() - 1
            g = (rivals & self.spared[x]).bit_length() - 1
            if g < 0:
                return [x]
            allowed &= self.differences[g]
            self.used |= 1 << g
        return None

    def _step(self, rivals: int, allowed: int, budget: int) -> int:
        """Record a step, and return the points to branch on: none, if a count closes the case."""
        self.meter.charge(10 + allowed.bit_count())
        if budget > 2 and (counted := self._too_many(rivals, allowed, budget)):
            self.tree.append([self.names[g] for g in elements(counted)])
            self.used |= counted
            return 0
        best, fewest = 0, len(self.spared) + 1
        for g in islice(elements(rivals), budget**2):
            if (branches := (self.differences[g] & allowed).bit_count()) < fewest:
                best, fewest = g, branches
        self.tree.append(self.names[best])
        self.used |= 1 << best
        return self.differences[best] & allowed

    def _too_many(self, rivals: int, allowed: int, budget: int) -> int:
        """Some of the rivals that the budget cannot rule out, by a count; 0 if none are found."""
        disjoint = list(islice(self._disjoint(rivals, allowed), budget + 1))
        if len(disjoint) > budget:
            return sum(1 << g for g in disjoint)
        return rivals if sum(self._gains(rivals, allowed)[:budget]) < rivals.bit_count() else 0

    def _disjoint(self, rivals: int, allowed: int) -> Iterator[int]:
        """Rivals of which no allowed point rules out two."""
        while rivals:
            g = rivals.bit_length() - 1
            yield g
            rivals ^= 1 << g
            for x in elements(self.differences[g] & allowed):
                rivals &= self.spared[x]

    def _gains(self, rivals: int, allowed: int) -> list[int]:
        """How many rivals each point rules out, largest first."""
        count = rivals.bit_count()
        gains = [count - (rivals & self.spared[x]).bit_count() for x in elements(allowed)]
        return sorted(gains, reverse=True)
