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
        gaps = [gap for gap in range(1, flower.q) if gap <= flower.minus(gap)]  # up to sign
        self._steps = [self._names(np.outer(gaps, axis)) for axis in np.eye(len(tags), dtype=int)]

    def _names(self, vectors: Array) -> Array:
        for place, affine in self._pivots:
            vectors = self.field.sub[vectors, affine[vectors[:, place]]]
        return vectors

    def planes(self, vectors: Array) -> Planes:
        """The planes through these vectors."""
        return frozenset(map(tuple, self._names(vectors).tolist()))

    def shape(self, vectors: Array) -> Planes:
        """The planes through these vectors, shifted so that the first is zero."""
        return self.planes(self.field.sub[vectors, vectors[0]])

    def covers(self, planes: Planes, shape: Planes) -> bool:
        """Whether the shape lies among the planes, once its zero is shifted to one of them."""
        members = np.array(list(shape))
        shifted = (self.planes(self.field.add[members, shift]) for shift in sorted(planes))
        return any(copy <= planes for copy in shifted)

    def has_box(self, planes: Planes) -> bool:
        """Whether the union holds two colours at each tag, in all their combinations."""
        return self._has_box(np.array(list(planes)), self._steps)

    def _has_box(self, corners: Array, steps: list[Array]) -> bool:
        """`corners` are the planes from which every sum of the steps so far stays in the union."""
        if not steps:
            return True
        moved = self.field.add[steps[0][:, None], corners]
        stay = np.isin(self._numbers(moved), self._numbers(corners))
        return any(self._has_box(corners[kept], steps[1:]) for kept in stay[stay.any(axis=1)])

    def _numbers(self, vectors: Array) -> Array:
        """A different integer for each different vector."""
        return np.asarray(np.ravel_multi_index(tuple(np.moveaxis(vectors, -1, 0)), self._extent))
