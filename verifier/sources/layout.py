"""Whether the first row of a table is a header, and whether its first column holds names."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from verifier.core.parameter import Parameter
from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.fields import Fields
from verifier.sources.objects.values import present
from verifier.sources.spelling import is_absent, is_number, likeness
from verifier.sources.wording import sample

HEADER = Parameter("header", "whether the first row holds names, not data", "flag")
ROW_NAMES = Parameter("row_names", "whether the first column holds names, not data", "flag")

SYNONYMS = {"true": "1", "false": "0", "⋆": UNDEFINED, "∗": UNDEFINED, "★": UNDEFINED}
_ALWAYS_LABELS = {"0", "1", "-1", UNDEFINED, *SYNONYMS}
_BINARY_WORDS = {"yes", "no", "y", "n", "t", "f", "+", "-", "x", "o"}
CORNERS = {"name", "id", "index", "row", "hypothesis", "hypotheses", "concept", "set", "point"}
_TOTALS = {"total", "totals", "sum", "count"}
_NOT_DATA = {"notes", "remarks", "comment", "comments", "name", "hypothesis", *_TOTALS}


class Layout:
    """A table's edges against its body. Words are compared as loosely as they can be."""

    def __init__(self, cells: Array, fields: Fields) -> None:
        self.cells, self.words = cells, fields.words
        self.keys = list(map(likeness, fields.words))

    def settle(self, header: bool | None, names: bool | None, blanks: bool) -> tuple[bool, bool]:
        """The two answers, where they are not given. `blanks`: whether blank cells are labels."""
        if header is not None and names is not None:
            return header, names
        cells = self.cells
        if header is not False and names is not False and self._corner_says_so(blanks):
            header = names = True
        if names is None and cells.shape[1] == 1:
            names = False
        left = int(self._are_names(cells[1:, 0], cells[1:, 1:]) is True if names is None else names)
        if header is None:
            header = self._are_names(cells[0, left:], cells[1:, left:])
        if names is None:
            top = int(header is not False)
            names = self._are_names(cells[top:, 0], cells[top:, 1:])
        self._require_only_data(header is not False, names is not False)
        doubts = [
            f"the first {edge} ({sample([self.words[code] for code in codes[:5]])}) could be "
            f"names or labels; pass --{flag} or --no-{flag}"
            for answer, edge, codes, flag in (
                (header, "row", cells[0], "header"),
                (names, "column", cells[:, 0], "row-names"),
            )
            if answer is None
        ]
        if header is None or names is None:
            raise InputError(". Also, ".join(doubts))
        return header, names

    def _keys_in(self, cells: Array) -> set[str]:
        return {self.keys[code] for code in present(cells, len(self.keys)).tolist()}

    def _corner_says_so(self, blanks: bool) -> bool:
        """A blank corner, or one such as `name`, where no point or hypothesis repeats."""
        cells, corner = self.cells, self.keys[self.cells[0, 0]]
        return (
            (corner in CORNERS or (corner == "" and not blanks))
            and min(cells.shape) > 1
            and all(len(set(edge.tolist())) == len(edge) for edge in (cells[0], cells[:, 0]))
        )

    def _are_names(self, codes: Array, body: Array) -> bool | None:
        """Whether a row or a column at the edge of `body` holds names. None where it may."""
        edge, seen = [self.keys[code] for code in codes.tolist()], self._keys_in(body)
        different = set(edge)
        unseen = {key for key in different - seen if not is_absent(key)} - {UNDEFINED}
        labels = {key for key in seen - _ALWAYS_LABELS if not is_absent(key)}
        new = unseen if labels else unseen - _ALWAYS_LABELS
        unique, worded = len(different) == len(edge), not all(map(is_number, new - _ALWAYS_LABELS))
        if counts_up(edge):
            return None
        if not seen:
            return None if worded else False
        if worded and (all(map(is_number, labels)) or labels <= _BINARY_WORDS):
            # A lone new word such as `no` may be the other label.
            lone = len(edge) == 1 and new <= _BINARY_WORDS
            apart = not different & seen and len(set(codes.tolist())) == len(edge)
            return True if apart and not lone else None
        if unique:
            return None if new or (len(edge) > 2 and unseen) else False
        foreign = (worded and new == different) or 2 * len(new) > len(edge)
        return None if foreign and len(different) > 1 else False

    def _require_only_data(self, header: bool, names: bool) -> None:
        """Refuse a second header, a row of totals, a column of remarks, a slip of the finger."""
        cells, stray = self.cells, None
        body = cells[int(header) :, int(names) :]
        labels = {key for key in self._keys_in(body) if not is_absent(key)} - {UNDEFINED}
        texts = {key for key in labels - _ALWAYS_LABELS if not is_number(key)}
        if texts and len(labels - texts) > 1:
            at = np.array([key in texts for key in self.keys])[body]
            rows, columns = np.flatnonzero(at.any(axis=1)), np.flatnonzero(at.any(axis=0))
            if len(rows) == 1 or len(columns) == 1:
                word = self.words[body[rows[0]][at[rows[0]]][0]]
                stray = f"{word!r:.40} is text in a table of numbers"
        for named, code, edge in ((names, cells[-1, 0], "row"), (header, cells[0, -1], "column")):
            if named and self.keys[code] in _NOT_DATA:
                stray = f"the last {edge} is called {self.words[code]!r}"
        if stray:
            raise InputError(
                f"{stray}; remove what is not data, or, if it all is, pass one of --header and "
                "--no-header with one of --row-names and --no-row-names"
            )


def counts_up(words: Sequence[str]) -> bool:
    """Whether these are three or more consecutive integers, as in an index."""
    numeric = len(words) > 2 and all(word.isdecimal() and len(word) < 19 for word in words)
    return numeric and all(int(b) == int(a) + 1 for a, b in pairwise(words))
