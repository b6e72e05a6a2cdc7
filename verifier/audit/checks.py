"""The questions that an audit file can ask: of a dimension, of a lemma, or of a Python function."""

from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from verifier import registry, sources
from verifier.audit.keys import FLAG, LIST, NUMBER, TABLE, TEXT, TYPE_NAMES, Keys, strict
from verifier.classes.size import SIZE
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.errors import InputError
from verifier.sources.base import span

MAX_INSTANCES = 1000  # of one check
RELATIONS = {"equals": "=", "at_most": "≤", "below": "<", "at_least": "≥"}

SHARED_KEYS: Keys = {"parameters": TABLE, "sweep": TABLE, "cases": LIST, "time_limit": NUMBER}
PREDICATE_KEYS: Keys = {"python": TEXT, **SHARED_KEYS}
LEMMA_KEYS: Keys = {"lemma": TEXT, **SHARED_KEYS, "holds": FLAG, "chart": TABLE}
CHART_KEYS: Keys = dict.fromkeys(("x", "y", "rate", "caption"), TEXT)
DIMENSION_KEYS: Keys = {
    **dict.fromkeys(("dimension", "source", "file", "engine", "lemma", "python"), TEXT),
    **dict.fromkeys(RELATIONS, NUMBER + TEXT),
    **SHARED_KEYS,
    "options": TABLE,
    "picture": FLAG,
}


@dataclass(frozen=True, kw_only=True, eq=False)
class _Sweep:
    """One question, asked of each of the `instances`, which are settings of its parameters."""

    place: str
    instances: list[Json]
    time_limit: float | None = None
    sizes: frozenset[str] = frozenset()  # the parameters that may be "all", or a list for a union


@dataclass(frozen=True, eq=False)
class PredicateCheck(_Sweep):
    subject: str  # FILE.py:NAME
    holds = True


@dataclass(frozen=True, eq=False)
class LemmaCheck(_Sweep):
    lemma: str
    holds: bool  # false where the claim is that the lemma fails
    chart: Json | None = None

    @property
    def subject(self) -> str:
        return self.lemma if self.holds else f"{self.lemma} fails"


@dataclass(frozen=True, eq=False)
class DimensionCheck(_Sweep):
    dimension: Json  # its name, and those of its parameters that no instance sets
    source: str
    file: str | None
    relation: str
    bound: str  # a formula
    engine: str = "auto"
    picture: bool = False
    options: Json = field(default_factory=dict)  # of the source

    @property
    def subject(self) -> str:
        settings = (
            key if value is True else str(value)
            for key, value in self.dimension.items()
            if value is not False
        )
        subject = f"{' '.join(settings)}({self.file or self.source})"
        return f"{subject} {RELATIONS[self.relation]} {self.bound}"

    def split(self, parameters: Json) -> tuple[Json, Json]:
        """An instance, as the statement of its dimension and the parameters of its source."""
        unset = {p.name for p in parameters_of(self.dimension["name"])} - self.dimension.keys()
        dimension = {key: value for key, value in parameters.items() if key in unset}
        others = {key: value for key, value in parameters.items() if key not in unset}
        return self.dimension | dimension, others


Check = DimensionCheck | LemmaCheck | PredicateCheck


def parameters_of(dimension: str) -> tuple[Parameter, ...]:
    if dimension == SIZE:
        return ()
    if dimension not in registry.DIMENSIONS:
        known = ", ".join([*registry.DIMENSIONS, SIZE])
        raise InputError(f"there is no dimension {dimension!r:.60}; known: {known}")
    return registry.DIMENSIONS[dimension].parameters


def read_check(raw: Any, place: str) -> Check:
    match raw:
        case {"lemma": _}:
            table = strict(raw, LEMMA_KEYS)
            registry.lemma(table["lemma"])
            chart = strict(table["chart"], CHART_KEYS, "x", "y") if "chart" in table else None
            holds = table.get("holds", True)
            return LemmaCheck(table["lemma"], holds, chart, **_shared(table, place))
        case {"python": _}:
            table = strict(raw, PREDICATE_KEYS)
            return PredicateCheck(table["python"], **_shared(table, place))
        case {"dimension": str(name)}:
            return _dimension_check(raw, [p.name for p in parameters_of(name)], place)
    return _dimension_check(raw, [], place)


def _dimension_check(raw: Any, settings: list[str], place: str) -> DimensionCheck:
    keys = {**DIMENSION_KEYS, **dict.fromkeys(settings, tuple(TYPE_NAMES))}
    table = strict(raw, keys, "dimension", "source")
    source, relations = table["source"], [key for key in RELATIONS if key in table]
    known = () if source in sources.READERS else registry.family_type(source).parameters
    if (source in sources.READERS) != ("file" in table):
        readers = ", ".join(sources.READERS)
        raise InputError(f"`file` goes with the sources {readers}, and only those")
    if "options" in table and "file" not in table:
        raise InputError("`options` goes with a `file`; a family takes `parameters`")
    if len(relations) != 1:
        raise InputError(f"it needs exactly one of {', '.join(RELATIONS)}")
    return DimensionCheck(
        {"name": table["dimension"]} | {key: table[key] for key in settings if key in table},
        source,
        table.get("file"),
        relations[0],
        str(table[relations[0]]),
        **{key: table[key] for key in ("engine", "picture", "options") if key in table},
        sizes=frozenset(parameter.name for parameter in known if parameter.kind == "size"),
        **_shared(table, place),
    )


def _shared(table: Json, place: str) -> Json:
    if not table.get("time_limit", 1) > 0:
        raise InputError("`time_limit` must be a positive number of seconds")
    return {"place": place, "instances": _instances(table), "time_limit": table.get("time_limit")}


def _instances(table: Json) -> list[Json]:
    """Each of the `cases` with each choice from the `sweep`, and with the fixed `parameters`."""
    fixed, cases = table.get("parameters", {}), table.get("cases", [{}])
    sweep = {name: _values(name, values) for name, values in table.get("sweep", {}).items()}
    if not all(isinstance(case, dict) for case in cases):
        raise InputError("`cases` must list tables, such as { q = 2, n = 3 }")
    if not 0 < len(cases) * prod(map(len, sweep.values())) <= MAX_INSTANCES:
        raise InputError(f"a check must have 1 to {MAX_INSTANCES:,} instances")
    for case in cases:
        names = [*case, *sweep, *fixed]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{twice[0]!r:.60} is in two of `parameters`, `sweep` and `cases`")
    choices = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
    return [case | choice | fixed for case in cases for choice in choices]


def _values(name: str, values: Any) -> list[Any] | range:
    if isinstance(values, list):
        return values
    if isinstance(values, str) and (numbers := span(values)):
        return numbers
    raise InputError(f'the sweep of {name!r:.60} must be a list, or a range such as "3..12"')
