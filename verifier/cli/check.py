"""`verify check`."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from verifier.cli import options
from verifier.cli.options import EXIT_CODES
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.errors import InputError, Rejected, explain
from verifier.proving.checking import check_file
from verifier.report.record import checked_record
from verifier.report.text import grounds
from verifier.runtime.workers import Progress
from verifier.wording import printable

# What a folder of certificates may hold beside them.
NOT_CERTIFICATES = {"audit.json", "manifest.json"}

Checked = Bounds | Finding
Confirm = Callable[[Checked, Progress], Checked]


class Reply(NamedTuple):
    record: Json
    lines: list[str]


@click.command(params=[options.JSON, *options.WORKERS])
@click.argument(
    "paths", metavar="CERT_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--lean", is_flag=True, help="Have Lean confirm what it can.")
def check(
    paths: tuple[Path, ...], lean: bool, as_json: bool, jobs: int | None, scheduler: str | None
) -> str:
    """Check certificates, and say what each one proves.

    A folder stands for all the .json files below it. An audit's bundle must also be whole, and its
    verdicts and reports must follow from its certificates.

    \b
    Example: verify check certificates/
    """
    found = [(_files(path), _bundles(path)) for path in paths]
    for path, (files, bundles) in zip(paths, found, strict=True):
        if not (files or bundles):
            raise InputError(f"the folder {path} holds no certificate")
    session = _Session(_confirmer() if lean else None, jobs, scheduler)
    statuses = []
    for files, bundles in found:
        wholes = {folder: session.bundle(folder) for folder in bundles}
        for file in files:
            record, lines = session.certificate(file)
            record = record | {"certificate": str(file)}
            if whole := wholes.get(file.parent.parent):
                record["bundle"] = whole.record
            statuses.append(record["status"])
            _show(file, Reply(record, lines), as_json)
        for folder, whole in wholes.items():
            status = whole.record["status"]
            statuses.append("verified" if status == "confirmed" else status)
            carried = status == "confirmed" and any(f.parent.parent == folder for f in files)
            if not (as_json and carried):
                _show(folder, whole, as_json)
    return str(max(statuses, key=EXIT_CODES.__getitem__))


class _Session:
    """It checks each certificate once, though a bundle asks for it too."""

    def __init__(self, confirm: Confirm | None, jobs: int | None, scheduler: str | None) -> None:
        self.confirm, self.jobs, self.scheduler = confirm, jobs, scheduler
        self.replies: dict[Path, Reply] = {}

    def certificate(self, path: Path) -> Reply:
        if path not in self.replies:
            with suppress(Exception):  # it is in the reply, and the other files still get theirs
                self._check(path)
        return self.replies.pop(path)

    def bundle(self, folder: Path) -> Reply:
        from verifier.audit import recheck

        try:
            audit, confirmed, unconfirmed = recheck(folder, self._check)
        except Exception as error:
            record, lines = _failure(error, folder)
            return Reply(record | {"folder": str(folder)}, lines)
        lines = [f"the bundle, as far as is said below. {audit.summary}"]
        lines += [f"Confirmed: {what}." for what in confirmed]
        lines += [f"Not confirmed: {what}." for what in unconfirmed]
        record = {"status": "confirmed", "folder": str(folder), "audit": audit.status}
        return Reply(record | {"confirmed": confirmed, "unconfirmed": unconfirmed}, lines)

    def _check(self, path: Path) -> Checked:
        try:
            with options.workers(self.jobs, self.scheduler) as workers:
                checked = check_file(path, workers)
                confirmed = self.confirm(checked, workers.progress) if self.confirm else checked
            self.replies[path] = _accepted(confirmed)
        except Exception as error:
            self.replies[path] = _failure(error, path)
            raise
        return checked


def _confirmer() -> Confirm:
    from verifier.lean.confirming import confirm
    from verifier.lean.project import Project

    project = Project()

    def in_lean(checked: Checked, progress: Progress) -> Checked:
        project.progress = progress
        return confirm(checked, project)

    return in_lean


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*.json") if file.name not in NOT_CERTIFICATES)


def _bundles(path: Path) -> list[Path]:
    folders = {file.parent for name in ("evidence", "manifest.json") for file in path.rglob(name)}
    if not folders:
        return []
    from verifier.audit.bundle import is_bundle

    return sorted(filter(is_bundle, folders))


def _accepted(checked: Checked) -> Reply:
    record: Json = {"status": "verified"} | checked_record(checked)
    false = isinstance(checked, Finding) and not checked.holds
    lines = [f"the lemma is false: {checked.proves}." if false else f"{checked.proves}."]
    lines += grounds(checked)
    if digest := record.get("digest") or record.get("evidence", {}).get("digest"):
        lines.append(f"Digest: {digest}")
    return Reply(record, lines)


def _failure(error: Exception, path: Path) -> Reply:
    if isinstance(error, Rejected):
        return Reply({"status": "rejected", "message": str(error)}, [str(error)])
    message = explain(error).removeprefix(f"{path}: ")
    return Reply({"status": "error", "message": message}, [message])


def _show(path: Path, reply: Reply, as_json: bool) -> None:
    record, (first, *rest) = reply
    if as_json:
        click.echo(json.dumps(record))
    else:
        lines = [f"{record['status']}: {path}: {first}", *rest]
        click.echo("\n    ".join(map(printable, lines)), err=record["status"] == "error")
