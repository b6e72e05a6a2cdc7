"""Running a command on its source: once, or for each size of a sweep."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import click

from verifier.cli import options
from verifier.cli.options import EXIT_CODES, Series
from verifier.cli.progress import progress_line
from verifier.cli.sources import Source
from verifier.core.values import Json
from verifier.errors import InputError, TooLarge
from verifier.proving.engines import CHOICES
from verifier.report import summary
from verifier.report.result import Profile, Result
from verifier.report.text import input_lines
from verifier.runtime.deadline import OutOfTime, seconds_left, within
from verifier.runtime.files import require_writable, write_atomically
from verifier.sources.base import Reading, Several

RUN = [
    options.JSON,
    click.Option(
        ["--csv"],
        is_flag=False,
        flag_value="-",
        metavar="[FILE]",
        help="Print the results as CSV, or write them to FILE.",
    ),
    click.Option(
        ["--engine"],
        type=click.Choice(CHOICES, case_sensitive=False),
        default="auto",
        help="The exhaustive search, the SAT solver, or the faster one [default: auto].",
    ),
    options.TIME_LIMIT,
    *options.WORKERS,
]


class NoSuchClass(InputError):
    """The source describes no class."""


class Printout(NamedTuple):
    """Only the form that is asked for is made: a witness may have a million labels."""

    status: str
    record: Callable[[], Json]
    text: Callable[[], str]


def run(
    source: Source,
    call: Callable[..., Result | Profile],
    label: Json,
    as_json: bool,
    csv: str | None,
    **settings: Any,
) -> str:
    """`call(cls, **settings)` is a function of the API; `label` marks a row that has no result."""
    if as_json and csv == "-":
        raise InputError("--json and --csv both print on standard output; give --csv a file")
    file = Path(csv) if csv and csv != "-" else None
    if file:
        _require_csv_place(file)
    series = {key: value.values for key, value in settings.items() if isinstance(value, Series)}
    sizes = [*source.swept, *series]
    if sizes:
        records = [
            _record(one, sizes, call, label, settings | dict(zip(series, values, strict=True)))
            for one, *values in product(source.instances(), *series.values())
        ]
        rows, bounds = (summary.rows_of(records, key) for key in ("results", "bounds"))
        statuses = [row["status"] for row in rows if row["status"] != "skipped"]
        if not statuses:
            raise InputError(rows[0]["message"])
        status = max(statuses, key=EXIT_CODES.__getitem__)
        record = {"status": status, "results": rows} | ({"bounds": bounds} if bounds else {})
        printout = Printout(status, lambda: record, lambda: summary.sweep_text(records, sizes))
    else:
        printout = _once(source, call, label, settings)
    if csv:
        record = printout.record()
        table = summary.table_csv(record.get("results", [record]) + record.get("bounds", []), sizes)
        if file is None:
            click.echo(table, nl=False)
            return printout.status
        _require_csv_place(file)  # the run may have written a certificate there
        write_atomically(file, table)
    click.echo(json.dumps(printout.record()) if as_json else printout.text())
    return printout.status


def _require_csv_place(file: Path) -> None:
    require_writable(file, "table of results", ",".join(summary.CSV_FIELDS))


def _once(
    source: Source, call: Callable[..., Result | Profile], label: Json, settings: Json
) -> Printout:
    """The time limit covers reading the source too."""
    limit, started = settings["time_limit"], monotonic()
    with progress_line() as progress:
        progress("reading the class", 0, 0)
        try:
            with redirect_stdout(sys.stdout):  # a user's code that runs out of time holds it
                reading = source.load() if limit is None else within(limit, lambda: _stated(source))
        except (TooLarge, Several):
            raise
        except InputError as error:
            raise NoSuchClass(error) from None
        except OutOfTime:
            why = "time ran out while the class was being read"
            record = {
                "status": "undecided",
                **label,
                "digest": None,
                "lower": 0,
                "upper": None,
                "certificate": None,
                "assumes": [],
                "notes": [why],
            }
            return Printout("undecided", lambda: record, lambda: f"undecided: {why}.")
        progress("searching", 0, 0)
        left = seconds_left(limit, started)
        result = call(reading.cls, **settings | {"time_limit": left, "progress": progress})
    how = input_lines(reading.notes)
    read = {"read": list(reading.notes)} if how else {}
    return Printout(
        result.status, lambda: result.as_json() | read, lambda: "\n".join([repr(result), *how])
    )


def _stated(source: Source) -> Reading:
    """The class with its statement and digest made, which takes a while for a large one."""
    reading = source.load()
    _ = reading.cls.digest
    return reading


def _record(
    source: Source,
    sizes: list[str],
    call: Callable[..., Result | Profile],
    label: Json,
    settings: Json,
) -> Json:
    """A size that the family lacks, such as q = 6 in 2..9, is skipped with the reason."""
    try:
        record = _once(source, call, label, settings).record()
    except InputError as error:
        status = "skipped" if isinstance(error, NoSuchClass) and not source.file else "error"
        record = label | {"status": status, "message": str(error)}
    return {"sizes": {size: (settings | source.values)[size] for size in sizes}} | record
