"""The audit file, read into claims and checks. A bad entry is a fault in its own place."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from verifier import registry
from verifier.audit.checks import Check, read_check
from verifier.audit.keys import LIST, TEXT, Keys, sift, strict
from verifier.core.values import Json
from verifier.errors import InputError, TooLarge

PAPER = registry.PAPERS[0].audit_file
VERSION = 1
MAX_BYTES = 10_000_000

KINDS = {
    "false-sentence": "a false sentence",
    "gap": "a gap in the argument",
    "our-reading": "a reading of ours that fails",
    "improvement": "more is true than is claimed",
}
MARKS = {
    "reconstructed": "rests on a formula that was reconstructed from the text around it",
    "reading": "rests on one reading of the text",
}
REMARKS = ("section", "statement", "finding", "opinion", *MARKS, "not_checkable")
FILE_KEYS: Keys = {"version": (int,), "title": TEXT, "about": TEXT, "class": LIST, "claim": LIST}
CLAIM_KEYS: Keys = {
    **dict.fromkeys(("id", "expect", "kind", *REMARKS), TEXT),
    "rests_on": LIST,
    "check": LIST,
}


class ClassEntry(NamedTuple):
    """A class of the paper, in words."""

    name: str
    definition: str
    source: str = ""  # the family or the file that the checks name it by
    reconstructed: str = ""


@dataclass(frozen=True)
class Entry:
    """A claim of the paper."""

    id: str
    place: str
    expect: str = "verified"
    section: str = ""
    statement: str = ""
    kind: str = ""  # this, the finding and the opinion speak of the expected verdict
    finding: str = ""
    opinion: str = ""
    reconstructed: str = ""
    reading: str = ""
    not_checkable: str = ""
    rests_on: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def stem(self) -> str:
        """The id, as the start of a file's name on any system."""
        return re.sub(r"^\.|[^a-z0-9_.-]", "_", self.id.lower())

    @property
    def marks(self) -> list[str]:
        return [mark for mark in MARKS if getattr(self, mark)]


@dataclass(frozen=True)
class Plan:
    path: Path  # the files that it names are relative to this one
    content: bytes
    title: str
    about: str
    classes: list[ClassEntry]
    entries: list[Entry]
    faults: list[str]  # those outside every claim


def load(path: Path) -> Plan:
    with path.open("rb") as file:
        return read(file.read(MAX_BYTES + 1), path)


def read(content: bytes, path: Path) -> Plan:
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
    return plan_of(table, path, content)


def plan_of(raw: Json, path: Path, content: bytes = b"") -> Plan:
    table, messages = sift(raw, FILE_KEYS)
    faults = [f"{path.name}: {message}" for message in messages]
    if not table.get("claim"):
        raise InputError(faults[0] if faults else f"{path} has no [[claim]]")
    classes, keys = [], dict.fromkeys(ClassEntry._fields, TEXT)
    for number, stated in enumerate(table.get("class", []), 1):
        try:
            classes.append(ClassEntry(**strict(stated, keys, "name", "definition")))
        except InputError as error:
            faults.append(f"{path.name}, class {number}: {error}")
    entries = [_entry(raw, f"{path.name}, claim {n}", n) for n, raw in enumerate(table["claim"], 1)]
    title, about = table.get("title", f"Audit of {path.name}"), table.get("about", "")
    return Plan(path, content, title, about, classes, _cross_checked(entries), faults)


def _entry(raw: Any, place: str, number: int) -> Entry:
    table, messages = sift(raw, CLAIM_KEYS)
    if re.fullmatch(r"\S{1,100}", table.get("id", "")):
        place += f" ({table['id']})"
    else:
        table["id"] = f"claim-{number}"
        messages.append("it needs an `id` of 1 to 100 characters, without spaces")
    faults = [f"{place}: {message}" for message in messages or _conflicts(table)]
    if table.get("not_checkable"):
        table["expect"] = "not-checkable"
    checks = []
    for n, check in enumerate(table.pop("check", []), 1):
        try:
            checks.append(read_check(check, f"{place}, check {n}"))
        except InputError as error:
            faults.append(f"{place}, check {n}: {error}")
    rests_on = [str(name) for name in table.pop("rests_on", [])]
    return Entry(place=place, rests_on=rests_on, checks=checks, faults=faults, **table)


def _conflicts(claim: Json) -> list[str]:
    if claim.get("expect", "verified") not in ("verified", "refuted"):
        return ["`expect` is verified or refuted"]
    if "kind" in claim and claim["kind"] not in KINDS:
        return [f"`kind` is one of {', '.join(KINDS)}"]
    if not (claim.get("check") or claim.get("not_checkable")):
        return ["it needs a [[claim.check]] or `not_checkable`"]
    if claim.get("not_checkable") and (claim.get("check") or "expect" in claim):
        return ["a claim that is `not_checkable` takes no check and no `expect`"]
    return []


def _cross_checked(entries: list[Entry]) -> list[Entry]:
    ids, stems, checked = {entry.id for entry in entries}, set(), []
    for entry in entries:
        for name in entry.rests_on:
            if name not in ids or name == entry.id:
                entry.faults.append(f"{entry.place}: `rests_on`: no other claim is {name!r:.60}")
        repeat = f"{entry.place}: an earlier claim has this id, up to case and punctuation"
        checked.append(replace(entry, checks=[], faults=[repeat]) if entry.stem in stems else entry)
        stems.add(entry.stem)
    return checked
