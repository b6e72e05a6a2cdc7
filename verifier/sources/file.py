"""A data file as bytes and as text, within stated limits."""

import bz2
import csv
import gzip
import io
import lzma
import re
import sys
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from verifier.errors import InputError
from verifier.sources.refusals import expect, library, limit_size, sample
from verifier.wording import counted

MAX_BYTES = 300_000_000  # after decompression
MAX_VALUE_BYTES = 150_000_000  # of JSON or a pasted value
_ARCHIVE = "this is an archive, such as .zip, .tar, .npz or .ods; give one plain file from it"
_PACKERS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"\xfd7zXZ": lzma, rb"BZh\d1AY": bz2}


@dataclass
class File:
    """A file, the flags that say how to read it, and notes on how it was read."""

    name: str
    header: bool | None
    row_names: bool | None
    separator: str | None
    spelling: str | None
    comments: bool | None
    skip: int
    encoding: str | None
    sheet: str | None
    format: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        return Path(re.sub(r"\.(gz|xz|bz2)$", "", self.name.lower())).suffix[1:]

    @property
    def has_layout(self) -> bool:
        """Whether flags settle both the header and the row names, so that neither is judged."""
        return None not in (self.header, self.row_names)

    @cached_property
    def is_array(self) -> bool:
        return self.data.startswith(b"\x93NUMPY")

    @cached_property
    def data(self) -> bytes:
        data = content(self.name, MAX_BYTES, "a file")
        if packer := next((p for magic, p in _PACKERS.items() if re.match(magic, data)), None):
            with library("a compressed file, as it is damaged or cut short"):
                data = packer.open(io.BytesIO(data)).read(MAX_BYTES + 1)
            limit_size(len(data), MAX_BYTES, "a file")
        return data

    @cached_property
    def text(self) -> str:
        """It ends in a line end. Lines are emptied, never removed, so they keep their numbers."""
        expect(self.data[257:262] != b"ustar", _ARCHIVE)
        text = self._workbook() if self.data.startswith(b"PK\3\4") else self._decoded()
        text = text if text.endswith("\n") else text + "\n"
        text = text if text.isascii() else re.sub(r"[^\S\n\t ]", " ", text)
        if not self.is_array:
            del self.data  # it may be large
        if self.skip:
            *skipped, rest = text.split("\n", min(self.skip, len(text)))
            self.notes.append(f"{counted(len(skipped), 'line')} at the top skipped")
            return "\n" * len(skipped) + rest
        return text

    def _decoded(self) -> str:
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), self.encoding or "utf-8-sig").read()
            if "\0" not in text:
                return text
        except LookupError:
            raise InputError(f"--encoding {self.encoding!r:.60} is not a text encoding") from None
        except UnicodeError:
            pass
        raise InputError(
            f"this is not {self.encoding or 'UTF-8'} text; name its encoding (--encoding utf-16 or "
            "--encoding cp1252, say), or save a workbook as .xlsx or CSV"
        )

    def _workbook(self) -> str:
        """The one sheet that holds anything, as CSV."""
        from zipfile import ZipFile

        from openpyxl import load_workbook

        with library("an .xlsx workbook"), ZipFile(io.BytesIO(self.data)) as parts:
            expect("[Content_Types].xml" in parts.namelist(), _ARCHIVE)
            limit_size(sum(part.file_size for part in parts.filelist), MAX_BYTES, "a workbook")
            book = load_workbook(io.BytesIO(self.data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
            filled = [s.title for s in book.worksheets if any(set(r) - {None} for r in s.values)]
            chosen = [title for title in filled if self.sheet in (None, title)]
            if len(chosen) != 1:
                raise InputError(f"choose a --sheet; those with data are: {sample(filled, 20)}")
            uncomputed = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
            if any(uncomputed.search(parts.read(part)) for part in parts.filelist):
                raise InputError("a formula has no stored value; open the workbook and save it")
            rows = list(book[chosen[0]].values)
        width, text = max(map(len, rows)), io.StringIO()
        limit_size(3 * width * len(rows), MAX_BYTES, "a sheet")
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerows([*row, *[None] * (width - len(row))] for row in rows)
        self.notes.append(f"the sheet {chosen[0]!r} of the workbook is taken as text")
        return text.getvalue()


def content(name: str, limit: int, what: str) -> bytes:
    """The bytes of a file, or of standard input if the name is `-`."""
    expect(name != "-" or sys.stdin is not None, "it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(error.strerror) from None
    limit_size(len(data), limit, what)
    return data
