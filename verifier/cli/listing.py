"""`verify list`."""

import json
from collections.abc import Iterable

import click

from verifier import registry, sources
from verifier.cli import options
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.report.text import grid


@click.command("list", params=[options.JSON])
def listing(as_json: bool) -> None:
    """The families with their parameters, the kinds of file, and the dimensions.

    \b
    Example: verify list
    """
    kinds = {name: registry.family_type(name) for name in registry.FAMILIES}
    files = {name: sources.reader(name) for name in sources.READERS}
    measures = {name: registry.DIMENSIONS[name] for name in registry.DIMENSIONS}
    sections = {
        "families": [_entry(name, it.parameters, it.__doc__) for name, it in kinds.items()],
        "files": [_entry(name, it.parameters, it.summary) for name, it in files.items()],
        "dimensions": [_entry(name, it.parameters, it.__doc__) for name, it in measures.items()],
    }
    if as_json:
        click.echo(json.dumps(sections))
        return
    for title, entries in sections.items():
        rows = []
        for entry in entries:
            rows.append([entry["name"], entry["summary"]])
            rows += (["", f"  {flag}: {text}"] for flag, text in entry["parameters"].items())
        click.echo("\n".join([f"{title.capitalize()}:", *grid(rows, "  "), ""]))


def _entry(name: str, parameters: Iterable[Parameter], description: str | None) -> Json:
    summary = (description or "").splitlines()[0]
    return {"name": name, "summary": summary, "parameters": {p.flag: p.help for p in parameters}}
