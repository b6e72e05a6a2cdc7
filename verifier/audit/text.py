"""An audit as text for a terminal: the findings, and a summary."""

import json
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from verifier.audit import glossary
from verifier.audit.outcome import HEADINGS, Audit, Outcome
from verifier.audit.prose import to_plain
from verifier.core.values import Json
from verifier.drawing.canvas import shortened
from verifier.report.text import grid
from verifier.wording import counted, printable

MAX_VALUE = 600
MAX_ROWS = 16


def evidence_rows(record: Json) -> list[tuple[str, str]]:
    """A lemma's evidence, as names and values."""

    def shown(value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return shortened(text, MAX_VALUE)

    evidence = dict(record.get("evidence", {}))
    if isinstance(evidence.get("counterexample"), dict):
        evidence |= evidence.pop("counterexample")
    return [(name.replace("_", " "), shown(value)) for name, value in evidence.items()]


def audit_text(audit: Audit, every_claim: bool = False) -> str:
    lines = [*_wrapped(to_plain(audit.plan.title)), ""]
    if audit.findings:
        lines += ["Findings", "", *(line for found in audit.findings for line in _finding(found))]
    if unfinished := [o for o in audit.outcomes if o.status in ("undecided", "error")]:
        lines += ["Without a verdict", "", *_listing(unfinished), ""]
    lines += [*_wrapped(audit.summary), ""]
    for term, meaning in glossary.terms(audit).items():
        lines += _wrapped(f"{term}: the verdict {meaning}.", 2)
    if assumed := {name for outcome in audit.outcomes for name in outcome.assumes}:
        lemmas = counted(len(assumed), "written lemma")
        lines += _wrapped(f"assumes: {lemmas} in all, proved on paper and not by the checker.", 2)
    if every_claim:
        return "\n".join([*lines, "", "Claims", "", *_listing(audit.outcomes)])
    return "\n".join([*lines, "", "--all lists every claim with its scope."])


def _listing(outcomes: Sequence[Outcome]) -> Iterator[str]:
    heads = grid([[outcome.verdict, outcome.entry.id] for outcome in outcomes], "  ")
    column = min(max(map(len, heads)) + 2, 60)
    for head, outcome in zip(heads, outcomes, strict=True):
        details = outcome.grounds
        details[0] += _marks(outcome)
        first, *rest = [line for detail in details for line in _wrapped(detail, column)]
        yield from (f"{head:{column - 1}} {first.lstrip()}", *rest)


def _finding(outcome: Outcome) -> Iterator[str]:
    kind = f"; {HEADINGS[outcome.kind]}" if outcome.kind else ""
    yield from _wrapped(f"{outcome.entry.id}: {outcome.verdict}{kind}{_marks(outcome)}", 2)
    paragraphs = {
        "Claim": to_plain(outcome.entry.statement),
        "Finding": f"{to_plain(outcome.finding)} {outcome.doubt}".strip(),
        "Opinion": to_plain(outcome.opinion),
        "Scope": "; ".join(outcome.scopes),
        "Assumes": ", ".join(outcome.assumes),
    }
    for label, text in paragraphs.items():
        if text:
            yield from _wrapped(f"{label}: {text}", 4)
    for instance in outcome.telling:
        for evidence in instance.evidence:
            yield from _wrapped(f"Checked: {evidence.record['proves']}.", 4)
        for note in instance.notes:
            yield from _wrapped(f"Note: {note}.", 4)
        if instance.status == "refuted":
            for name, value in evidence_rows(instance.record):
                yield from _wrapped(f"{name}: {value}", 6)
            if witness := instance.record.get("witness"):
                shown = witness["shown"]
                yield from grid([shown["header"], *shown["rows"][:MAX_ROWS]], " " * 6)
                if len(shown["rows"]) > MAX_ROWS:
                    yield "      … the certificate has the other rows"
    yield ""


def _marks(outcome: Outcome) -> str:
    return "".join(f" [{mark}]" for mark in outcome.entry.marks)


def _wrapped(text: str, indent: int = 0) -> list[str]:
    width = max(min(shutil.get_terminal_size((110, 24)).columns, 120), indent + 30)
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_on_hyphens=False,
        break_long_words=False,
    )
