"""Which rows and columns hold names. Words are compared as loosely as they can be."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.file import File, either, expect, sample
from verifier.sources.lines import Lines
from verifier.sources.spelling import (
    DASHES,
    NULLS,
    SYNONYMS,
    is_absent,
    is_number,
    likeness,
    require_understood,
)

_ALWAYS_LABELS = {"0", "1", "-1", UNDEFINED, *SYNONYMS, *DASHES}
_BINARY_WORDS = {"yes", "no", "y", "n", "t", "f", "+", "-", "x", "o", "✓", "✗", "×"}
_NAMES = re.compile(r"name|id|index|row|hypothes[ei]s|concept|set|point|unnamed: 0")
REMARKS = re.compile(r"(?:note|remark|comment|description|total|sum|count|mean|average)s?|[Σ∑]")
GROUND = re.compile(r"[XUVΩ𝒳]|(?i:domain|universe|(?:ground|base)[ _]?set|points|vertices|nodes)")
HEADINGS = re.compile(
    r"(?i)[uvij]|(?:from|to|source|target|src|dst|dest|head|tail|node|vertex|id|name|sets?|members?"
    r"|elements?|points?|items?)[ _]?(?:node|id|nodeid|[12ab])?"
)
_SAMPLE = 1000  # the cells of a row or column by which it is judged
_IF_DATA = "if it is data, give both --header (or --no-header) and --row-names (or --no-row-names)"


def rectangle(lines: Lines, file: File, blanks: bool, transposed: bool | None) -> "Layout":
    """Rows of one width, less titles and empty rows. `blanks`: whether blank cells are labels."""
    filled = lines.trimmed().sizes
    width = int(filled.max())
    full = (lines.sizes >= max(width, 2)) & (blanks and not file.row_names)
    if file.row_names is None and (empty := lines.numbers[full & (filled == 0)]).size:
        raise InputError(
            f"line {empty[0]} has only empty cells; pass --no-row-names if it is a hypothesis, "
            "and otherwise remove it or pass --row-names"
        )
    lines = lines[(filled > 0) | full | lines.typed]
    while (
        min(width, len(lines)) > 1
        and lines.is_title(0)
        and not (blanks and lines.sizes[0] >= width)
    ):
        file.notes.append(f"{lines.trimmed().cite(0)} is a title")
        lines = lines[1:]
    sizes = np.minimum(lines.sizes, width)
    if sizes[0] == width - 1 and np.all(sizes[1:] == width) and _lacks_a_corner(lines, width, file):
        cells = np.vstack([np.append(0, lines[:1].grid(width - 1)), lines[1:].grid(width)])
        return Layout(cells, replace(lines, headed=True, named=True), file, np.arange(width))
    if sizes.min() < width:
        usual = np.bincount(sizes)[sizes].argmax()
        odd = np.flatnonzero(sizes != sizes[usual])[0]
        title = odd < usual and not set(lines.line(odd)) <= lines.words_in(lines[usual:].flat())
        hint = f"; --skip {lines.numbers[usual] - 1} passes over a title" if title else ""
        raise InputError(f"the table is ragged: {lines.cite(odd)} is not as long as the rest{hint}")
    cells = lines.grid(width)
    if transposed and blanks and not file.header:
        whole = lines.sizes.min() == width and cells.any(axis=0).all()
        expect(whole, "a column has only empty cells; fill it in, remove it or pass --header")
    return Layout(cells, lines, file, np.arange(width))


def _lacks_a_corner(lines: Lines, width: int, file: File) -> bool:
    """Whether the header has no cell above the row names, as R and pandas print it."""
    if False in (file.header, file.row_names) or lines.typed:
        return False
    below, head = lines[1:].grid(width), lines.line(0)
    names, labels = lines.spelled(below[:, 0]), lines.words_in(below[:, 1:])
    fresh = counts_up(head) or not (set(head) & labels or any(map(is_number, head)))
    return _distinct(names) and bool(file.header or (fresh and not set(names) <= labels))


@dataclass
class Layout:
    """A table's rows and columns, each against the rest."""

    cells: Array
    lines: Lines
    file: File
    order: Array  # the place of each column in the file

    def choose(self, name_column: str | None, ignored: Sequence[str]) -> None:
        """Follow the flags, and leave out empty columns."""
        top = self.cells[0]
        written = np.array(top if top.all() else self.cells.any(axis=0), bool)
        written[list(map(self._column, ignored))] = False
        kept = np.flatnonzero(written)
        expect(len(kept) or not len(top), "no column is left")
        self._arrange(kept, None if name_column is None else self._column(name_column))

    def _column(self, text: str) -> int:
        heads = self.lines.spelled(self.cells[0])
        if text.isdecimal() and 0 < float(text) <= len(heads):
            expect(text not in heads or heads[int(text) - 1] == text, f"{text} is also a heading")
            return int(text) - 1
        expect(heads.count(text) == 1, f"no one column is called {text!r:.40}: {sample(heads, 20)}")
        return heads.index(text)

    def _arrange(self, kept: Array, names: int | None) -> None:
        if names is not None:
            kept, self.lines = (
                np.append(names, kept[kept != names]),
                replace(self.lines, named=True),
            )
        if not np.array_equal(kept, np.arange(len(self.order))):
            self.cells, self.order = self.cells[:, kept], self.order[kept]

    def settle(self, blanks: bool) -> tuple[bool, bool]:
        """Whether the first row and the first column hold names."""
        file, lines = self.file, self.lines
        header, names = file.header, file.row_names
        if header is not None and names is not None:
            return header or lines.headed, names or lines.named
        header, names = lines.headed or header, lines.named or names
        ground = lines.named and header is None and GROUND.fullmatch(lines.words[self.cells[0, 0]])
        if lines.typed and not (lines.ruled or ground):  # a value needs text to have names
            words = lines.words_in(self.cells[int(lines.headed) :, int(lines.named) :])
            plain = (is_number(word) or word.lower() in NULLS | _ALWAYS_LABELS for word in words)
            if all(plain) or lines.form.endswith("of strings"):
                return bool(header), bool(names)
        inner = self.labels_in(self.cells[1:, 1:])
        if self._names_elsewhere(header is not False, names, inner):
            return self.settle(blanks)
        cells, corner = self.cells, self.keys(self.cells[0, :1])[0]
        cornered = _NAMES.fullmatch(corner) or (corner == "" and not blanks)
        below = (wide := cells.shape[1] > 1) and self.judge(cells[1:, 0], inner)
        if cornered and False not in (header, names) and min(cells.shape) > 1:
            edges = (lines.spelled(edge[:_SAMPLE]) for edge in (cells[0], cells[:, 0]))
            if below or all(map(_distinct, edges)):
                return True, True
        left = int(bool(below) if names is None else names)
        if header is None:
            top, others = self.keys(cells[0, left:_SAMPLE]), self.keys(cells[1:_SAMPLE, 0])
            header = self.judge(cells[0, left:], inner | self.labels_in(cells[1:, left:1]))
            numbered = left and "0" in _form(corner) and resembles([corner], others)  # h1, h2
            if header is False and len(cells) > 1 and not numbered:
                index = top in (["0", "1"], ["1", "2"]) or (top == ["0"] and "0" not in others)
                header = None if index or (lines.ruled and _distinct(top)) else False
            elif header is None and lines.ruled:
                header = True
        if names is None:
            seen = inner | self.labels_in(cells[0, 1:])
            names = self.judge(cells[:, 0], seen) if header is False and wide else below
            if not header and wide and self.keys(cells[:3, 0]) == ["0", "1"]:
                names = None
        doubts = [
            either(f"the first {edge} could be names or labels", flag).args[0]
            for answer, edge, flag in (
                (header, f"row ({sample(lines.spelled(cells[0, :5]))})", "header"),
                (names, f"column ({sample(lines.spelled(cells[:5, 0]))})", "row-names"),
            )
            if answer is None
        ]
        if doubts:
            require_understood(lines, cells[:, 1:], file)
            raise InputError(". Also, ".join(doubts))
        return bool(header), bool(names)

    def keys(self, codes: Array) -> list[str]:
        return list(map(likeness, self.lines.spelled(codes)))

    def labels_in(self, cells: Array) -> set[str]:
        return {key for key in self.keys(self.lines.used(cells)) if not is_absent(key)}

    def judge(self, codes: Array, seen: set[str]) -> bool | None:
        """Whether a row or a column beside the labels `seen` holds names. None where it may."""
        edge = self.keys(codes[:_SAMPLE])
        different, labels = set(edge), seen - _ALWAYS_LABELS
        unseen = {key for key in different - seen if not is_absent(key)} - {UNDEFINED}
        new = unseen if labels else unseen - _ALWAYS_LABELS
        worded = not all(map(is_number, new - _ALWAYS_LABELS))
        if counts_up(edge) or not seen:
            return None if worded or counts_up(edge) else False
        if worded and (all(map(is_number, labels)) or labels <= _BINARY_WORDS):
            lone = len(edge) == 1 and new <= _BINARY_WORDS  # `no` may be the other label
            apart = different.isdisjoint(seen | _ALWAYS_LABELS) and not lone
            return True if apart and _distinct(self.lines.spelled(codes[:_SAMPLE])) else None
        if all(map(is_number, edge)) and any("." in key or "/" in key for key in edge):
            rising = all(a < b for a, b in pairwise(map(Fraction, edge)))  # as a grid of points is
            return None if new and rising and len(edge) > 2 else False
        if _distinct(edge):
            return None if new or (len(edge) > 2 and unseen) else False
        foreign = (worded and new == different) or 2 * len(new) > len(edge)
        return None if foreign and len(different) > 1 else False

    def _names_elsewhere(self, header: bool, names: bool | None, labels: set[str]) -> bool:
        """Whether a column of names was moved to the left. Refuses remarks, totals and slips."""
        cells, body, lines = self.cells, self.cells[1:, 1:], self.lines
        heads = self.keys(cells[0]) if header else [""] * cells.shape[1]
        labels = labels - DASHES - {UNDEFINED}
        labels |= {"0", "1"} & self.labels_in(cells[:1]) if labels & {"0", "1"} else set()
        texts = {key for key in labels - _ALWAYS_LABELS if not is_number(key)}
        texts -= _BINARY_WORDS if len(labels - texts) < 2 else set()
        odd = [j for j, head in enumerate(heads) if j and REMARKS.fullmatch(head)]
        if texts and len(labels - texts) > 1:
            at = np.isin(list(map(likeness, lines.words)), list(texts))[body]
            worded = np.flatnonzero(at.any(axis=0))
            if len(worded) == 1 or labels - texts <= _ALWAYS_LABELS:
                odd += [j + 1 for j in worded[:9] if self.labels_in(body[:, j]) <= texts | DASHES]
            if not odd and (len(worded) == 1 or at.any(axis=1).sum() == 1):
                require_understood(lines, body, self.file)
                word = lines.words[body[at][0]]
                raise InputError(f"{word!r:.40} is text among numbers; {_IF_DATA}")
        unique = np.flatnonzero(np.diff(np.sort(body[:50], axis=0), axis=0).all(axis=0)) + 1
        for j in unique.tolist() if len(unique) < 4 else ():
            index = header and len(body) > 3 and counts_up(self.keys(cells[1:50, j]))
            if index or _NAMES.fullmatch(heads[j]):
                seen = self.labels_in(np.delete(body, j - 1, 1))
                odd += [] if self.judge(cells[1:, j], seen) is False else [j]
        for j in odd or self._tallies(heads):
            column, rest = lines.spelled(cells[1:, j]), np.delete(cells[1:], [0, *odd], 1)
            naming = _NAMES.fullmatch(heads[j]) or not any(map(is_number, column))
            naming = naming and all(column) and _distinct(column) and not REMARKS.match(heads[j])
            first = self.judge(cells[1:, 0], self.labels_in(rest))
            point = first is False or (first is None and heads[0] and not _NAMES.match(heads[0]))
            if names is None and naming and point:
                self._arrange(np.arange(len(heads)), j)
                return True
            flag = f"pass --ignore-column {self.order[j] + 1}"
            raise InputError(f"{sample(column)} look like remarks or names; {flag}, or {_IF_DATA}")
        total = names is not False and len(cells) > 2 and lines.words[cells[-1, 0]]
        if total and (REMARKS.fullmatch(total) or REMARKS.fullmatch(likeness(total))):
            raise InputError(f"the last row is called {total!r}; remove it, or {_IF_DATA}")
        return False

    def _tallies(self, heads: list[str]) -> list[int]:
        """A counter before the names, or numbers of their own under the one wordy heading."""
        first = self.keys(self.cells[:50, 1:2].ravel())
        if first and self.order[1] < self.order[0] and (counts_up(first) or counts_up(first[1:])):
            return [1]
        symbol = re.compile(r"\w(?:_?\d+)?|[-+*\d./]*")
        wordy = [j for j, head in enumerate(heads) if j and not symbol.fullmatch(head)]
        if len(wordy) != 1 or len(heads) < 4 or is_absent(heads[wordy[0]]):
            return []
        rest = self.labels_in(np.delete(self.cells[1:], [0, *wordy], 1)) | _ALWAYS_LABELS
        return wordy if any(map(is_number, self.labels_in(self.cells[1:, wordy]) - rest)) else []


