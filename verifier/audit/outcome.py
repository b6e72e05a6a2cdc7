"""What an audit found: each claim's verdict, strength and scope, computed from its instances."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from verifier.audit.build import build
from verifier.audit.checks import LemmaCheck
from verifier.audit.instance import STRENGTHS, Evidence, Instance
from verifier.audit.plan import KINDS, Entry, Plan
from verifier.audit.scope import scope_of
from verifier.core.values import Json
from verifier.drawing.canvas import Drawing

STATUSES = ("verified", "refuted", "undecided", "not-checkable", "error")
FAILURES = {"refuted": "is refuted", "undecided": "is undecided", "error": "has an error"}
# Two kinds of finding are computed; the audit file names the others.
HEADINGS = {
    "unexpected": "not the expected verdict",
    **KINDS,
    "unsupported": "rests on a claim that is not verified",
}


@dataclass(frozen=True, eq=False)
class Outcome:
    entry: Entry
    instances: list[Instance]
    faults: list[str]
    pictures: list[Drawing]
    failed_premises: list["Outcome"] = field(default_factory=list)  # direct or not

    @cached_property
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

    @cached_property
    def strength(self) -> str | None:
        """That of the strongest counterexample, or of the weakest instance that the claim needs."""
        rank = list(STRENGTHS).index
        if self.status == "refuted":
            return min((i.strength for i in self.having("refuted")), key=rank)
        if self.status != "verified":
            return None
        theorems = [i for i in self.instances if i.strength == "theorem"]
        needed = [i for i in self.instances if not any(theorem.covers(i) for theorem in theorems)]
        return max((i.strength for i in theorems + needed), key=rank)

    @property
    def verdict(self) -> str:
        return f"{self.status} ({self.strength})" if self.strength else self.status

    @property
    def as_expected(self) -> bool:
        return self.status == self.entry.expect

    @property
    def is_surprise(self) -> bool:
        return self.status in ("verified", "refuted") and not self.as_expected

    @property
    def kind(self) -> str | None:
        if self.is_surprise:
            return "unexpected"
        if self.as_expected and self.entry.kind:
            return self.entry.kind
        return "unsupported" if self.failed_premises else None

    @property
    def finding(self) -> str:
        """The author's comment speaks of the expected verdict, and is withheld from any other."""
        if self.is_surprise:
            return f"The audit file expects this claim to be {self.entry.expect}."
        return self.entry.finding if self.as_expected else ""

    @property
    def opinion(self) -> str:
        return self.entry.opinion if self.as_expected else ""

    @property
    def doubt(self) -> str:
        failed = [
            f"{each.entry.id}, which {FAILURES[each.status]}" for each in self.failed_premises
        ]
        return f"It rests on {'; and on '.join(failed)}." if failed else ""

    @property
    def is_finding(self) -> bool:
        return bool(self.status == "refuted" or self.kind or self.finding or self.opinion)

    @property
    def telling(self) -> list[Instance]:
        """The instances to show with a finding."""
        return (self.having("refuted") or self.having("verified"))[:1]

    @property
    def evidence(self) -> list[Evidence]:
        return [each for instance in self.instances for each in instance.evidence]

    @property
    def assumes(self) -> list[str]:
        return list(dict.fromkeys(n for each in self.evidence for n in each.record["assumes"]))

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
            first = next(iter(by_check.values()))[0]
            if first.across_sizes and "all sizes" not in sizes:  # a rule's size that was left out
                sizes = ", ".join(filter(None, ("all sizes", sizes)))
            named = subject if subject != self.entry.id or not sizes else ""
            line = ": ".join(filter(None, (named, sizes)))
            lines.append(f"{status} for {line}" if mixed else line)
        return lines

    @property
    def trust(self) -> str:
        """How much of the evidence Lean confirmed, if it was asked."""
        if not any("trust_note" in each.record for each in self.evidence):
            return ""
        counts = Counter(each.record["trust"] for each in self.evidence)
        return "confirmed by " + ", ".join(f"{name} ({count})" for name, count in counts.items())

    @property
    def grounds(self) -> list[str]:
        """The scope, and what the verdict takes on trust."""
        lists = {"rests on": self.entry.rests_on, "assumes": self.assumes}
        trusted = [f"{verb} {', '.join(names)}" for verb, names in lists.items() if names]
        return [*(self.scopes or ["nothing was checked"]), *trusted, *filter(None, [self.trust])]

    def as_json(self) -> Json:
        entry = self.entry
        return {
            "id": entry.id,
            "status": self.status,
            "strength": self.strength,
            "scope": "; ".join(self.scopes) or "nothing was checked",
            "expected": entry.expect,
            "section": entry.section,
            "statement": entry.statement,
            "kind": self.kind,
            "finding": f"{self.finding} {self.doubt}".strip() if self.is_finding else None,
            "opinion": self.opinion or None,
            "reconstructed": entry.reconstructed or None,
            "reading": entry.reading or None,
            "not_checkable": entry.not_checkable or None,
            "rests_on": entry.rests_on,
            "assumes": self.assumes,
            "errors": self.faults,
            "instances": [instance.as_json() for instance in self.instances],
        }


