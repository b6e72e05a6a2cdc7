"""Portal classes: one point per edge of a bipartite graph, one hypothesis per vertex.

At the portal of the edge e = uw, the vertices of L_e = {u} ∪ N(u) − {w} give 0, those of
R_e = {w} ∪ N(w) − {u} give 1, and any other vertex v gives a label private to (e, v).
A product of d copies has the points (copy, u, w), and d-tuples of vertices as hypotheses.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from verifier.classes.base import ConceptClass, Symmetry
from verifier.classes.field import galois_field
from verifier.classes.network import Network
from verifier.core.parameter import Parameter
from verifier.core.table import Table, limit_entries, offsets
from verifier.core.values import Hypothesis, Json, Label, Point
from verifier.errors import InputError, TooLarge, require

MAX_COPIES = 24


def incidence_graph(q: int) -> Any:
    """Points (x, y) against lines y = sx + b over GF(q); the edge has colour x + s.

    The point is vertex xq + y and the line is vertex q² + sq + b. This graph is reconstructed.
    """
    import networkx as nx

    field = galois_field(q)
    limit_entries(2 * q**4)
    add, mul = field.add.tolist(), field.mul.tolist()
    graph = nx.empty_graph(2 * q * q)
    graph.add_edges_from(
        (x * q + add[mul[s][x]][b], q * q + s * q + b, {"colour": add[x][s]})
        for x, s, b in product(range(q), repeat=3)
    )
    return graph


@dataclass(repr=False, eq=False)
class Portals(ConceptClass):
    """Portals of a bipartite graph: by default, points against non-vertical lines over GF(q)."""

    q: int | None = None
    d: int = 1
    graph: Json | None = None

    parameters = (
        Parameter("q", "the order of the field, a prime power", "size", minimum=2),
        Parameter("d", "the number of copies in a product", default=1, minimum=1),
        Parameter("graph", "any bipartite graph, in place of --q", "graph"),
    )
    example = "ds portal --q 3"

    def __post_init__(self) -> None:
        import networkx as nx

        if self.d > MAX_COPIES:
            raise TooLarge(f"a product has at most {MAX_COPIES} copies")
        if self.q is not None and self.graph is None:
            self.G = incidence_graph(self.q)
            pairs = list(product(range(self.q), repeat=2))
            self.names = [f"{kind}({a},{b})" for kind in ("point", "line") for a, b in pairs]
        elif self.graph is not None and self.q is None:
            rest = {"family": "network", "neighborhoods": "open"}
            require(
                rest.keys().isdisjoint(self.graph), "a graph has `vertices` and `adjacent` alone"
            )
            given = Network.from_statement(self.graph | rest)
            self.G, self.names = nx.empty_graph(len(given.names)), list(given.names)
            self.G.add_edges_from(given.edges.tolist())
            if not nx.is_bipartite(self.G):
                raise InputError("the portal class needs a bipartite graph; this has an odd cycle")
        else:
            raise InputError("portal takes either --q or --graph")

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        return sorted((min(edge), max(edge)) for edge in self.G.edges)

    @cached_property
    def points(self) -> Sequence[Point]:
        return [(copy, u, w) for copy in range(self.d) for u, w in self.edges]

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        limit_entries(len(self.G) ** self.d, 5_000_000)
        return list(product(range(len(self.G)), repeat=self.d))

    def label(self, h: Hypothesis, x: Point) -> Label:
        copy, u, w = x
        v = h[copy]
        if v == u or (v != w and v in self.G[u]):
            return 0
        if v == w or (v != u and v in self.G[w]):
            return 1
        return ("private", x, v)

    def public_set(self, u: int, w: int) -> list[int]:
        """L_e, for e = uw; R_e is `public_set(w, u)`."""
        return [u if v == w else v for v in self.G[u]]

    @cached_property
    def table(self) -> Table:
        n = len(self.G)
        if self.d > 1:  # a private label is now shared by the tuples that hold its vertex
            limit_entries(n**self.d * len(self.points))
            one_copy = np.tile(2 + np.arange(n, dtype=np.int32)[:, None], len(self.edges))
            for x, (u, w) in enumerate(self.edges):
                one_copy[self.public_set(u, w), x], one_copy[self.public_set(w, u), x] = 0, 1
            return Table.of_matrix(np.hstack(list(one_copy[np.array(self.hypotheses).T])))
        degrees = np.array([self.G.degree[v] for v in range(n)])
        sizes = degrees[np.array(self.edges, np.int64).ravel()]
        limit_entries(int(sizes.sum()))
        sides = (self.public_set(*ends) for u, w in self.edges for ends in ((u, w), (w, u)))
        rows = np.fromiter((v for side in sides for v in side), np.int32)
        codes = np.repeat(np.arange(len(sizes), dtype=np.int32) % 2, sizes)
        return Table(n, offsets(sizes)[::2].copy(), rows, codes)

    def symmetries(self) -> list[Symmetry]:
        if self.q is None:
            return []
        q, field = self.q, galois_field(self.q)
        add, sub, mul, g = field.add, field.sub, field.mul, field.generator
        Move = Callable[[int, int], tuple[int, int]]
        moves: list[tuple[Move, Move]] = [  # each as it acts on points and on lines
            (lambda x, y: (add[x, 1], y), lambda s, b: (s, sub[b, s])),
            (lambda x, y: (x, add[y, x]), lambda s, b: (add[s, 1], b)),
            (lambda x, y: (x, mul[g, y]), lambda s, b: (mul[g, s], mul[g, b])),
            (lambda x, y: (mul[g, x], mul[g, y]), lambda s, b: (s, mul[g, b])),
        ]

        def on_first_copy(move: tuple[Move, Move], h: Hypothesis) -> Hypothesis:
            side, rest = divmod(h[0], q * q)
            a, b = move[side](*divmod(rest, q))
            return (int(side * q * q + a * q + b), *h[1:])

        rotations: list[Symmetry] = [lambda h: (*h[1:], h[0])] if self.d > 1 else []
        return [*(partial(on_first_copy, move) for move in moves), *rotations]

    def describe(self) -> str:
        given = f"of a graph with {len(self.G):,} vertices and {len(self.edges):,} edges"
        one = f"the portal class {f'over GF({self.q})' if self.q else given}"
        return one if self.d == 1 else f"the product of {self.d} copies of {one}"

    def point_name(self, x: Point) -> str:
        copy, u, w = x
        name = f"portal {self.names[u]}–{self.names[w]}"
        return name if self.d == 1 else f"{name} of copy {copy}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return "h_" + "×".join(self.names[v] for v in h)

    def label_name(self, y: Label) -> str:
        return f"private({self.names[y[2]]})" if isinstance(y, tuple) else str(y)
