"""An audit as a self-contained page, or as a table in Markdown or LaTeX."""

import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from verifier.audit import glossary, prose
from verifier.audit.outcome import HEADINGS, Audit
from verifier.audit.text import evidence_rows
from verifier.drawing.canvas import svg
from verifier.errors import InputError
from verifier.report.text import MAX_ROWS
from verifier.runtime.files import require_writable
from verifier.wording import printable

SIGNATURE = "Written by verify audit"  # near the top of each, so that no other file is replaced

# By suffix: how plain text is escaped, and how an author's prose is typeset.
FORMATS: dict[str, tuple[Callable[[str], str], Callable[[str], str]]] = {
    ".html": (printable, prose.to_html),  # and then autoescaped
    ".md": (prose.markdown_text, prose.to_markdown),
    ".tex": (prose.latex_text, prose.to_latex),
}


def require_replaceable(path: Path) -> None:
    """Fail before the audit rather than after it."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: a report's name ends in {', '.join(FORMATS)}")
    if path.parent.is_dir():
        require_writable(path, "report of an audit", SIGNATURE)


def document(audit: Audit, suffix: str, keep_latex: bool = False) -> str:
    """The report in the format of the suffix."""
    return _template(suffix, keep_latex).render(
        audit=audit,
        by_id={outcome.entry.id: outcome for outcome in reversed(audit.outcomes)},
        signature=SIGNATURE,
        version=version("verify-dimensions"),
        glossary=glossary,
        headings=HEADINGS,
        max_rows=MAX_ROWS,
    )


@cache
def _template(suffix: str, keep_latex: bool) -> Template:
    """In it, each value but `Markup` is escaped."""
    escape, typeset = FORMATS[suffix]
    if keep_latex and suffix == ".tex":
        typeset = prose.as_latex

    def finalize(value: Any) -> str:
        return value if isinstance(value, Markup) else escape(str(value))

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=suffix == ".html",
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "prose": lambda text: Markup(typeset(text)),
        "plain": prose.to_plain,
        "markdown": prose.markdown_to_html,
        "paragraphs": re.compile(r"\n\s*\n").split,
        "breakable": lambda text: Markup(prose.breakable_latex(text)),
        "svg": lambda drawing: Markup(svg(drawing)),
        "evidence": evidence_rows,
    }
    return environment.get_template(f"audit{suffix}.jinja")
