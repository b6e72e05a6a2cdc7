"""A small teaching set for one word: a greedy one where that suffices, else by search."""

import numpy as np

from verifier.core.values import Array
from verifier.engines.teaching.hitting import HittingSets

FIRST_RIVALS = 16  # times 2^budget: the search starts with so many of the nearest rivals


class Teacher:
    def __init__(self, codes: Array) -> None:
        self.codes = codes
        # For each word: the fewest words that share one of its labels, and at which point.
        self.sharing, self.rarest = np.full(len(codes), len(codes)), np.zeros(len(codes), int)
        labels = codes - codes.min()
        for x, column in enumerate(labels.T):
            sharing = np.bincount(column)[column]
            self.rarest[sharing < self.sharing] = x
            self.sharing = np.minimum(self.sharing, sharing)
        # Each bit of the labels, packed along the points, for quick distances.
        padded = np.pad(labels, ((0, 0), (0, -codes.shape[1] % 64)))
        bits = range(int(labels.max()).bit_length())
        self.planes = np.array([np.packbits(padded >> b & 1, axis=1) for b in bits]).view(np.uint64)

    def teach(self, h: int, among: Array, budget: int) -> list[int] | HittingSets:
        """At most `budget` points that tell h from the other words, or the search that failed."""
        rivals = among[among != h]
        if not len(rivals):
            return []
        if budget and (points := self._greedy(h, rivals, budget)):
            return points
        apart = np.bitwise_or.reduce(self.planes[:, rivals] ^ self.planes[:, h, None])
        rivals = rivals[np.argsort(np.bitwise_count(apart).sum(axis=1), kind="stable")]
        watched = np.arange(len(rivals)) < FIRST_RIVALS << min(budget, 32)
        while True:
            names = rivals[watched][::-1]
            search = HittingSets(self.codes[names] != self.codes[h], names.tolist())
            points = search.find(budget)
            if points is None:
                return search
            missed = (self.codes[np.ix_(rivals, points)] == self.codes[h, points]).all(axis=1)
            if not missed.any():
                return points
            watched[np.flatnonzero(missed)[: len(names)]] = watched[: 2 * len(names)] = True

    def _greedy(self, h: int, rivals: Array, budget: int) -> list[int] | None:
        """The rarest label of h, and then each time the point that rules out the most rivals."""
        codes, points = self.codes, [int(self.rarest[h])]
        agrees = codes[rivals[codes[rivals, points[0]] == codes[h, points[0]]]] == codes[h]
        while len(agrees) and len(points) < budget:
            points.append(int(agrees.sum(axis=0, dtype=np.int32).argmin()))
            agrees = agrees[agrees[:, points[-1]]]
        return None if len(agrees) else points
