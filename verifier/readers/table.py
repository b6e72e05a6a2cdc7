"""Tables: a row for each hypothesis, and a column for each point."""

import io
import re
import tokenize
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from verifier.builders.rows import array_cells, by_key, list_cells, matrix
from verifier.builders.values import is_missing, names_for, names_of
from verifier.errors import InputError
from verifier.families.data import EMPTY, limit_names
from verifier.families.matrix import Matrix
from verifier.model.parameter import Parameter
from verifier.model.table import limit_entries
from verifier.model.values import STAR, Array
from verifier.readers import Reader, Reading
from verifier.readers.fields import BLANK, SEPARATOR, Fields, split
from verifier.readers.files import ENCODING, content, decoded, json_in, require_flat
from verifier.readers.layout import CORNERS, HEADER, ROW_NAMES, SYNONYMS, Layout
from verifier.readers.markup import COMMENTS, SKIP, uncommented, unwrapped
from verifier.readers.spelling import SPELLING, is_absent, is_number
from verifier.readers.wording import counted, sample

_ARRAY = b"\x93NUMPY"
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
        if data.startswith(_ARRAY):
            form, (cells, fields) = "a NumPy array", self._typed(*_array_cells(data))
        elif (value := json_in(text := decoded(data, self.encoding), file)) is not None:
            form, (cells, fields) = "JSON", self._json(value)
        else:
            text = unwrapped(uncommented(text, self.skip, self.comments, self.notes))
            fields = split(text, self.separator)
            cells = self._rectangle(fields)
            form = f"text, {fields.separated}" if cells.shape[1] > 1 else "text"
        if not len(cells):
            raise InputError(EMPTY)
        cells, fields = self._body(cells, fields)
        codes, labels = self._labels(cells, fields)
        names = self.columns, self.rows
        cls = (
            matrix(codes.T, labels, *names[::-1])
            if self.transpose
            else matrix(codes, labels, *names)
        )
        self.notes.insert(
            0,
            f"read as {form}, with {'a' if self.columns else 'no'} header and "
            f"{'' if self.rows else 'no '}row names; each {'column' if self.transpose else 'row'} "
            f"is a hypothesis, with {counted(len(cls.labels), 'label')} ({sample(cls.labels, 6)})",
        )
        return cls

    def _typed(self, cells: Array, values: list[Any]) -> tuple[Array, Fields]:
        """Cells that have types of their own. Without text among them, there are no names."""
        if not any(isinstance(value, str) for value in values) or not cells.size:
            self.header, self.row_names = bool(self.header), bool(self.row_names)
        words = [word.strip() for word in names_of(values)]
        if absent := [i for i, value in enumerate(values) if is_missing(value)]:
            self.notes.append(f"null and NaN are read as {self.missing or STAR!r}")
            for i in absent:
                words[i] = self.missing or STAR
        return cells, Fields(cells.ravel(), np.full(len(cells), cells.shape[1]), words, ",")

    def _json(self, value: Any) -> tuple[Array, Fields]:
        columns = rows = None
        if isinstance(value, dict):
            wrapped = [value[key] for key in ("rows", "data") if isinstance(value.get(key), list)]
            if wrapped and all(isinstance(row, list | dict | str) for row in wrapped[0]):
                columns = value.get("points", value.get("columns"))
                rows, value = value.get("hypotheses", value.get("index")), wrapped[0]
            else:
                rows, value = list(value), list(value.values())
                require_flat(value, '{"points": […], "hypotheses": […], "rows": [[…], …]}')
                if self.transpose is None and any(isinstance(row, dict) for row in value):
                    raise InputError(
                        "the outer keys could be hypotheses (pass --no-transpose) "
                        "or points, as pandas writes them (pass --transpose)"
                    )
        if value and all(isinstance(row, dict) for row in value):
            keys = sorted(value[0], key=lambda key: key.lower() not in CORNERS)  # names go first
            value, columns = by_key(value, keys)
        elif value and all(isinstance(row, str) for row in value):
            self.header = self.row_names = False
            value = [row.replace(" ", "") for row in value]
            if any("," in row for row in value):
                raise InputError("a row of the JSON is text with commas; write it as a list")
        elif not all(isinstance(row, list) for row in value):
            raise InputError("the JSON's rows must all be lists, all bit strings, or all objects")
        cells, fields = self._typed(*list_cells(value))
        self.columns = names_for(columns, cells.shape[1], "columns")
        self.rows = names_for(rows, len(cells), "rows")
        self.header = False if self.columns else self.header
        self.row_names = False if self.rows else self.row_names
        return cells, fields

    def _rectangle(self, fields: Fields) -> Array:
        """The lines as rows of one width, less titles, empty rows and empty columns."""
        sizes, filled = fields.sizes, fields.filled
        if not filled.any():
            raise InputError(EMPTY)
        width = int(filled.max())
        # Where blank cells are labels, so are those of a row that has nothing else.
        full = (sizes >= max(width, 2)) & (self.missing is not None)
        lines = np.flatnonzero((filled > 0) | full)
        while width > 1 and not full[lines[0]] and fields.is_title(lines[0]):
            self.notes.append(f"line {lines[0] + 1} ({sample(fields.line(lines[0]))}) is a title")
            lines = lines[1:]
        if filled[lines[0]] == width - 1 and self._lacks_a_corner(fields, lines, width):
            self.header = self.row_names = True
            first = np.append(BLANK, fields.grid(lines[:1], width - 1))
            return np.vstack([first, fields.grid(lines[1:], width)])
        if np.any(sizes[lines] < width):
            raise _ragged(lines, np.minimum(sizes[lines], width), "field")
        cells = fields.grid(lines, width)
        return cells if cells[0].all() else cells[:, cells.any(axis=0)]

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
        header, names = Layout(cells, fields.words).settle(
            self.header, self.row_names, self.missing is not None
        )
        if names and not cells.shape[1]:
            raise InputError("the table has no column to take names from")
        if header:
            self.columns, cells = fields.spelled(cells[0]), cells[1:]
        if names:
            self.rows, cells = fields.spelled(cells[:, 0]), cells[:, 1:]
            self.columns = self.columns and self.columns[1:]
        if not len(cells):
            raise InputError(EMPTY)
        if fields.guessed:
            _require_whole_labels(cells, fields)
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


def _ragged(lines: Array, sizes: Array, unit: str) -> InputError:
    usual = np.bincount(sizes)[sizes].argmax()
    odd = np.flatnonzero(sizes != sizes[usual])[0]
    hint = f"--skip {lines[usual]} passes over a title" if odd < usual else "see also --separator"
    return InputError(
        f"the table is ragged: line {lines[odd] + 1} has {counted(sizes[odd], unit)}, "
        f"but line {lines[usual] + 1} has {sizes[usual]} ({hint})"
    )


def _array_cells(data: bytes) -> tuple[Array, list[Any]]:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except (
        ValueError,
        EOFError,
        MemoryError,
        OverflowError,
        SyntaxError,
        tokenize.TokenError,
    ) as error:
        raise InputError(f"the array cannot be read: {error}") from None
    if array.ndim == 1 and array.dtype.kind in "SU":
        limit_names(len(array))
        return list_cells(array.astype(str).tolist())
    if array.ndim != 2:
        raise InputError(f"the array has the shape {array.shape}, and a table has two axes")
    return array_cells(array.astype(str) if array.dtype.kind == "S" else array)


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
