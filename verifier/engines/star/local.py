"""Large stars, found quickly: drop a few examples from a star, and grow it again greedily."""

import numpy as np

from verifier.core.rules.star import Star
from verifier.core.values import Array
from verifier.core.words import Examples
from verifier.runtime.deadline import checkpoint


def flips_of(codes: Array, star: Star) -> Array:
    """For each word, where it differs from the centre."""
    points = [x for x, _ in star]
    differs: Array = codes[:, points] != codes[[h for _, h in star], points]
    return differs


class LocalSearch:
    def __init__(self, codes: Array) -> None:
        """`codes` holds two words or more."""
        self.codes, self.rounds = codes, 0
        examples = Examples(codes, least=2)
        self.points, self.agrees = examples.points, np.ascontiguousarray(examples.agrees.T)
        self.random = np.random.RandomState(0)
        x = int((codes[0] != codes[1]).argmax())
        self.best = self.current = max(self._grown([]), [(x, 0)], key=len)

    def offer(self, star: Star) -> None:
        if len(star) >= len(self.current):
            self.current = star
        if len(star) > len(self.best):
            self.best = star

    def improve(self) -> None:
        self.rounds += 1
        kept = self.random.permutation(len(self.current))[self.random.randint(1, 6) :]
        star = self._grown([self.current[i] for i in kept])
        if self.rounds % 32 == 0:  # leave a local optimum
            self.current = star
        self.offer(star)

    def _grown(self, star: Star) -> Star:
        """Add examples, each time one that keeps about the most words in the cell."""
        differs = flips_of(self.codes, star)
        flips = differs.sum(axis=1)
        cell = np.flatnonzero(flips == 0)
        group = np.full(len(flips), -1)  # for a word with one flip, which example that is
        words, places = np.nonzero(differs & (flips == 1)[:, None])
        group[words] = places
        counts = self.agrees[cell].sum(axis=0)
        viable, changed = np.ones(len(counts), bool), set(range(len(star)))
        noise = self.random.random_sample(len(counts)) * (2 if self.rounds else 0)
        while True:
            checkpoint()
            for i in changed:
                viable &= self.agrees[group == i].any(axis=0)
            viable &= (counts > 0) & (counts < len(cell))
            if not viable.any():
                return star
            e = int(np.where(viable, counts + noise, 0).argmax())
            agreeing = self.agrees[:, e]
            changed = set(group[~agreeing].tolist()) - {-1} | {len(star)}
            leaving, cell = cell[~agreeing[cell]], cell[agreeing[cell]]
            group[~agreeing], group[leaving] = -1, len(star)
            counts -= self.agrees[leaving].sum(axis=0)
            star = [*star, (int(self.points[e]), int(cell[0]))]
