"""Mutants of the lemmas on the flower."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from verifier.core.values import Array
from verifier.papers.clean_data.broken.mutant import SEEN_HALFSET, Mutant, cheats
from verifier.papers.clean_data.flower.adversary_lemmas import LineAdversary
from verifier.papers.clean_data.flower.definition import Cell, Flower, State
from verifier.papers.clean_data.flower.trace_lemmas import traces


class FlippedSign(Flower):
    def owners(self, w: State, t: int, F: Cell) -> Iterator[State]:
        for sigma, p in super().owners(w, t, F):
            u, v = self.field.sub[w[1], self.field.sub[p, w[1]]].tolist()
            yield sigma, (u, v)


class FlatLine(Flower):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.roots = (self.nodes[0], *self.roots[1:])


class SharedRoot(Flower):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.roots = (self.roots[1], *self.roots[1:])


class SquaredColour(Flower):
    def colour(self, w: State, t: int, F: Cell) -> int | None:
        c = super().colour(w, t, F)
        return None if c is None else int(self.field.mul[c, c])


class NoHub(Flower):
    def rotation(self, B: int, a: int) -> Array:
        tau, petal = np.arange(self.markers), self.petal(B)[1:]
        tau[petal] = np.roll(petal, -a)
        return tau

    def colour(self, w: State, t: int, F: Cell) -> int:
        return 0


class OnePetal(Flower):
    def rotation(self, B: int, a: int) -> Array:
        return super().rotation(B, a if B == 0 else 0)


def without_root(u: Any, v: Any, a: Any, alpha: Any, z: Any) -> Any:
    return u + v * z - a * z


def with_free_halfset(n: int) -> dict[str, int]:
    return traces(n) | {"two pieces, parted anywhere": 2**n}


SIGN = Mutant("owner-sign", "the owner has p + aφ_B in place of p − aφ_B", family=FlippedSign)
FLAT = Mutant("flat-line", "φ_B vanishes at one tag of B", family=FlatLine)
SQUARED = Mutant("squared-colour", "each colour is squared", family=SquaredColour)
ONE_PETAL = Mutant("one-petal", "only the first petal turns", family=OnePetal)
CHEATS = cheats(LineAdversary, budgeted=False)

MUTANTS = {
    "flower.owner-unique": [SIGN, ONE_PETAL],
    "flower.synchronization": [SQUARED, Mutant("no-hub", "petals share no hub", family=NoHub)],
    "flower.synchronization-two-cases": [ONE_PETAL],
    "flower.affine-rigidity": [Mutant("no-root", "φ_B(z) is z for every B", colour=without_root)],
    "flower.trace-count": [Mutant("free-halfset", "f and g leave B free", kinds=with_free_halfset)],
    "flower.traces": [SQUARED, Mutant("shared-root", "two halfsets share an α", family=SharedRoot)],
    "flower.line": [SIGN.within(LineAdversary), FLAT.within(LineAdversary)],
    "flower.transcript": [*CHEATS, SIGN.within(LineAdversary), SEEN_HALFSET.within(LineAdversary)],
    "flower.risk": [*CHEATS, SIGN.within(LineAdversary), FLAT.within(LineAdversary)],
}
