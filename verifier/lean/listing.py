"""A claim about a listed class, in the terms of the library's `Table`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

import numpy as np

from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Members
from verifier.core.rules.through_ds import ThroughDS
from verifier.core.table import Table, limit_entries
from verifier.errors import InputError

# The constructors of `Dimension` and `Question`, in the library's order.
DIMENSIONS = {
    "vc": "vc",
    "partial-vc": "partialVC",
    "natarajan": "natarajan",
    "graph": "graph",
    "ds": "ds",
}
QUESTIONS = ["points", "pairs", "agreements"]
MAX_ENTRIES = 20_000_000


@dataclass(frozen=True)
class Witness:
    points: list[int]
    hypotheses: list[int]


@dataclass(frozen=True)
class Listing:
    table: Table
    dimension: str
    question: str  # which splits the search for the upper bound runs on
    witness: Witness | None
    upper: int | None

    @classmethod
    def of(cls, bounds: Bounds) -> "Listing":
        """Raises `InputError` if there is no such table."""
        if bounds.dimension.name not in DIMENSIONS:
            raise InputError(f"the Lean library does not define the {bounds.dimension.title}")
        table, witness = bounds.cls.table, None
        limit_entries(len(table.rows) if table.binary else table.height * table.width, MAX_ENTRIES)
        if bounds.witness is not None:
            members = cast(Members, bounds.witness)
            points = _numbers(members.points, bounds.cls.points)
            witness = Witness(points, _numbers(members.hypotheses, bounds.cls.hypotheses))
        dimension = DIMENSIONS[bounds.dimension.name]
        if dimension == "vc" and not table.binary:  # the library's `vc` takes binary columns
            dimension = "partialVC"
        if table.binary or dimension == "ds" or isinstance(bounds.proof, ThroughDS):
            question = "points"
        else:
            question = "agreements" if dimension == "graph" else "pairs"
        return cls(table, dimension, question, witness, bounds.upper)

    @property
    def searched(self) -> int | None:
        """The upper bound that is checked: the stated one, or a smaller one that counting gives."""
        return None if self.upper is None else min(self.upper, self.table.height.bit_length())

    def columns(self) -> Iterator[list[list[int]]]:
        """At each point, the hypotheses that give each label; in a binary table, the label 1."""
        table = self.table
        for x, (start, end) in enumerate(pairwise(table.starts.tolist())):
            rows, codes = table.rows[start:end], table.codes[start:end]
            if table.binary:
                yield [rows.tolist()]
                continue
            shared: dict[int, list[int]] = {}
            for row, code in zip(rows.tolist(), codes.tolist(), strict=True):
                shared.setdefault(code, []).append(row)
            shared.pop(table.undefined, None)
            yield [*shared.values(), *np.argwhere(table.column(x) < 0).tolist()]


def _numbers(members: Sequence[object], among: Sequence[object]) -> list[int]:
    number = {member: i for i, member in enumerate(among)}
    return [number[member] for member in members]
