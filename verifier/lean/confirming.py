"""Having Lean confirm what Python's checker has accepted."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.errors import InputError, TooLarge
from verifier.lean import compiled, kernel
from verifier.lean.listing import Listing
from verifier.lean.project import Project, Unconfirmed
from verifier.lean.refutations import write_refutations
from verifier.wording import counted

Checked = TypeVar("Checked", bound=Bounds | Finding)


def confirm(checked: Checked, project: Project) -> Checked:
    """The same result, with the `trust` and the `assumes` that are due once Lean has run.

    Raises `Rejected` if Lean finds a bound false.
    """
    if not isinstance(checked, Bounds):
        return replace(checked, trust_note="not confirmed in Lean, as it is not about a dimension")
    try:
        trust, note, assumes = _confirm(checked, project)
    except Unconfirmed as cause:
        return replace(checked, trust_note=f"not confirmed in Lean, as {cause}")
    return replace(checked, trust=trust, trust_note=note, assumes=assumes)


def _confirm(bounds: Bounds, project: Project) -> tuple[str, str, tuple[str, ...]]:
    if theorem := kernel.paper_theorem(bounds):
        project.prove(theorem)
        return "lean-kernel", f"Lean's kernel accepts the theorem `{theorem.statement}`", ()
    try:
        trust, note = _confirm_table(bounds, project)
    except InputError as cause:
        raise Unconfirmed(f"{cause}{_on_refutations(bounds, project)}") from None
    of_class = {*bounds.cls.assumes, *bounds.cls.witness_assumes}  # a table says nothing of these
    return trust, note, tuple(lemma for lemma in bounds.assumes if lemma in of_class)


def _confirm_table(bounds: Bounds, project: Project) -> tuple[str, str]:
    listing = Listing.of(bounds)
    try:
        project.prove(kernel.table_theorem(listing))
    except (TooLarge, Unconfirmed):
        project.prove(compiled.SOUNDNESS)
        compiled.check_table(project, listing, bounds.proof)
        return "lean-compiled", "Lean's verified checker, compiled, accepts it of the class's table"
    return "lean-kernel", "Lean's kernel accepts it as a theorem about the class's table"


def _on_refutations(bounds: Bounds, project: Project) -> str:
    """Lean can still check SAT proofs, though not that their formulas express the claim."""
    with TemporaryDirectory() as scratch:
        files = write_refutations(bounds, Path(scratch, "proof"))
        passes = [compiled.refutes(project, formula, proof) for formula, proof in files]
    if not passes:
        return ""
    return f"; Lean's LRAT checker accepts {sum(passes)} of its {counted(len(passes), 'SAT proof')}"
