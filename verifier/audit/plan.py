"""The audit file, read into claims and checks. A bad entry becomes a `Fault` in its own place."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from verifier import registry, sources
from verifier.core.values import Json
from verifier.errors import InputError, TooLarge

PAPER = registry.PAPERS[0].audit_file
VERSION = 1
MAX_BYTES = 10_000_000
MAX_INSTANCES = 1000  # of one check

# The keys of each kind of table, with their types.
Keys = Mapping[str, tuple[type, ...]]
TEXT, TABLE, LIST = (str,), (dict,), (list,)
RELATIONS = {"equals": "=", "at_most": "≤", "below": "<", "at_least": "≥"}
REMARKS = ("section", "statement", "finding", "reconstructed", "reading", "not_checkable")
REMARKS += ("kind", "opinion")
FILE_KEYS: Keys = {"version": (int,), "title": TEXT, "about": TEXT, "class": LIST, "claim": LIST}
CLAIM_KEYS: Keys = dict.fromkeys(("id", "expect", *REMARKS), TEXT)
CLAIM_KEYS = {**CLAIM_KEYS, "rests_on": LIST, "check": LIST}
SHARED_KEYS: Keys = {"parameters": TABLE, "sweep": TABLE, "cases": LIST, "time_limit": (int, float)}
LEMMA_KEYS: Keys = {"lemma": TEXT, **SHARED_KEYS, "holds": (bool,), "chart": TABLE}
DIMENSION_KEYS: Keys = {
    **dict.fromkeys(("dimension", "source", "file", "engine"), TEXT),
    **dict.fromkeys(RELATIONS, (int, str)),
    **SHARED_KEYS,
    "list_size": (int,),
    "picture": (bool,),
}
CHART_KEYS: Keys = dict.fromkeys(("x", "y", "rate", "caption"), TEXT)
TYPE_NAMES = {str: "text", int: "an integer", float: "a decimal", bool: "true or false"}
TYPE_NAMES |= {dict: "a table", list: "a list"}


@dataclass(frozen=True)
class Fault:
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(frozen=True)
class Check:
    """One question, asked of each of the `instances`, which are settings of its parameters."""

    place: str
    instances: list[Json]
    time_limit: float | None
    sizes: frozenset[str]  # the parameters that may be "all", or a list for a disjoint union


@dataclass(frozen=True)
class LemmaCheck(Check):
    lemma: str
    holds: bool  # false where the claim is that the lemma fails
    chart: Json | None

    @property
    def subject(self) -> str:
        return self.lemma if self.holds else f"{self.lemma} fails"


@dataclass(frozen=True)
class DimensionCheck(Check):
    dimension: Json
    source: str
    file: str | None
    relation: str
    value: int | str
    engine: str
    picture: bool

    @property
    def subject(self) -> str:
        name = " ".join(map(str, self.dimension.values()))
        return f"{name}({self.file or self.source}) {RELATIONS[self.relation]} {self.value}"


@dataclass(frozen=True)
class Entry:
    """A claim of the paper."""

    id: str
    place: str
    expect: str = "verified"
    section: str = ""
    statement: str = ""
    finding: str = ""  # the author's comment on the expected verdict
    kind: str = ""
    opinion: str = ""
    reconstructed: str = ""
    reading: str = ""
    not_checkable: str = ""
    rests_on: list[str] = field(default_factory=list)
    checks: list[LemmaCheck | DimensionCheck] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def stem(self) -> str:
        """The id, as the start of a file's name on any system."""
        return re.sub(r"^\.|[^a-z0-9_.-]", "_", self.id.lower())


@dataclass(frozen=True)
class Plan:
    title: str
    about: str
    folder: Path  # the files that it names are relative to this
    entries: list[Entry]
    faults: list[Fault]  # those outside every claim


def load(path: Path) -> Plan:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise TooLarge(f"{path}: an audit file has at most {MAX_BYTES:,} bytes")
    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a TOML file in UTF-8: {error}") from None
    if type(table.get("version")) is not int or table["version"] != VERSION:
        raise InputError(
            f"{path} must start with `version = {VERSION}`, the format that this reads"
        )
    table, faults = _sift(table, FILE_KEYS, path.name)
    if not table.get("claim"):
        raise InputError(str(faults[0]) if faults else f"{path} has no [[claim]]")
    entries = [_entry(raw, f"{path.name}, claim {n}", n) for n, raw in enumerate(table["claim"], 1)]
    title = table.get("title", f"Audit of {path.name}")
    return Plan(title, table.get("about", ""), path.parent, _cross_checked(entries), faults)


