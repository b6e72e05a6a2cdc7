"""What a reader needs beside the verdicts: the classes, dimensions, lemmas and terms in use."""

import re
from inspect import getdoc
from pathlib import Path

from verifier import registry
from verifier.audit.checks import DimensionCheck
from verifier.audit.instance import STRENGTHS
from verifier.audit.outcome import Audit
from verifier.audit.plan import MARKS, ClassEntry
from verifier.classes.size import SIZE

PACKAGE = Path(__file__).parents[1]
ASSUMES = "What a claim assumes is proved on paper, and not by the checker."


def classes(audit: Audit) -> list[ClassEntry]:
    """As the audit file defines them; a built-in family that it leaves out defines itself."""
    checks = (check for entry in audit.plan.entries for check in entry.checks)
    used = [check.source for check in checks if isinstance(check, DimensionCheck)]
    defined = {entry.source for entry in audit.plan.classes}
    families = (name for name in dict.fromkeys(used) if name in registry.FAMILIES.keys() - defined)
    own = [ClassEntry(name, getdoc(registry.FAMILIES[name]) or "") for name in families]
    return audit.plan.classes + own


def dimensions(audit: Audit) -> dict[str, str]:
    known = {name: getdoc(kind) or "" for name, kind in registry.DIMENSIONS.items()}
    known[SIZE] = "The number of different words that the hypotheses give on all points."
    used = {each.record.get("dimension") for o in audit.outcomes for each in o.evidence}
    return {name: definition for name, definition in known.items() if name in used}


def lemmas(audit: Audit) -> dict[str, str]:
    """The statement of each assumed lemma, in Markdown."""
    stated = written_lemmas()
    names = sorted({name for outcome in audit.outcomes for name in outcome.assumes})
    return {name: stated.get(name, "This build of `verify` does not state it.") for name in names}


def written_lemmas() -> dict[str, str]:
    """By name, the paragraph that follows the heading ### `name` among the written proofs."""
    files = sorted([*PACKAGE.glob("written_lemmas.md"), *PACKAGE.rglob("proofs.md")])
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    return dict(re.findall(r"(?m)^### `([^`]+)`.*\n\s*((?:.+\n?)+)", text))


def terms(audit: Audit) -> dict[str, str]:
    """What each strength and mark in use says of a verdict."""
    used = {term for outcome in audit.outcomes for term in (outcome.strength, *outcome.entry.marks)}
    return {term: meaning for term, meaning in (STRENGTHS | MARKS).items() if term in used}
