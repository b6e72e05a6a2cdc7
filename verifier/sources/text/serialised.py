"""What programs write: JSON, NumPy's arrays, and flat lists of plain words."""

import io
import json
import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np

from verifier.errors import InputError
from verifier.runtime.deadline import checkpoint
from verifier.sources.file import MAX_VALUE_BYTES, File
from verifier.sources.objects.rows import array_cells
from verifier.sources.refusals import expect, library, limit_size
from verifier.sources.text.lines import Lines
from verifier.sources.text.pasted import unique_keys
from verifier.sources.text.tokens import tokenised
from verifier.sources.text.values import PASTED, coded_lines, value_lines

# How flat lists start, what stands between two of them (\0 is a line end), and how they end.
_FRAMES = (
    (r"\[\[", "],[", "]]"),
    (r"\[\(", "),(", ")]"),
    (r"\[\{", "},{", "}]"),
    (r"\{\{", "},{", "}}"),
    (r"\{", "}\0{", "}"),
    (r"(?=\w+(?: =|:) \{)", "}\0", "}"),
)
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
        if not re.fullmatch(r"[][(){}\w',:=\s]*", text[:1000]):
            return None
        rows = text[opening.end() : -len(end) - 1].replace("\n", "\0").replace(", ", ",")
        rows = (rows.replace("set()", "{}") if "}" in end else rows).replace(between, "\n")
        if named := between.endswith("\0"):
            rows, quote = rows.replace(": {", " = {"), "'" if "'" in rows else ""
            if named := rows.count(" = {") == rows.count("\n") + 1:
                rows = quote + rows.replace(" = {", f"{quote},").replace("\n", f"\n{quote}")
        if "\n" not in rows or " " in rows or rows[0] == "," or ",," in rows or "\n," in rows:
            continue
        codes, sizes, words, naturals = tokenised(rows + "\n", ",")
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
    return coded_lines(cells.ravel(), values, np.full(len(cells), cells.shape[1]), "a NumPy array")
