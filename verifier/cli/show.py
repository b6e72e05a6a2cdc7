"""`verify show SOURCE` and `verify show CERT`."""

import json
from functools import partial
from pathlib import Path
from typing import cast

import click

from verifier.classes.base import ConceptClass
from verifier.cli import options
from verifier.cli.sources import Source, source_group
from verifier.core.values import Json
from verifier.proving.checking import content_of, stated_in
from verifier.proving.reliance import loaded_by_check
from verifier.report.overview import Overview
from verifier.report.text import grid, input_lines
from verifier.runtime.isolation import isolated

WHOLE = click.Option(["--whole"], is_flag=True, help="Show every row and column of a large table.")
TRUSTED = click.Option(
    ["--trusted"], is_flag=True, help="Check it, and list the code that this relies on."
)


def _show_source(source: Source, as_json: bool, whole: bool) -> None:
    for instance in source.instances():
        reading = instance.load()
        notes = input_lines(reading.notes)
        _echo(Overview(reading.cls, whole), as_json, {"read": list(reading.notes)}, notes)


def _show_certificate(path: Path, as_json: bool, whole: bool, trusted: bool) -> None:
    stated = stated_in(content := content_of(path))
    record: Json = {}
    lines = ["The certificate was not checked; `verify check` does that."]
    if trusted:
        files = {
            str(file): file.read_bytes().count(b"\n") for file in isolated(loaded_by_check, content)
        }
        lengths = {file: length for file, length in files.items() if length > 1}  # not a bare title
        record = {"trusted": lengths}
        lines = [f"The checker accepted it, and loaded these {sum(lengths.values()):,} lines:"]
        lines += grid([[str(length), file] for file, length in lengths.items()], "    ")
    _echo(Overview(cast(ConceptClass, stated.cls), whole), as_json, record, lines)


def _echo(overview: Overview, as_json: bool, record: Json, lines: list[str]) -> None:
    if as_json:
        click.echo(json.dumps(overview.as_json() | record))
    else:
        click.echo("\n".join([repr(overview), *lines]))


def _certificate_command(name: str) -> click.Command | None:
    if not (Path(name).exists() or name.endswith(".json")):
        return None
    return click.Command(
        name,
        callback=partial(_show_certificate, Path(name)),
        params=[options.JSON, WHOLE, TRUSTED],
    )


show = source_group(
    "show",
    "The class as it was read: its sizes, its digest and its table. SOURCE may be a certificate.",
    "show warmuth",
    [options.JSON, WHOLE],
    _show_source,
)
show.otherwise = _certificate_command
