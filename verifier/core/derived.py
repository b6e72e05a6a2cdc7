"""What a dimension derives from a class: its labels entry by entry, or a class of its own."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verifier.core.definition import Definition
from verifier.core.table import Table, offsets
from verifier.core.values import UNDEFINED, Array, Hypothesis, Label, Point
from verifier.errors import InputError, TooLarge
from verifier.runtime.deadline import checkpoint


def limit_table(cls: Definition, title: str, entries: int) -> None:
    height, width = len(cls.hypotheses), len(cls.points)
    if height * width > entries:
        raise TooLarge(
            f"the {title} is limited to {entries:,} entries (hypotheses × points), "
            f"and this class has {height:,} × {width:,}"
        )


def require_two_labels(cls: Definition, title: str) -> None:
    if cls.alphabet is None:
        raise InputError(f"the {title} needs two labels and this class has more")


def labels_at(cls: Definition, x: int) -> tuple[list[Label], Array]:
    """The labels in a column, and each row's place among them. Codes alone name no label."""
    checkpoint()
    codes = cls.table.column(x)
    codes = np.where(codes < 0, -1 - np.arange(len(codes)), codes)  # private labels
    _, first, places = np.unique(codes, return_index=True, return_inverse=True)
    return [cls.label(cls.hypotheses[h], cls.points[x]) for h in first.tolist()], places


def where_label(cls: Definition, label: Label) -> Table:
    """The table that lists where a class of two labels gives this one."""
    table, columns = cls.table, []
    for x, point in enumerate(cls.points):
        checkpoint()
        listed = table.rows[table.starts[x] : table.starts[x + 1]]
        first = [cls.label(cls.hypotheses[h], point) for h in listed[:1].tolist()]
        if not (table.binary and first == [label]):
            labels, places = labels_at(cls, x)
            listed = np.flatnonzero(np.array([y == label for y in labels])[places])
        columns.append(listed)
    rows = np.concatenate([np.zeros(0, np.int32), *columns])
    return Table.of_ones(table.height, offsets([len(column) for column in columns]), rows)


class Derived(Definition):
    """A table of the labels 0 and 1 as a class. Any other code is undefined."""

    alphabet = frozenset({0, 1})

    def __init__(self, table: Table) -> None:
        self.table, self.partial, self._columns = table, not table.binary, dict[int, Array]()

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.table.width)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return range(self.table.height)

    def label(self, h: Hypothesis, x: Point) -> Label:
        if x not in self._columns:
            self._columns[x] = self.table.column(x)
        code = int(self._columns[x][h])
        return code if code in (0, 1) else UNDEFINED

    def describe(self) -> str:
        return "the derived class"


def numbered(codes: Array) -> Array:
    """Codes by word and point, with each point's labels numbered as they first occur."""
    numbers = np.empty(codes.shape, np.int32)
    for x, column in enumerate(codes.T):
        checkpoint()
        _, first, places = np.unique(column, return_index=True, return_inverse=True)
        numbers[:, x] = np.argsort(np.argsort(first))[places]
    return numbers
