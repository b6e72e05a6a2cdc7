"""Which rows and columns of a table hold names, and which hold neither names nor labels."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import numpy as np

from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.refusals import either, expect, sample
from verifier.sources.text.headings import (
    GROUND,
    NAMES,
    REMARKS,
    TOTALS,
    counts_up,
    distinct,
    form,
    resembles,
    usual_form,
)
from verifier.sources.text.lines import Lines
from verifier.sources.text.spelling import likeness
from verifier.sources.text.words import (
    DASHES,
    SYMBOL,
    SYNONYMS,
    is_absent,
    is_number,
    require_understood,
)

_ALWAYS_LABELS = {"0", "1", "-1", "+", UNDEFINED, *SYNONYMS, *DASHES}
_YES_OR_NO = {"yes", "no", "y", "n", "t", "f", "x", "o", "✓", "✗", "×"}
_SAMPLE = 1000  # the cells of a row or column by which it is judged
_IF_DATA = "if it is data, give both --header (or --no-header) and --row-names (or --no-row-names)"
NAMED, DATA, EITHER = {True}, {False}, {True, False}  # whether a row or a column may hold names


class Layout:
    """A table's rows and columns, each against the rest. Words are compared loosely."""

    def __init__(self, cells: Array, lines: Lines, file: File) -> None:
        self.cells, self.lines, self.file = cells, lines, file
        self.places = np.arange(cells.shape[1])  # of the columns, in the file

    def choose(self, name_column: str | None, ignored: Sequence[str]) -> None:
        """Follow the flags, and leave out empty columns."""
        top = self.cells[0]
        written = np.array(top if top.all() else self.cells.any(axis=0), bool)
        written[list(map(self._column, ignored))] = False
        expect(written.any() or not len(top), "no column is left")
        names = None if name_column is None else self._column(name_column)
        self._arrange(np.flatnonzero(written), names)

    def _column(self, text: str) -> int:
        heads = self.lines.spelled(self.cells[0])
        if text.isdecimal() and 0 < float(text) <= len(heads):
            expect(text not in heads or heads[int(text) - 1] == text, f"{text} is also a heading")
            return int(text) - 1
        expect(heads.count(text) == 1, f"no one column is called {text!r:.40}: {sample(heads, 20)}")
        return heads.index(text)

    def _arrange(self, kept: Array, names: int | None) -> None:
        """Keep these columns, with that of the names first."""
        if names is not None:
            kept = np.append(names, kept[kept != names])
            self.lines = replace(self.lines, named=True)
        if not np.array_equal(kept, np.arange(len(self.places))):
            self.cells, self.places = self.cells[:, kept], self.places[kept]

    def _words(self, codes: Array) -> list[str]:
        return self.lines.spelled(codes[:_SAMPLE])

    def _labels_in(self, cells: Array) -> set[str]:
        keys = map(likeness, self.lines.spelled(self.lines.used(cells)))
        return {key for key in keys if not is_absent(key)}

    def settle(self, blanks: bool) -> tuple[bool, bool]:
        """Whether the first row and the first column hold names, given if `blanks` are labels."""
        file, lines = self.file, self.lines
        header, names = lines.headed or file.header, lines.named or file.row_names
        if file.has_layout or self._is_plain_value():
            return bool(header), bool(names)
        inner = self._labels_in(self.cells[1:, 1:])
        if odd := self._text_columns(inner) or self._odd_columns():
            is_matrix = lines.typed and lines.guessed  # LaTeX's, in which text is a symbol
            self._take_as_names(odd, allowed=names is None and not is_matrix)
            return self.settle(blanks)
        if names is not False and min(self.cells.shape) > 1 and len(self.cells) > 2:
            self._require_only_hypotheses()
        layouts = self._plausible(header, names, inner, blanks)
        if len(layouts) == 1:
            return layouts[0]
        require_understood(lines, self.cells[:, 1:], file)
        row, column = self._words(self.cells[0]), self._words(self.cells[:, 0])
        edges = (("row", row, "header"), ("column", column, "row-names"))
        doubts = [
            either(f"the first {edge} ({sample(words)}) could be names or labels", flag)
            for i, (edge, words, flag) in enumerate(edges)
            if (header, names)[i] is None and len({layout[i] for layout in layouts}) != 1
        ]
        raise InputError(". Also, ".join(map(str, doubts)))

    def _is_plain_value(self) -> bool:
        """A value, such as an array, needs text, a ground set or an `id` in it to have names."""
        lines, top = self.lines, self._words(self.cells[0])
        ground = lines.named and (top[0] == "x" or GROUND.fullmatch(top[0]))
        ground = ground and self.file.header is None
        corner = top[:1] == [""] and not lines.named
        if not lines.typed or lines.ruled or ground or corner or any(map(NAMES.fullmatch, top)):
            return False
        labels = self._labels_in(self.cells[int(lines.headed) :, int(lines.named) :])
        return all(map(is_number, labels - _ALWAYS_LABELS)) or lines.form.endswith("of strings")

    def _plausible(
        self, header: bool | None, names: bool | None, inner: set[str], blanks: bool
    ) -> list[tuple[bool, bool]]:
        """Of the four layouts, those that agree with the flags and with the cells."""
        row, column = self._words(self.cells[0]), self._words(self.cells[:, 0])
        corner, tall, wide = row[0], len(column) > 1, len(row) > 1
        if (NAMES.fullmatch(corner) or not (corner or blanks)) and tall and wide:
            listed = distinct(row) and distinct(list(filter(None, column)))
            if False not in (header, names) and (listed or roles(column[1:], inner) == NAMED):
                return [(True, True)]

        def row_roles(named: bool) -> set[bool]:
            top = row[named:]
            found = roles(top, inner, [] if named else column[1:])
            if self.lines.ruled and distinct(top):
                return NAMED if True in found else EITHER
            like_the_names = named and corner[-1:].isdigit() and resembles([corner], column[1:])
            index = top in (["0", "1"], ["1", "2"]) or (top == ["0"] and "0" not in column[1:])
            return EITHER if index and tall and not like_the_names else found

        def column_roles(headed: bool) -> set[bool]:
            if column == ["0", "1"] and wide and not headed:
                return EITHER
            return roles(column[headed:], inner, [] if headed else row[1:]) if wide else DATA

        return [
            (headed, named)
            for headed, named in product((True, False), repeat=2)
            if headed in (row_roles(named) if header is None else {header})
            and named in (column_roles(headed) if names is None else {names})
        ]

    def _text_columns(self, inner: set[str]) -> list[int]:
        """Those of text alone, in a table of numbers. A row of text, or a slip, is refused."""
        labels = inner - DASHES - {UNDEFINED}
        labels |= {"0", "1"} & self._labels_in(self.cells[:1]) if labels & {"0", "1"} else set()
        texts = {key for key in labels - _ALWAYS_LABELS if not is_number(key)}
        texts -= _YES_OR_NO if len(labels - texts) < 2 else set()
        if not texts or len(labels - texts) < 2:
            return []
        at = np.array([likeness(word) in texts for word in self.lines.words])[self.cells]
        body, columns = self.cells[1:, 1:], np.flatnonzero(at[1:].any(axis=0)).tolist()
        whole = [j for j in columns[:9] if j and self._labels_in(body[:, j - 1]) <= texts | DASHES]
        if whole and (len(columns) == 1 or labels - texts <= _ALWAYS_LABELS):
            return whole
        if len(columns) == 1 or at[1:].any(axis=1).sum() == 1 or at.sum() == len(texts):
            require_understood(self.lines, body, self.file)
            word = self.lines.words[body[at[1:, 1:]][0]]
            raise InputError(f"{word!r:.40} is text among numbers; {_IF_DATA}")
        return []

    def _odd_columns(self) -> list[int]:
        """Those that number the rows before their names, or whose headings set them apart."""
        for j in np.flatnonzero(self.places < self.places[0]).tolist():
            column = self._words(self.cells[:, j])
            if counts_up(column) or counts_up(column[1:]):
                return [j]
        heads = {} if self.file.header is False else self._near_the_ends(self.cells[0])
        usual, odd = usual_form(list(heads.values())), []
        for j, head in heads.items():
            if REMARKS.fullmatch(head):
                return [j]
            column = self._words(self.cells[1:50, j])
            counter = len(column) > 3 and counts_up(column) and not is_number(head or "0")
            naming = NAMES.fullmatch(head) and distinct(column)
            odd += [j] if counter or naming or (usual and form(head) != usual) else []
        if not 0 < len(odd) < len(heads):
            return []
        rest = self._labels_in(np.delete(self.cells[1:], [0, *odd], 1)) | _ALWAYS_LABELS
        return [j for j in odd if self._labels_in(self.cells[1:, j]) - rest]

    def _require_only_hypotheses(self) -> None:
        """Refuse a row of totals, or a note: its name is odd, and its labels are its own."""
        names = self._near_the_ends(self.cells[:, 0])
        symbols = usual_form(list(names.values()))
        for i, name in names.items():
            sums, wordy = TOTALS.search(name), symbols and name and not SYMBOL.fullmatch(name)
            if not (sums or wordy or REMARKS.fullmatch(name)):
                continue
            own = self._labels_in(self.cells[i, 1:]) - _ALWAYS_LABELS
            rest = self._labels_in(self.cells[[k for k in names if k != i], 1:])
            cause = f"the row {name!r:.40} looks like totals or a note; remove it"
            expect(not (REMARKS.fullmatch(name) and i == len(self.cells) - 1), cause)
            foreign = own - rest and (sums or rest <= _ALWAYS_LABELS)
            expect(not foreign and self.cells[i, 1:].any(), f"{cause}, or {_IF_DATA}")

    def _near_the_ends(self, edge: Array) -> dict[int, str]:
        """By place, the words at either end of the first row or column, less the corner."""
        later = range(1, len(edge))
        return {i: self.lines.words[edge[i]] for i in sorted({*later[:20], *later[-20:]})}

    def _take_as_names(self, odd: list[int], allowed: bool) -> None:
        """Move the first odd column to the left, if it names the rows. Otherwise refuse it."""
        head, *column = self.lines.spelled(self.cells[:, odd[0]])
        corner, *first = self._words(self.cells[:, 0])
        naming = NAMES.fullmatch(head) or not (any(map(is_number, column)) or REMARKS.match(head))
        rival = roles(first, self._labels_in(np.delete(self.cells[1:], [0, *odd], 1)))
        is_point = rival == DATA or (rival == EITHER and corner and not NAMES.match(corner))
        if not (allowed and naming and is_point and all(column) and distinct(column)):
            flag = f"pass --ignore-column {self.places[odd[0]] + 1}"
            raise InputError(f"{sample(column)} look like remarks or names; {flag}, or {_IF_DATA}")
        self._arrange(np.arange(self.cells.shape[1]), odd[0])


