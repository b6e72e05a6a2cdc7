"""A certificate's SAT proofs as DIMACS and LRAT files."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from verifier.core import lrat
from verifier.core.checker import Bounds
from verifier.core.goal import Goal
from verifier.core.rules.sat import SatProof
from verifier.runtime.files import draft_of, publish
from verifier.runtime.workers import Workers
from verifier.wording import printable


def write_refutations(bounds: Bounds, stem: Path) -> Iterator[tuple[Path, Path]]:
    """Write STEM.NAME.cnf and STEM.NAME.lrat for each formula, if the proof has any."""
    cls, dimension, upper = bounds.cls, bounds.dimension, bounds.upper
    if upper is None or not isinstance(bounds.proof, SatProof):
        return
    claim = printable(cls.conclusion(dimension.title, 0, upper))
    header = f"c Refuted in the proof that {claim}.\n".encode("ascii", "backslashreplace")
    for each in bounds.proof.refuted(Goal(cls, dimension, upper + 1, Workers())):
        formula = chain([header], map(str.encode, each.cnf.dimacs()))
        yield (
            _write(Path(f"{stem}.{each.name}.cnf"), formula),
            _write(Path(f"{stem}.{each.name}.lrat"), lrat.unpack(each.packed)),
        )


def _write(path: Path, lines: Iterable[bytes]) -> Path:
    with draft_of(path) as draft:
        with draft.open("wb") as file:
            file.writelines(lines)
        return publish(draft, path)
