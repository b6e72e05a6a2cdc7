"""The neighbourhoods of a graph that is stated as data."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from verifier.classes.data import from_lists, to_lists
from verifier.classes.sets import SetSystem
from verifier.core.record import Record, parse
from verifier.core.values import Array, Hypothesis, Json
from verifier.wording import counted


class _Statement(Record):
    family: str
    neighborhoods: Literal["closed", "open"]
    vertices: list[str]
    adjacent: list[list[int]]


class Network(SetSystem):
    """`edges` holds a pair of vertex numbers per row. Loops are dropped; repeats count once.

    The hypothesis of v is the set of its neighbours, with v itself if `closed`.
    """

    def __init__(self, edges: Array, names: Sequence[str], closed: bool = True) -> None:
        self.edges = np.compress(edges[:, 0] != edges[:, 1], edges, axis=0)
        self.names, self.closed = names, closed
        u, w = self.edges.T
        itself = np.arange(len(names) if closed else 0, dtype=edges.dtype)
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
        stated = parse(statement, _Statement, "the class")
        ends = from_lists(stated.adjacent, len(stated.vertices), len(stated.vertices), "adjacent")
        built = cls(np.column_stack(ends), stated.vertices, stated.neighborhoods == "closed")
        built.statement = statement
        return built

    def describe(self) -> str:
        edges = (len(self.table.rows) - self.closed * len(self.names)) // 2
        kind = "closed" if self.closed else "open"
        return (
            f"the {kind} neighbourhoods of a graph with "
            f"{counted(len(self.names), 'vertex', 'vertices')} and {counted(edges, 'edge')}"
        )

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"N[{self.names[h]}]" if self.closed else f"N({self.names[h]})"
