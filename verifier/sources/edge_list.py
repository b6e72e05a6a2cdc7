"""Graphs as lines of vertices: an edge to a line, or a vertex and its neighbours."""

import re
from dataclasses import dataclass

import numpy as np

from verifier.core.table import ranges
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.fields import Fields
from verifier.sources.first_line import is_header
from verifier.sources.layout import counts_up
from verifier.sources.objects.graphs import Graph
from verifier.sources.spelling import is_number, likeness
from verifier.sources.wording import sample
from verifier.wording import counted

_ARROWS = {"->": True, "→": True, "-->": True, "-": False, "--": False, "<->": False}
_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"))
_FORMATS = "pass --format edges if only the first two are vertices, or --format adjlist if all are"


@dataclass
class EdgeLines:
    """The `form` is `edges`, `adjlist`, or None for edges where nothing speaks against that."""

    fields: Fields
    form: str | None
    header: bool | None
    spelling: str | None
    notes: list[str]

    def graph(self) -> Graph:
        fields = self.fields
        lines = np.flatnonzero(fields.filled)
        heads: list[str] = []
        titled = len(lines) and not self.form and fields.is_title(lines[0])
        if titled and " " in fields.line(lines[0])[0]:  # one word could be a vertex
            self.notes.append(f"line {lines[0] + 1} ({sample(fields.line(lines[0]))}) is a title")
            lines = lines[1:]
        if len(lines) and self._starts_with_header(lines):
            heads = fields.line(lines[0])
            self.notes.append(f"line {lines[0] + 1} ({sample(heads)}) is a header")
            lines = lines[1:]
            if len(lines) and self._is_header(lines):
                raise InputError(f"line {lines[0] + 1} is a second header; see --skip")
        if not len(lines):
            return Graph(np.empty((0, 2), np.int64), [])
        return self._adjacency(lines) if self.form == "adjlist" else self._edges(lines, heads)

    def _starts_with_header(self, lines: Array) -> bool:
        answer = self._is_header(lines) if self.header is None else self.header
        if answer is None:
            raise InputError(
                f"line {lines[0] + 1} ({sample(self.fields.line(lines[0]))}) could be a header "
                "or an edge; pass --header or --no-header"
            )
        return answer

    def _is_header(self, lines: Array) -> bool | None:
        """Whether the first of these lines is a header. None where it may be."""
        first = self.fields.line(lines[0])
        if self.form != "adjlist":
            if len(first) < 2:
                return False
            first = [first[i] for i in _named_ends(first) or (0, 1)]
        if all(map(is_number, first)):
            return None if self._gives_counts(lines) else False
        others = self.fields.words_after(lines[0])
        numbered = bool(others) and all(map(is_number, others))
        return (numbered and not any(map(is_number, first))) or is_header(first, others)

    def _gives_counts(self, lines: Array) -> bool:
        """Whether the first line could be the numbers of vertices and of edges."""
        fields, first = self.fields, self.fields.line(lines[0])
        if len(first) != 2 or first[1] != str(len(lines) - 1) or not first[0].isdecimal():
            return False
        firsts = fields.starts[lines[1:]]
        ends = fields.codes[np.minimum([firsts, firsts + 1], len(fields.codes) - 1)]
        return len(fields.used(ends)) <= float(first[0])

    def _adjacency(self, lines: Array) -> Graph:
        fields = self.fields.without_blanks()
        sizes, codes = fields.sizes[lines], fields.codes[fields.starts[lines[0]] :]
        numbers, names = fields.members(codes, self.spelling, self.notes)
        firsts = fields.starts[lines] - fields.starts[lines[0]]
        ends = np.repeat(numbers[firsts], sizes - 1), numbers[ranges(firsts + 1, sizes - 1)]
        return Graph(np.column_stack(ends), names)

    def _edges(self, lines: Array, heads: list[str]) -> Graph:
        fields, sizes = self.fields, self.fields.filled[lines]
        width = int(sizes.min())
        columns = _named_ends(heads)
        if width < max(columns or (0, 1)) + 1:
            line = lines[sizes.argmin()]
            raise InputError(
                f"line {line + 1} ({sample(fields.line(line))}) is not an edge; see --separator, "
                "--skip for a title, and --format adjlist for vertices with no edges"
            )
        cells = fields.grid(lines, width)
        middles = fields.words_in(cells[:, 1]) if width > 2 else {""}
        directed = False
        if middles <= _ARROWS.keys():
            columns, directed = (0, 2), any(map(_ARROWS.__getitem__, middles))
        elif sizes.max() > 2 and self.form is None and not columns:
            self._require_weights(lines, cells)
        ends = cells if width == 2 and columns in (None, (0, 1)) else cells[:, columns or (0, 1)]
        if not ends.all():
            line = lines[np.flatnonzero(~ends.all(axis=1))[0]]
            raise InputError(f"line {line + 1} has an empty field for a vertex; see --separator")
        if sizes.max() > 2 + (middles <= _ARROWS.keys()):
            self.notes.append("columns other than the two ends, such as weights, are ignored")
            others = [i for i in range(width) if i not in (columns or (0, 1))]
            named = dict(enumerate(map(str.lower, heads)))
            directed |= "directed" in map(str.lower, fields.words_in(cells[:, others]))
            weights = [i for i in others if named.get(i) == "weight" or i == 2 == width - 1]
            if self.form is None and any(map(_is_zero, fields.words_in(cells[:, weights]))):
                raise InputError(
                    "an edge has weight 0; remove it, or pass --format edges to keep it"
                )
        return Graph(*fields.members(ends, self.spelling, self.notes), directed)

    def _require_weights(self, lines: Array, cells: Array) -> None:
        """Refuse further columns unless they are plainly one column of weights."""
        fields, sizes = self.fields, self.fields.filled[lines]
        line = lines[sizes.argmax()]
        if len(lines) == sizes.min() == sizes.max() and len(fields.used(cells)) <= 2:
            raise InputError("this looks like an adjacency matrix; if so, pass --format matrix")
        if sizes.min() == sizes.max() == 3:
            u, w, weights = (fields.words_in(column) for column in cells.T)
            listing = len(weights) > 1 and weights <= u and counts_up(fields.spelled(cells[:, 0]))
            alike = all(map(is_number, u)) == all(map(is_number, w))
            if all(map(is_number, weights)) and alike and not listing:
                return
        raise InputError(
            f"line {line + 1} ({sample(fields.line(line))}) has {counted(sizes.max(), 'field')}; "
            f"{_FORMATS}, or --format matrix"
        )


def _is_zero(weight: str) -> bool:
    return not weight.strip("-+0.,eE") and likeness(weight) == "0"


def _named_ends(heads: list[str]) -> tuple[int, int] | None:
    """The columns that a header such as `weight,source,target` gives for the ends."""
    names = [head.lower() for head in heads]
    pairs = (pair for pair in _ENDS if set(pair) <= set(names))
    return next(((names.index(tail), names.index(head)) for tail, head in pairs), None)


def without_attributes(text: str) -> str:
    """Lines less the dictionary with which networkx's `write_edgelist` ends them."""
    return re.sub(r"(?m)[ \t,;]\{(?:'.*)?\}$", "", text) if "{" in text else text
