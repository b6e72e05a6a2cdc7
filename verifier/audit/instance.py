"""From evidence to the verdict on one instance. An audit and a check of its bundle share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from verifier.audit import formula
from verifier.audit.checks import Check, DimensionCheck, PredicateCheck
from verifier.audit.scope import scope_of
from verifier.classes.size import SIZE
from verifier.core.checker import MAX_BOUND, Bounds
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.drawing.canvas import Drawing
from verifier.errors import InputError
from verifier.proving.claim import Claim
from verifier.report.pictures import pictures
from verifier.report.record import checked_record
from verifier.report.witness import class_of

# From the strongest to the weakest.
STRENGTHS = {
    "theorem": "is about all sizes, and comes from a certificate that the checker accepted",
    "certified": "is about the instances in its scope, whose certificates the checker accepted",
    "evaluated": "is about its scope only, and comes from running the statement's own code",
}


@dataclass(frozen=True)
class Evidence:
    """`record` is what was accepted, in the form that `verify check --json` prints."""

    record: Json
    certificate: str | None = None  # its text
    file: str | None = None  # its name in the bundle
    pictures: Sequence[Drawing] = ()
    across_sizes: str | None = None  # as its class has it

    @classmethod
    def of(cls, checked: Bounds | Finding, certificate: str | None, drawn: bool) -> "Evidence":
        record = checked_record(checked)
        if isinstance(checked, Bounds):
            drawings = pictures(checked)[:1] if drawn else ()
            return cls(record, certificate, None, drawings, class_of(checked).across_sizes)
        return cls(record, certificate)

    def as_size(self) -> "Evidence":
        """The lemma that counts a class's words, in the terms of a dimension."""
        size, digest = (self.record["evidence"][key] for key in (SIZE, "digest"))
        bounds = {"dimension": SIZE, "lower": size, "upper": size, "digest": digest}
        return replace(self, record=self.record | bounds | {"evidence": {}})


class Unsettled(Exception):
    """A bound names a dimension whose value is not certified."""


@dataclass(frozen=True)
class Instance:
    """The last `evidence` is about the check's subject, and the rest about its bound."""

    check: Check
    parameters: Json
    status: str
    evidence: Sequence[Evidence] = ()
    claim: Json | None = None  # the relation, with the value of the bound
    notes: tuple[str, ...] = ()
    seconds: float = 0

    @property
    def record(self) -> Json:
        return self.evidence[-1].record if self.evidence else {}

    @property
    def across_sizes(self) -> str | None:
        return self.evidence[-1].across_sizes if self.evidence else None

    @property
    def strength(self) -> str:
        if not isinstance(self.check, DimensionCheck):
            return "evaluated"
        return "theorem" if self.across_sizes else "certified"

    @property
    def subject(self) -> str:
        subject = self.check.subject
        return f"greatest {subject}" if self.across_sizes == "greatest" else subject

    @property
    def sizes(self) -> frozenset[str]:
        """A file does not say which parameters are sizes until its class is read."""
        if self.across_sizes:
            return self.check.sizes | {key for key, v in self.parameters.items() if v == "all"}
        return self.check.sizes

    @property
    def scope(self) -> str:
        return scope_of([self.parameters], self.sizes)

    def covers(self, other: "Instance") -> bool:
        """Whether this is a theorem, and the other asks the same of some of its sizes."""
        mine, theirs = self.check, other.check
        if not (isinstance(mine, DimensionCheck) and isinstance(theirs, DimensionCheck)):
            return False
        if (mine.dimension, self.claim) != (theirs.dimension, other.claim):
            return False
        if self.across_sizes == "greatest" and mine.relation not in ("at_most", "below"):
            return False
        particular = other.record.get("class", {})
        return self.strength == "theorem" and all(
            value in ("all", block.get(key))
            for block in particular.get("blocks", [particular])
            for key, value in self.record["class"].items()
        )

    def as_json(self) -> Json:
        records = [each.record | {"certificate": each.file} for each in self.evidence]
        record: Json = {"status": self.status, "check": self.subject, "parameters": self.parameters}
        record |= records.pop() if records else {"certificate": None}
        if self.claim:
            record |= {"claim": self.claim, "uses": records}
        return record | {"notes": list(self.notes), "seconds": round(self.seconds, 3)}


class Supplier(Protocol):
    """Where one instance's evidence comes from: a search, or the certificates of a bundle."""

    def lemma(self, name: str, parameters: Json) -> Evidence: ...

    def predicate(self, function: str, parameters: Json) -> Evidence: ...

    def bounds(self, dimension: Json, claim: Claim | None, drawn: bool) -> Evidence:
        """Of the instance's class: enough to decide the claim, or with none to give the value."""


def decide(check: Check, parameters: Json, supplier: Supplier) -> Instance:
    if isinstance(check, DimensionCheck):
        return _compare(check, parameters, supplier)
    if isinstance(check, PredicateCheck):
        found = supplier.predicate(check.subject, parameters)
    else:
        found = supplier.lemma(check.lemma, parameters)
    status = "verified" if found.record["holds"] is check.holds else "refuted"
    return Instance(check, parameters, status, [found])


def _compare(check: DimensionCheck, parameters: Json, supplier: Supplier) -> Instance:
    used: dict[str, Evidence] = {}

    def measure(dimension: Json) -> int:
        if str(dimension) not in used:
            used[str(dimension)] = supplier.bounds(dimension, None, drawn=False)
        if used[str(dimension)].across_sizes == "greatest":
            raise InputError(f"{dimension['name']} may vary with the size, so it is no bound here")
        record = used[str(dimension)].record
        if record["lower"] != record["upper"]:
            raise Unsettled(f"the bound needs the value of {dimension['name']}, which is open")
        return int(record["lower"])

    if check.bound.isdecimal():  # which spares the time that sympy takes to load
        bound = low = high = int(check.bound)
    else:
        exact = formula.value(check.bound, check.dimension | parameters, measure)
        low, high = formula.floor(exact), formula.ceil(exact)
        bound = low if low == high else exact
    claim = _claim(check.relation, low, high)
    found = supplier.bounds(check.split(parameters)[0], claim, check.picture)
    status = claim.verdict(found.record["lower"], found.record["upper"]) if claim else "refuted"
    stated = {check.relation: bound if low == high else str(bound)}
    return Instance(check, parameters, status, [*used.values(), found], stated)


def _claim(relation: str, low: int, high: int) -> Claim | None:
    """What a bound with this floor and ceiling says of a natural number; None if none obeys it."""
    value = low if relation == "at_most" else high
    if (relation == "equals" and low != high) or (value < 0 and relation != "at_least"):
        return None
    return Claim.of(**{relation: min(max(value, 0), MAX_BOUND - 1)})
