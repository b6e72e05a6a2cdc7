"""Several results in one table. A row is a result's JSON record, with the sizes of its instance."""

import csv
import io
from collections import defaultdict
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
PARAMETERS = ("list_size", "margin", "size", "unlabelled")
LATER_FIELDS = (*PARAMETERS[1:], "sauer")  # in CSV, each only where some row has it
SAME_AS_VC = ("vc", "partial-vc", "ds", "natarajan", "graph", "pseudo")  # with two labels
COMMON_REASONS = (  # to skip a dimension: a part of the message, and one line for all that have it
    ("needs two labels", "the class has more than two labels"),
    ("has undefined", "the class has undefined entries"),
    ("cannot be listed", "the class cannot be listed"),
)


def rows_of(records: Sequence[Json], key: str) -> list[Json]:
    """The `results` or the `bounds` of a sweep, whose records may be profiles."""
    return [
        {"sizes": record["sizes"]} | row
        for record in records
        for row in record.get(key, [record] if key == "results" else [])
    ]


def table_rows(records: Sequence[Json], sizes: Sequence[str] = ()) -> list[list[str]]:
    """A header and a row per record. A column that would be empty is left out."""
    rows = [[*sizes, "dimension", "value", "Sauer", "status", "assumes", "note"]]
    for record in records:
        rows.append(
            [
                *(_size(record["sizes"][size]) for size in sizes),
                _name(record, sizes),
                _value(record),
                str(record.get("sauer") or ""),
                record["status"],
                ", ".join(record.get("assumes", ())),
                record.get("message", ""),
            ]
        )
    used = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return [list(row) for row in zip(*used, strict=True)]


def profile_rows(profile: Json) -> list[list[str]]:
    first, *same = _coinciding([profile]) or [""]
    rows = [
        record | ({"message": f"also {', '.join(same)}"} if record["dimension"] == first else {})
        for record in profile["results"]
        if record["dimension"] not in same
    ]
    for record in profile["bounds"]:
        rows.append(record | {"message": f"`verify {record['dimension']}` takes it further"})
    return table_rows(rows)


def sweep_text(records: Sequence[Json], sizes: Sequence[str]) -> str:
    """A row per size; for profiles, with a column per dimension."""
    rows = rows_of(records, "results") + rows_of(records, "bounds")
    if not any("results" in record for record in records):
        return "\n".join([*grid(table_rows(rows, sizes)), *_folders(rows)])
    first, *same = _coinciding([record for record in records if "results" in record]) or [""]
    names = {_name(row, sizes): 0 for row in rows if row.get("dimension", first) not in same}
    columns = [name for name in names if name]
    table = [[*sizes, *columns, ""]]
    for record in records:
        own = record.get("results", []) + record.get("bounds", [])
        values = {_name(row, sizes): _value(row, brief=True) for row in own}
        why = "; ".join(record.get("notes", ())) or record.get("message", "")
        table.append(
            [
                *(_size(record["sizes"][size]) for size in sizes),
                *(values.get(name, "") for name in columns),
                f"{record['status']}: {why}" if why else record["status"],
            ]
        )
    notes = [f"{first} stands also for {', '.join(same)}."] if same else []
    if assumed := dict.fromkeys(lemma for row in rows for lemma in row.get("assumes", ())):
        notes.append(f"Some values assume, as proved on paper: {', '.join(assumed)}.")
    return "\n".join([*grid(table), *notes, *_folders(rows)])


def _coinciding(profiles: Sequence[Json]) -> list[str]:
    """The dimensions that every class shows to be one, as it has two labels. None, or several."""

    def outcomes(name: str) -> list[object]:
        return [
            [(r["lower"], r["upper"], r["assumes"]) for r in p["results"] if r["dimension"] == name]
            for p in profiles
        ]

    shared = outcomes("partial-vc")
    names = [name for name in SAME_AS_VC if outcomes(name) == shared]
    return names if all(shared) and len(names) > 1 else []


def _name(record: Json, sizes: Sequence[str]) -> str:
    given = [key for key in PARAMETERS if record.get(key) and key not in sizes]
    shown = "".join(f" ({key if record[key] is True else record[key]})" for key in given)
    return f"{record.get('dimension', '')}{shown}"


def _value(record: Json, brief: bool = False) -> str:
    if "lower" not in record:
        return ""
    lower, upper = record["lower"], record["upper"]
    if brief and lower != upper:
        return f"≥{lower}" if upper is None else f"{lower}..{upper}"
    return bounds_in_words(lower, upper).removeprefix("exactly ")


def _folders(records: Sequence[Json]) -> list[str]:
    folders = {str(Path(r["certificate"]).parent) for r in records if r.get("certificate")}
    return [f"\nCertificates: {', '.join(sorted(folders))}"] if folders else []


def table_csv(records: Sequence[Json], sizes: Sequence[str] = ()) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    later = [key for key in LATER_FIELDS if key not in sizes and any(r.get(key) for r in records)]
    fields = [*CSV_FIELDS, *later]
    writer.writerow([*sizes, *fields])
    for record in records:
        record = record | {"assumes": " ".join(record.get("assumes", ()))}
        cells = [*(_size(record["sizes"][size]) for size in sizes), *map(record.get, fields)]
        writer.writerow(map(_inert, cells))
    return text.getvalue()


def profile_title(cls: ConceptClass, profile: Json) -> str:
    left = ", ".join(record["dimension"] for record in profile["bounds"])
    but = f", except {left}, left as bounds" if left else ""
    return f"{profile['status']}: the dimensions of {cls.describe()}{but}."


def profile_text(cls: ConceptClass, profile: Json) -> str:
    lacking = defaultdict(list)
    for name, why in profile["skipped"].items():
        lacking[next((short for part, short in COMMON_REASONS if part in why), why)].append(name)
    skipped = (f"No {', '.join(names)}: {why}." for why, names in lacking.items())
    return "\n".join(
        [
            printable(profile_title(cls, profile)),
            "",
            *grid(profile_rows(profile)),
            *_folders(profile["results"]),
            *map(printable, [identity(cls, profile["name"]), *skipped]),
        ]
    )


def _size(size: object) -> str:
    return "+".join(map(str, size)) if isinstance(size, list) else str(size)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
    return f"'{cell}" if risky else cell
