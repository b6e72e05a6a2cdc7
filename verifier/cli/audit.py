"""`verify audit`."""

import json
from pathlib import Path

import click

from verifier.audit import bundle, plan
from verifier.audit.documents import document, require_replaceable
from verifier.audit.running import Auditor
from verifier.audit.text import audit_text
from verifier.cli import options
from verifier.runtime.files import write_atomically
from verifier.wording import printable

PATH = click.Path(path_type=Path)


@click.command(params=[options.JSON, options.TIME_LIMIT, *options.WORKERS])
@click.argument("file", metavar="[AUDIT.toml]", type=PATH, default=plan.PAPER)
@click.option(
    "--report",
    "reports",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Write a page (.html), or a table for an appendix (.md, .tex). May be repeated.",
)
@click.option(
    "-o", "--output", type=PATH, metavar="FOLDER", help="Write all certificates and reports here."
)
@click.option("--run-python", is_flag=True, help="Let the audit file run its `python` sources.")
def audit(
    file: Path,
    reports: tuple[Path, ...],
    output: Path | None,
    run_python: bool,
    as_json: bool,
    time_limit: float | None,
    jobs: int | None,
    scheduler: str | None,
) -> str:
    """Decide every claim of a paper: by default, of "When Clean Data Hurts".

    Exits with 0 when every claim has the verdict that the audit file expects.

    \b
    Example: verify audit -o evidence --report audit.html
    """
    claims = plan.load(file)
    for path in reports:
        require_replaceable(path)
    if output:
        bundle.earlier_files(output)
    for folder in filter(None, [output, *(path.parent for path in reports)]):
        folder.mkdir(parents=True, exist_ok=True)
    with options.workers(jobs, scheduler) as workers:
        result = Auditor(claims, workers, time_limit, run_python).run()
    if output:
        bundle.write(result, output)
    for path in reports:
        write_atomically(path, document(result, path))
    written = [f"Evidence: {output} (`verify check {output}` checks it again)"] * bool(output)
    written += [f"Report: {path}" for path in reports]
    lines = [audit_text(result), *map(printable, written)]
    click.echo(json.dumps(result.as_json()) if as_json else "\n".join(lines))
    for fault in result.faults:
        click.echo(printable(f"error: {fault}"), err=True)
    return result.status
