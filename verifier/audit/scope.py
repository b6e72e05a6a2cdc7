"""The scope of a verdict: exactly the instances that ran, in few words."""

from collections.abc import Container, Sequence
from math import prod
from typing import Any

from verifier.core.values import Json


def scope_of(settings: Sequence[Json], sizes: Container[str] = ()) -> str:
    """Exactly these settings of parameters, briefly: `q ∈ {2, 3}, n = 1..8`."""
    kinds: dict[tuple[bool, tuple[str, ...]], list[tuple[str, ...]]] = {}
    for setting in settings:
        shown = {
            name: _shown(value, name in sizes)
            for name, value in setting.items()
            if not (name in sizes and value == "all")
        }
        rows = kinds.setdefault((len(shown) < len(setting), tuple(shown)), [])
        rows.append(tuple(shown.values()))
    parts = []
    for (general, names), rows in kinds.items():
        columns = _columns(names, rows)
        parts.append(", ".join(["all sizes", *columns] if general else columns))
    return "; ".join(parts)


def _columns(names: Sequence[str], rows: Sequence[tuple[str, ...]]) -> list[str]:
    rows = list(dict.fromkeys(rows))
    columns = [list(dict.fromkeys(column)) for column in zip(*rows, strict=True)]
    if len(rows) == prod(map(len, columns)):
        return [_among(name, column) for name, column in zip(names, columns, strict=True)]
    return [_among(f"({', '.join(names)})", [f"({', '.join(row)})" for row in rows])]


def _among(name: str, values: list[str]) -> str:
    if len(values) == 1:
        return f"{name} = {values[0]}"
    if all(value[:1].isdecimal() for value in values):
        values = sorted(values, key=lambda value: (len(value), value))
    first = int(values[0]) if values[0].isdecimal() else 0
    if len(values) > 2 and values == [str(first + i) for i in range(len(values))]:
        return f"{name} = {values[0]}..{values[-1]}"
    return f"{name} ∈ {{{', '.join(values)}}}"


def _shown(value: Any, is_size: bool) -> str:
    if is_size and isinstance(value, list):
        return "⊔".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
