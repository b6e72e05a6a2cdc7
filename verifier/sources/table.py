"""Tables: a row for each hypothesis, and a column for each point."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from verifier.classes.data import EMPTY
from verifier.classes.matrix import Matrix
from verifier.core.parameter import Parameter
from verifier.core.table import limit_entries
from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.base import Reader, Reading
from verifier.sources.fields import BLANK, SEPARATOR, Fields, split
from verifier.sources.files import ENCODING, content, decoded, json_in
from verifier.sources.layout import HEADER, ROW_NAMES, SYNONYMS, Layout
from verifier.sources.markup import COMMENTS, SKIP, uncommented, unwrapped
from verifier.sources.objects.rows import matrix
from verifier.sources.objects.values import is_missing, names_of
from verifier.sources.spelling import SPELLING, is_absent, is_number
from verifier.sources.typed_tables import NPY, TypedTable, from_json, from_npy
from verifier.sources.wording import sample
from verifier.wording import counted

_NAMES = {
    (False, False): "no header and no row names",
    (False, True): "row names and no header",
    (True, False): "a header and no row names",
    (True, True): "a header and row names",
}
_WHOLE = {"+1", "-1", "0.0", "1.0", "yes", "no", *SYNONYMS}
_BITS = re.compile(r"[01*?]+|[-+*?]+")


@dataclass
class TableReader:
    """The flags of `verify DIMENSION table`, and what has been learnt about the file so far."""

    header: bool | None = None
    row_names: bool | None = None
    transpose: bool | None = None
    missing: str | None = None
    separator: str | None = None
    spelling: str | None = None
    comments: bool | None = None
    skip: int = 0
    encoding: str | None = None
    notes: list[str] = field(default_factory=list)
    # Names that the format keeps apart from the cells.
    columns: Sequence[str] | None = None
    rows: Sequence[str] | None = None

    def read(self, data: bytes, file: str) -> Matrix:
        if data.startswith(NPY):
            form, (cells, fields) = "a NumPy array", self._typed(from_npy(data))
        elif (value := json_in(text := decoded(data, self.encoding), file)) is not None:
            form, (cells, fields) = "JSON", self._typed(from_json(value, self.transpose))
        else:
            text = unwrapped(uncommented(text, self.skip, self.comments, self.notes))
            fields = split(text, self.separator)
            cells = self._rectangle(fields)
            form = f"text, {fields.separated}" if cells.shape[1] > 1 else "text"
        if not len(cells):
            raise InputError(EMPTY)
        cells, fields = self._body(cells, fields)
        codes, labels = self._labels(cells, fields)
        if self.transpose:
            cls = matrix(codes.T, labels, self.rows, self.columns)
        else:
            cls = matrix(codes, labels, self.columns, self.rows)
        summary = (
            f"read as {form}, with {_NAMES[bool(self.columns), bool(self.rows)]}; "
            f"each {'column' if self.transpose else 'row'} is a hypothesis; "
            f"{counted(len(cls.labels), 'label')} ({sample(cls.labels, 6)})"
        )
        self.notes.insert(0, summary)
        return cls

    def _typed(self, table: TypedTable) -> tuple[Array, Fields]:
        """Without text among the cells, none is a name unless a flag says so."""
        cells, values, self.columns, self.rows, spelled_out = table
        if spelled_out or str not in map(type, values):
            self.header, self.row_names = bool(self.header), bool(self.row_names)
        self.header = False if self.columns else self.header
        self.row_names = False if self.rows else self.row_names
        words = [word.strip() for word in names_of(values)]
        if absent := [i for i, value in enumerate(values) if is_missing(value)]:
            self.notes.append(f"null and NaN are read as {self.missing or UNDEFINED!r}")
            for i in absent:
                words[i] = self.missing or UNDEFINED
        return cells, Fields(cells.ravel(), np.full(len(cells), cells.shape[1]), words, ",")

    def _rectangle(self, fields: Fields) -> Array:
        """The lines as rows of one width, less titles, empty rows and empty columns."""
        sizes, filled = fields.sizes, fields.filled
        if not filled.any():
            raise InputError(EMPTY)
        width = int(filled.max())
        # Where blank cells are labels, a row of nothing else may be a hypothesis.
        full = (sizes >= max(width, 2)) & (self.missing is not None and not self.row_names)
        if self.row_names is None and (blank := np.flatnonzero(full & (filled == 0))).size:
            raise InputError(
                f"line {blank[0] + 1} has only empty cells; pass --no-row-names if it is a "
                "hypothesis, and otherwise remove it or pass --row-names"
            )
        lines = np.flatnonzero((filled > 0) | full)
        while width > 1 and self._is_title(fields, lines[0], width):
            self.notes.append(f"line {lines[0] + 1} ({sample(fields.line(lines[0]))}) is a title")
            lines = lines[1:]
        if filled[lines[0]] == width - 1 and self._lacks_a_corner(fields, lines, width):
            self.header = self.row_names = True
            first = np.append(BLANK, fields.grid(lines[:1], width - 1))
            return np.vstack([first, fields.grid(lines[1:], width)])
        if np.any(sizes[lines] < width):
            raise _ragged(lines, np.minimum(sizes[lines], width), "field")
        cells = fields.grid(lines, width)
        written = cells.any(axis=0)
        spare = not written.all() or sizes[lines].min() > width
        if spare and self.transpose and self.missing is not None and not self.header:
            raise InputError(
                "a column has only empty cells; write its labels out if it is a hypothesis, "
                "and otherwise remove it or pass --header"
            )
        return cells[:, written] if spare else cells

    def _is_title(self, fields: Fields, line: int, width: int) -> bool:
        return fields.is_title(line) and (self.missing is None or fields.sizes[line] < width)

    def _lacks_a_corner(self, fields: Fields, lines: Array, width: int) -> bool:
        """Whether the header has no cell above the row names, as R writes it."""
        short = fields.sizes[lines] < width
        if False in (self.header, self.row_names) or not short[0] or short[1:].any():
            return False
        below = fields.grid(lines[1:], width)
        head, names = fields.line(lines[0]), fields.words_in(below[:, 0])
        labels = fields.words_in(below[:, 1:])
        fresh = not set(head) & labels and not any(map(is_number, head)) and not names <= labels
        return len(names) == len(below) and (bool(self.header) or fresh)

    def _body(self, cells: Array, fields: Fields) -> tuple[Array, Fields]:
        """The cells less the names, with a column of bit strings spread out."""
        if cells.shape[1] <= 2 and fields.guessed and (spread := self._bit_strings(cells, fields)):
            return spread
        if fields.guessed and cells.shape[1] == 1:
            _require_whole_labels(cells[bool(self.header) :], fields)
        header, names = Layout(cells, fields).settle(
            self.header, self.row_names, self.missing is not None
        )
        if names and not cells.shape[1]:
            raise InputError("the table has no column to take names from")
        for given, taken, edge, flag in (
            (self.header, header, cells[0, int(names) :], "header"),
            (self.row_names, names, cells[int(header) :, :1].ravel(), "row-names"),
        ):
            if given is None and not taken and fields.spelled(edge[:3]) in (["0", "1"], ["1", "2"]):
                self.notes.append(
                    f"{sample(fields.spelled(edge))} is data, not an index (see --{flag})"
                )
        if header:
            self.columns, cells = fields.spelled(cells[0]), cells[1:]
        if names:
            self.rows, cells = fields.spelled(cells[:, 0]), cells[:, 1:]
            self.columns = self.columns and self.columns[1:]
        if not len(cells):
            raise InputError(EMPTY)
        if fields.guessed:
            _require_whole_labels(cells, fields)
            if names and not header:
                _require_whole_names(self.rows or (), fields.words_in(cells))
        return cells, fields

    def _bit_strings(self, cells: Array, fields: Fields) -> tuple[Array, Fields] | None:
        """A last column of bit strings as a table, if all that stands before it is names."""
        strings = fields.spelled(cells[:, -1])
        wordy = 2 * sum(map(str.isalpha, strings[0])) >= len(strings[0])
        header = wordy if self.header is None else self.header
        strings, names = strings[header:], fields.spelled(cells[int(header) :, 0])
        if max(map(len, strings), default=0) < 2 or not all(map(_BITS.fullmatch, strings)):
            return None
        if cells.shape[1] == 2:
            if self.row_names is None and not all(map(_BITS.fullmatch, names)):
                if len(set(names)) < len(names) or all(map(is_number, names)):
                    raise InputError(
                        "the first column could be names of bit strings, or labels; "
                        "pass --row-names or --no-row-names"
                    )
            elif not self.row_names:
                return None
            self.rows = [name.removesuffix(":") for name in names]
        lengths = np.fromiter(map(len, strings), np.int64)
        if np.any(lengths != lengths[0]):
            raise _ragged(np.flatnonzero(fields.filled)[-len(strings) :], lengths, "character")
        limit_entries(int(lengths.sum()))
        if header:
            self.notes.append(f"the first line ({sample(fields.spelled(cells[0]))}) is a title")
        self.notes.append("each character of a bit string is a label")
        codes = np.frombuffer("".join(strings).encode(), np.uint8).reshape(len(strings), -1)
        return codes, replace(fields, words=list(map(chr, range(128))), integers=False)

    def _labels(self, cells: Array, fields: Fields) -> tuple[Array, list[str]]:
        words = list(fields.words)
        used = fields.used(cells).tolist()
        exact = self.spelling == "exact"
        absent = [code for code in used if (not words[code] if exact else is_absent(words[code]))]
        if absent and self.missing is None:
            row, column = np.argwhere(cells == absent[0])[0] + 1
            word = repr(words[absent[0]]) if words[absent[0]] else "empty"
            raise InputError(
                f"the cell in data row {row}, column {column} is {word}; "
                "pass --missing '*' if such cells are undefined, or --missing LABEL"
            )
        changed = {code: SYNONYMS.get(words[code].lower()) for code in used if not exact}
        changed |= dict.fromkeys(absent, self.missing)
        meanings: dict[str, list[str]] = {}
        for code, label in changed.items():
            if label is not None:
                meanings.setdefault(label, []).append(words[code])
                words[code] = label
        self.notes += (f"{sample(old)} is read as {new!r}" for new, old in sorted(meanings.items()))
        relabelled = replace(fields, words=words, integers=fields.integers and not meanings)
        return relabelled.named(cells, self.spelling, self.notes)


def _require_whole_labels(cells: Array, fields: Fields) -> None:
    """Refuse labels that are more likely to be rows, or parts of rows, with one to a character."""
    if cells.shape[1] == 1:
        words = fields.spelled(cells[:, 0])
        long = [word for word in words if len(word) > 1 and word.lower() not in _WHOLE]
        even = len(long) == len(words) and len(set(map(len, long))) == 1
        doubtful = even or 2 * sum(not word.isalpha() for word in long) > len(words)
    else:
        words = sorted(fields.words_in(cells)) if fields.separator == " " else []
        doubtful = any(re.fullmatch("0[01]+", word) for word in words) and all(
            map(_BITS.fullmatch, words)
        )
    if doubtful:
        word = next((word for word in words if not _BITS.fullmatch(word)), words[0])
        raise InputError(
            f"{word!r:.40} could be one label or several; pass --separator none if each character "
            "is a label, or --separator space if each word is"
        )


def _require_whole_names(names: Sequence[str], labels: set[str]) -> None:
    """Refuse rows such as `h1: 0, 1, 1`, whose first label would be lost in the name."""
    parts = (re.split(r"[\s:=]+", name) for name in names)
    if all(len(part) > 1 and part[-1] in labels for part in parts):
        raise InputError(
            f"the name {names[0]!r:.40} ends in a label; use one separator throughout, "
            "or name it with --separator"
        )


def _ragged(lines: Array, sizes: Array, unit: str) -> InputError:
    usual = np.bincount(sizes)[sizes].argmax()
    odd = np.flatnonzero(sizes != sizes[usual])[0]
    hint = f"--skip {lines[usual]} passes over a title" if odd < usual else "see also --separator"
    return InputError(
        f"the table is ragged: line {lines[odd] + 1} has {counted(sizes[odd], unit)}, "
        f"but line {lines[usual] + 1} has {sizes[usual]} ({hint})"
    )


def read(file: str, **flags: Any) -> Reading:
    reader = TableReader(**flags)
    return Reading(reader.read(content(file), file), tuple(reader.notes))


READER = Reader(
    "A table of labels: CSV, bit strings, JSON or .npy, with a row for each hypothesis.",
    read,
    (
        HEADER,
        ROW_NAMES,
        Parameter("transpose", "whether each column is a hypothesis, not each row", "flag"),
        Parameter("missing", "the label of cells that are empty, NA or ?, such as '*'", "text"),
        SEPARATOR,
        SPELLING,
        COMMENTS,
        SKIP,
        ENCODING,
    ),
    "vc table classes.csv --header",
)
