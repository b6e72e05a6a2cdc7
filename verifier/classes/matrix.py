"""A class stated as its whole table."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from msgspec import UNSET, Meta, UnsetType

from verifier.classes.data import DataClass, Numbered
from verifier.core.record import Record, parse
from verifier.core.table import Table, limit_entries
from verifier.core.values import UNDEFINED, Array, Hypothesis, Json, Label, Point, Word
from verifier.errors import require
from verifier.wording import counted

MANY_NAMES = 10_000  # more default names than this are stated as their number

Asterisk = Literal["label", "undefined"]
Count = Annotated[int, Meta(ge=0)]


class _Statement(Record):
    family: str
    points: list[str] | Count  # a number stands for the default names
    hypotheses: list[str] | Count
    labels: list[str]
    rows: list[str]
    asterisk: Asterisk | UnsetType = UNSET


class Matrix(DataClass):
    """Hypothesis h gives `labels[cells[h, x]]` at point x. The labels are distinct and all used.

    `asterisk` says what a `*` among them means.
    """

    def __init__(
        self,
        cells: Array,
        labels: Sequence[str],
        point_names: Sequence[str] | None = None,
        hypothesis_names: Sequence[str] | None = None,
        asterisk: Asterisk = "undefined",
    ) -> None:
        limit_entries(cells.size)
        height, width = cells.shape
        super().__init__(
            point_names or Numbered("x", width), hypothesis_names or Numbered("h", height)
        )
        self.cells, self.labels = cells, list(labels)
        self.asterisk = asterisk if UNDEFINED in self.labels else None
        self.partial = self.asterisk == "undefined"
        if len(defined := frozenset(filter(self.is_defined, labels))) <= 2:
            self.alphabet = defined

    @cached_property
    def statement(self) -> Json:  # type: ignore[override]
        """A row is the string of its label numbers, each padded to the same number of digits."""
        places = _places(len(self.labels))
        digits, rest = np.empty((*self.cells.shape, places), np.uint8), self.cells
        for place in range(places - 1, 0, -1):
            rest, digits[:, :, place] = np.divmod(rest, 10)
        digits[:, :, 0] = rest
        digits += ord("0")
        text, step = digits.tobytes().decode(), places * len(self.points)
        hypotheses = _stated(self.hypothesis_names, "h")
        rows = [text]
        if isinstance(hypotheses, list):
            rows = [text[h * step : (h + 1) * step] for h in self.hypotheses]
        return {
            "family": "table",
            "points": _stated(self.point_names, "x"),
            "hypotheses": hypotheses,
            "labels": self.labels,
            **({"asterisk": self.asterisk} if self.asterisk else {}),
            "rows": rows,
        }

    @classmethod
    def from_statement(cls, statement: Json) -> "Matrix":
        stated = parse(statement, _Statement, "the class")
        points, hypotheses = _named(stated.points, "x"), _named(stated.hypotheses, "h")
        labels, places, rows = stated.labels, _places(len(stated.labels)), stated.rows
        require(len(set(labels)) == len(labels), "the table's labels must be distinct")
        together = len(hypotheses) if isinstance(stated.hypotheses, int) else 1  # in one string
        whole = together and rows and len(rows) * together == len(hypotheses)
        require(whole, "the table needs one row per hypothesis")
        length = together * len(points) * places
        require(set(map(len, rows)) == {length}, "a row has the wrong length")
        digits = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8) - ord("0")
        require(digits.max(initial=0) <= 9, "the table's rows must consist of digits")
        digits = digits.reshape(len(hypotheses), len(points), places)
        cells = digits[:, :, 0].astype(np.min_scalar_type(10**places))
        for place in range(1, places):
            cells = 10 * cells + digits[:, :, place]
        require(not cells.size or cells.max() < len(labels), "a cell of the table names no label")
        said = stated.asterisk is not UNSET
        require(said == (UNDEFINED in labels), "'asterisk' goes with a label `*`, and only then")
        built = cls(cells, labels, points, hypotheses, stated.asterisk or "label")
        built.statement = statement
        return built

    def label(self, h: Hypothesis, x: Point) -> Label:
        return self.labels[int(self.cells[h, x])]

    def words(self, hypotheses: Sequence[Hypothesis], points: Sequence[Point]) -> list[Word]:
        cells = self.cells[np.array(hypotheses, np.int64)][:, np.array(points, np.int64)]
        return list(map(tuple, np.array(self.labels, object)[cells].tolist()))

    @cached_property
    def table(self) -> Table:
        if self.asterisk is None:
            return Table.of_matrix(self.cells)
        return Table.of_labels(self.cells, self.labels.index(UNDEFINED) if self.partial else -1)

    def describe(self) -> str:
        rows = counted(len(self.hypotheses), "hypothesis", "hypotheses")
        remark = {None: "", "label": " (* is a label)", "undefined": " (* is undefined)"}
        return f"the table of {rows} on {counted(len(self.points), 'point')}{remark[self.asterisk]}"


def _places(label_count: int) -> int:
    """The digits of a label's number."""
    return len(str(max(label_count - 1, 0)))


def _stated(names: Sequence[str], letter: str) -> list[str] | int:
    default = isinstance(names, Numbered) and names.letter == letter
    return len(names) if default and len(names) > MANY_NAMES else list(names)


def _named(stated: list[str] | int, letter: str) -> Sequence[str]:
    return Numbered(letter, stated) if isinstance(stated, int) else stated
