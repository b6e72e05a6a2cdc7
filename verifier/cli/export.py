"""`verify export`."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from verifier.core import lrat
from verifier.core.checker import Bounds
from verifier.core.goal import Goal
from verifier.core.rules.sat import SatProof
from verifier.errors import InputError, Rejected
from verifier.proving.checking import check_file
from verifier.proving.storage import SUFFIX
from verifier.runtime.files import draft_of, publish
from verifier.runtime.workers import Workers
from verifier.wording import printable


@click.command()
@click.argument("path", metavar="CERT", type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--to",
    "folder",
    required=True,
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where the files go; it is made if need be.",
)
def export(path: Path, folder: Path) -> str:
    """Write a certificate's SAT proofs as DIMACS and LRAT files, for other checkers.

    \b
    Example: verify export natarajan-torus.cert.json --to proofs
    """
    try:
        bounds = check_file(path)
    except Rejected as reason:
        click.echo(printable(f"rejected: {path}: {reason}"))
        return "rejected"
    if not (isinstance(bounds, Bounds) and isinstance(bounds.proof, SatProof)):
        raise InputError(f"{path} holds no SAT proof; prove an upper bound with --engine sat")
    folder.mkdir(parents=True, exist_ok=True)
    stem = path.name.removesuffix(SUFFIX).removesuffix(".json")
    for files in write_proofs(bounds, folder / stem):
        click.echo("\n".join(printable(str(file)) for file in files))
    return "verified"


def write_proofs(bounds: Bounds, stem: Path) -> Iterator[tuple[Path, Path]]:
    """Write STEM.NAME.cnf and STEM.NAME.lrat for each formula of the upper bound."""
    cls, dimension, bound, proof = bounds.cls, bounds.dimension, bounds.upper, bounds.proof
    if bound is None or not isinstance(proof, SatProof):
        return
    claim = printable(cls.conclusion(dimension.title, 0, bound))
    header = f"c Refuted in the proof that {claim}.\n".encode("ascii", "backslashreplace")
    for each in proof.refuted(Goal(cls, dimension, bound + 1, Workers())):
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
