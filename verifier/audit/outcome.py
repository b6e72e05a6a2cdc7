"""What an audit found: verdicts, and the scope of each, computed from the instances alone."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any

from verifier.audit.plan import DimensionCheck, Entry, Fault, LemmaCheck, Plan
from verifier.core.values import Json
from verifier.drawing.canvas import Drawing

STATUSES = ("verified", "refuted", "undecided", "not-checkable", "error")


@dataclass(frozen=True)
class Instance:
    """`record` is what the checker accepted, in the form that `verify check --json` prints."""

    check: LemmaCheck | DimensionCheck
    parameters: Json
    status: str
    record: Json = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    certificate: str | None = None  # its text
    file: str | None = None  # its name in the bundle
    seconds: float = 0
    greatest: bool = False  # the bounds are on the greatest value over all sizes, not on each

    @property
    def subject(self) -> str:
        return "greatest " * self.greatest + self.check.subject

    @property
    def scope(self) -> str:
        return scope_of([self.parameters], self.check.sizes)


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    instances: list[Instance]
    faults: list[Fault]
    pictures: list[Drawing]

    @property
    def status(self) -> str:
        """One counterexample refutes; only a clean run of every instance verifies."""
        if self.having("refuted"):
            return "refuted"
        if self.faults:
            return "error"
        if not self.instances:
            return "not-checkable"
        return "undecided" if self.having("undecided") else "verified"

    def having(self, status: str) -> list[Instance]:
        return [instance for instance in self.instances if instance.status == status]

    @property
    def as_expected(self) -> bool:
        return self.status == self.entry.expect

    @property
    def finding(self) -> str:
        """The author's comment speaks of the expected verdict, and is withheld from any other."""
        if self.as_expected:
            return self.entry.finding
        return f"The audit file expects this claim to be {self.entry.expect}."

    @property
    def is_finding(self) -> bool:
        return self.status == "refuted" or (
            self.status in ("verified", "not-checkable") and bool(self.finding)
        )

    @property
    def telling(self) -> list[Instance]:
        """The instances to show with a finding."""
        return (self.having("refuted") or self.instances)[:1]

    @property
    def assumes(self) -> list[str]:
        names = (name for instance in self.instances for name in instance.record.get("assumes", ()))
        return list(dict.fromkeys(names))

    @property
    def marks(self) -> list[str]:
        marks = {"reconstructed": self.entry.reconstructed, "reading": self.entry.reading}
        return [name for name, text in marks.items() if text]

    @property
    def scopes(self) -> list[str]:
        """A line for each question that was asked, and for each answer that it got."""
        groups: dict[tuple[str, str], dict[str, list[Instance]]] = {}
        for status in ("refuted", "undecided", "verified"):
            for instance in self.having(status):
                by_check = groups.setdefault((status, instance.subject), {})
                by_check.setdefault(instance.check.place, []).append(instance)
        mixed = any(status != self.status for status, _ in groups) or self.status == "undecided"
        lines = []
        for (status, subject), by_check in groups.items():
            sizes = "; ".join(filter(None, map(_sizes, by_check.values())))
            named = subject if subject != self.entry.id or not sizes else ""
            lines.append(f"{status} for " * mixed + ": ".join(filter(None, (named, sizes))))
        return lines

    @property
    def grounds(self) -> list[str]:
        """The scope, and what the verdict takes on trust."""
        lists = {"rests on": self.entry.rests_on, "assumes": self.assumes}
        trusted = [f"{verb} {', '.join(names)}" for verb, names in lists.items() if names]
        return self.scopes + trusted or ["nothing was checked"]

    def as_json(self) -> Json:
        entry = self.entry
        return {
            "id": entry.id,
            "status": self.status,
            "scope": "; ".join(self.scopes) or "nothing was checked",
            "expected": entry.expect,
            "section": entry.section,
            "statement": entry.statement,
            "finding": self.finding if self.is_finding else None,
            "reconstructed": entry.reconstructed or None,
            "reading": entry.reading or None,
            "not_checkable": entry.not_checkable or None,
            "rests_on": entry.rests_on,
            "assumes": self.assumes,
            "errors": list(map(str, self.faults)),
            "instances": [
                {"status": i.status, "check": i.subject, "parameters": i.parameters}
                | i.record
                | {"certificate": i.file, "notes": list(i.notes), "seconds": round(i.seconds, 3)}
                for i in self.instances
            ],
        }


@dataclass(frozen=True)
class Audit:
    plan: Plan
    outcomes: list[Outcome]

    @property
    def findings(self) -> list[Outcome]:
        """Surprises first, then refutations."""
        found = [outcome for outcome in self.outcomes if outcome.is_finding]
        return sorted(found, key=lambda o: (o.as_expected, o.status != "refuted"))

    @property
    def faults(self) -> list[Fault]:
        return self.plan.faults + [fault for outcome in self.outcomes for fault in outcome.faults]

    @property
    def instances(self) -> list[Instance]:
        return [instance for outcome in self.outcomes for instance in outcome.instances]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(outcome.status for outcome in self.outcomes)
        return {status: counts[status] for status in STATUSES if counts[status]}

    @property
    def status(self) -> str:
        """Whether the audit file's expectations, taken as one claim, hold."""
        surprises = {outcome.status for outcome in self.outcomes if not outcome.as_expected}
        if self.faults:
            return "error"
        if surprises - {"undecided"}:
            return "refuted"
        return "undecided" if surprises else "verified"

    @property
    def summary(self) -> str:
        tally = ", ".join(f"{count} {status}" for status, count in self.counts.items())
        surprises = sum(not outcome.as_expected for outcome in self.outcomes)
        if self.faults:
            return f"Claims: {tally}. The audit is incomplete: see its errors."
        if surprises:
            return f"Claims: {tally}. Verdicts other than the expected one: {surprises}."
        return f"Claims: {tally}. Every claim has its expected verdict."

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "title": self.plan.title,
            "findings": [outcome.entry.id for outcome in self.findings],
            "errors": list(map(str, self.faults)),
            "claims": [outcome.as_json() for outcome in self.outcomes],
        }


def _sizes(instances: Sequence[Instance]) -> str:
    """A lemma without parameters states its own scope."""
    first = instances[0]
    own = first.record.get("proves", "") if isinstance(first.check, LemmaCheck) else ""
    return scope_of([instance.parameters for instance in instances], first.check.sizes) or own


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
    return "; ".join(
        ", ".join(["all sizes"] * everywhere + _columns(names, rows))
        for (everywhere, names), rows in kinds.items()
    )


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
