"""A flower that shatters five points, built on the Hesse configuration.

If ω is a primitive cube root of 1, the dots (0, ±1/√−3) and (ω^k, ±1) hold eight lines of three,
and any choice of one dot per vertical contains such a line. Add a fifth vertical: a second line
takes the two dots that remain. Where the two lines cross must be the α of a halfset that parts the
tags as the lines do, so the search is for a fifth vertical that leaves enough halfsets for that.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from verifier.core.certificate import Lower
from verifier.core.dimensions.base import Members
from verifier.engines.base import Undecided
from verifier.papers.clean_data.flower.definition import Affine
from verifier.papers.clean_data.halfsets import halfsets

Place = tuple[int, int]  # of a dot in the plane


def five_points(r: int = 8, q: int = 79) -> Lower:
    """A witness for `AllFlowers`, at a prime q ≡ 1 (mod 3) above r + C(r, r/2)."""
    omega = next(w for w in range(2, q) if pow(w, 3, q) == 1)
    hesse = [(0, pow(2 * omega + 1, -1, q)), (1, 1), (omega, 1), (omega**2 % q, 1)]
    for fifth in product(range(q), range(1, q // 2 + 1)):
        z, heights = zip(*hesse, fifth, strict=True)
        if len(set(z)) == 5 and (
            witness := _realise(r, q, z, [sorted((c, q - c)) for c in heights])
        ):
            return witness
    raise Undecided(f"the Hesse configuration gives no five points at r = {r}, q = {q}")


def _realise(r: int, q: int, z: Sequence[int], pairs: list[list[int]]) -> Lower | None:
    """Choose α, and a state for every choice of one colour from each pair."""
    tags = set(range(len(z)))
    traces = [tags.intersection(B) for B in halfsets(r)]
    halfset_at: dict[int, int] = {}  # by its α
    states = []
    for colours in product(*pairs):
        three, f, g = next(_two_lines(list(zip(z, colours, strict=True)), q))
        if f[1] == g[1] or (root := (g[0] - f[0]) * pow(f[1] - g[1], -1, q) % q) in z:
            return None
        fitting = [B for B, trace in enumerate(traces) if trace in (three, tags - three)]
        B = halfset_at.get(root, min(set(fitting) - {*halfset_at.values()}, default=-1))
        if B not in fitting:
            return None
        halfset_at[root] = B
        hidden, visible = (f, g) if traces[B] == three else (g, f)
        states.append((B, (hidden[1] - visible[1]) % q, *visible))
    spare = (c for c in range(q) if c not in z and c not in halfset_at)
    roots = {B: root for root, B in halfset_at.items()}
    nodes = [*z, *(next(spare) for _ in range(r - len(z)))]
    instance = r, q, nodes, [roots[B] if B in roots else next(spare) for B in range(len(traces))]
    points = [(instance, t, P) for t, P in enumerate(pairs)]
    return Lower(len(z), Members(points, [(instance, *w) for w in states]))


def _two_lines(dots: Sequence[Place], q: int) -> Iterator[tuple[set[int], Affine, Affine]]:
    """Three of the five dots, a line through them, and the line through the other two."""
    for three in combinations(range(len(dots)), 3):
        a, b, c = (dots[i] for i in three)
        if (line := _through(a, b, q)) == _through(a, c, q):
            d, e = (dot for i, dot in enumerate(dots) if i not in three)
            yield set(three), line, _through(d, e, q)


def _through(a: Place, b: Place, q: int) -> Affine:
    slope = (a[1] - b[1]) * pow(a[0] - b[0], -1, q) % q
    return (a[1] - slope * a[0]) % q, slope
