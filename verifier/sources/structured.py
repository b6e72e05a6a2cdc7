"""JSON, pasted values and arrays as lines."""

import io
import json
import re
from collections.abc import Set
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.runtime.deadline import checkpoint
from verifier.sources.file import MAX_VALUE_BYTES, File, expect, library, limit_size
from verifier.sources.lines import Lines
from verifier.sources.objects.rows import array_cells, by_key
from verifier.sources.objects.values import is_missing, name_of, names_of, numbered
from verifier.sources.pasted import EMPTY_SETS, Braced, unique_keys
from verifier.sources.spelling import ELLIPSIS, LEFT_OUT
from verifier.sources.tokens import tokenised

# For each source, the keys of an object that may hold its lines; then those of points and of names.
_BODIES = {"table": ("rows", "data"), "sets": ("sets",), "network": ("edges", "links")}
DOMAINS = ("X", "U", "V", "Ω", "points", "columns", "vertices", "nodes", "domain", "universe")
_NAMES = ("hypotheses", "index")
_ROW = {"table": list | tuple | dict | str, "sets": list | tuple, "network": list | tuple}
_AFTER_ROW = re.compile(r"\s*(?:,\s*|\]\s*\Z)")


def json_in(text: str, declared: bool) -> Any:
    """The value of JSON, or the values of JSON Lines. None for other text, unless `declared`."""
    if not re.match(r"\s*\S" if declared else r'\s*(?:\[|\{\s*")', text):
        return None
    limit_size(len(text), MAX_VALUE_BYTES, "a JSON file")
    # Decimals stay exact, and a table of 0.0 and 1.0 holds two objects.
    decoder = json.JSONDecoder(object_pairs_hook=unique_keys, parse_float=lru_cache(256)(Decimal))
    try:
        if re.match(r"\s*[\[{].*[\]}][ \t]*\n\s*[\[{]", text[:1_000_000]):
            return [decoder.decode(line) for line in text.split("\n") if line.strip()]
        rows, at = [], re.match(r"\s*\[\s*(?=[\[{])", text)
        while at and not at[0].rstrip().endswith("]"):  # a row at a time, so that no step is long
            row, end = decoder.raw_decode(text, at.end())
            rows.append(row)
            checkpoint()
            at = _AFTER_ROW.match(text, end)
        return rows if at else decoder.decode(text)
    except InputError:
        raise
    except (ValueError, ArithmeticError) as error:
        if declared:
            raise InputError(f"this is not valid JSON: {error}") from None
        return None


def natural_lists(text: str) -> Lines | None:
    """JSON as programs write lists of lists of natural numbers, at the speed of CSV."""
    if not re.fullmatch(r"\[\[\d[][\d, ]*\n?", text[:1000]) or not text.endswith("]]\n"):
        return None
    rows = text[2:-3].replace("\n", "?").replace(", ", ",").replace("],[", "\n")
    codes, sizes, words, naturals = tokenised(rows + "\n", ",")
    lines = Lines.of(codes, sizes, words, naturals=naturals, form="JSON", typed=True)
    return lines if len(words) == naturals + 1 and codes.all() else None


def array_lines(file: File) -> Lines:
    with library("a NumPy array"):
        array = np.load(stream := io.BytesIO(file.data), allow_pickle=False)
        expect(not stream.read(1), "something follows the array")
        array = array.astype(str) if array.dtype.kind == "S" else array
    if array.ndim == 1 and array.dtype.kind == "U" and array.itemsize:
        return value_lines(array.tolist(), "table", "a NumPy array")
    expect(array.ndim == 2, f"the array has the shape {array.shape}, and a table has two axes")
    cells, values = array_cells(array)
    return _lines(cells.ravel(), values, np.full(len(cells), cells.shape[1]), "a NumPy array")