def _distinct(words: Sequence[str]) -> bool:
    return len(set(words)) == len(words)


def counts_up(words: Sequence[str]) -> bool:
    """Whether these are three or more consecutive integers, as in an index."""
    numeric = len(words) > 2 and all(word.isdecimal() and len(word) < 19 for word in words)
    return numeric and all(int(b) == int(a) + 1 for a, b in pairwise(words))


def is_header(first: Sequence[str], lines: Lines) -> bool | None:
    """Whether these words of the first line head a list of sets or edges. None where they may."""
    if all(map(is_number, first)):
        return False
    others = lines.words_in(lines[1:].flat())
    if not others or not others.isdisjoint(first):
        return False
    if all(map(HEADINGS.fullmatch, first)):
        return True if max(map(len, first)) > 1 and not resembles(first, others) else None
    return True if lines.ruled else False if resembles(first, others) else None


def resembles(words: Sequence[str], others: Collection[str]) -> bool:
    """Whether the words are letters or numbered, in a form that others have too: a, b or v1, v2."""
    forms = set(map(_form, words))
    return all((len(f) == 1 or "0" in f) and f in map(_form, others) for f in forms)


def _form(word: str) -> str:
    if len(word) == 1 and word.isalpha():
        return "A" if word.isupper() else "a"
    return re.sub(r"\d+", "0", word if len(word) > 3 else re.sub("[a-z]", "a", word))
