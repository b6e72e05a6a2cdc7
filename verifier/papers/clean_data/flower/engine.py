"""The flower's engine. It searches the cells of σ = id alone.

Their states are the rotations (τ_{B,a}, p), whose colours form a star of planes. That the colours
of all other cells fit into this star is the engine's bet, which the checker has to confirm.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.classes.union import Union, in_block
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.values import Array
from verifier.engines.all_sizes import LawsSat
from verifier.engines.base import Engine, Found
from verifier.errors import InputError
from verifier.papers.clean_data.flower.definition import Flower, State
from verifier.papers.clean_data.flower.hesse import five_points
from verifier.papers.clean_data.flower.laws import AllFlowers
from verifier.papers.clean_data.flower.planes import Space
from verifier.papers.clean_data.flower.rule import BlockCases, Case, FlowerCases, limit_markers
from verifier.runtime.workers import Workers


class AllFlowersSat(LawsSat):
    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(concepts, AllFlowers)

    @cached_property
    def best_witness(self) -> Lower:
        return five_points()


class FlowerSearch(Engine):
    needs_table = False

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(concepts.blocks[0], Flower)

    def __init__(self, cls: ConceptClass, dimension: Dimension, workers: Workers) -> None:
        super().__init__(cls, dimension, workers)
        if dimension.name != "partial-vc":
            raise InputError(
                "the flower is a partial class, and too large to list: "
                f"`verify partial-vc` can decide it, but not `verify {dimension.name}`"
            )
        self.flowers = [block for block in cls.blocks if isinstance(block, Flower)]
        for flower in self.flowers:
            limit_markers(flower)

    def pursue(self, least: int, most: int | None, found: Found) -> None:
        """An upper bound may be as weak as one point per tag, so the exact value goes beside it."""
        if most is None:
            super().pursue(least, most, found)
        else:
            self.settle(found)

    def decide(self, size: int) -> Lower | Upper:
        parts = []
        for number, flower in enumerate(self.flowers):
            cases = [Case([t, t], [[0, 0]]) for t in range(flower.r)]
            choices = list(combinations(range(flower.r), min(size, flower.r + 1)))
            for done, tags in enumerate(choices):
                self.workers.progress(f"searching size {size}", done, len(choices))
                star = StarOfPlanes(flower, tags)
                if witness := star.witness():
                    return Lower(size, in_block(self.cls, number, witness))
                cases.append(Case(list(tags), star.planes.tolist()))
            parts.append(BlockCases(cases))
        if isinstance(self.cls, Union):
            return Upper(size - 1, FlowerCases(blocks=parts))
        return Upper(size - 1, FlowerCases(parts[0].cases))


class StarOfPlanes:
    """The colours that the rotations of σ = id show at its cells, for some different tags."""

    def __init__(self, flower: Flower, tags: Sequence[int]) -> None:
        self.flower, self.tags, self.space = flower, tags, Space(flower, tags)
        self.rotations = list(product(range(len(flower.halfsets)), range(flower.q)))
        slopes, mul = flower.slopes(tags), flower.field.mul
        self.colours = np.array([mul[flower.minus(a), slopes[B]] for B, a in self.rotations])
        self.planes = np.unique(self.space.names(self.colours), axis=0)

    def _state(self, colours: Array) -> State:
        """A state that shows these colours: a rotation, and the p that makes up the difference."""
        sub, mul = self.flower.field.sub, self.flower.field.mul
        gaps, z = sub[colours, self.colours], np.take(self.flower.nodes, self.tags)
        rotation = np.argmin(self.space.names(gaps).any(axis=1))
        gap = gaps[rotation]
        v = np.argmax(mul[sub[z[-1], z[0]]] == sub[gap[-1], gap[0]])
        p = int(sub[gap[0], mul[v, z[0]]]), int(v)
        return tuple(self.flower.rotation(*self.rotations[rotation]).tolist()), p

    def witness(self) -> Members | None:
        box = self.space.box(self.planes)
        if box is None:
            return None
        pairs = np.sort(box.T).tolist()
        cells = [self.flower.visible[t].tolist() for t in self.tags]
        return Members(
            list(zip(self.tags, cells, pairs, strict=True)),
            [self._state(np.array(colours)) for colours in product(*pairs)],
        )
