"""Claims as theorems for Lean's kernel. Only numbers go into them, and never a user's names."""

import textwrap

from verifier.core.checker import Bounds
from verifier.lean import work
from verifier.lean.listing import Listing
from verifier.lean.sources import VERSION, paper_libraries, project_files, self_contained, stated
from verifier.papers import Theorem
from verifier.wording import printable

MARK = "-- A theorem written by `verify export`."
RUN = "(by decide +kernel)"


def paper_theorem(bounds: Bounds) -> Theorem | None:
    restated = (library.restate(bounds) for library in paper_libraries())
    return next(filter(None, restated), None)


def table_theorem(listing: Listing) -> Theorem:
    """Raises `TooLarge` if that is too much work for the kernel."""
    work.limit(listing)
    shatters = f"(table.shatters .{listing.dimension})"
    parts = {}
    if witness := listing.witness:
        parts[f"AtLeast {shatters} {len(witness.points)}"] = (
            f"Checker.checkLower_sound {witness.points} {witness.hypotheses} {RUN}"
        )
    if listing.upper is not None:
        checked = (
            f"Checker.checkUpper_sound (bound := {listing.searched}) .{listing.question} {RUN}"
        )
        parts[f"AtMost {shatters} {listing.upper}"] = (
            f"fun n x h => Nat.le_trans ({checked} n x h) (by decide)"
        )
    proofs = ",\n    ".join(parts.values())
    proof = f"⟨{proofs}⟩" if len(parts) == 2 else proofs or "trivial"
    return Theorem("Verify.Checker", " ∧ ".join(parts) or "True", proof, _definition(listing))


def _definition(listing: Listing) -> str:
    table = listing.table
    columns = (
        f".binary {lists[0]}" if table.binary else f".labelled {lists}"
        for lists in listing.columns()
    )
    lines = ",".join(f"\n  {column}" for column in columns)
    return (
        "set_option maxRecDepth 100000\n\n"
        "/-- Points and hypotheses are in the class's order. Each point numbers its labels. -/\n"
        f"noncomputable def table : Table := ⟨{table.height}, [{lines}]⟩\n"
    )


def exported(bounds: Bounds) -> str:
    """A file that Lean checks with nothing else installed. `InputError` if there can be none."""
    theorem = paper_theorem(bounds) or table_theorem(Listing.of(bounds))
    header = (
        f"It says that {printable(bounds.proves)}. The statement is `claim`, at the end. "
        f"Check it with `lean FILE`, in Lean {VERSION}: that must print one line, with no axioms "
        "but propext, Classical.choice and Quot.sound."
    )
    comment = textwrap.fill(header, 100, initial_indent="-- ", subsequent_indent="-- ")
    return f"{MARK}\n{comment}\n{self_contained(stated(theorem), project_files())}"
