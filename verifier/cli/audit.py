"""`verify audit`."""

import json
from pathlib import Path
from typing import Any

import click

from verifier.audit import plan, run
from verifier.audit.text import audit_text
from verifier.cli import options
from verifier.cli.progress import progress_line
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
@click.option("--all", "every_claim", is_flag=True, help="List every claim, with its scope.")
@click.option("--run-python", is_flag=True, help="Let the audit file run its Python code.")
@click.option("--keep-latex", is_flag=True, help="Copy the file's text as typed to a .tex report.")
@click.option("--lean", is_flag=True, help="Have Lean confirm what it can.")
def audit(file: Path, every_claim: bool, as_json: bool, **settings: Any) -> str:
    """Decide every claim of a paper: by default, of "When Clean Data Hurts".

    Exits with 0 when every claim has the verdict that the audit file expects.

    \b
    Example: verify audit -o evidence --report audit.html
    """
    with progress_line() as progress:
        result = run(file, progress=progress, **settings)
    if as_json:
        click.echo(json.dumps(result.as_json(), default=str))
    else:
        click.echo(audit_text(result, every_claim))
        if output := settings["output"]:
            click.echo(printable(f"Evidence: {output} (`verify check {output}` checks it again)"))
        for path in settings["reports"]:
            click.echo(printable(f"Report: {path}"))
    for fault in result.faults:
        click.echo(printable(f"error: {fault}"), err=True)
    return result.status
