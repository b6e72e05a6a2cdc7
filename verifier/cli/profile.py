"""`verify profile SOURCE`."""

from pathlib import Path
from typing import Any

import click

from verifier import api
from verifier.classes.base import ConceptClass
from verifier.cli import running
from verifier.cli.options import option_for
from verifier.cli.sources import Source, source_group
from verifier.proving.storage import class_name
from verifier.registry import DIMENSIONS
from verifier.report.result import Profile

DEFAULT_SECONDS = 120


def _profile(source: Source, output: Path | None, time_limit: float | None, **rest: Any) -> str:
    def call(cls: ConceptClass, **settings: Any) -> Profile:
        return api.profile(cls, output=output or Path(f"profile-{class_name(cls)}"), **settings)

    return running.run(source, call, {}, time_limit=time_limit or DEFAULT_SECONDS, **rest)


profile = source_group(
    "profile",
    f"Every dimension that applies, in one table. The time limit defaults to {DEFAULT_SECONDS} s.",
    "profile warmuth",
    [
        click.Option(
            ["--list-size"],
            type=click.IntRange(1),
            default=2,
            metavar="K",
            help="The list size for list-DS [default: 2].",
        ),
        *(
            option_for(parameter)
            for name in ("fat", "growth", "compression")
            for parameter in DIMENSIONS[name].parameters
        ),
        click.Option(
            ["-o", "--output"],
            type=click.Path(path_type=Path, file_okay=False),
            metavar="FOLDER",
            help="Where the certificates go [default: a folder named after the class].",
        ),
        *running.RUN,
    ],
    _profile,
)
