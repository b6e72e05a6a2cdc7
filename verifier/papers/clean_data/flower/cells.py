"""The cells at which a state with σ = id has an owner, and which corrections are compatible.

A correction d is none or a visible rotation, and its table T_d is τ_{B,−a} on O_t. A state σ has an
owner at the cell T_c through d when σ∘T_d = T_c. Two such demands, (c, d) and (c′, d′), are met by
one injection exactly when T_d(x) = T_d′(x′) ⇔ T_c(x) = T_c′(x′): when the pair (d, d′) overlaps as
(c, c′) does. So the tuples of corrections fall into classes, by their overlaps. The members of a
class, read as cells, all admit the same choices of corrections: the members of that class.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from verifier.core.values import Array
from verifier.errors import TooLarge
from verifier.papers.clean_data.flower.definition import Flower
from verifier.runtime.deadline import checkpoint
from verifier.runtime.workers import Progress

MAX_CELLS = 512  # for each tag
NONE = 0  # the number of the correction that rotates nothing


def cells_per_tag(flower: Flower) -> int:
    return 1 + len(flower.visible[0])


def corrections(flower: Flower, t: int) -> list[tuple[int, int]]:
    """The rotations (B, a) that the tag can undo, after (0, 0), which rotates nothing."""
    return [(0, 0), *map(flower.place, flower.visible[t].tolist())]


class Corrections:
    """The tables of each tag's corrections, which go by number, and how they overlap."""

    def __init__(self, flower: Flower, progress: Progress = lambda *_: None) -> None:
        self.flower, self.count = flower, cells_per_tag(flower)
        if self.count > MAX_CELLS:
            raise TooLarge(
                f"{flower.describe()} has {self.count:,} cells to a tag after the reduction, "
                f"and the limit is {MAX_CELLS}"
            )
        tags = range(flower.r)
        self.rotations = [corrections(flower, t) for t in tags]
        self.tables = [self._tables(t) for t in tags]
        self.colours = [self._colours(t) for t in tags]
        self.overlaps: dict[tuple[int, int], Array] = {}
        for s, t in product(tags, tags):
            progress("comparing cells", len(self.overlaps), flower.r**2)
            self.overlaps[s, t] = self._overlaps(s, t) if s <= t else self.overlaps[t, s].T
        self._pins = [self._pinning(t) for t in tags]

    def _tables(self, t: int) -> Array:
        flower, seen = self.flower, self.flower.visible[t]
        return np.array([flower.rotation(B, flower.minus(a))[seen] for B, a in self.rotations[t]])

    def _colours(self, t: int) -> Array:
        """The colour that each correction gives when p = 0. Another p adds p(z_t)."""
        origin = tuple(range(self.flower.markers)), (0, 0)
        return np.array([self.flower.colour(origin, t, tuple(F)) for F in self.tables[t].tolist()])

    def _overlaps(self, s: int, t: int) -> Array:
        """A number for each pair of tables, equal exactly where two pairs overlap alike."""
        numbers: dict[bytes, int] = {}
        overlaps = np.empty((self.count, self.count), np.int32)
        for c, table in enumerate(self.tables[s]):
            source = np.full(self.flower.markers, -1, np.int16)
            source[table] = np.arange(len(table))
            matches = source[self.tables[t]]  # for each x′, the x with the same value, or −1
            overlaps[c] = [numbers.setdefault(row.tobytes(), len(numbers)) for row in matches]
        return overlaps

    def _pinning(self, s: int) -> Array:
        """Which cells of the tag overlap differently with each cell of a tag, for every tag."""
        rising = [np.diff(np.sort(self.overlaps[s, t])) > 0 for t in range(self.flower.r)]
        pins: Array = np.all(rising, axis=(0, 2))
        return pins

    def rigid(self, s: int, t: int) -> Array:
        """The pairs that leave a tuple alone in its class, whatever else it holds.

        No other pair overlaps as such a pair does, and one of its cells pins down every other.
        """
        alone = np.bincount(self.overlaps[s, t].ravel())[self.overlaps[s, t]] == 1
        rigid: Array = alone & (self._pins[s][:, None] | self._pins[t])
        return rigid

    def classes(self, tags: Sequence[int]) -> Iterator[Array]:
        """Every class for two or more tags, a row for each member, but those with a rigid pair."""
        pairs = list(combinations(range(len(tags)), 2))
        loose = {(i, j): ~self.rigid(tags[i], tags[j]) for i, j in pairs}
        members: dict[bytes, list[list[int]]] = defaultdict(list)
        for first in range(self.count):
            checkpoint()
            rows = np.array([[first]])
            for j in range(1, len(tags)):
                row, cell = np.nonzero(np.all([loose[i, j][rows[:, i]] for i in range(j)], axis=0))
                rows = np.column_stack((rows[row], cell))
            overlaps = [self.overlaps[tags[i], tags[j]][rows[:, i], rows[:, j]] for i, j in pairs]
            for overlap, member in zip(np.column_stack(overlaps), rows.tolist(), strict=True):
                members[overlap.tobytes()].append(member)
        return map(np.array, members.values())

    def colour_vectors(self, tags: Sequence[int], choices: Array) -> Array:
        """The colours at p = 0, a row for each choice of corrections."""
        return np.column_stack([self.colours[t][choices[:, i]] for i, t in enumerate(tags)])
