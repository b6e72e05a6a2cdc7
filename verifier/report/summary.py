"""Several results in one table. A row is a result's JSON record, with the sizes of its instance."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from verifier.classes.base import ConceptClass
from verifier.core.values import Json
from verifier.report.text import grid, identity
from verifier.wording import bounds_in_words, printable

CSV_FIELDS = (
    "dimension",
    "list_size",
    "status",
    "lower",
    "upper",
    "assumes",
    "certificate",
    "message",
)


def table_rows(records: Sequence[Json], sizes: Sequence[str] = ()) -> list[list[str]]:
    """A header and a row per record. A column that would be empty is left out."""
    rows = [[*sizes, "dimension", "value", "status", "assumes", "note"]]
    for record in records:
        name, value = record.get("dimension", ""), ""
        name += f" ({record['list_size']})" if "list_size" in record else ""
        if "lower" in record:
            value = bounds_in_words(record["lower"], record["upper"]).removeprefix("exactly ")
        rest = record["status"], ", ".join(record.get("assumes", ())), record.get("message", "")
        rows.append([*(_size(record["sizes"][size]) for size in sizes), name, value, *rest])
    used = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return [list(row) for row in zip(*used, strict=True)]


def table_text(records: Sequence[Json], sizes: Sequence[str] = ()) -> str:
    folders = {str(Path(r["certificate"]).parent) for r in records if r.get("certificate")}
    where = [f"\nCertificates: {', '.join(sorted(folders))}"] if folders else []
    return "\n".join([*grid(table_rows(records, sizes)), *where])


def table_csv(records: Sequence[Json], sizes: Sequence[str] = ()) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*sizes, *CSV_FIELDS])
    for record in records:
        record = record | {"assumes": " ".join(record.get("assumes", ()))}
        cells = [*(_size(record["sizes"][size]) for size in sizes), *map(record.get, CSV_FIELDS)]
        writer.writerow(map(_inert, cells))
    return text.getvalue()


def profile_title(cls: ConceptClass, profile: Json) -> str:
    return f"{profile['status']}: the dimensions of {cls.describe()}."


def profile_text(cls: ConceptClass, profile: Json) -> str:
    table = table_text(profile["results"])
    skipped = (printable(f"No {name}: {why}.") for name, why in profile["skipped"].items())
    return "\n".join(
        [
            printable(profile_title(cls, profile)),
            "",
            table,
            printable(identity(cls, profile["name"])),
            *skipped,
        ]
    )


def _size(size: object) -> str:
    return "+".join(map(str, size)) if isinstance(size, list) else str(size)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
    return f"'{cell}" if risky else cell
