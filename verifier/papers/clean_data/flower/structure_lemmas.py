"""The flower's owners, and how cells synchronize. proofs.md proves what they assume."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from verifier.core.lemma import Finding
from verifier.core.values import Array, Json
from verifier.games.declaring import Lemmas
from verifier.papers.clean_data.flower.cells import NONE, Corrections, corrections
from verifier.papers.clean_data.flower.definition import Flower
from verifier.papers.clean_data.flower.planes import Space
from verifier.papers.clean_data.flower.rule import LEFT_ACTION, REDUCTION, limit_markers

LEMMAS = Lemmas()
COMMON, ONE_PETAL, RIGID = "common extension", "one petal", "rigid"


@LEMMAS.add("flower.owner-unique", *Flower.parameters)
def owner_unique(family: type[Flower] = Flower, **statement: Any) -> Finding:
    """A state with an owner w at a cell is w or lies on a visible line through w."""
    flower = family(**statement)
    limit_markers(flower)
    w, place, tried = (tuple(range(flower.markers)), (0, 0)), f"in {flower.describe()}", 0
    for t in range(flower.r):
        F, tables = flower.cell(w, t), set()
        for B, a in corrections(flower, t):
            table = flower.rotation(B, flower.minus(a))[flower.visible[t]].tobytes()
            if table in tables or list(flower.owners(flower.along(w, B, a), t, F)) != [w]:
                evidence = {"tag": t, "rotation": _rotation(flower, B, a)}
                return Finding(False, f"{place}, undoing a rotation gives a wrong owner", evidence)
            tables.add(table)
        tried += len(tables)
    proves = (
        f"{place}, a state has at most one owner at a cell, "
        "and all the states on a visible line through the owner have that owner"
    )
    return Finding(True, proves, {"corrections": tried}, LEFT_ACTION)


@LEMMAS.add("flower.synchronization", *Flower.parameters)
def synchronization(family: type[Flower] = Flower, **statement: Any) -> Finding:
    flower = family(**statement)
    cells, place = Corrections(flower), f"in {flower.describe()}"
    tags: tuple[int, ...]
    for tags in ((t, t) for t in range(flower.r)):
        space = Space(flower, tags)
        for choices in cells.classes(tags):
            if len(space.planes(cells.colour_vectors(tags, choices))) > 1:
                proves = f"{place}, two cells with one tag have a colour gap that varies"
                return Finding(False, proves, _cells(cells, tags, choices[0]))
    sets: Counter[str] = Counter()
    for n in range(2, flower.r + 1):
        for tags in combinations(range(flower.r), n):
            space = Space(flower, tags)
            sets[RIGID] += cells.count**n  # less those that `classes` lists
            for choices in cells.classes(tags):
                case = _case(cells, space, tags, choices)
                if case is None:
                    proves = f"{place}, some cells with different tags fit none of the three cases"
                    return Finding(False, proves, _cells(cells, tags, choices[0]))
                sets[RIGID] -= len(choices)
                sets[case] += len(choices)
    proves = (
        f"{place}, two cells with one tag have a constant colour gap, and cells with different "
        "tags at which some state has owners have a common extension (and their states are its "
        "single rotations), or have all corrections along one petal (and colours in 3 dimensions), "
        "or have one choice of corrections only (and colours in a plane)"
    )
    return Finding(
        True, proves, {case: sets[case] for case in (COMMON, ONE_PETAL, RIGID)}, REDUCTION
    )


def _case(cells: Corrections, space: Space, tags: Sequence[int], choices: Array) -> str | None:
    """The case that a class is in, if it also has the shape that the case promises."""
    if (choices == NONE).all(axis=1).any():
        single = all(_is_rotation(cells, tags, choice) for choice in choices)
        return COMMON if single else None
    if len(_petals(cells, tags, choices)) == 1:
        shape = space.shape(cells.colour_vectors(tags, choices))
        line = space.planes(cells.flower.field.mul[:, max(shape)])
        return ONE_PETAL if shape <= line else None
    return RIGID if len(choices) == 1 else None


def _petals(cells: Corrections, tags: Sequence[int], choices: Array) -> set[int]:
    """The petals along which these choices correct."""
    columns = zip(tags, choices.T.tolist(), strict=True)
    return {cells.rotations[t][d][0] for t, column in columns for d in set(column) - {NONE}}


def _is_rotation(cells: Corrections, tags: Sequence[int], choice: Array) -> bool:
    """Whether one rotation is undone, at exactly the tags that see it."""
    undone = [cells.rotations[t][d] for t, d in zip(tags, choice, strict=True)]
    B, a = max(undone)
    return undone == [(0, 0) if t in cells.flower.halfsets[B] else (B, a) for t in tags]


@LEMMAS.add("flower.synchronization-two-cases", *Flower.parameters)
def two_cases(family: type[Flower] = Flower, **statement: Any) -> Finding:
    """Synchronization without its rigid case, where "compatible" means having owners at once."""
    flower = family(**statement)
    cells, place = Corrections(flower), f"in {flower.describe()}"
    pairs = np.argwhere(np.ones((cells.count, cells.count)))
    for tags in combinations(range(flower.r), 2):
        overlaps = cells.overlaps[tags[0], tags[1]].ravel()
        simple = [len(_petals(cells, tags, pair[None])) <= 1 for pair in pairs]
        for pair in pairs[~np.isin(overlaps, overlaps[simple])][:1]:
            proves = (
                f"{place}, two cells at which a state has owners have no common extension and no "
                "repair along one petal, so the two-case wording must not call them compatible"
            )
            return Finding(False, proves, _cells(cells, tags, pair), LEFT_ACTION)
    proves = (
        f"{place}, any two cells with different tags at which a state has owners "
        "have a common extension or a repair along one petal"
    )
    return Finding(True, proves, {}, REDUCTION)


def _rotation(flower: Flower, B: int, a: int) -> Json | str:
    return {"halfset": list(flower.halfsets[B]), "a": a} if a else "none"


def _cells(cells: Corrections, tags: Sequence[int], choice: Array) -> Json:
    """The cells at which σ = id has owners through these corrections."""
    undone = (cells.rotations[t][d] for t, d in zip(tags, choice, strict=True))
    return {"tags": list(tags), "corrections": [_rotation(cells.flower, *d) for d in undone]}
