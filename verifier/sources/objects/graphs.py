"""Classes from the neighbourhoods of graphs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from verifier.catalog.graphs import NEIGHBOURHOODS
from verifier.classes.network import Network
from verifier.classes.sets import SetSystem
from verifier.core.parameter import Parameter
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.objects.sets import pairs_once
from verifier.sources.objects.values import names_of

DIRECTION = Parameter(
    "direction",
    "read edges as arcs, and take out- or in-neighbourhoods; or ignore their direction",
    "choice",
    choices=("out", "in", "ignore"),
)


@dataclass(frozen=True, eq=False)
class Graph:
    """`ends` has a row of two vertex numbers for each edge or arc."""

    ends: Array
    names: list[str]
    directed: bool = False  # whether its source says so

    @classmethod
    def of_networkx(cls, graph: Any) -> "Graph":
        number = {v: i for i, v in enumerate(graph)}
        ends = np.fromiter((number[v] for edge in graph.edges() for v in edge), np.int64)
        ends = ends.reshape(-1, 2)
        return cls(ends, names_of(list(number)), graph.is_directed())

    @property
    def loops(self) -> int:
        return int(np.count_nonzero(self.ends[:, 0] == self.ends[:, 1]))

    def arcs(self, reverse: bool = False) -> Array:
        u, w = self.ends.T[::-1] if reverse else self.ends.T
        return pairs_once(u, w, len(self.names), len(self.names))

    @property
    def one_way(self) -> bool:
        """Whether it is directed, and some arc lacks its reverse."""
        return self.directed and not np.array_equal(self.arcs(), self.arcs(reverse=True))

    def neighbourhoods(self, closed: bool, direction: str | None) -> SetSystem:
        if direction in (None, "ignore"):
            u, w = self.ends.T
            edges = pairs_once(np.minimum(u, w), np.maximum(u, w), len(self.names), len(self.names))
            return Network(edges, self.names, closed)
        u, w = self.arcs(reverse=direction == "in").T
        itself = np.arange(len(self.names) if closed else 0)
        owners, members = (np.concatenate([end[u != w], itself]) for end in (u, w))
        form = ("N+" if direction == "out" else "N-") + ("[{}]" if closed else "({})")
        return SetSystem(owners, members, self.names, list(map(form.format, self.names)))


def from_graph(
    graph: Any, neighborhoods: str = "closed", *, direction: str | None = None
) -> SetSystem:
    """The "closed" or "open" neighbourhoods of a networkx graph. Weights are ignored.

    A directed graph needs a `direction`: "out", "in" or "ignore".
    """
    closed = NEIGHBOURHOODS.validate(neighborhoods) == "closed"
    DIRECTION.validate(direction)
    if not is_graph(graph):
        raise InputError(f"from_graph takes a networkx graph, not a {type(graph).__name__}")
    given = Graph.of_networkx(graph)
    if given.one_way and direction is None:
        raise InputError(
            'the graph is directed; use from_graph with direction="out", "in" or "ignore"'
        )
    if given.loops and not closed:
        raise InputError(
            "the graph has loops, on which definitions of open neighbourhoods differ; "
            "remove them, or use from_sets({v: set(graph[v]) for v in graph})"
        )
    return given.neighbourhoods(closed, direction if given.directed else None)


def is_graph(value: Any) -> bool:
    return hasattr(value, "is_directed") and hasattr(value, "adj")
