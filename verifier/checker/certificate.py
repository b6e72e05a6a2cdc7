"""The certificate file: one JSON object, written the same way every time."""

import json
from pathlib import Path
from typing import Any, NoReturn

from verifier.errors import Rejected, TooLarge, require
from verifier.model.values import Json, field

FORMAT = "verify-certificate"
VERSION = 1
SUFFIX = ".cert.json"
MAX_BYTES = 1 << 30
MAX_LINES_PER_LIST = 256


def dumps(body: Json) -> str:
    return _layout({"format": FORMAT, "version": VERSION} | body, "") + "\n"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _layout(value: Any, indent: str) -> str:
    """JSON with a line for each field, and for each item of a short list of long or deep items."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    flat = compact(value)
    spread = isinstance(value, list | tuple) and len(flat) > 72 and len(value) <= MAX_LINES_PER_LIST
    if spread and not isinstance(value[0], int):
        return "[\n" + ",\n".join(inner + _layout(item, inner) for item in value) + f"\n{indent}]"
    return flat


def load(path: Path) -> Json:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise TooLarge(f"a certificate has at most {MAX_BYTES:,} bytes")
    with path.open("rb") as file:
        return loads(file.read(size or MAX_BYTES))  # a pipe has no size


def loads(content: str | bytes) -> Json:
    try:
        body: Json = json.loads(
            content, object_pairs_hook=_unique, parse_float=_inexact, parse_constant=_inexact
        )
    except Rejected:
        raise
    except (ValueError, RecursionError) as error:
        raise Rejected(f"the file is truncated, or is not a certificate: {error}") from None
    require(isinstance(body, dict) and body.get("format") == FORMAT, "this is not a certificate")
    version = field(body, "version", int)
    require(version == VERSION, f"format version {version} is unknown; this reads {VERSION}")
    return body


def _unique(pairs: list[tuple[str, Any]]) -> Json:
    """A repeated key could show one thing to a reader and another to the checker."""
    record = dict(pairs)
    require(len(record) == len(pairs), "a field appears twice")
    return record


def _inexact(number: str) -> NoReturn:
    raise Rejected(f"{number:.30} is not an integer; a certificate holds no floats")
