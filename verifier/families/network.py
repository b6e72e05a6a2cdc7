"""The neighbourhoods of a graph that is stated as data."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verifier.errors import require
from verifier.families.data import from_lists, to_lists
from verifier.families.sets import SetSystem
from verifier.model.concept_class import counted
from verifier.model.values import Array, Hypothesis, Json, field, items, only


class Network(SetSystem):
    """`edges` holds a pair of vertex numbers per row. Loops are dropped; repeats count once.

    The hypothesis of v is the set of its neighbours, with v itself if `closed`.
    """

    def __init__(self, edges: Array, names: Sequence[str], closed: bool = True) -> None:
        self.edges, self.names, self.closed = edges[edges[:, 0] != edges[:, 1]], names, closed
        u, w = self.edges.T
        itself = np.arange(len(names) if closed else 0)
        owners, members = np.concatenate([u, w, itself]), np.concatenate([w, u, itself])
        super().__init__(owners, members, names, names)

    @cached_property
    def statement(self) -> Json:  # type: ignore[override]
        return {
            "family": "network",
            "neighborhoods": "closed" if self.closed else "open",
            "vertices": list(self.names),
            "adjacent": to_lists(self.edges[:, 0], self.edges[:, 1], len(self.names)),
        }

    @classmethod
    def from_statement(cls, statement: Json) -> "Network":
        only(statement, "family", "neighborhoods", "vertices", "adjacent")
        names, kind = items(statement, "vertices", str), field(statement, "neighborhoods", str)
        require(kind in ("closed", "open"), "neighbourhoods are closed or open")
        ends = from_lists(statement, "adjacent", len(names), len(names))
        return cls(np.column_stack(ends), names, kind == "closed")

    def describe(self) -> str:
        edges = (len(self.table.rows) - self.closed * len(self.names)) // 2
        kind = "closed" if self.closed else "open"
        return (
            f"the {kind} neighbourhoods of a graph with "
            f"{counted(len(self.names), 'vertex', 'vertices')} and {counted(edges, 'edge')}"
        )

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"N[{self.names[h]}]" if self.closed else f"N({self.names[h]})"
