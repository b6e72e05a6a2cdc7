"""Classes from tables of labels, and from rules that fill such a table."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from verifier.classes.data import DataClass, Numbered, limit_names
from verifier.classes.matrix import Asterisk, Matrix
from verifier.classes.sets import SetSystem
from verifier.core.definition import MAX_EVALUATIONS
from verifier.core.parameter import Parameter
from verifier.core.table import limit_entries
from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.objects.values import (
    is_missing,
    listed,
    name_of,
    named,
    names_for,
    names_of,
    numbered,
    present,
    rank,
)

Names = Iterable[Any] | None
ASTERISK = Parameter(
    "asterisk",
    "whether a * is a label or means undefined",
    "choice",
    choices=("label", "undefined"),
)


def from_rows(
    rows: Any, *, points: Names = None, hypotheses: Names = None, asterisk: str | None = None
) -> DataClass:
    """The class with a row of labels for each hypothesis. None and NaN mean undefined.

    `rows` is an iterable of lists, strings (a character for each point) or dictionaries by point;
    a dictionary of these by name; a NumPy array; a DataFrame; or a SciPy sparse matrix of 0 and 1.
    `points` and `hypotheses` give names. `asterisk` says whether a "*" is a "label" or "undefined";
    beside at most two other labels it is undefined by default.
    """
    if hasattr(rows, "tocoo"):
        return _from_sparse(rows, points, hypotheses)
    if hasattr(rows, "columns") and hasattr(rows, "iloc"):
        points = rows.columns if points is None else points
        hypotheses = rows.index if hypotheses is None else hypotheses
        rows = _frame_cells(rows)
    if isinstance(rows, np.ndarray) and rows.ndim == 2:
        cells, values = array_cells(rows)
    else:
        rows, hypotheses = named(rows, hypotheses, "rows")
        if rows and all(isinstance(row, Mapping) for row in rows):
            rows, points = by_key(rows, None if points is None else listed(points, "points"))
        cells, values = list_cells([_labels_in(row) for row in rows])
    height, width = cells.shape
    names = names_for(points, width, "points"), names_for(hypotheses, height, "hypotheses")
    return labelled(cells, values, *names, asterisk)


def from_function(
    hypotheses: Iterable[Any],
    points: Iterable[Any],
    label: Callable[[Any, Any], Hashable],
    *,
    asterisk: str | None = None,
) -> DataClass:
    """The class in which `h` gives `label(h, x)` at `x`. Labels are as for `from_rows`."""
    hs, xs = listed(hypotheses, "hypotheses"), listed(points, "points")
    cells, labels = evaluated(hs, xs, label)
    if len(labels) == 1 and labels[0] is None:
        raise InputError("the label function gives None everywhere; does it lack a `return`?")
    return labelled(cells, labels, names_of(xs), names_of(hs), asterisk)


def evaluated(
    hypotheses: Sequence[Any], points: Sequence[Any], label: Callable[[Any, Any], Hashable]
) -> tuple[Array, list[Any]]:
    limit_entries(len(hypotheses) * len(points), MAX_EVALUATIONS)
    return list_cells([[label(h, x) for x in points] for h in hypotheses])


def list_cells(rows: Sequence[Collection[Any]]) -> tuple[Array, list[Any]]:
    """The table of each label's number, and the labels."""
    width = len(rows[0]) if rows else 0
    for i, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"the table is ragged: row {i + 1} has {len(row)} labels, but row 1 has {width}"
            )
    codes, values = numbered(rows)
    return codes.reshape(len(rows), width), values


def array_cells(array: Array) -> tuple[Array, list[Any]]:
    """As `list_cells`, for a two-dimensional array."""
    limit_names(max(array.shape))
    limit_entries(array.size)
    if array.dtype.kind not in "biuf" or type(array) is not np.ndarray:
        return list_cells(array.tolist())
    low, high = (
        (int(array.min()), int(array.max())) if array.size and array.dtype.kind != "f" else (0, 0)
    )
    if high - low == 1:  # the usual table, which needs no sorting
        return (array == high).view(np.int8), np.array([low, high], array.dtype).tolist()
    values = np.unique(array)
    return np.searchsorted(values, array), values.tolist()


def by_key(
    rows: Sequence[Mapping[Any, Any]], keys: list[Any] | None = None
) -> tuple[list[Collection[Any]], list[Any]]:
    """The values of dictionaries in one order of their keys, and that order."""
    keys = list(rows[0]) if keys is None else keys
    if all(list(row) == keys for row in rows):
        return [row.values() for row in rows], keys
    expected = set(keys)
    for i, row in enumerate(rows):
        if row.keys() != expected:
            odd = min(row.keys() ^ expected, key=rank)
            raise InputError(f"the table is ragged: row {i + 1} differs in the key {odd!r:.60}")
    return [list(map(row.__getitem__, keys)) for row in rows], keys


