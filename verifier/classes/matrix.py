"""A class stated as its whole table."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import UNSET, UnsetType

from verifier.classes.data import DataClass, default_names
from verifier.core.record import Record, parse
from verifier.core.table import Table, limit_entries
from verifier.core.values import UNDEFINED, Array, Hypothesis, Json, Label, Point
from verifier.errors import require
from verifier.wording import counted

Asterisk = Literal["label", "undefined"]


class _Statement(Record):
    family: str
    points: list[str]
    hypotheses: list[str]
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
            point_names or default_names("x", width), hypothesis_names or default_names("h", height)
        )
        self.cells, self.labels = cells, list(labels)
        self.asterisk = asterisk if UNDEFINED in self.labels else None
        self.partial = self.asterisk == "undefined"
        if len(defined := frozenset(filter(self.is_defined, labels))) <= 2:
            self.alphabet = defined

    @cached_property
    def statement(self) -> Json:  # type: ignore[override]
        """A row is the string of its label numbers, each padded to the same number of digits."""
        powers = _powers(len(self.labels))
        digits = self.cells.astype(powers.dtype)[:, :, None] // powers % 10
        rows = (digits + ord("0")).astype(np.uint8).reshape(len(digits), -1)
        text, step = rows.tobytes().decode(), rows.shape[1]
        return {
            "family": "table",
            "points": list(self.point_names),
            "hypotheses": list(self.hypothesis_names),
            "labels": self.labels,
            **({"asterisk": self.asterisk} if self.asterisk else {}),
            "rows": [text[h * step : (h + 1) * step] for h in range(len(rows))],
        }

    @classmethod
    def from_statement(cls, statement: Json) -> "Matrix":
        stated = parse(statement, _Statement, "the class")
        points, hypotheses, labels, rows = (
            stated.points,
            stated.hypotheses,
            stated.labels,
            stated.rows,
        )
        powers, text = _powers(len(labels)), "".join(rows)
        require(len(set(labels)) == len(labels), "the table's labels must be distinct")
        require(rows and len(rows) == len(hypotheses), "the table needs one row per hypothesis")
        require(set(map(len, rows)) == {len(points) * len(powers)}, "a row has the wrong length")
        require(re.fullmatch("[0-9]*", text), "the table's rows must consist of digits")
        digits = np.frombuffer(text.encode(), np.uint8) - ord("0")
        cells = digits.reshape(len(rows), len(points), len(powers)) @ powers
        require(np.all(cells < len(labels)), "a cell of the table names no label")
        said = stated.asterisk is not UNSET
        require(said == (UNDEFINED in labels), "'asterisk' goes with a label `*`, and only then")
        built = cls(cells, labels, points, hypotheses, stated.asterisk or "label")
        built.statement = statement
        return built

    def label(self, h: Hypothesis, x: Point) -> Label:
        return self.labels[int(self.cells[h, x])]

    @cached_property
    def table(self) -> Table:
        if self.asterisk is None:
            return Table.of_matrix(self.cells)
        return Table.of_labels(self.cells, self.labels.index(UNDEFINED) if self.partial else -1)

    def describe(self) -> str:
        rows = counted(len(self.hypotheses), "hypothesis", "hypotheses")
        remark = {None: "", "label": " (* is a label)", "undefined": " (* is undefined)"}
        return f"the table of {rows} on {counted(len(self.points), 'point')}{remark[self.asterisk]}"


def _powers(label_count: int) -> Array:
    """The place values of a label number."""
    places = len(str(max(label_count - 1, 0)))
    return (10 ** np.arange(places)[::-1]).astype(np.min_scalar_type(10**places))
