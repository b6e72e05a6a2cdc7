"""Groups of symmetries of a table, as permutations of its columns and then its rows."""

from dataclasses import dataclass
from random import Random

import numpy as np

from verifier.core.permutations import Permutations
from verifier.core.table import Table
from verifier.core.values import Array

GENERATORS = 6  # random elements that almost always generate a stabiliser; any subgroup is sound


@dataclass(frozen=True)
class Group:
    """A generator sends column x to `generator[x]`, and row h to `generator[width + h] − width`."""

    width: int
    generators: list[Array]

    @classmethod
    def of_rows(cls, table: Table, images: list[Array]) -> "Group":
        """The permutations of the rows that permute the columns too, as far as a hash tells."""
        if not images:
            return cls(table.width, [])
        salt = np.random.RandomState(0).randint(1 << 63, size=table.height, dtype=np.uint64)
        plain = _signatures(table, salt)
        order, generators = np.argsort(plain, kind="stable"), []
        for image in images:
            moved = _signatures(table, salt[image])
            columns = np.empty(table.width, np.int64)
            columns[np.argsort(moved, kind="stable")] = order
            if np.array_equal(moved, plain[columns]):
                generators.append(np.concatenate([columns, image + table.width]))
        return cls(table.width, generators)

    def orbits(self, columns: Array) -> list[Array]:
        """The orbits of an invariant set of columns, largest first."""
        label, images = np.arange(self.width), [g[: self.width] for g in self.generators]
        while True:
            before = label.copy()
            for image in images:
                label = np.minimum(label, label[image])
                label[image] = np.minimum(label[image], label)
            label = label[label]
            if np.array_equal(label, before):
                break
        members = columns[np.argsort(label[columns], kind="stable")]
        cuts = np.flatnonzero(np.diff(label[members])) + 1
        return sorted(np.split(members, cuts), key=len, reverse=True)

    def stabiliser(self, x: int) -> "Group":
        """Random elements, each led back to x along a Schreier tree."""
        reached_by, frontier = np.full(self.width, -1), np.array([x])
        reached_by[x] = 0
        while len(frontier):
            layers = []
            for i, generator in enumerate(self.generators):
                layers.append(generator[frontier][reached_by[generator[frontier]] < 0])
                reached_by[layers[-1]] = i
            frontier = np.concatenate(layers)
        inverses = [np.argsort(generator) for generator in self.generators]
        kept: dict[bytes, Array] = {}
        for element in self.random_elements():
            while element[x] != x:
                element = inverses[reached_by[element[x]]][element]
            if np.any(element[: self.width] != np.arange(self.width)):
                kept[element.tobytes()] = element
        return Group(self.width, list(kept.values()))

    def random_elements(self) -> list[Array]:
        """By product replacement, from a fixed seed."""
        random, pool = Random(0), self.generators * (2 + GENERATORS // len(self.generators))
        for _ in range(12 * len(pool)):
            i = int(random.random() * len(pool))
            j = (i + 1 + int(random.random() * (len(pool) - 1))) % len(pool)
            pool[i] = pool[i][pool[j]]
        return pool[:GENERATORS]

    def thinned(self) -> "Group":
        """This group, or with many generators the subgroup of a few random elements."""
        many = len(self.generators) > GENERATORS
        return Group(self.width, self.random_elements()) if many else self

    def permutations(self) -> list[Permutations]:
        return [
            Permutations((g[self.width :] - self.width).tolist(), g[: self.width].tolist())
            for g in self.generators
        ]


def _signatures(table: Table, salt: Array) -> Array:
    """A hash of how each column parts the rows, whatever its labels are called."""
    bounds, owner = table.groups
    parts = np.add.reduceat(salt[table.rows], bounds[:-1])
    signatures = np.zeros(table.width, np.uint64)
    np.add.at(signatures, owner, (parts ^ parts >> np.uint64(29)) * parts)
    return signatures
