"""A file as bytes, as text or as JSON, within stated limits."""

import gzip
import io
import json
import re
import sys
import zlib
from collections import Counter
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

from verifier.core.parameter import Parameter
from verifier.errors import InputError, TooLarge

MAX_BYTES = 300_000_000  # after decompression
MAX_JSON_BYTES = 150_000_000
MAX_LINES = 20_000_000
ENCODING = Parameter("encoding", "the text's encoding, such as utf-16 or cp1252 [utf-8]", "text")


def content(file: str) -> bytes:
    """The bytes of a file, or of standard input for `-`, unzipped if they are gzipped."""
    if file == "-" and sys.stdin is None:
        raise InputError("it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            data = _drained(stream)
        return _drained(gzip.open(io.BytesIO(data))) if data[:2] == b"\x1f\x8b" else data
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"the gzipped file is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(error.strerror) from None


def _drained(stream: Any) -> bytes:
    data = io.BytesIO()
    while piece := stream.read(1 << 20):
        data.write(piece)
        limit_size(data.tell(), MAX_BYTES, "a file")
    return data.getvalue()


def limit_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooLarge(f"{what} has at most {limit:,} bytes, unzipped")


def suffix(file: str) -> str:
    return Path(file.lower().removesuffix(".gz")).suffix


def decoded(data: bytes, encoding: str | None) -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8-sig").read()
        if text.count("\n") > MAX_LINES:
            raise TooLarge(f"a file has at most {MAX_LINES:,} lines")
        if "\0" not in text:
            return text
    except LookupError:
        raise InputError(f"--encoding {encoding!r:.60} is not a text encoding") from None
    except UnicodeError:
        pass
    raise InputError(
        f"this is not {encoding or 'UTF-8'} text; name its encoding (--encoding utf-16 or "
        "--encoding cp1252, say), and save a workbook as CSV"
    )


def json_in(text: str, file: str) -> Any:
    """The value of a JSON file, or the list of values in JSON Lines. None for any other text."""
    declared = suffix(file) in (".json", ".jsonl", ".ndjson")
    if not re.match(r"\s*\S" if declared else r"\s*[\[{]", text):
        return None
    limit_size(len(text), MAX_JSON_BYTES, "a JSON file")
    shared_floats = lru_cache(256)(float)  # a table of 0.0 and 1.0 then holds two objects
    decode = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_float=shared_floats).decode
    try:
        if re.match(r"\s*[\[{].*[\]}][ \t]*\n\s*[\[{]", text[:1_000_000]):
            return [decode(line) for line in text.split("\n") if line.strip()]
        value = decode(text)
    except InputError:
        raise
    except ValueError as error:
        if declared:
            raise InputError(f"this is not valid JSON: {error}") from None
        return None
    if not isinstance(value, list | dict):
        raise InputError("the JSON must be a list, or an object that names its lists")
    return value


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {key!r:.60} appears twice in one JSON object")
    return record


def require_flat(lists: Any, form: str) -> None:
    """An object of lists of lists is a wrapper, not a class with lists for labels or points."""
    if any(type(part) is list and {list, dict} & set(map(type, part)) for part in lists):
        raise InputError(f"this JSON object has an unknown layout; write {form}")
