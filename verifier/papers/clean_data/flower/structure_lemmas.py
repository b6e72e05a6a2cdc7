"""The lemmas behind the flower's partial VC bound. docs/flower.md proves what they assume."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, count
from math import comb
from typing import Any

import numpy as np

from verifier.core.lemma import Finding, Lemma
from verifier.core.parameter import Parameter
from verifier.core.values import Array, Json
from verifier.errors import TooLarge
from verifier.papers.clean_data.flower.cells import NONE, Cells, corrections
from verifier.papers.clean_data.flower.definition import Flower
from verifier.papers.clean_data.flower.planes import Space
from verifier.papers.clean_data.flower.rule import REDUCTION, THREE_CASES, limit_markers

MAX_POINTS = 1_000
COMMON, ONE_PETAL, RIGID = "common extension", "one petal", "rigid"


def owner_unique(flower: Flower) -> Finding:
    """A state with an owner w at a cell is w or lies on a visible line through w."""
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
    return Finding(True, proves, {"corrections": tried}, ("flower-left-action",))


def synchronization(flower: Flower) -> Finding:
    cells, place = Cells(flower), f"in {flower.describe()}"
    tags: tuple[int, ...]
    for tags in ((t, t) for t in range(flower.r)):
        space = Space(flower, tags)
        for choices in cells.classes(tags):
            if len(space.planes(cells.colour_vectors(tags, choices))) > 1:
                proves = f"{place}, two cells with one tag have a colour gap that varies"
                return Finding(False, proves, _cells(cells, tags, choices[0]))
    sets: Counter[str] = Counter()
    for size in range(2, flower.r + 1):
        for tags in combinations(range(flower.r), size):
            space = Space(flower, tags)
            sets[RIGID] += cells.count**size  # less those that `classes` lists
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


def _case(cells: Cells, space: Space, tags: Sequence[int], choices: Array) -> str | None:
    """The case that a class is in, if it also has the shape that the case promises."""
    if (choices == NONE).all(axis=1).any():
        single = all(_is_rotation(cells, tags, choice) for choice in choices)
        return COMMON if single else None
    if len(_petals(cells, tags, choices)) == 1:
        shape = space.shape(cells.colour_vectors(tags, choices))
        line = space.planes(cells.flower.field.mul[:, max(shape)])
        return ONE_PETAL if shape <= line else None
    return RIGID if len(choices) == 1 else None


def _petals(cells: Cells, tags: Sequence[int], choices: Array) -> set[int]:
    """The petals along which these choices correct."""
    columns = zip(tags, choices.T.tolist(), strict=True)
    return {cells.rotations[t][d][0] for t, column in columns for d in set(column) - {NONE}}


def _is_rotation(cells: Cells, tags: Sequence[int], choice: Array) -> bool:
    """Whether one rotation is undone, at exactly the tags that see it."""
    undone = [cells.rotations[t][d] for t, d in zip(tags, choice, strict=True)]
    B, a = max(undone)
    return undone == [(0, 0) if t in cells.flower.halfsets[B] else (B, a) for t in tags]


def two_cases(flower: Flower) -> Finding:
    """Synchronization without its rigid case, where "compatible" means having owners at once."""
    cells, place = Cells(flower), f"in {flower.describe()}"
    pairs = np.argwhere(np.ones((cells.count, cells.count)))
    for tags in combinations(range(flower.r), 2):
        overlaps = cells.overlaps[tags[0], tags[1]].ravel()
        simple = [len(_petals(cells, tags, pair[None])) <= 1 for pair in pairs]
        for pair in pairs[~np.isin(overlaps, overlaps[simple])][:1]:
            proves = (
                f"{place}, two cells at which a state has owners have no common extension and no "
                "repair along one petal, so the two-case wording must not call them compatible"
            )
            return Finding(False, proves, _cells(cells, tags, pair), ("flower-left-action",))
    proves = (
        f"{place}, any two cells with different tags at which a state has owners "
        "have a common extension or a repair along one petal"
    )
    return Finding(True, proves, {}, REDUCTION)


def _rotation(flower: Flower, B: int, a: int) -> Json | str:
    return {"halfset": list(flower.halfsets[B]), "a": a} if a else "none"


def _cells(cells: Cells, tags: Sequence[int], choice: Array) -> Json:
    """The cells at which σ = id has owners through these corrections."""
    undone = (cells.rotations[t][d] for t, d in zip(tags, choice, strict=True))
    return {"tags": list(tags), "corrections": [_rotation(cells.flower, *d) for d in undone]}


def owner_colour(u: Any, v: Any, a: Any, alpha: Any, z: Any) -> Any:
    """(p − aφ_B)(z), as a polynomial."""
    return u + v * z - a * (z - alpha)


def affine_rigidity() -> Finding:
    """Identities with integer coefficients, which therefore hold in every field."""
    import sympy

    u, v, a, alpha, b, beta, z, s, t = sympy.symbols("u v a α b β z z_s z_t")

    def p(at: Any) -> Any:
        return owner_colour(u, v, 0, alpha, at)

    def gap(amount: Any, root: Any, at: Any) -> Any:
        return p(at) - owner_colour(u, v, amount, root, at)

    def change(at: Any) -> Any:
        return gap(a, alpha, at) - gap(b, beta, at)

    identities = {
        "(z_t − z_s)·u = z_t·p(z_s) − z_s·p(z_t)": ((t - s) * u, t * p(s) - s * p(t)),
        "(z_t − z_s)·v = p(z_t) − p(z_s)": ((t - s) * v, p(t) - p(s)),
        "(f − g)(z) = a·(z − α)": (gap(a, alpha, z), a * (z - alpha)),
        "a·(β − α) = (f − g)(β) − (f′ − g′)(β)": (a * (beta - alpha), change(beta)),
    }
    for name, (left, right) in identities.items():
        if not sympy.Poly(left - right, u, v, a, alpha, b, beta, z, s, t, domain=sympy.ZZ).is_zero:
            return Finding(False, f"the identity {name} is false", {"identity": name})
    proves = (
        "over every field, the colours at two different z fix an affine function, and two pieces "
        "f ≠ g, which are p on B and p − aφ_B off B, fix α_B and so B"
    )
    return Finding(True, proves, {"identities": list(identities)})


def traces(n: int) -> dict[str, int]:
    """Bounds on the traces of n ≥ 3 points whose cells have a common extension, by their kind."""
    lines = 4 * comb(n, 2)  # the affine functions that meet two of the points' colour pairs
    return {
        "one affine function": lines,
        "a piece with one tag": 2 * n * lines,
        "two pieces with two tags or more": lines**2,
    }


def trace_count(n: int) -> Finding:
    if n > MAX_POINTS:
        raise TooLarge(f"n = {n} is too large: traces are counted on at most {MAX_POINTS:,} points")
    total = sum(traces(n).values())
    least = next(k for k in count(3) if sum(traces(k).values()) < 2**k)
    holds = total < 2**n
    proves = (
        f"for every r, q, z and α, the count allows {n} points at most {total:,} traces, which is "
        f"{'' if holds else 'not '}below 2^{n} = {2**n:,}; it first falls below 2^n at n = {least}"
    )
    evidence = traces(n) | {"total": total, "patterns": 2**n, "least n": least}
    return Finding(holds, proves, evidence, (*REDUCTION, *THREE_CASES, "flower-trace-kinds"))


def _on_a_flower(decide: Callable[[Flower], Finding]) -> Lemma:
    return Lemma(lambda **given: decide(Flower(**given)), Flower.parameters)


LEMMAS = {
    "flower.owner-unique": _on_a_flower(owner_unique),
    "flower.synchronization": _on_a_flower(synchronization),
    "flower.synchronization-two-cases": _on_a_flower(two_cases),
    "flower.affine-rigidity": Lemma(affine_rigidity),
    "flower.trace-count": Lemma(
        trace_count, (Parameter("n", "the number of points", default=19, minimum=3),)
    ),
}
