"""`verify check`."""

import json
from pathlib import Path

import click

from verifier.cli import options
from verifier.cli.options import EXIT_CODES
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.errors import InputError, Rejected, explain
from verifier.proving.checking import check_file
from verifier.report.record import checked_record
from verifier.report.text import grounds
from verifier.runtime.workers import Workers
from verifier.wording import printable

# What a folder of certificates may hold beside them.
NOT_CERTIFICATES = {"audit.json", "manifest.json"}


@click.command(params=[options.JSON, *options.WORKERS])
@click.argument(
    "paths", metavar="CERT_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
def check(paths: tuple[Path, ...], as_json: bool, jobs: int | None, scheduler: str | None) -> str:
    """Check certificates, and say what each one proves.

    A folder stands for all the .json files below it.

    \b
    Example: verify check certificates/
    """
    statuses = []
    for path in [file for given in paths for file in _files(given)]:
        with options.workers(jobs, scheduler) as workers:
            record, lines = _check(path, workers)
        statuses.append(record["status"])
        if as_json:
            click.echo(json.dumps(record | {"certificate": str(path)}))
        else:
            lines[0] = f"{record['status']}: {path}: {lines[0]}"
            click.echo("\n    ".join(map(printable, lines)), err=record["status"] == "error")
    return str(max(statuses, key=EXIT_CODES.__getitem__))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*.json") if file.name not in NOT_CERTIFICATES)
    if not files:
        raise InputError(f"the folder {path} holds no certificate")
    return files


def _check(path: Path, workers: Workers) -> tuple[Json, list[str]]:
    try:
        checked = check_file(path, workers)
    except Rejected as reason:
        return {"status": "rejected", "message": str(reason)}, [str(reason)]
    except Exception as error:  # the other files still get their verdicts
        message = explain(error).removeprefix(f"{path}: ")
        return {"status": "error", "message": message}, [message]
    false = isinstance(checked, Finding) and not checked.holds
    lines = [
        f"the lemma is false: {checked.proves}." if false else f"{checked.proves}.",
        *grounds(checked),
    ]
    return {"status": "verified"} | checked_record(checked), lines
