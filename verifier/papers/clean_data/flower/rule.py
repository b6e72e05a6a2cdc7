"""The rule `flower`: no set of `size` points is shattered, over all states and all points.

Such a set has two points with one tag, or `size` different tags. Each of these cases lists planes.
The checker finds every choice of corrections for every tuple of cells on the case's tags, shows
that their colours lie in a shift of those planes, and shows that the planes hold no box.
proofs.md gives the argument, and proves the lemmas that it assumes.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import cast

import numpy as np
from msgspec import UNSET, UnsetType

from verifier.classes.union import Union
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.record import Record, indices
from verifier.core.values import Array
from verifier.errors import Rejected, TooLarge, require
from verifier.papers.clean_data.flower.cells import MAX_CELLS, Corrections, cells_per_tag
from verifier.papers.clean_data.flower.definition import Flower
from verifier.papers.clean_data.flower.planes import Space
from verifier.runtime.workers import Progress

MAX_MARKERS = 8_192
LEFT_ACTION = ("flower-left-action",)
REDUCTION = (*LEFT_ACTION, "flower-extension")
THREE_CASES = ("flower-three-cases",)  # assumed only where the cells are too many to compare


def limit_markers(flower: Flower) -> None:
    if flower.markers > MAX_MARKERS:
        raise TooLarge(
            f"{flower.describe()} has {flower.markers:,} markers, and the limit is "
            f"{MAX_MARKERS:,}; `verify partial-vc flower --r all` bounds every size at once"
        )


class Case(Record):
    tags: list[int]
    planes: list[list[int]]


class BlockCases(Record):
    cases: list[Case]


class FlowerCases(Proof, tag="flower"):
    cases: list[Case] | UnsetType = UNSET  # of one flower
    blocks: list[BlockCases] | UnsetType = UNSET  # of a union, which is undefined between blocks

    def check(self, goal: Goal) -> Argument:
        match goal.cls, self.cases, self.blocks:
            case Flower() as flower, list(cases), UnsetType():
                return _check(goal, [flower], [BlockCases(cases)])
            case Union(blocks=[Flower(), *_] as flowers), UnsetType(), list(parts):
                reason, assumes = _check(goal, cast(list[Flower], flowers), parts)
                return Argument(reason, (*assumes, "disjoint-union"))
        raise Rejected("the flower rule takes `cases` for a flower, and `blocks` for their union")


def _check(goal: Goal, flowers: list[Flower], parts: list[BlockCases]) -> Argument:
    require(goal.dimension.name == "partial-vc", "the flower rule bounds the partial VC dimension")
    require(goal.size > 1, "a single point of the flower is shattered")
    require(len(parts) == len(flowers), "the proof must have a part for each block")
    sets = sum(
        _block(flower, goal.size, part.cases, goal.workers.progress)
        for flower, part in zip(flowers, parts, strict=True)
    )
    reason = (
        "a shattered set has at most one point per tag, which alone gives at most "
        f'{max(flower.r for flower in flowers)}, and so "below nineteen"'
    )
    if sets:
        reason += (
            f"; beyond that, none of the {sets:,} reduced sets of {goal.size} cells "
            "with different tags carries a shattered set"
        )
    return Argument(reason, REDUCTION + (() if all(map(_comparable, flowers)) else THREE_CASES))


def _comparable(flower: Flower) -> bool:
    return cells_per_tag(flower) <= MAX_CELLS


def _block(flower: Flower, size: int, cases: list[Case], progress: Progress) -> int:
    """Check every case, and return how many sets of cells with different tags they cover."""
    limit_markers(flower)
    repeated = [(t, t) for t in range(flower.r)]
    different = list(combinations(range(flower.r), min(size, flower.r + 1)))
    listed = [tuple(case.tags) for case in cases]
    for tags in repeated + different:
        require(tags in listed, f"the case of the tags {list(tags)} is missing")
    require(len(listed) == len(repeated + different), "a case is repeated or is not needed")
    cells = Corrections(flower, progress) if _comparable(flower) else None
    for done, (tags, case) in enumerate(zip(listed, cases, strict=True)):
        progress(f"checking size {size}", done, len(cases))
        # A tuple with a rigid pair is not among the classes. Any plane covers its one plane.
        classes = (
            (cells.colour_vectors(tags, choices) for choices in cells.classes(tags))
            if cells
            else [_single_rotations(flower, tags)]
        )
        _case(flower, tags, case.planes, classes)
    return sum(cells_per_tag(flower) ** len(tags) for tags in different)


def _single_rotations(flower: Flower, tags: Sequence[int]) -> Array:
    """The colours of cells with a common extension. By the three cases they cover all others."""
    return flower.field.mul[:, flower.slopes(tags)].reshape(-1, len(tags))


def _case(
    flower: Flower, tags: Sequence[int], listed: list[list[int]], classes: Iterable[Array]
) -> None:
    space, name = Space(flower, tags), f"the case of the tags {list(tags)}"
    require(0 < len(listed) <= flower.markers, f"{name} has no planes, or too many")
    vectors = [indices(vector, flower.q, "planes") for vector in listed]
    require({len(x) for x in vectors} == {len(tags)}, f"{name} needs a colour for each tag")
    planes = space.planes(np.array(vectors))
    require(space.box(np.array(list(planes))) is None, f"the planes in {name} hold a box")
    covered = all(space.covers(planes, shape) for shape in set(map(space.shape, classes)))
    require(covered, f"some cells have colours outside the planes in {name}")
