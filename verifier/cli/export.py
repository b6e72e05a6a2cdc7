"""`verify export`."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

import click

from verifier import checker, dimensions, families
from verifier.checker import certificate, lrat
from verifier.checker.goal import Goal
from verifier.checker.sat import Refutation
from verifier.errors import InputError, Rejected
from verifier.model.values import Json, field
from verifier.report.text import printable
from verifier.runtime.files import draft_of, publish
from verifier.runtime.workers import Workers

# The rules that rest on SAT proofs. Each names a function (goal, proof) -> refutations.
SAT_RULES = {"lrat": "sat:refutations", "all-sizes": "all_sizes:refutations"}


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
    Example: verify export ds-masked-r6.cert.json --to proofs
    """
    try:
        body = certificate.load(path)
        if not has_sat_proof(body):
            raise InputError(f"{path} holds no SAT proof; prove an upper bound with --engine sat")
        checker.check(body)
    except Rejected as reason:
        click.echo(printable(f"rejected: {path}: {reason}"))
        return "rejected"
    folder.mkdir(parents=True, exist_ok=True)
    stem = path.name.removesuffix(certificate.SUFFIX).removesuffix(".json")
    for files in write_proofs(body, folder / stem):
        click.echo("\n".join(printable(str(file)) for file in files))
    return "verified"


def has_sat_proof(body: Json) -> bool:
    if "upper" not in body:
        return False
    return field(field(body["upper"], "proof", dict), "rule", str) in SAT_RULES


def write_proofs(body: Json, stem: Path) -> Iterator[tuple[Path, Path]]:
    """Write STEM.NAME.cnf and STEM.NAME.lrat for each formula, without checking its proof."""
    cls, dimension = families.build(body["class"]), dimensions.build(body["dimension"])
    bound, proof = body["upper"]["bound"], body["upper"]["proof"]
    refutations = resolve_name(f"{checker.__name__}.{SAT_RULES[proof['rule']]}")
    claim = printable(cls.conclusion(dimension.title, 0, bound))
    header = f"c Refuted in the proof that {claim}.\n".encode("ascii", "backslashreplace")
    each: Refutation
    for each in refutations(Goal(cls, dimension, bound + 1, Workers()), proof):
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
