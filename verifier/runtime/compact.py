"""JSON in ASCII with no spaces, as `json.dumps` writes it, but quick on a large class."""

import json
from contextlib import suppress

import msgspec


def compact(value: object, sort_keys: bool = False) -> str:
    with suppress(UnicodeEncodeError):
        text = msgspec.json.encode(value, order="sorted" if sort_keys else None)
        if text.isascii() and b"\x7f" not in text:  # msgspec would not escape the others
            return text.decode()
    return json.dumps(value, sort_keys=sort_keys, separators=(",", ":"))
