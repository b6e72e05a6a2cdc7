"""A small teaching set for one word: its edges or a greedy one if that suffices, else by search."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from verifier.core.cases import Cases
from verifier.core.dimensions.teaching import Step, Tree
from verifier.core.permutations import Permutations
from verifier.core.values import Array
from verifier.core.words import Words, packed
from verifier.engines.search.group import Group
from verifier.engines.teaching.hitting import HittingSets, Meter
from verifier.engines.words import by_orbits, group_on

FIRST_RIVALS = 16  # times 2^budget: the search starts with so many of the nearest rivals


class Hard(NamedTuple):
    """A word needs `size` examples against these rivals: the steps show it, case by case."""

    size: int
    steps: list[Step]
    rivals: set[int]
    cases: Cases | None = None

    @classmethod
    def by_edges(cls, neighbours: list[int]) -> "Hard":
        """No example rules out two of the neighbours."""
        return cls(len(neighbours), [neighbours] if len(neighbours) > 2 else [], set(neighbours))

    def tree(self, place: dict[int, int]) -> Tree:
        """As a witness states it, where the words of a subclass go by their places."""
        tree: Tree = [_renamed(self.cases, place)] if self.cases else []
        tree += (place[s] if isinstance(s, int) else [place[g] for g in s] for s in self.steps)
        return tree


def _renamed(cases: Cases, place: dict[int, int]) -> Cases:
    moves = [Permutations([place[g.rows[h]] for h in place], g.columns) for g in cases.generators]
    return Cases(moves, [(e, _renamed(below, place)) for e, below in cases.branches])


class Teacher:
    """It tells a word from the others that are `left`, which its `symmetries` must keep."""

    def __init__(self, words: Words, neighbours: Array, meter: Meter) -> None:
        self.words, self.codes, self.meter = words, words.codes, meter
        self.neighbours = np.ascontiguousarray(neighbours.T)
        self.symmetries: list[Array] = []  # permutations of the words
        # For each word: the fewest words that share one of its labels, and at which point.
        self.sharing, self.rarest = np.full(len(words), len(words)), np.zeros(len(words), int)
        for x, column in enumerate(self.codes.T - self.codes.min()):
            sharing = np.bincount(column)[column]
            self.rarest[sharing < self.sharing] = x
            self.sharing = np.minimum(self.sharing, sharing)
        self.restore()

    def restore(self) -> None:
        self.left, self._left_bits = set(range(len(self.codes))), (1 << len(self.codes)) - 1
        self.degrees: list[int] = (self.neighbours >= 0).sum(axis=1).tolist()

    def remove(self, h: int) -> list[int]:
        """Returns the words that lose an edge."""
        self.left.remove(h)
        self._left_bits ^= 1 << h
        ends = list(self.edges(h).values())
        for g in ends:
            self.degrees[g] -= 1
        return ends

    def edges(self, h: int) -> dict[int, int]:
        """The neighbours that are left, by the point at which they differ from h."""
        ends = self.neighbours[h]
        points = (ends >= 0).nonzero()[0].tolist()
        return {x: g for x in points if (g := ends.item(x)) in self.left}

    def teach(self, h: int, budget: int, trees: int = 1) -> list[int] | Hard:
        """At most `budget` points, or why there are none, as one of a witness's `trees`.

        The word has at most `budget` edges.
        """
        if (points := self._greedy(h, budget)) is not None:
            return points
        if self.symmetries and budget > 2:
            fixing = Group(len(self.codes), self.symmetries).stabiliser(h).generators
            agrees = (self.codes == self.codes[h]).T
            if (cases := by_orbits(group_on(agrees, fixing), budget - 2, trees)).branches:
                return self._by_cases(h, budget, cases, agrees)
        return self._search(h, budget, (), np.ones(self.codes.shape[1], bool))

    def evidently_hard(self, h: int, budget: int) -> Hard:
        """What counting shows about the word, which may be far more than the budget asks."""
        rivals = self._nearest_first(h, ())[: FIRST_RIVALS << min(budget, 32)][::-1]
        search = HittingSets(self.codes[rivals] != self.codes[h], rivals.tolist(), Meter(inf))
        search.find((size := search.evident()) - 1)
        return Hard(size, search.tree, search.rivals_used)

    def _greedy(self, h: int, budget: int) -> list[int] | None:
        """The edges or the rarest label, and then each time the point that rules out the most."""
        points = list(self.edges(h)) or [int(self.rarest[h])][:budget]
        if not len(rivals := self._rivals(h, points)):
            return points
        agrees = self.codes[rivals] == self.codes[h]
        self.meter.charge(10 * budget + agrees.size // 500)
        while len(agrees) and len(points) < budget:
            points.append(int(agrees.sum(axis=0, dtype=np.int32).argmin()))
            agrees = agrees[agrees[:, points[-1]]]
        return None if len(agrees) else points

    def _by_cases(self, h: int, budget: int, cases: Cases, agrees: Array) -> list[int] | Hard:
        hard = Hard(budget + 1, [], set(), cases)
        for chosen, allowed in cases.leaves(agrees):
            outcome = self._search(h, budget - len(chosen), chosen, allowed)
            if not isinstance(outcome, Hard):
                return [*chosen, *outcome]
            hard.steps.extend(outcome.steps)
            hard.rivals.update(outcome.rivals)
        return hard

    def _search(
        self, h: int, budget: int, chosen: Sequence[int], allowed: Array
    ) -> list[int] | Hard:
        """Branch and bound against the nearest rivals, and against more if those are too easy."""
        if not len(rivals := self._nearest_first(h, chosen)):
            return []
        watched = np.arange(len(rivals)) < FIRST_RIVALS << min(budget, 32)
        while True:
            names = rivals[watched][::-1]
            self.meter.charge(100 + len(rivals) // 20 + len(names))
            differs = (self.codes[names] != self.codes[h]) & allowed
            search = HittingSets(differs, names.tolist(), self.meter)
            if (points := search.find(budget)) is None:
                return Hard(budget + 1, search.tree, search.rivals_used)
            missed = (self.codes[:, points][rivals] == self.codes[h, points]).all(axis=1)
            if not missed.any():
                return points
            watched[np.flatnonzero(missed)[: len(names)]] = watched[: 2 * len(names)] = True

    def _rivals(self, h: int, points: Sequence[int]) -> Array:
        """The other words that are left, and agree with h at these points."""
        bits = self.words.agreeing(h, points, self._left_bits) ^ 1 << h
        data = np.frombuffer(bits.to_bytes(-(-bits.bit_length() // 8), "little"), np.uint8)
        return np.unpackbits(data, bitorder="little").view(bool).nonzero()[0]

    def _nearest_first(self, h: int, points: Sequence[int]) -> Array:
        rivals = self._rivals(h, points)
        apart = np.bitwise_or.reduce(self._planes[:, rivals] ^ self._planes[:, h, None])
        return rivals[np.argsort(np.bitwise_count(apart).sum(axis=1), kind="stable")]

    @cached_property
    def _planes(self) -> Array:
        """Each bit of the labels, packed along the points, for quick distances."""
        labels = self.codes - self.codes.min()
        return np.array([packed(labels >> b & 1) for b in range(int(labels.max()).bit_length())])
