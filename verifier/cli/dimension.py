"""`verify DIMENSION SOURCE` and `verify pseudo-cube SOURCE`."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from verifier import dimensions, engines
from verifier.cli import options
from verifier.cli.sources import Source, source_group
from verifier.proving import Options, prove
from verifier.proving.claim import KINDS, Claim
from verifier.proving.storage import default_name
from verifier.report.text import result_text

CLAIMS = [
    click.Option(
        [f"--{kind}"], type=int, metavar="D", help=f"Claim that it is {Claim(kind, 0)}"[:-1] + "D."
    )
    for kind in KINDS
]
RUN = [
    click.Option(["-o", "--output"], type=click.Path(path_type=Path), metavar="CERT"),
    options.JSON,
    click.Option(["--engine"], type=click.Choice(engines.CHOICES), default="auto"),
    options.TIME_LIMIT,
    *options.WORKERS,
]


def dimension_group(name: str) -> click.Group:
    kind = dimensions.dimension_type(name)
    leading = [options.option_for(parameter) for parameter in kind.parameters]
    return source_group(name, f"{kind.__doc__}", [*CLAIMS, *RUN], partial(_decide, name), leading)


def _decide(
    name: str,
    source: Source,
    output: Path | None,
    as_json: bool,
    engine: str,
    time_limit: float | None,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> str:
    claim = Claim.of(**{k: given.pop(k) for k in ("equals", "at_most", "below", "at_least")})
    dimension = dimensions.build({"name": name} | given)
    reading = source.load()
    with options.workers(jobs, scheduler) as workers:
        path = output or Path(default_name(reading.cls, dimension, claim))
        result = prove(reading.cls, dimension, claim, path, Options(engine, time_limit, workers))
    result = replace(result, notes=reading.notes + result.notes)
    click.echo(json.dumps(result.as_json()) if as_json else result_text(result))
    return result.status
