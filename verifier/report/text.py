"""Results as text for a terminal."""

from collections.abc import Sequence

from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.proving.verdict import Verdict
from verifier.report.witness import class_of, witness_rows
from verifier.wording import printable

MAX_ROWS = 64


def grid(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Rows as lines with aligned columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def headline(result: Verdict) -> str:
    if result.claim is None:
        return f"{result.status}: {result.bounds.proves}."
    claim = f'"{result.claim}"'
    if result.bounds.dimension.name == "ds" and result.claim.kind == "below" and result.claim.value:
        claim += f" (no pseudo-cube of dimension {result.claim.value})"
    return f"{result.status}: the claim was {claim}, and {result.bounds.proves}."


def identity(cls: ConceptClass, name: str | None = None) -> str:
    """The line by which a referee tells one class from another."""
    return f"Class: {name}, with the digest {cls.digest}" if name else f"Digest: {cls.digest}"


def input_lines(notes: Sequence[str]) -> list[str]:
    """How a file was read."""
    return [printable(f"Input: {note.removesuffix('.')}.") for note in notes]


def witness_table(bounds: Bounds) -> tuple[str, list[list[str]], str]:
    """The witness's caption, its first rows, and a word on the rest."""
    caption, rows = bounds.dimension.witness_says, witness_rows(bounds, MAX_ROWS + 1)
    rest = "… and more rows, in the certificate" if len(rows) > 1 + MAX_ROWS else ""
    return f"At least {bounds.lower}: {caption}.", rows[: MAX_ROWS + 1], rest


def grounds(checked: Bounds | Finding) -> list[str]:
    """Why the upper bound holds, and what is assumed."""
    lines = []
    if isinstance(checked, Bounds) and checked.reason:
        lines.append(f"At most {checked.upper}: {checked.reason}.")
    if checked.assumes:
        lines.append(f"Assumes, as proved on paper: {', '.join(checked.assumes)}.")
    if checked.trust_note:
        lines.append(f"Trust: {checked.trust}; {checked.trust_note}.")
    return lines


def result_text(result: Verdict) -> str:
    lines = [printable(headline(result)), ""]
    if result.bounds.witness is not None:
        caption, rows, rest = witness_table(result.bounds)
        lines += [printable(caption), *grid(rows, "    "), *([f"    {rest}"] if rest else []), ""]
    lines += map(printable, grounds(result.bounds))
    lines += (printable(f"Note: {note}.") for note in result.notes)
    lines.append(printable(identity(class_of(result.bounds), result.name)))
    if result.path:
        spent = ", ".join(f"{stage} {seconds:.2f} s" for stage, seconds in result.seconds.items())
        lines.append(printable(f"Certificate: {result.path}" + (f" ({spent})" if spent else "")))
    return "\n".join(lines).rstrip()
