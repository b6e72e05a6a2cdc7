"""Mutants of the lemmas on portals. In the graph, vertex 0 is the origin and q² the line y = 0."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any

from verifier.core.values import Hypothesis, Label, Point
from verifier.errors import InputError
from verifier.papers.clean_data.broken.mutant import Mutant, cheats
from verifier.papers.clean_data.portal.adversary_lemmas import Mirror, WithDummy
from verifier.papers.clean_data.portal.definition import Portals


def damaged(fault: str, breaks: str, damage: Callable[[Any, int], object]) -> Mutant:
    class Damaged(WithDummy):
        def __post_init__(self) -> None:
            super().__post_init__()
            if self.q is None:
                raise InputError("this fault breaks the default graph: give q, not a graph")
            damage(self.G, self.q)

    return Mutant(fault, breaks, family=Damaged)


def rewire(G: Any, q: int) -> None:
    """The origin trades one of its lines for a second line through (1,0)."""
    line = next(w for w in G[q] if w != q * q)
    other = next(v for v in G[line] if v != q)
    traded = next((w for w in G[0] if w != q * q and w not in G[other]), None)
    if traded is None:
        raise InputError(f"the graph at q = {q} is too small to rewire")
    G.add_edge(0, line, **G[0][traded])
    G.add_edge(other, traded, **G[other][line])
    G.remove_edges_from([(0, traded), (other, line)])


def over_a_ring(G: Any, q: int) -> None:
    G.clear_edges()
    for x, s, b in product(range(q), repeat=3):
        G.add_edge(x * q + (s * x + b) % q, q * q + s * q + b, colour=(x + s) % q)


class SharedPrivateLabel(Portals):
    def label(self, h: Hypothesis, x: Point) -> Label:
        y = super().label(h, x)
        return y if y in (0, 1) else 2


C4 = damaged("c4", "two edges are rewired to close a 4-cycle", rewire)
RING = damaged("ring", "Z/q stands in for GF(q)", over_a_ring)
COLOURING = damaged(
    "colouring", "one edge is recoloured", lambda G, q: G[0][q * q].update(colour=1)
)
SHARED_LABEL = Mutant("shared-label", "all private labels are one label", family=SharedPrivateLabel)
GREEDY = Mutant("greedy", "the adversary mirrors whatever its budget", affords=lambda *_: True)


def heavy(b: int, n: int) -> Fraction:
    return min(Fraction(2 * b, n), Fraction(1))


MUTANTS = {
    "portal.graph": [
        *(C4, RING, COLOURING),
        damaged("irregular", "one edge is removed", lambda G, q: G.remove_edge(0, q * q)),
        damaged("odd-cycle", "two points are joined", lambda G, q: G.add_edge(0, q)),
    ],
    "portal.no-pseudo-cube": [C4, RING, SHARED_LABEL],
    "portal.intersections": [
        SHARED_LABEL,
        Mutant("blind", "the search for a 4-cycle finds none", find_cycle=lambda *_: []),
    ],
    "portal.clean-risk": [C4, SHARED_LABEL],
    "portal.transcript": [*cheats(Mirror), COLOURING.within(Mirror)],
    "portal.risk": [*cheats(Mirror), COLOURING.within(Mirror)],
    "portal.product-risk": cheats(Mirror),
    "portal.budget": [*cheats(Mirror), GREEDY.within(Mirror)],
    "portal.budget-event": [Mutant("heavy", "the portals have mass 2b/n", mass=heavy)],
    "portal.rate": [Mutant("long-sample", "n is ⌊2q·ln q⌋", constant=2)],
}
