"""A binary class stated as a list of sets."""

from collections.abc import Sequence
from functools import cached_property

from verifier.classes.data import DataClass, from_lists, to_lists
from verifier.core.record import Record, parse
from verifier.core.table import Table, limit_entries
from verifier.core.values import Array, Hypothesis, Json, Point
from verifier.wording import counted


class _Statement(Record):
    family: str
    points: list[str]
    hypotheses: list[str]
    sets: list[list[int]]


class SetSystem(DataClass):
    """The set `owners[i]` holds the point `members[i]`. A set gives 1 at its points, else 0."""

    alphabet = frozenset({0, 1})

    def __init__(
        self,
        owners: Array,
        members: Array,
        point_names: Sequence[str],
        hypothesis_names: Sequence[str],
    ) -> None:
        super().__init__(point_names, hypothesis_names)
        limit_entries(len(members))
        self.owners, self.members = owners, members
        self._holders: dict[Point, set[Hypothesis]] = {}

    @cached_property
    def statement(self) -> Json:  # type: ignore[override]
        return {
            "family": "sets",
            "points": list(self.point_names),
            "hypotheses": list(self.hypothesis_names),
            "sets": to_lists(self.owners, self.members, len(self.hypotheses)),
        }

    @classmethod
    def from_statement(cls, statement: Json) -> "SetSystem":
        stated = parse(statement, _Statement, "the class")
        pairs = from_lists(stated.sets, len(stated.hypotheses), len(stated.points), "sets")
        built = cls(*pairs, stated.points, stated.hypotheses)
        built.statement = statement
        return built

    def label(self, h: Hypothesis, x: Point) -> int:
        if x not in self._holders:
            self._holders[x] = set(self.owners[self.members == x].tolist())
        return int(h in self._holders[x])

    @cached_property
    def table(self) -> Table:
        return Table.of_pairs(len(self.hypotheses), len(self.points), self.owners, self.members)

    def describe(self) -> str:
        sets, points = counted(len(self.hypotheses), "set"), counted(len(self.points), "point")
        return f"the system of {sets} on {points}"