def roles(edge: list[str], inner: set[str], beside: Sequence[str] = ()) -> set[bool]:
    """What a row or a column may be, given the `inner` labels and those of the edge `beside` it."""
    keys, labels = list(map(likeness, edge)), inner | set(map(likeness, beside))
    unseen = {key for key in keys if key not in labels and not is_absent(key)} - {UNDEFINED}
    new = unseen if labels - _ALWAYS_LABELS else unseen - _ALWAYS_LABELS
    worded = not all(map(is_number, new - _ALWAYS_LABELS))
    usual = (inner or labels) - _ALWAYS_LABELS
    if labels and worded and (all(map(is_number, usual)) or usual <= _YES_OR_NO):
        lone = len(keys) == 1 and new <= _YES_OR_NO  # `no` may be the other label
        apart = (inner | _ALWAYS_LABELS).isdisjoint(keys) and distinct(edge) and not lone
        return NAMED if apart else EITHER
    numbered = sum(bool(re.fullmatch(r"\D+\d+", key)) for key in keys) >= max(2, len(keys) - 1)
    if numbered and inner and distinct(keys) and not re.search(r"\d", "".join(inner)):
        return NAMED if inner.isdisjoint(keys) else EITHER  # x1, x2 beside labels with no digits
    if counts_up(keys) or not labels:
        doubt = worded or counts_up(keys)
    elif all(map(is_number, keys)) and any("." in key or "/" in key for key in keys):
        rising = all(a < b for a, b in pairwise(map(Fraction, keys)))  # as a grid of points is
        doubt = rising and 2 * len(new) > len(keys) > 2
    elif distinct(keys):
        doubt = bool(new or (len(keys) > 2 and unseen))
    else:
        doubt = len(set(keys)) > 1 and ((worded and new == set(keys)) or 2 * len(new) > len(keys))
    return EITHER if doubt else DATA
