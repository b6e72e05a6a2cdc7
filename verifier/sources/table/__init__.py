"""Tables: a row for each hypothesis, and a column for each point."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.classes.data import EMPTY
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.core.parameter import Parameter
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.base import JUXTAPOSED, TEXT_FLAGS, TRANSPOSE, Reader, Reading
from verifier.sources.file import File
from verifier.sources.formats import class_content
from verifier.sources.objects.combine import dual
from verifier.sources.objects.rows import ASTERISK, matrix
from verifier.sources.refusals import either, expect, sample
from verifier.sources.table.labels import labels_of, require_single_labels, require_whole_labels
from verifier.sources.table.layout import Layout
from verifier.sources.table.rectangle import rectangle
from verifier.sources.text.headings import distinct
from verifier.sources.text.lines import Lines
from verifier.sources.text.parsing import parsed
from verifier.sources.text.words import is_number
from verifier.wording import counted

_HYPOTHESIS = re.compile(r"h_?\d+(?:\(x\))?")
_BITS = re.compile(r"[01*?\n]+|[-+*?\n]+")


def read(file: str, **flags: Any) -> Reading:
    own = {parameter.name: flags.pop(parameter.name) for parameter in _OWN_FLAGS}
    reader = TableReader(File(file, **flags), **own)
    each = f"each {'column' if reader.transpose else 'row'} is a hypothesis"
    title, found = class_content(reader.file, **own | {"transpose": None, "asterisk": None})
    if found is None:
        cls, form = reader.read()
        labels = f"{counted(len(cls.labels), 'label')} ({sample(cls.labels, 6)})"
        return Reading(cls, (f"read as {form}; {each}; {labels}", *reader.file.notes))
    data = found if isinstance(found, SetSystem) else found.table()
    return Reading(dual(data) if reader.transpose else data, (f"read as {title}; {each}",))


@dataclass
class TableReader:
    file: File
    transpose: bool | None = None
    missing: str | None = None
    asterisk: str | None = None
    juxtaposed: bool | None = None
    name_column: str | None = None
    ignore_column: Sequence[str] | None = None
    columns: list[str] | None = None  # the names, once they are found
    rows: list[str] | None = None

    def read(self) -> tuple[Matrix, str]:
        """The class, and its form in words."""
        lines = parsed(self.file, "table")
        if lines.form.endswith("of objects") and self.transpose is None:
            raise either("the outer keys could be points, as in pandas, or hypotheses", "transpose")
        if self.juxtaposed and not (lines.named or self.file.row_names):
            cells, lines = self._spread(lines.spelled(lines.packed().flat()), lines)
        else:
            cells, lines = rectangle(lines, self.file, blanks=self.missing is not None)
            if self.transpose and self.missing is not None and not self.file.header:
                whole = lines.sizes.max() == cells.shape[1] and cells.any(axis=0).all()
                expect(whole, "a column has only empty cells; fill or remove it, or pass --header")
            cells, lines = self._body(Layout(cells, lines, self.file))
        judged = self.transpose is None and not self.file.has_layout
        if judged and _are_hypotheses(self.columns) and not _are_hypotheses(self.rows):
            raise either("the columns are named as hypotheses are", "transpose")
        codes, labels = labels_of(cells, lines, self.file, self.missing)
        names = (self.rows, self.columns) if self.transpose else (self.columns, self.rows)
        cls = matrix(codes.T if self.transpose else codes, labels, *names, self.asterisk)
        header, rows = "a" if self.columns else "no", "" if self.rows else "no "
        return cls, f"{lines.form}, with {header} header and {rows}row names"

    def _body(self, layout: Layout) -> tuple[Array, Lines]:
        """The cells less names and remarks, with a column of bit strings spread out."""
        layout.choose(self.name_column, self.ignore_column or ())
        lines = layout.lines
        if lines.guessed and layout.cells.shape[1] <= 2 and (strings := self._strings(layout)):
            return self._spread(strings, lines)
        if lines.guessed and self.juxtaposed is None:
            require_whole_labels(layout.cells, lines)
        if lines.ruled and self.file.spelling != "exact":  # *1* is now known to be no bit string
            words = [re.sub(r"^([*_])(-?[^\W_]+)\1$", r"\2", word) for word in lines.words]
            layout.lines = lines = replace(lines, words=words)
        header, names = layout.settle(self.missing is not None)
        cells = layout.cells[int(header) :]
        expect(len(cells), EMPTY)
        self.columns = lines.spelled(layout.cells[0, int(names) :]) if header else None
        self.rows, cells = (lines.spelled(cells[:, 0]), cells[:, 1:]) if names else (None, cells)
        if cells.shape[1] == 1 and lines.inferred and self.juxtaposed is None:
            require_single_labels(lines.spelled(cells[:100, 0]))
        nameless = not (all(self.rows or ()) or self.file.row_names)
        expect(not nameless, "a row has no name; give it one, or remove it if it holds totals")
        if lines.guessed and self.rows and not (header or lines.named):  # such as h1:0,1,1
            parts = (re.split(r"[\s:=]+", name) for name in self.rows)
            labels = lines.words_in(cells)
            hidden = all(part[1:] and part[-1] in labels for part in parts)
            expect(not hidden, f"the name {self.rows[0]!r:.40} ends in a label; see --separator")
        return cells, lines

    def _strings(self, layout: Layout) -> list[str] | None:
        """A last column of bit strings, if all that stands before it is names."""
        cells, lines, named = layout.cells, layout.lines, layout.lines.named or self.file.row_names
        top = lines.words[cells[0, -1]]
        wordy = 2 * sum(map(str.isalpha, top)) >= len(top)
        wordy &= not self.juxtaposed or len(top) != len(lines.words[cells[-1, -1]])
        header = lines.headed or (wordy if self.file.header is None else self.file.header)
        strings = lines.spelled(cells[int(header) :, -1])
        bits = self.juxtaposed or _BITS.fullmatch("\n".join(strings))
        if not bits or max(map(len, strings), default=0) < 2:
            return None
        if cells.shape[1] == 2:
            names = lines.spelled(cells[int(header) :, 0])
            if named is False or (named is None and _BITS.fullmatch("\n".join(names))):
                return None
            if named is None and (not distinct(names) or all(map(is_number, names))):
                raise either("the first column could name bit strings, or be labels", "row-names")
            self.rows = names
        if header:
            self.file.notes.append(f"the first line ({sample(lines.spelled(cells[0]))}) is a title")
        return strings

    def _spread(self, strings: list[str], lines: Lines) -> tuple[Array, Lines]:
        expect(strings, EMPTY)
        short, long = min(strings, key=len), max(strings, key=len)
        if len(short) < len(long):
            raise InputError(f"the table is ragged: {short!r:.40} is not as long as {long!r:.40}")
        limit_entries(len(strings) * len(strings[0]))
        codes = np.frombuffer("".join(strings).encode("utf-32-le"), np.int32)
        self.file.notes.append("each character of a word is a label")
        words = list(map(chr, range(codes.max(initial=0) + 1)))
        return codes.reshape(len(strings), -1), replace(lines, words=words, naturals=0)


def _are_hypotheses(names: list[str] | None) -> bool:
    return names is not None and len(names) > 1 and all(map(_HYPOTHESIS.fullmatch, names))


_OWN_FLAGS = (
    TRANSPOSE,
    Parameter("missing", "the label of cells that are empty, NA or ?, such as '*'", "text"),
    ASTERISK,
    JUXTAPOSED,
    Parameter("name_column", "the column of names, by its heading or its number from 1", "text"),
    Parameter("ignore_column", "a column to leave out, likewise; repeat it for more", "texts"),
)
READER = Reader(
    "A table of labels with a row for each hypothesis: CSV, .xlsx, JSON, .npy, LaTeX and more.",
    read,
    (*_OWN_FLAGS, *TEXT_FLAGS),
    "vc table classes.csv --header",
)
