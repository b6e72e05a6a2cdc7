"""A class given by a formula, from a TOML file or from Python."""

import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from verifier.core.rationals import rational, spelt
from verifier.core.values import Json, plain
from verifier.errors import InputError
from verifier.formula.definition import FormulaClass
from verifier.formula.formula import Statement
from verifier.sources.base import PARAM, Reader, Reading
from verifier.sources.file import content

MAX_BYTES = 1_000_000
LISTS = ("size", "point", "hypothesis", "where")
OVER = "`over` is reals or integers"


def from_rule(
    label: str,
    *,
    over: str,
    point: str | Sequence[str],
    hypothesis: str | Sequence[str],
    where: str | Sequence[str] = (),
    size: str | Sequence[str] = (),
    name: str = "",
    parameters: Mapping[str, Any] | None = None,
) -> FormulaClass:
    """The class of a formula. The arguments are the keys of a rule file."""
    fields = {"name": name, "over": over, "size": size, "point": point, "hypothesis": hypothesis}
    return _build(fields | {"where": where, "label": label}, parameters or {})


def read(file: str, param: Json) -> Reading:
    data = content(file, MAX_BYTES, "a rule file")
    try:
        fields = tomllib.loads(data.decode("utf-8-sig"), parse_float=str)
    except ValueError as error:
        raise InputError(f"this is not a TOML file in UTF-8: {error}") from None
    if not isinstance(defaults := fields.pop("parameters", {}), dict):
        raise InputError("`parameters` must be a table, such as {d = 3}")
    return Reading(_build(fields, defaults | param))


def _build(fields: Json, parameters: Mapping[str, Any]) -> FormulaClass:
    fields |= {key: [fields[key]] for key in LISTS if isinstance(fields.get(key), str)}
    try:
        stated = msgspec.convert(fields, Statement)
    except msgspec.ValidationError as error:
        keys = ", ".join(Statement.__struct_fields__)
        raise InputError(f"{error!s:.200}; the keys are {keys}, and {OVER}") from None
    stated.parameters = {
        name: _number(name, value)
        for name, value in sorted(parameters.items())
        if not (name in stated.size and value == "all")
    }
    cls = FormulaClass(stated)
    if cls.formula.conditions or cls.formula.zero_divisors:
        from verifier.engines.formula.domain import require_sensible

        require_sensible(cls.formula)
    return cls


def _number(name: str, value: object) -> int | str:
    """A decimal is the number that it spells."""
    if (number := rational(str(plain(value)))) is None:
        raise InputError(
            f"the parameter {name!r:.60} must be a number such as 3, 0.25 or 1/3, not "
            f"{value!r:.60}; only a `size` can be `all`"
        )
    return spelt(number)


READER = Reader(
    "A formula over the reals or the integers, in a TOML file; it may leave its sizes open.",
    read,
    (PARAM,),
    "vc rule cubes.toml --param d=2",
    "FILE.toml",
)
