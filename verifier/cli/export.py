"""`verify export`."""

from pathlib import Path

import click

from verifier.core.checker import Bounds
from verifier.core.rules.sat import SatProof
from verifier.errors import InputError, Rejected
from verifier.lean import kernel
from verifier.lean.refutations import write_refutations
from verifier.proving.checking import check_file
from verifier.proving.storage import stem_of
from verifier.runtime.files import require_writable, write_atomically
from verifier.wording import printable


@click.command()
@click.argument("path", metavar="CERT", type=click.Path(path_type=Path, dir_okay=False))
@click.option(
    "--lean",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write the claim and its proof as a theorem, which `lean FILE` checks.",
)
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    help="Write the SAT proofs as DIMACS and LRAT files; the folder is made if need be.",
)
def export(path: Path, file: Path | None, folder: Path | None) -> str:
    """Write a certificate's proof for other checkers.

    \b
    Example: verify export vc-warmuth.cert.json --lean Warmuth.lean
    """
    if not file and not folder:
        raise click.UsageError("give --lean FILE or --to FOLDER")
    if file:
        require_writable(file, "theorem from `verify export`", kernel.MARK)
    try:
        bounds = check_file(path)
    except Rejected as reason:
        click.echo(printable(f"rejected: {path}: {reason}"))
        return "rejected"
    if folder and not (isinstance(bounds, Bounds) and isinstance(bounds.proof, SatProof)):
        raise InputError(f"{path} holds no SAT proof; prove an upper bound with --engine sat")
    if not isinstance(bounds, Bounds):
        raise InputError(f"{path} certifies a lemma; only bounds on a dimension go to Lean")
    if file:
        write_atomically(file, kernel.exported(bounds))
        click.echo(printable(str(file)))
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        for files in write_refutations(bounds, folder / stem_of(path)):
            click.echo("\n".join(printable(str(each)) for each in files))
    return "verified"