def labelled(
    cells: Array,
    values: Sequence[Any],
    points: Sequence[str] | None,
    hypotheses: Sequence[str] | None,
    asterisk: str | None,
    name: Callable[[Any], str] = name_of,
) -> Matrix:
    """The class whose cells are positions in `values`, which are distinct unless undefined."""
    kept = {i: UNDEFINED for i, y in enumerate(values) if isinstance(y, str) and y == UNDEFINED}
    others = [i for i, y in enumerate(values) if not (is_missing(y) or i in kept)]
    # The stand-in keeps the name `*` from any other label that is displayed so.
    names = names_of(
        [None, *(values[i] for i in others)], lambda y: UNDEFINED if y is None else name(y)
    )
    kept |= zip(others, names[1:], strict=True)
    return matrix(cells, list(map(kept.get, range(len(values)))), points, hypotheses, asterisk)


def matrix(
    cells: Array,
    labels: Sequence[str | None],
    points: Sequence[str] | None,
    hypotheses: Sequence[str] | None,
    asterisk: str | None = "label",
) -> Matrix:
    """The class whose cells are positions in `labels`, where a label may repeat or go unused.

    None is undefined, and `asterisk` says what `*` is.
    """
    used = {labels[i] for i in present(cells, len(labels)).tolist()}
    ASTERISK.validate(asterisk)
    starred = UNDEFINED in used and is_label(asterisk, used - {UNDEFINED})
    names = {y: UNDEFINED if y is None else y for y in used}
    if starred and None in used:  # the label needs a name other than that of no label
        names[UNDEFINED] = "'*'"
        while names[UNDEFINED] in used:
            names[UNDEFINED] += "'"
    kept = sorted(set(names.values()))
    position = {name: i for i, name in enumerate(kept)}
    codes = np.array([position[names[y]] if y in used else 0 for y in labels], np.int32)
    codes = codes.astype(np.int8) if len(kept) < 128 else codes
    meaning: Asterisk = "label" if starred and None not in used else "undefined"
    return Matrix(codes[cells], kept, points, hypotheses, meaning)


def is_label(asterisk: str | None, others: Set[str | None]) -> bool:
    """Whether a typed `*` is a label. Beside at most two others, it is undefined by default."""
    if ASTERISK.validate(asterisk) is None and (len(others - {None}) > 2 or UNDEFINED in others):
        raise InputError(
            "* could be a label like the others, or mean undefined; pass --asterisk label or "
            "--asterisk undefined (in Python, asterisk=…)"
        )
    return asterisk == "label"


_DIGITS = {str(digit): digit for digit in range(10)}


def _labels_in(row: Any) -> Sequence[Any]:
    if isinstance(row, str):
        if re.search(r"[\s,;]", row := row.strip()):
            raise InputError(
                f"the row {row!r:.60} must have one character for each point; split it"
            )
        return list(map(_DIGITS.get, row, row))
    if isinstance(row, Set | Mapping):
        raise InputError(f"the row {row!r:.60} has no order; for a list of sets, use from_sets")
    if isinstance(row, np.ndarray):
        row = row.tolist()
    return row if isinstance(row, list | tuple) else listed(row, "labels of a row")


def _frame_cells(frame: Any) -> Array:
    if "Unnamed: 0" in frame.columns:
        raise InputError("the column 'Unnamed: 0' is an index; read the file with index_col=0")
    kinds = [dtype.kind for dtype in frame.dtypes]
    if kinds.count("O") == 1 < len(kinds) and len(frame) > 1:
        column = frame.iloc[:, kinds.index("O")]
        if all(isinstance(y, str) and y != UNDEFINED for y in column) and column.is_unique:
            raise InputError(
                f"the column {column.name!r:.60} looks like names; pass frame.set_index(…) if it "
                "is, or frame.astype(object) if it is a point"
            )
    # Columns of different types must not be rounded to a common one.
    exact = len(set(frame.dtypes)) == 1 and isinstance(frame.dtypes.iloc[0], np.dtype)
    cells: Array = frame.to_numpy(dtype=None if exact else object)
    return cells


def _from_sparse(sparse: Any, points: Names, hypotheses: Names) -> SetSystem:
    entries = sparse.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    if entries.ndim != 2 or np.any(entries.data != 1):
        raise InputError("a sparse matrix must be a table of 0 and 1; pass others as .toarray()")
    height, width = entries.shape
    return SetSystem(
        entries.row.astype(np.int64),
        entries.col.astype(np.int64),
        names_for(points, width, "points") or Numbered("x", width),
        names_for(hypotheses, height, "hypotheses") or Numbered("h", height),
    )
