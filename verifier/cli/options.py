"""Options that several commands share, and options made from parameters."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import click

from verifier.cli.progress import progress_line
from verifier.core.parameter import Parameter
from verifier.proving.workers import open_workers
from verifier.runtime.workers import Workers
from verifier.sources.base import span

EXIT_CODES = {"verified": 0, "refuted": 1, "rejected": 1, "error": 2, "undecided": 3}

JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON on standard output.")
TIME_LIMIT = click.Option(
    ["--time-limit"],
    type=click.FloatRange(0, 1e9, min_open=True),
    metavar="SECONDS",
    help="Give up after this long, with the bounds so far.",
)
WORKERS = [
    click.Option(
        ["--jobs"], type=click.IntRange(1, 1024), metavar="N", help="Cores to use [default: all]."
    ),
    click.Option(["--scheduler"], metavar="ADDRESS", help="Run the branches on a Dask cluster."),
]


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    """What `--jobs` and `--scheduler` ask for, with a progress line at a terminal."""
    with progress_line() as progress, open_workers(jobs, scheduler, progress) as opened:
        yield opened


@dataclass(frozen=True)
class Series:
    """Values to run one after another."""

    values: list[Any]


class Size(click.ParamType[Any]):
    """`7`, `all`, the union `3+5`, or the sweeps `3..12` and `2,3,5`."""

    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text = str(value).strip().lower()
        if "," in text:
            parts = [self.convert(part, param, ctx) for part in text.split(",")]
            return Series([v for p in parts for v in (p.values if isinstance(p, Series) else [p])])
        if sizes := span(text):
            return Series(list(sizes))
        if re.fullmatch(r"\d{1,18}(\+\d{1,18})+", text):
            return [int(part) for part in text.split("+")]
        return text if text == "all" else click.INT.convert(value, param, ctx)


class Integers(click.ParamType[list[int]]):
    name = "list"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [click.INT.convert(part, param, ctx) for part in value.split(",")]


def option_for(parameter: Parameter) -> click.Option:
    """Every default stays None here, so that `Parameter.validate` alone supplies defaults."""
    flag, text = parameter.flag, parameter.help[0].upper() + parameter.help[1:]
    if parameter.default not in (None, False, ()):
        text += f" [default: {parameter.default}]"
    settings: dict[str, dict[str, Any]] = {
        "size": {"type": Size()},
        "int": {"type": int},
        "rational": {"metavar": "NUMBER"},
        "ints": {"type": Integers()},
        "choice": {"type": click.Choice(parameter.choices, case_sensitive=False)},
        "flag": {"default": None},
        "text": {},
        "texts": {"multiple": True},
        "graph": {"type": click.Path(allow_dash=True), "metavar": "FILE"},
    }
    if parameter.kind == "flag":
        flag += f"/--no-{flag[2:]}"
    return click.Option([flag, parameter.name], help=f"{text}.", **settings[parameter.kind])
