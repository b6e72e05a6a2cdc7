"""The verified checkers, run as compiled code. library/Main.lean reads what is written here."""

from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from verifier.core.goal import Proof
from verifier.core.permutations import Permutations
from verifier.core.rules.branching import Branching, Node
from verifier.core.rules.through_ds import ThroughDS
from verifier.errors import TooLarge, require
from verifier.lean.listing import DIMENSIONS, QUESTIONS, Listing
from verifier.lean.project import Project, Unconfirmed
from verifier.papers import Theorem

MAX_BITS = 1 << 31  # splits times rows; the checker holds about a byte for each

SOUNDNESS = Theorem(
    "Verify.Compiled",
    """∀ (t : Table) (d : Dimension) (bound : Nat),
      (∀ xs hs, Checker.checkLower t d bound xs hs = true → AtLeast (t.shatters d) bound) ∧
      ∀ question symmetries plan,
        Checker.checkUpperWithHints t d bound question symmetries plan = true →
          AtMost (t.shatters d) bound""",
    "fun _ _ _ => ⟨Checker.checkLower_sound, fun _ _ _ => Checker.checkUpperWithHints_sound⟩",
)


def check_table(project: Project, listing: Listing, proof: Proof | None = None) -> None:
    """Raise unless both bounds hold. The proof gives hints alone, and may be of any rule."""
    table = listing.table
    if _splits(listing) * table.height > MAX_BITS:
        raise TooLarge(f"Lean's checker would hold more than {MAX_BITS:,} bits of its table")
    tree = proof.tree if isinstance(proof, Branching | ThroughDS) else Node(step="count")
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "table")
        np.asarray(array("I", _numbers(listing, tree)), "<u4").tofile(file)
        said = project.run_checker("table", file)
    if said[:1] != [f"{listing.dimension} of {table.height} hypotheses on {table.width} points"]:
        raise Unconfirmed("Lean's checker did not read the table")
    if listing.witness:
        lower = f"AtLeast {len(listing.witness.points)}"
        require(lower in said, "Lean's checker finds that the witness is not shattered")
    if listing.upper is not None:
        upper = f"AtMost {listing.searched}"
        require(upper in said, "Lean's checker finds that the upper bound is false")


def refutes(project: Project, formula: Path, proof: Path) -> bool:
    """Whether Lean's LRAT checker accepts the proof."""
    return project.run_checker("lrat", formula.absolute(), proof.absolute()) == ["Unsat"]


def _splits(listing: Listing) -> int:
    """At most so many splits have parts that are large enough to be kept."""
    if listing.searched is None:
        return 0
    table = listing.table.defined
    edges, owners = table.groups
    heavy = np.bincount(owners[np.diff(edges) >= 1 << listing.searched])
    return int(heavy @ (heavy - 1) // 2 if listing.question == "pairs" else heavy.sum())


def _numbers(listing: Listing, tree: Node) -> Iterator[int]:
    table = listing.table
    yield from (table.height, table.width)
    for lists in listing.columns():
        yield from [0] if table.binary else [1, len(lists)]
        for rows in lists:
            yield from _list(rows)
    yield list(DIMENSIONS.values()).index(listing.dimension)
    yield int(listing.witness is not None)
    if witness := listing.witness:
        yield from (len(witness.points), *_list(witness.points), *_list(witness.hypotheses))
    yield int(listing.searched is not None)
    if listing.searched is not None:
        generators = _generators(tree)
        yield from (listing.searched, QUESTIONS.index(listing.question), len(generators))
        for generator in generators:
            yield from (*_list(generator.rows), *_list(generator.columns))
        yield from _plan(tree)


def _list(numbers: Sequence[int]) -> list[int]:
    return [len(numbers), *numbers]


def _generators(node: Node) -> list[Permutations]:
    below = (generator for branch in node.branches or () for generator in _generators(branch))
    return [*(node.generators or ()), *below]


def _plan(node: Node) -> Iterator[int]:
    yield len(node.branches or ())
    for branch in node.branches or ():
        yield branch.column or 0
        yield from _plan(branch)
    yield from _list(node.order or ())
