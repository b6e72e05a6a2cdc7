"""Unions of planes of colour vectors, and the boxes in them.

As p ranges over the affine functions, one choice of corrections gives the colour vectors
x + (p(z_t))_t. These planes are parallel (and are lines, where all the tags are the same).
Each is named by its one vector that is 0 at the first two different tags.
"""

from collections.abc import Sequence

import numpy as np

from verifier.core.values import Array
from verifier.papers.clean_data.flower.definition import Flower

Planes = frozenset[tuple[int, ...]]


class Space:
    """The colour vectors on a list of tags, up to affine functions."""

    def __init__(self, flower: Flower, tags: Sequence[int]) -> None:
        self.field, self._extent = flower.field, (flower.q,) * len(tags)
        nodes = np.take(flower.nodes, tags)
        self._pivots: list[tuple[int, Array]] = []  # a place, and an affine vector for each value
        for affine in (np.ones_like(nodes), self.field.sub[nodes, nodes[0]]):
            for place in np.flatnonzero(affine)[:1].tolist():
                multiples = self.field.mul[:, affine]
                self._pivots.append((place, multiples[np.argsort(multiples[:, place])]))
        self._gaps = [gap for gap in range(1, flower.q) if gap <= flower.minus(gap)]  # up to sign
        axes = np.eye(len(tags), dtype=int)
        self._steps = [self.names(np.outer(self._gaps, axis)) for axis in axes]

    def names(self, vectors: Array) -> Array:
        for place, affine in self._pivots:
            vectors = self.field.sub[vectors, affine[vectors[:, place]]]
        return vectors

    def planes(self, vectors: Array) -> Planes:
        """The planes through these vectors."""
        return frozenset(map(tuple, self.names(vectors).tolist()))

    def shape(self, vectors: Array) -> Planes:
        """The planes through these vectors, shifted so that the first is zero."""
        return self.planes(self.field.sub[vectors, vectors[0]])

    def covers(self, planes: Planes, shape: Planes) -> bool:
        """Whether the shape lies among the planes, once its zero is shifted to one of them."""
        members = np.array(list(shape))
        shifted = (self.planes(self.field.add[members, shift]) for shift in sorted(planes))
        return any(copy <= planes for copy in shifted)

    def box(self, corners: Array, sides: tuple[int, ...] = ()) -> Array | None:
        """Two opposite corners of a box in the union of these named planes, if it holds one.

        `corners` are the planes from which every sum of the `sides` so far stays in the union.
        """
        if len(sides) == len(self._steps):
            return np.array([corners[0], self.field.add[corners[0], sides]])
        moved = self.field.add[self._steps[len(sides)][:, None], corners]
        stay = np.isin(self._numbers(moved), self._numbers(corners))
        for i in np.flatnonzero(stay.any(axis=1)):
            if (box := self.box(corners[stay[i]], (*sides, self._gaps[i]))) is not None:
                return box
        return None

    def _numbers(self, vectors: Array) -> Array:
        """A different integer for each different vector."""
        return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(vectors, -1, 0)), self._extent))