def value_lines(value: Any, kind: str, form: str, quoted: Set[str] | None = None) -> Lines:
    """`quoted` holds the strings of a pasted value, whose other texts are bare words."""
    rows, points, names = _parts(value, kind)
    kinds = set(map(type, rows))
    flat = kinds <= {str} and not names and quoted is not None
    if kind == "table" and kinds == {dict}:
        (rows, points), form = by_key(rows), f"{form} of objects" if names else form
    elif kind == "table" and kinds == {str} and not (flat and max(map(len, rows)) == 1):
        rows, form = [row.strip("'").replace(" ", "") for row in rows], f"{form} of strings"
        expect(not any("," in row for row in rows), "a row is text with commas; write it as a list")
    elif kind != "table" and flat and not (rows and set(rows) <= EMPTY_SETS):
        rows = [rows]
    elif kinds - {list, tuple, Braced}:
        rows = [() if isinstance(row, str) and row in EMPTY_SETS else row for row in rows]
        if odd := [row for row in rows if not isinstance(row, list | tuple)]:
            expect(not ELLIPSIS.fullmatch(str(odd[0])), f"{odd[0]!r:.60} {LEFT_OUT}")
            raise InputError(f"{odd[0]!r:.60} is not a list; the rows must all be lists")
    if {tuple, Braced} <= kinds and {type(row) for row in rows if row} >= {tuple, Braced}:
        raise InputError("some lists are in braces and some are not; write them all alike")
    if kind == "network" and kinds == {Braced} and not names and max(map(len, rows)) > 2:
        raise InputError("an edge has more than two ends; for a matrix, see --format")
    expect(names is None or len(names) == len(rows), "there are not as many names as rows")
    names = [name.strip("'") for name in names_of(names or ())]
    if points is not None:
        rows, names = [points, *rows], names and ["", *names]
    lines = _lines(*numbered(rows), np.fromiter(map(len, rows), np.int64), form, quoted)
    return replace(lines.respelled(str, names), headed=points is not None)


def _lines(codes: Array, values: list[Any], sizes: Array, form: str, quoted: Any = None) -> Lines:
    words = names_of(values, _word)
    words = ["null" if is_missing(y) else word for word, y in zip(words, values, strict=True)]
    kinds = tuple if quoted is not None else tuple | str
    literal = {word.strip() for word, y in zip(words, values, strict=True) if isinstance(y, kinds)}
    lines = Lines.of(codes + 1, sizes, ["", *(f" {word}" for word in words)], form=form, typed=True)
    return replace(lines.respelled(str.strip), quoted=literal.union(quoted or ()))


def _word(value: Any) -> str:
    if isinstance(value, tuple):
        return ("{%s}" if isinstance(value, Braced) else "(%s)") % ",".join(map(_word, value))
    return "null" if is_missing(value) else name_of(value)


def _parts(value: Any, kind: str) -> tuple[Any, Any, Any]:
    """The lines of a value, and its names for the points and for the lines."""
    if not isinstance(value, dict):
        expect(isinstance(value, list | tuple) or value in EMPTY_SETS, "the value must be a list")
        return () if isinstance(value, str) else value, None, None
    lists = {key: part for key, part in value.items() if isinstance(part, list | tuple | dict)}
    deep = [key for key, part in lists.items() if _holds(part, list | Braced | dict)]
    body = next((key for key in _BODIES[kind] if _holds(value.get(key), _ROW[kind])), None)
    first, *rest = value or [None]
    if body is None and lists.keys() == value.keys() and len(value) in (1, 2):
        # F = {{1}, {2}} or H = {001, 011}, perhaps after X = {1, 2}
        last = value[rest[0] if rest else first]
        bits = kind == "table" and all(re.fullmatch("'?[01*]{2,}'?", str(row)) for row in last)
        if (bits or _holds(last, list | tuple)) and (not rest or first in DOMAINS):
            body = rest[0] if rest else first
    if body is None:
        rows = not deep or (kind == "table" and all(isinstance(value[key], dict) for key in deep))
        expect(rows, f"an object with the keys {list(value)!r:.60} has an unknown layout")
        return list(value.values()), None, list(value)
    for source, keys in _BODIES.items():
        expect(body != keys[0] or source == kind, f"{body!r} are for the source `{source}`")
    rows, _, keys = _parts(lists.pop(body), kind)
    points = next((lists.pop(key) for key in DOMAINS if key in lists), None)
    names = next((lists.pop(key) for key in _NAMES if key in lists), None)
    expect(not lists, f"the object has an unknown key: {list(lists)!r:.60}")
    return rows, points, keys or names


def _holds(value: Any, kind: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    return isinstance(value, list | tuple | dict) and any(isinstance(part, kind) for part in parts)
