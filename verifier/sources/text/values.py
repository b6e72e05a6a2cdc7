"""A value, from JSON or pasted, as lines: which of its parts are rows, points and names."""

import re
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.objects.rows import by_key
from verifier.sources.objects.values import is_missing, name_of, names_of, numbered
from verifier.sources.refusals import expect
from verifier.sources.text.lines import Lines
from verifier.sources.text.pasted import EMPTY_SETS, Braced
from verifier.sources.text.words import ELLIPSIS, LEFT_OUT

# For each source, the keys of an object that may hold its lines; then those of points and of names.
_BODIES = {"table": ("rows", "data"), "sets": ("sets",), "network": ("edges", "links")}
_DOMAINS = ("X", "U", "V", "Ω", "points", "columns", "vertices", "nodes", "domain", "universe")
_NAMES = ("hypotheses", "index")
_ROW = {"table": list | tuple | dict | str, "sets": list | tuple, "network": list | tuple}
PASTED = "a pasted value"
_LABEL = re.compile(r"(?i).|true|false|none|nan")  # and not a string of labels
_COUNTS = ("n", "N", "num_nodes", "num_vertices", "num_points")


def value_lines(value: Any, kind: str, form: str) -> Lines:
    """A line for each row, set or edge; first the points, if the value lists them."""
    rows, points, names = _parts(value, kind)
    kinds = set(map(type, rows))
    flat = kinds <= {str} and not names and form == PASTED
    _require_plain_rows(rows, kind, named=bool(names))
    if kind == "table" and kinds == {dict}:
        (rows, points), form = by_key(rows), f"{form} of objects" if names else form
    elif kind == "table" and kinds == {str} and not (flat and all(map(_LABEL.fullmatch, rows))):
        rows, form = [row.strip("'").replace(" ", "") for row in rows], f"{form} of strings"
        expect(not any("," in row for row in rows), "a row is text with commas; write it as a list")
    elif kind != "table" and flat and not (rows and set(rows) <= EMPTY_SETS):
        rows = [rows]
    elif kinds - {list, tuple, Braced}:
        rows = [() if isinstance(row, str) and row in EMPTY_SETS else row for row in rows]
        if odd := [row for row in rows if not isinstance(row, list | tuple)]:
            expect(not ELLIPSIS.fullmatch(str(odd[0])), f"{odd[0]!r:.60} {LEFT_OUT}")
            raise InputError(f"{odd[0]!r:.60} is not a list; the rows must all be lists")
    expect(names is None or len(names) == len(rows), "there are not as many names as rows")
    names = [name.strip("'") for name in names_of(names or (), _word)]
    if points is not None:
        rows, names = [points, *rows], names and ["", *names]
    lines = coded_lines(*numbered(rows), np.fromiter(map(len, rows), np.int64), form)
    for key in _COUNTS if isinstance(value, dict) and kind != "table" and points is None else ():
        unlisted = isinstance(value.get(key), int) and value[key] >= len(lines.words)
        expect(not unlisted, f"{key!r} counts points that stand nowhere; list them all as `points`")
    return replace(lines.respelled(str, names), headed=points is not None)


def _require_plain_rows(rows: Any, kind: str, named: bool) -> None:
    """Refuse lists that more likely hold something other than this source's rows."""
    kinds = {type(row) for row in rows if row != ()}
    expect({tuple, Braced} - kinds, "some lists are in braces and some are not; write them alike")
    if not kinds or kinds - {list, tuple, Braced}:
        return
    if kind == "network":
        triples = kinds == {Braced} and not named and max(map(len, rows)) > 2
        expect(not triples, "an edge has more than two ends; for a matrix, see --format")
    elif all([isinstance(y, list | tuple) for y in row] == [False, True] for row in rows):
        raise InputError("each item is a name and a list; give the lists alone, or as {name: list}")
    elif kind == "table" and kinds == {Braced} and len(rows) > 1 and all(map(_rises, rows)):
        raise InputError("each list in braces rises, as a set does; write rows of labels in [ ]")


def _rises(row: Any) -> bool:
    return len(row) > 1 and list(row) == sorted(set(map(str, row)), key=lambda y: (len(y), y))


def coded_lines(codes: Array, values: list[Any], sizes: Array, form: str) -> Lines:
    """Lines of these sizes, of positions in `values`. Strings and tuples count as quoted."""
    if form.startswith(PASTED):
        bare = {y for y in values if isinstance(y, str) and y[:1] != "'"}
        literal = [y not in bare for y in values]
        words = [_unquoted(y, bare) if isinstance(y, str) else _word(y) for y in values]
    else:
        literal, words = [isinstance(y, tuple | str) for y in values], names_of(values, _word)
    words = ["null" if is_missing(y) else word for word, y in zip(words, values, strict=True)]
    lines = Lines.of(codes + 1, sizes, ["", *(f" {word}" for word in words)], form=form, typed=True)
    return replace(lines.respelled(str.strip), quoted=set(map(str.strip, compress(words, literal))))


def _unquoted(word: str, bare: set[str]) -> str:
    """A string keeps its quotes where it would be taken for a bare word: '1' is not 1."""
    string = len(word) > 1 and word[0] == word[-1] == "'"
    return word[1:-1] if string and word[1:-1] not in bare else word


def _word(value: Any) -> str:
    if isinstance(value, tuple):
        return ("{%s}" if isinstance(value, Braced) else "(%s)") % ",".join(map(_word, value))
    return "null" if is_missing(value) else name_of(value)


def _parts(value: Any, kind: str) -> tuple[Any, Any, Any]:
    """The lines of a value, and its names for the points and for the lines."""
    if not isinstance(value, dict):
        expect(isinstance(value, list | tuple) or value in EMPTY_SETS, "the value must be a list")
        pair = type(value) is tuple and len(value) == 2 and isinstance(value[0], tuple)
        if pair and _holds(value[1], tuple) and not _holds(value[0], tuple):  # ({1, 2}, {{1}})
            return value[1], value[0], None
        return () if isinstance(value, str) else value, None, None
    lists = {key: part for key, part in value.items() if isinstance(part, list | tuple | dict)}
    body = next((key for key in _BODIES[kind] if _holds(value.get(key), _ROW[kind])), None)
    *before, last = value or [None]
    if body is None and last in lists and before in ([], *([key] for key in _DOMAINS)):
        # F = {{1}, {2}} or H = {001, 011}, perhaps after X = {1, 2}
        bits = kind == "table" and all(re.fullmatch("'?[01*]{2,}'?", str(h)) for h in value[last])
        body = last if bits or _holds(value[last], list | tuple | dict) else None
    if body is None:
        deep = [part for part in lists.values() if _holds(part, list | Braced | dict)]
        rows = not deep or (kind == "table" and all(isinstance(part, dict) for part in deep))
        expect(rows, f"an object with the keys {list(value)!r:.60} has an unknown layout")
        return list(value.values()), None, list(value)
    for source, keys in _BODIES.items():
        expect(body != keys[0] or source == kind, f"{body!r} are for the source `{source}`")
    rows, points, names = _parts(lists.pop(body), kind)
    points = next((lists.pop(key) for key in _DOMAINS if key in lists), points)
    listed = next((lists.pop(key) for key in _NAMES if key in lists), None)
    lists.pop("schema", None)  # pandas's types of the columns
    expect(not lists, f"the object has an unknown key: {list(lists)!r:.60}")
    return rows, points, names or listed


def _holds(value: Any, kind: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    return isinstance(value, list | tuple | dict) and any(isinstance(part, kind) for part in parts)
