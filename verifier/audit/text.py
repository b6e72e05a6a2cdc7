"""An audit as text for a terminal, findings first."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from typing import Any

from verifier.audit.outcome import Audit, Instance, Outcome
from verifier.audit.prose import to_plain
from verifier.drawing.canvas import shortened
from verifier.report.text import grid
from verifier.wording import printable

MARKS = {
    "reconstructed": "rests on a formula that was reconstructed from the text around it",
    "reading": "rests on one reading of the text",
}
MAX_VALUE = 600


def evidence_rows(instance: Instance) -> list[tuple[str, str]]:
    """A lemma's evidence, as names and values."""

    def shown(value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return shortened(text, MAX_VALUE)

    evidence = dict(instance.record.get("evidence", {}))
    evidence |= evidence.pop("counterexample", {})
    return [(name.replace("_", " "), shown(value)) for name, value in evidence.items()]


def audit_text(audit: Audit) -> str:
    lines = [*_wrapped(to_plain(audit.plan.title)), ""]
    if audit.findings:
        lines += ["Findings", "", *(line for found in audit.findings for line in _finding(found))]
    lines += ["Claims", ""]
    heads = grid([[outcome.status, outcome.entry.id] for outcome in audit.outcomes], "  ")
    column = min(max(map(len, heads)) + 2, 52)
    for head, outcome in zip(heads, audit.outcomes, strict=True):
        details = outcome.grounds
        details[0] += "".join(f" [{mark}]" for mark in outcome.marks)
        first, *rest = [line for detail in details for line in _wrapped(detail, column)]
        lines += [f"{head:{column - 1}} {first.lstrip()}", *rest]
    used = {mark for outcome in audit.outcomes for mark in outcome.marks}
    lines += ["", *(f"[{mark}] {meaning}." for mark, meaning in MARKS.items() if mark in used)]
    if any(outcome.assumes for outcome in audit.outcomes):
        lines.append("What a claim assumes is proved on paper in the docs, and not by the checker.")
    return "\n".join([*lines, audit.summary])


def _finding(outcome: Outcome) -> Iterator[str]:
    yield printable(f"  {outcome.entry.id}: {outcome.status}")
    if outcome.entry.statement:
        yield from _wrapped(f"Claim: {to_plain(outcome.entry.statement)}", 4)
    yield from _wrapped(to_plain(outcome.finding), 4, hanging=0)
    for instance in outcome.telling:
        yield from _wrapped(f"Checked: {instance.record['proves']}.", 4)
        if assumes := instance.record.get("assumes"):
            yield from _wrapped(f"Assumes {', '.join(assumes)}.", 4)
        for note in instance.notes:
            yield from _wrapped(f"Note: {note}.", 4)
        if instance.status == "refuted":
            for name, value in evidence_rows(instance):
                yield from _wrapped(f"{name}: {value}", 6)
            if witness := instance.record.get("witness"):
                yield from grid(
                    [witness["shown"]["header"], *witness["shown"]["rows"][:16]], " " * 6
                )
    yield ""


def _wrapped(text: str, indent: int = 0, hanging: int = 2) -> list[str]:
    width = max(min(shutil.get_terminal_size((110, 24)).columns, 120), indent + 30)
    return textwrap.wrap(
        printable(text),
        width,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hanging),
        break_on_hyphens=False,
        break_long_words=False,
    )
