"""Affine rigidity, and the count of the flower's traces. proofs.md proves what they assume."""

from collections.abc import Callable
from itertools import combinations, product
from math import comb
from typing import Any

import numpy as np

from verifier.core.lemma import Finding
from verifier.games.declaring import Disproved, Lemmas, limit_steps, size
from verifier.papers.clean_data.flower.definition import Affine, Flower
from verifier.papers.clean_data.flower.rule import REDUCTION, THREE_CASES

LEMMAS = Lemmas()


def owner_colour(u: Any, v: Any, a: Any, alpha: Any, z: Any) -> Any:
    """(p − aφ_B)(z), as a polynomial."""
    return u + v * z - a * (z - alpha)


@LEMMAS.add("flower.affine-rigidity")
def affine_rigidity(colour: Callable[..., Any] = owner_colour) -> Finding:
    """Identities with integer coefficients, which therefore hold in every field."""
    import sympy

    u, v, a, alpha, b, beta, z, s, t = sympy.symbols("u v a α b β z z_s z_t")

    def p(at: Any) -> Any:
        return colour(u, v, 0, alpha, at)

    def gap(amount: Any, root: Any, at: Any) -> Any:
        return p(at) - colour(u, v, amount, root, at)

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
        "for the colour p(z) − a(z − α) over any field, the colours at two different z fix p, and "
        "two pieces f ≠ g, which are p on B and p − aφ_B off B, fix α_B and so B"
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


@LEMMAS.add("flower.trace-count", size("n", "the number of points", 3, 1000, default=19))
def trace_count(n: int, kinds: Callable[[int], dict[str, int]] = traces) -> Finding:
    total = sum(kinds(n).values())
    least = next((k for k in range(3, 1001) if sum(kinds(k).values()) < 2**k), None)
    holds = total < 2**n
    proves = (
        f"the formula that bounds the traces on n points gives {total:,} at n = {n}, which is "
        f"{'below' if holds else 'not below'} 2^{n} = {2**n:,}; it first falls below 2^n at {least}"
    )
    evidence = kinds(n) | {"total": total, "patterns": 2**n, "least n": least}
    return Finding(holds, proves, evidence, (*REDUCTION, *THREE_CASES, "flower-trace-kinds"))


@LEMMAS.add("flower.traces", *Flower.parameters)
def counted_traces(family: type[Flower] = Flower, **statement: Any) -> Finding:
    """The steps of the count, by the class's own colours, at the cells of σ = id."""
    flower = family(**statement)
    r, q, where = flower.r, flower.q, f"in {flower.describe()}"
    limit_steps(comb(q, 2) ** r // 10)
    origin = tuple(range(flower.markers)), (0, 0)
    affine = np.array([[flower.value(p, t) for t in range(r)] for p in product(range(q), range(q))])
    for tags in combinations(range(r), 2):
        if len(np.unique(affine[:, tags], axis=0)) < q * q:
            raise Disproved(f"{where}, the colours at the tags {tags} do not fix p", tags=tags)

    shown = np.zeros((q,) * r, np.int8)  # the colour vectors that some state shows
    shown[tuple(affine.T)] = 1
    halfset_of: dict[Affine, int] = {}  # by the piece g = −aφ_B, where the other is f = p = 0
    for (B, halfset), a in product(enumerate(flower.halfsets), range(1, q)):
        w = flower.along(origin, B, a)[0], (0, 0)
        colours = np.array([flower.colour(w, t, flower.cell(origin, t)) for t in range(r)])
        _, g = flower.along(origin, B, flower.minus(a))
        if colours.tolist() != [0 if t in halfset else flower.value(g, t) for t in range(r)]:
            raise Disproved(f"{where}, a rotation's colours are not the two pieces", B=halfset)
        if (other := halfset_of.setdefault(g, B)) != B:
            both = [flower.halfsets[other], halfset]
            raise Disproved(f"{where}, two halfsets have the same two pieces", halfsets=both)
        shown[tuple(flower.field.add[affine, colours].T)] = 1

    low, high = np.triu_indices(q, 1)
    for t in range(r):  # sum over the two colours of each pair, a tag at a time
        shown = shown.take(low, t) + shown.take(high, t)
    most, bound = int(shown.max()), sum(traces(r).values())
    proves = (
        f"{where}, at the cells of σ = id, each state's colours follow one affine function on a "
        "halfset and one off it, two colours fix each, and two that differ fix the halfset; over "
        f"all {shown.size:,} choices of a point at each tag, the most traces are {most} of {2**r}, "
        f"and the formula allows {bound}"
    )
    evidence = {"choices": shown.size, "most_traces": most, "bound": bound}
    return Finding(most <= bound, proves, evidence, (*REDUCTION, *THREE_CASES))