def _sift(table: Any, keys: Keys, place: str) -> tuple[Json, list[Fault]]:
    """The keys that are known and rightly typed, and a fault for each of the others."""
    if not isinstance(table, dict):
        return {}, [Fault(place, f"it must be a table, not {table!r:.60}")]
    good, faults = {}, []
    for key, value in table.items():
        if key not in keys:
            close = get_close_matches(key, keys, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"known: {', '.join(keys)}"
            faults.append(Fault(place, f"there is no key {key!r:.60}; {hint}"))
        elif type(value) not in keys[key]:
            kinds = " or ".join(TYPE_NAMES[kind] for kind in keys[key])
            faults.append(Fault(place, f"`{key}` must be {kinds}, not {value!r:.60}"))
        else:
            good[key] = value
    return good, faults


def _strict(table: Any, keys: Keys, *required: str) -> Json:
    good, faults = _sift(table, keys, "")
    if faults:
        raise InputError(faults[0].message)
    if missing := [key for key in required if key not in good]:
        raise InputError(f"`{missing[0]}` is missing")
    return good


def _entry(raw: Any, place: str, number: int) -> Entry:
    name = raw.get("id") if isinstance(raw, dict) else None
    named = isinstance(name, str) and re.fullmatch(r"\S{1,100}", name)
    place += f" ({name})" if named else ""
    table, faults = _sift(raw, CLAIM_KEYS, place)
    table["id"] = name if named else f"claim-{number}"
    raw_checks, rests_on = table.pop("check", []), table.pop("rests_on", [])
    rules = [
        (named, "it needs an `id` of 1 to 100 characters, without spaces"),
        (
            table.get("expect", "refuted") in ("verified", "refuted"),
            "`expect` is verified or refuted",
        ),
        (raw_checks or table.get("not_checkable"), "it needs a [[claim.check]] or `not_checkable`"),
        (
            not (table.get("not_checkable") and (raw_checks or "expect" in table)),
            "a claim that is `not_checkable` takes no check and no `expect`",
        ),
    ]
    faults = faults or [Fault(place, message) for holds, message in rules if not holds][:1]
    if table.get("not_checkable"):
        table["expect"] = "not-checkable"
    checks = []
    for n, check in enumerate(raw_checks, 1):
        try:
            checks.append(_check(check, f"{place}, check {n}"))
        except InputError as error:
            faults.append(Fault(f"{place}, check {n}", str(error)))
    return Entry(place=place, rests_on=[*map(str, rests_on)], checks=checks, faults=faults, **table)


def _cross_checked(entries: list[Entry]) -> list[Entry]:
    ids, stems, checked = {entry.id for entry in entries}, set(), []
    for entry in entries:
        for name in entry.rests_on:
            if name not in ids or name == entry.id:
                entry.faults.append(
                    Fault(entry.place, f"`rests_on`: no other claim is {name!r:.60}")
                )
        repeat = Fault(entry.place, "an earlier claim has this id, up to case and punctuation")
        checked.append(replace(entry, checks=[], faults=[repeat]) if entry.stem in stems else entry)
        stems.add(entry.stem)
    return checked


def _check(raw: Any, place: str) -> LemmaCheck | DimensionCheck:
    if isinstance(raw, dict) and "lemma" in raw:
        table = _strict(raw, LEMMA_KEYS)
        registry.lemma(table["lemma"])
        chart = _strict(table["chart"], CHART_KEYS, "x", "y") if "chart" in table else None
        shared = place, _instances(table), _time_limit(table), frozenset[str]()
        return LemmaCheck(*shared, table["lemma"], table.get("holds", True), chart)
    table = _strict(raw, {**DIMENSION_KEYS, "lemma": TEXT}, "dimension", "source")
    dimension = {"name": table["dimension"]} | {k: table[k] for k in table.keys() & {"list_size"}}
    registry.build_dimension(dimension)
    source, relations = table["source"], [key for key in RELATIONS if key in table]
    known = () if source in sources.READERS else registry.family_type(source).parameters
    if (source in sources.READERS) != ("file" in table):
        raise InputError(
            f"`file` goes with the sources {', '.join(sources.READERS)}, and only those"
        )
    if len(relations) != 1:
        raise InputError(f"it needs exactly one of {', '.join(RELATIONS)}")
    return DimensionCheck(
        place,
        _instances(table),
        _time_limit(table),
        frozenset(parameter.name for parameter in known if parameter.kind == "size"),
        dimension,
        source,
        table.get("file"),
        relations[0],
        table[relations[0]],
        table.get("engine", "auto"),
        table.get("picture", False),
    )


def _time_limit(table: Json) -> float | None:
    if not table.get("time_limit", 1) > 0:
        raise InputError("`time_limit` must be a positive number of seconds")
    return table.get("time_limit")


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
    if isinstance(values, str) and (ends := re.fullmatch(r"(\d{1,9})\.\.(\d{1,9})", values)):
        return range(int(ends[1]), int(ends[2]) + 1)
    raise InputError(f'the sweep of {name!r:.60} must be a list, or a range such as "3..12"')