@dataclass(frozen=True)
class Audit:
    plan: Plan
    outcomes: list[Outcome]

    def __post_init__(self) -> None:
        """Tell each claim of the nearest failures among its premises, and theirs."""
        dependants = defaultdict(list)
        for outcome in self.outcomes:
            for premise in outcome.entry.rests_on:
                dependants[premise].append(outcome)
        for failed in (outcome for outcome in self.outcomes if outcome.status in FAILURES):
            told, waiting = {failed}, list(dependants[failed.entry.id])
            while waiting:
                if (outcome := waiting.pop()) not in told:
                    told.add(outcome)
                    outcome.failed_premises.append(failed)
                    if outcome.status not in FAILURES:
                        waiting += dependants[outcome.entry.id]

    @property
    def findings(self) -> list[Outcome]:
        """By kind, and within a kind with refutations first."""
        order = ["unexpected", *KINDS, None, "unsupported"]
        found = [outcome for outcome in self.outcomes if outcome.is_finding]
        return sorted(found, key=lambda o: (order.index(o.kind), o.status != "refuted"))

    @property
    def faults(self) -> list[str]:
        return self.plan.faults + [fault for outcome in self.outcomes for fault in outcome.faults]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(outcome.status for outcome in self.outcomes)
        return {status: counts[status] for status in STATUSES if counts[status]}

    @property
    def strengths(self) -> dict[str, int]:
        """Of the verified claims."""
        counts = Counter(o.strength for o in self.outcomes if o.status == "verified")
        return {strength: counts[strength] for strength in STRENGTHS if counts[strength]}

    @property
    def status(self) -> str:
        """Whether the audit file's expectations, taken as one claim, hold."""
        if self.faults:
            return "error"
        if any(outcome.is_surprise for outcome in self.outcomes):
            return "refuted"
        return "undecided" if "undecided" in self.counts else "verified"

    @property
    def summary(self) -> str:
        tallies = {status: f"{count} {status}" for status, count in self.counts.items()}
        if self.strengths:
            strengths = ", ".join(f"{count} {name}" for name, count in self.strengths.items())
            tallies["verified"] += f" ({strengths})"
        tally = f"Claims: {', '.join(tallies.values())}."
        if self.faults:
            return f"{tally} The audit is incomplete: see its errors."
        if others := sum(not outcome.as_expected for outcome in self.outcomes):
            return f"{tally} Verdicts other than the expected one: {others}."
        return f"{tally} Every claim has its expected verdict."

    def as_json(self) -> Json:
        return {
            "status": self.status,
            "title": self.plan.title,
            "file": {"name": self.plan.path.name, "sha256": sha256(self.plan.content).hexdigest()},
            "build": build(),
            "counts": self.counts,
            "strengths": self.strengths,
            "findings": [outcome.entry.id for outcome in self.findings],
            "errors": self.faults,
            "claims": [outcome.as_json() for outcome in self.outcomes],
        }


def _sizes(instances: Sequence[Instance]) -> str:
    """A lemma without parameters states its own scope."""
    first = instances[0]
    own = first.record.get("proves", "") if isinstance(first.check, LemmaCheck) else ""
    sizes = {size for instance in instances for size in instance.sizes}
    return scope_of([instance.parameters for instance in instances], sizes) or own
