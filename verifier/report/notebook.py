"""Results as HTML for a notebook."""

from collections.abc import Sequence
from html import escape

from verifier.classes.base import ConceptClass
from verifier.core.values import Json
from verifier.proving.verdict import Verdict
from verifier.report import summary, text


def result_html(result: Verdict) -> str:
    parts = [f"<p><strong>{_text(text.headline(result))}</strong></p>"]
    if result.bounds.witness is not None:
        caption, rows, rest = text.witness_table(result.bounds)
        parts += [_paragraph(caption), _table(rows), _paragraph(rest) if rest else ""]
    parts += map(_paragraph, [*text.grounds(result.bounds), *result.notes])
    return "".join(parts)


def profile_html(cls: ConceptClass, profile: Json) -> str:
    rows = summary.profile_rows(profile)
    return f"<p><strong>{_text(summary.profile_title(cls, profile))}</strong></p>{_table(rows)}"


def _text(content: str) -> str:
    """Notebooks typeset what stands between dollar signs, unless an element comes between."""
    return escape(content).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _paragraph(content: str) -> str:
    return f"<p>{_text(content)}</p>"


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = (
        "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
