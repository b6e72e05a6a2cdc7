"""A certificate's text, written the same way every time."""

import json
from typing import Any

from msgspec import to_builtins

from verifier.core.certificate import FORMAT, VERSION, DimensionCertificate, LemmaCertificate
from verifier.core.values import Json
from verifier.runtime.compact import compact

MAX_LINES_PER_LIST = 256


def text_of(certificate: DimensionCertificate | LemmaCertificate) -> str:
    body: Json = {"format": FORMAT, "version": VERSION}
    if isinstance(certificate, LemmaCertificate):
        body |= to_builtins(certificate)
    else:
        cls, dimension, lower, upper = certificate
        body |= {"dimension": dimension.statement, "class": cls.statement}
        for name, bound in (("lower", lower), ("upper", upper)):
            if bound:
                body[name] = to_builtins(bound._asdict())
    return _layout(body, "") + "\n"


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
