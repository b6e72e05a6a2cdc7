"""Small teaching sets, which are hitting sets: of the places where each rival differs."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from verifier.dimensions.words import bitsets, elements
from verifier.model.values import Array

Step = int | list[int]  # of a tree, as `dimensions.teaching.Rivals` reads it
LOOK = 2  # with a budget of b, the branching rival is the best of the nearest LOOK * b² ones


def greedy(codes: Array, target: int, rivals: Array, first: int, most: int) -> list[int] | None:
    """At most `most` points: `first`, and then each time the one that rules out most rivals."""
    rivals = rivals[codes[rivals, first] == codes[target, first]]
    agrees, chosen = codes[rivals] == codes[target], [first]
    while len(agrees) and len(chosen) < most:
        chosen.append(int(agrees.sum(axis=0).argmin()))
        agrees = agrees[agrees[:, chosen[-1]]]
    return None if len(agrees) or len(chosen) > most else chosen


class HittingSets:
    """Branch and bound. Rivals are renumbered so that the nearest ones are the highest bits."""

    def __init__(self, codes: Array, target: int, rivals: Array) -> None:
        differs = codes[rivals] != codes[target]
        order = np.argsort(-differs.sum(axis=1), kind="stable")
        self.names: list[int] = rivals[order].tolist()
        differs = differs[order]
        self.differences, self.spared = bitsets(differs), bitsets(~differs.T)
        self.everyone, self.anywhere = (1 << len(rivals)) - 1, (1 << codes.shape[1]) - 1
        self.tree: list[Step] = []
        self.used = 0

    def evident(self) -> int:
        """A lower bound that takes no branching."""
        gains = np.cumsum(self._gains(self.everyone, self.anywhere))
        counted = int(np.searchsorted(gains, len(self.names))) + 1
        return max(counted, len(list(self._disjoint(self.everyone, self.anywhere))))

    def find(self, budget: int) -> list[int] | None:
        """At most `budget` points that rule out all rivals. If there are none, `tree` shows it."""
        self.tree, self.used = [], 0
        if not self.everyone:
            return []
        if budget <= 1:
            return self._single(self.everyone, self.anywhere if budget else 0)
        spared = self.spared
        # A frame holds the rivals, the allowed points, the points yet to try, and the one tried.
        stack = [[self.everyone, self.anywhere, self._step(self.everyone, self.anywhere, budget), 0]]
        while stack:
            frame = stack[-1]
            rivals, allowed, untried, _ = frame
            if not untried:
                stack.pop()
                continue
            x = untried.bit_length() - 1
            allowed ^= 1 << x
            frame[1:] = allowed, untried ^ 1 << x, x
            rivals &= spared[x]
            left = budget - len(stack)
            if rivals and left > 1:
                stack.append([rivals, allowed, self._step(rivals, allowed, left), 0])
            elif (last := self._single(rivals, allowed) if rivals else []) is not None:
                return [frame[3] for frame in stack] + last
        return None

    def _single(self, rivals: int, allowed: int) -> list[int] | None:
        """One point that rules out all of these rivals."""
        left = rivals
        while left:
            g = left.bit_length() - 1
            left ^= 1 << g
            allowed &= self.differences[g]
            if not allowed:
                self.used |= rivals ^ left
                return None
        return [allowed.bit_length() - 1]

    def _step(self, rivals: int, allowed: int, budget: int) -> int:
        """Record a step, and return the points to branch on: none, if counting closes the case."""
        if budget > 2:
            disjoint = list(islice(self._disjoint(rivals, allowed), budget + 1))
            if len(disjoint) > budget:
                self.tree.append([self.names[g] for g in disjoint])
                self.used |= sum(1 << g for g in disjoint)
                return 0
            if sum(self._gains(rivals, allowed)[:budget]) < rivals.bit_count():
                self.tree.append([])
                self.used |= rivals
                return 0
        nearest = islice(elements(rivals), LOOK * budget**2)
        g = min(nearest, key=lambda g: (self.differences[g] & allowed).bit_count())
        self.tree.append(self.names[g])
        self.used |= 1 << g
        return self.differences[g] & allowed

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
