"""Generators as certificates state them, and their orbits."""

import numpy as np

from verifier.core.record import Record
from verifier.core.values import Array


class Permutations(Record):
    """The image of each row, and of each column."""

    rows: list[int]
    columns: list[int]


def orbit_labels(count: int, images: list[Array]) -> Array:
    """For each column, the least column in its orbit."""
    label = [-1] * count
    maps = [image.tolist() for image in images]
    for least in range(count):
        reached = [least]
        while reached:
            x = reached.pop()
            if label[x] < 0:
                label[x] = least
                reached += (image[x] for image in maps)
    return np.array(label)
