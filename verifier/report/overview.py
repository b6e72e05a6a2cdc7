"""A class as it was read: its sizes, its digest and its table."""

from collections.abc import Sequence
from itertools import islice

from verifier.classes.base import ConceptClass
from verifier.core.definition import MAX_EVALUATIONS
from verifier.core.dimensions.base import Members
from verifier.core.table import limit_entries
from verifier.core.values import Json
from verifier.report.text import MAX_ROWS, grid, identity
from verifier.report.witness import label_rows
from verifier.wording import counted, printable

MAX_COLUMNS = 32


class Overview:
    """Of a large table it holds the first rows and columns, unless it is to be `whole`."""

    def __init__(self, cls: ConceptClass, whole: bool = False) -> None:
        self.cls, self.digest = cls, cls.digest
        self.hypotheses: int | None = None  # these are None if the class cannot be listed
        self.points: int | None = None
        self.table: Sequence[Sequence[str]] = []  # a header, and a row for each hypothesis
        if cls.listable:
            self.hypotheses, self.points = len(cls.hypotheses), len(cls.points)
            if whole:
                limit_entries(self.hypotheses * self.points, MAX_EVALUATIONS)
            points = list(islice(cls.points, None if whole else MAX_COLUMNS))
            hypotheses = list(islice(cls.hypotheses, None if whole else MAX_ROWS))
            self.table = label_rows(cls, Members(points, hypotheses))

    def as_json(self) -> Json:
        return {
            "name": self.cls.name,
            "description": self.cls.describe(),
            "digest": self.digest,
            "hypotheses": self.hypotheses,
            "points": self.points,
            "table": {"header": self.table[0], "rows": self.table[1:]} if self.table else None,
        }

    def __repr__(self) -> str:
        described = self.cls.describe()
        lines = [f"{described[0].upper()}{described[1:]}.", identity(self.cls, self.cls.name)]
        lines = list(map(printable, lines))
        if self.hypotheses is None or self.points is None:
            return "\n".join([*lines, "It is infinite, or too large to list."])
        height = counted(self.hypotheses, "hypothesis", "hypotheses")
        lines += [f"{height} on {counted(self.points, 'point')}:", *grid(self.table, "    ")]
        shown = len(self.table) - 1, len(self.table[0]) - 1
        if shown != (self.hypotheses, self.points):
            lines.append(f"These are the first {shown[0]} × {shown[1]}; --whole shows all.")
        return "\n".join(lines)
