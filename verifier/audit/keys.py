"""The tables of an audit file, held to the keys that each may have."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from verifier.core.values import Json
from verifier.errors import InputError

Keys = Mapping[str, tuple[type, ...]]  # the types that each key takes

TYPE_NAMES = {
    str: "text",
    int: "an integer",
    float: "a decimal",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}
TEXT, TABLE, LIST, FLAG, NUMBER = (str,), (dict,), (list,), (bool,), (int, float)


def sift(table: Any, keys: Keys) -> tuple[Json, list[str]]:
    """The keys that are known and rightly typed, and a message about each of the others."""
    if not isinstance(table, dict):
        return {}, [f"it must be a table, not {table!r:.60}"]
    good, messages = {}, []
    for key, value in table.items():
        if key not in keys:
            close = get_close_matches(key, keys, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"known: {', '.join(keys)}"
            messages.append(f"there is no key {key!r:.60}; {hint}")
        elif type(value) not in keys[key]:
            kinds = " or ".join(TYPE_NAMES[kind] for kind in keys[key])
            messages.append(f"`{key}` must be {kinds}, not {value!r:.60}")
        else:
            good[key] = value
    return good, messages


def strict(table: Any, keys: Keys, *required: str) -> Json:
    good, messages = sift(table, keys)
    messages += [f"`{key}` is missing" for key in required if key not in good]
    if messages:
        raise InputError(messages[0])
    return good
