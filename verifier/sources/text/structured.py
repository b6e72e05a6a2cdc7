"""JSON, pasted values and arrays as lines."""

import io
import json
import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.runtime.deadline import checkpoint
from verifier.sources.file import MAX_VALUE_BYTES, File
from verifier.sources.objects.rows import array_cells, by_key
from verifier.sources.objects.values import is_missing, name_of, names_of, numbered
from verifier.sources.refusals import expect, library, limit_size
from verifier.sources.text.lines import Lines
from verifier.sources.text.pasted import EMPTY_SETS, Braced, unique_keys
from verifier.sources.text.tokens import tokenised
from verifier.sources.text.words import ELLIPSIS, LEFT_OUT

# For each source, the keys of an object that may hold its lines; then those of points and of names.
_BODIES = {"table": ("rows", "data"), "sets": ("sets",), "network": ("edges", "links")}
_DOMAINS = ("X", "U", "V", "Ω", "points", "columns", "vertices", "nodes", "domain", "universe")
_NAMES = ("hypotheses", "index")
_ROW = {"table": list | tuple | dict | str, "sets": list | tuple, "network": list | tuple}
# How flat lists start, what stands between two of them (\0 is a line end), and how they end.
_FRAMES = (
    (r"\[\[", "],[", "]]"),
    (r"\[\(", "),(", ")]"),
    (r"\[\{", "},{", "}]"),
    (r"\{\{", "},{", "}}"),
    (r"\{", "}\0{", "}"),
    (r"(?=\w+ = \{)", "}\0", "}"),
)
PASTED = "a pasted value"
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


def flat_lists(text: str, kind: str) -> Lines | None:
    """Lists of plain words as programs write them. It agrees with the parsers, and is quicker."""
    for start, between, end in _FRAMES if kind == "sets" else _FRAMES[:2]:
        if not (opening := re.match(start, text)) or not text.endswith(f"{end}\n"):
            continue
        if not re.fullmatch(r"[][(){}\w',=\s]*", text[:1000]):
            return None
        rows = text[opening.end() : -len(end) - 1].replace("\n", "\0").replace(", ", ",")
        rows = rows.replace("set()", "{}").replace(between, "\n") + "\n"
        if named := rows.count(" = {") == rows.count("\n") and between.endswith("\0"):
            rows = rows.replace(" = {", ",")
        if "\n" not in rows[:-1] or " " in rows or ",," in rows or "\n," in f"\n{rows}":
            continue
        codes, sizes, words, naturals = tokenised(rows, ",")
        texts = words[naturals + 1 :]
        form = "JSON" if between == "],[" and not texts else PASTED
        lines = Lines.of(codes, sizes, words, naturals=naturals, form=form, typed=True, named=named)
        if re.fullmatch(r"\w*", "".join(texts)) and (form == "JSON" or between != "],["):
            return lines.packed()
        if not naturals and re.fullmatch(r"(?:'\w+',)*+", ",".join([*texts, ""])):
            lines = lines.packed().respelled(lambda word: word[1:-1])
            return replace(lines, quoted=set(lines.words))
    return None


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


def value_lines(value: Any, kind: str, form: str) -> Lines:
    """A line for each row, set or edge; first the points, if the value lists them."""
    rows, points, names = _parts(value, kind)
    kinds = set(map(type, rows))
    flat = kinds <= {str} and not names and form == PASTED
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
    names = [name.strip("'") for name in names_of(names or (), _word)]
    if points is not None:
        rows, names = [points, *rows], names and ["", *names]
    lines = _lines(*numbered(rows), np.fromiter(map(len, rows), np.int64), form)
    return replace(lines.respelled(str, names), headed=points is not None)


def _lines(codes: Array, values: list[Any], sizes: Array, form: str) -> Lines:
    """Strings and tuples count as quoted."""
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
        pair = type(value) is tuple and list(map(type, value)) == [Braced, Braced]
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
    expect(not lists, f"the object has an unknown key: {list(lists)!r:.60}")
    return rows, points, names or listed


def _holds(value: Any, kind: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    return isinstance(value, list | tuple | dict) and any(isinstance(part, kind) for part in parts)
