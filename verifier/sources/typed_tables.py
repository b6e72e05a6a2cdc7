"""Tables whose cells have types of their own: JSON, and NumPy's .npy."""

import io
from tokenize import TokenError
from typing import Any, NamedTuple

import numpy as np

from verifier.classes.data import limit_names
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.files import require_flat
from verifier.sources.layout import CORNERS
from verifier.sources.objects.rows import array_cells, by_key, list_cells
from verifier.sources.objects.values import names_for

NPY = b"\x93NUMPY"


class TypedTable(NamedTuple):
    cells: Array  # positions in `values`
    values: list[Any]
    columns: list[str] | None = None  # names that the format keeps apart from the cells
    rows: list[str] | None = None
    spelled_out: bool = False  # whether each row was a string, so that no cell is a name


def from_npy(data: bytes) -> TypedTable:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
        array = array.astype(str) if array.dtype.kind == "S" else array
    except (ValueError, EOFError, MemoryError, OverflowError, SyntaxError, TokenError) as error:
        raise InputError(f"the array cannot be read: {error}") from None
    if array.ndim == 1 and array.dtype.kind == "U":
        limit_names(len(array))
        return from_json(array.tolist(), None)
    if array.ndim != 2:
        raise InputError(f"the array has the shape {array.shape}, and a table has two axes")
    return TypedTable(*array_cells(array))


def from_json(value: Any, transpose: bool | None) -> TypedTable:
    rows, column_names, row_names = value, None, None
    if isinstance(value, dict):
        rows = value.get("rows", value.get("data"))
        if isinstance(rows, list) and all(isinstance(row, list | dict | str) for row in rows):
            column_names = value.get("points", value.get("columns"))
            row_names = value.get("hypotheses", value.get("index"))
        else:
            row_names, rows = list(value), list(value.values())
            require_flat(rows, '{"points": […], "hypotheses": […], "rows": [[…], …]}')
            if transpose is None and dict in map(type, rows):
                raise InputError(
                    "the outer keys could be hypotheses (pass --no-transpose) "
                    "or points, as pandas writes them (pass --transpose)"
                )
    kinds = set(map(type, rows))
    if kinds == {dict}:
        names_first = sorted(rows[0], key=lambda key: key.lower() not in CORNERS)
        rows, column_names = by_key(rows, names_first)
    elif kinds == {str}:
        if any("," in row for row in rows):
            raise InputError("a row is text with commas; write it as a list")
        rows = [row.replace(" ", "") for row in rows]
    elif kinds - {list}:
        raise InputError("the rows must all be lists, all bit strings, or all objects")
    cells, values = list_cells(rows)
    height, width = cells.shape
    names = names_for(column_names, width, "columns"), names_for(row_names, height, "rows")
    return TypedTable(cells, values, *names, spelled_out=kinds == {str})
