"""Unions of planes of colour vectors, and the boxes in them.

As p ranges over the affine functions, one choice of corrections gives the colour vectors
x + (p(z_t))_t. These planes are parallel (and are lines, where all the tags are the same).
Each is named by its one vector that is 0 at the first two different tags.
"""

from collections.abc import Sequence

import numpy as np

from verifier.families.flower import Flower
from verifier.model.values import Array

Plane = tuple[int, ...]
Planes = frozenset[Plane]


class Space:
    """The colour vectors on a list of tags, up to affine functions."""

    def __init__(self, flower: Flower, tags: Sequence[int]) -> None:
        self.field, self.size = flower.field, len(tags)
        self._sum = self.field.add.tolist()
        nodes = np.take(flower.nodes, tags)
        self._pivots: list[tuple[int, Array]] = []  # a place, and an affine vector for each value
        for affine in (np.ones_like(nodes), self.field.sub[nodes, nodes[0]]):
            for place in np.flatnonzero(affine)[:1]:
                multiples = self.field.mul[:, affine]
                self._pivots.append((place, multiples[np.argsort(multiples[:, place])]))
        axes = np.eye(self.size, dtype=int)
        self._steps = [self.planes(np.outer(range(1, flower.q), axis)) for axis in axes]

    def planes(self, vectors: Array) -> Planes:
        """The planes through these vectors."""
        for place, affine in self._pivots:
            vectors = self.field.sub[vectors, affine[vectors[:, place]]]
        return frozenset(map(tuple, vectors.tolist()))

    def shape(self, vectors: Array) -> Planes:
        """The planes through these vectors, shifted so that the first is zero."""
        return self.planes(self.field.sub[vectors, vectors[0]])

    def _plus(self, x: Plane, y: Plane) -> Plane:
        return tuple(self._sum[a][b] for a, b in zip(x, y, strict=True))

    def covers(self, planes: Planes, shape: Planes) -> bool:
        """Whether some shift of the shape lies among the planes."""
        return any(all(self._plus(x, shift) in planes for x in shape) for shift in planes)

    def has_box(self, planes: Planes, axis: int = 0) -> bool:
        """Whether the union holds two colours at each tag from `axis` on, in all combinations."""
        if not planes or axis == self.size:
            return bool(planes)
        return any(
            self.has_box(frozenset(x for x in planes if self._plus(x, step) in planes), axis + 1)
            for step in self._steps[axis]
        )
