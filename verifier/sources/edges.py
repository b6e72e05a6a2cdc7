"""Graphs as lines of vertices: an edge to a line, or a vertex and its neighbours."""

import re
from dataclasses import replace

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources import spelling
from verifier.sources.file import File, either, expect
from verifier.sources.formats import FORMATS
from verifier.sources.layout import counts_up, is_header
from verifier.sources.lines import Lines
from verifier.sources.objects.graphs import Graph
from verifier.sources.pasted import EMPTY_SETS
from verifier.sources.spelling import is_number

_ARROWS, _DASHES = {"->", "→", "-->"}, {"-", "--", "---", "<->", "–", "—", "↔", "~"}
_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"))


def graph_of(lines: Lines, file: File) -> tuple[Graph, str]:
    """The graph, and its form in words."""
    vertices, heads = lines[: int(lines.headed)].cut(int(lines.named)).flat(), list[str]()
    lines = lines[int(lines.headed) :].trimmed()
    lines = lines[lines.sizes > 0]
    if file.format != "adjlist" and (file.row_names or _names_its_edges(lines)):
        expect(lines.codes[lines.starts].all() or file.header, "an edge has no name; see --header")
        lines = replace(lines.cut(1), named=False)
    listing = file.format == "adjlist" or (lines.named and file.format is None)
    if len(lines) > 1 and not file.format and lines.is_title(0) and " " in "".join(lines.line(0)):
        file.notes.append(f"{lines.cite(0)} is a title")  # one word could be a vertex
        lines = lines[1:]
    expect(len(lines), "the class is empty: the graph has no edges")
    order = lines.words[lines.codes[lines.starts[0]]]
    counting = order.isdecimal() and 0 < len(lines) - 1 <= float(order) < 2 * len(lines) + 9
    if counting and not (file.format or lines.typed) and FORMATS["metis"].fits(file.text):
        raise InputError("the lines fit METIS; pass --format metis, or name their own --format")
    header = _is_header(lines, listing) if file.header is None else file.header
    if header is None:
        spelling.require_understood(lines, lines[1:].cut(0, 2).flat(), file, members=True)
        raise either(f"{lines.cite(0)} could be a header or an edge", "header")
    if header:
        file.notes.append(f"{lines.cite(0)} is a header")
        heads, lines = [head.lower() for head in lines.line(0)], lines[1:]
        expect(len(lines), "the class is empty: the graph has no edges")
        expect(not _is_header(lines, listing), f"{lines.cite(0)} is a second header; see --skip")
    if listing:
        lines = lines.respelled(lambda word: "" if word in EMPTY_SETS else word)
        expect(lines.codes[lines.starts].all(), "a line has an empty field for its vertex")
        lines = lines.packed()
    ends, directed = (lines.pairs(), False) if listing else _edges(lines, heads, file)
    if listing and not file.format:  # so lists that do not agree may be of arcs
        directed, sure = True, np.isin(ends[:, 1], lines.codes[lines.starts]).any()
        parts = {"E", "edges", "Edges"} & lines.words_in(lines.codes[lines.starts])
        expect(sure or len(lines) > 2 or not parts, "write the edges as pairs: E = {{1, 2}, …}")
        ask = "pass --format adjlist if it names a vertex, or --row-names if it names an edge"
        expect(sure, f"each line has a name that stands nowhere else; {ask}")
    lines.require_among(ends, vertices)
    vertices = np.append(vertices, lines.codes[lines.starts]) if listing else vertices
    codes = np.append(ends, vertices) if len(vertices) else ends.ravel()
    numbers, names = spelling.members(lines, codes, file)
    form = f"{'adjacency lists' if listing else 'an edge list'} in {lines.form}"
    return Graph(numbers[: ends.size].reshape(-1, 2), names, directed), form


def _names_its_edges(lines: Lines) -> bool:
    """Whether each line is like `e1 = {1, 2}`."""
    if not (lines.named and np.all(lines.sizes == 3)):
        return False
    edge = re.compile(r"e_?\d+").fullmatch
    names, ends = lines.words_in(lines.codes[lines.starts]), lines.words_in(lines.cut(1).flat())
    return all(map(edge, names)) and not any(map(edge, ends))


def _is_header(lines: Lines, listing: bool) -> bool | None:
    """None where the first line may be one: of names, or of the numbers of vertices and edges."""
    first = lines.line(0)
    if lines.named or (len(first) < 2 and not listing):
        return False
    if not listing:
        first = [first[i] for i in _named_ends([head.lower() for head in first]) or (0, 1)]
    if all(map(is_number, first)):
        if lines.typed or lines.sizes[0] != 2 or first[1] != str(len(lines) - 1):
            return False
        vertices = len(lines.used(lines[1:].cut(0, 2).flat()))
        return None if first[0].isdecimal() and vertices <= float(first[0]) else False
    if first[1:] and first[1] in _ARROWS | _DASHES:
        return False
    numbered = len(lines) > 1 and all(map(is_number, lines.words_in(lines[1:1000].flat()) - {""}))
    return (numbered and not any(map(is_number, first))) or is_header(first, lines)


def _edges(lines: Lines, heads: list[str], file: File) -> tuple[Array, bool]:
    """The two ends in each line, and whether the lines say that they are arcs."""
    width, columns = int(lines.sizes.min()), _named_ends(heads)
    if width <= max(columns or (0, 1)):
        raise InputError(
            f"{lines.cite(lines.sizes.argmin())} is not an edge; if each line is a vertex and "
            "its neighbours, pass --format adjlist, and for a title see --skip"
        )
    cells = lines.grid(width)
    arrows = lines.words_in(cells[:, 1]) if width > 2 else {""}
    if arrows <= _ARROWS | _DASHES:
        single = lines.sizes.max() == 3 and (arrows <= _ARROWS or arrows <= _DASHES)
        expect(single, "write one edge to a line, with the same arrow in each")
        return cells[:, ::2], arrows <= _ARROWS
    if lines.sizes.max() > 2 and file.format is None and not columns:
        _require_weights(lines, cells, file)
    ends = cells if width == 2 and columns in (None, (0, 1)) else cells[:, columns or (0, 1)]
    if not ends.all():
        raise InputError(f"{lines.cite(ends.all(axis=1).argmin())} has an empty field for a vertex")
    if lines.sizes.max() == 2:
        return ends, False
    file.notes.append("columns other than the two ends, such as weights, are ignored")
    others = [i for i in range(width) if i not in (columns or (0, 1))]
    weights = [i for i in others if heads[i : i + 1] == ["weight"] or i == 2 == width - 1]
    zero = re.compile(r"[-+]?[0.,]+(?:e[-+]?\d+)?", re.I)
    if file.format is None and any(map(zero.fullmatch, lines.words_in(cells[:, weights]))):
        raise InputError("an edge has weight 0; remove it, or pass --format edges to keep it")
    return ends, "directed" in map(str.lower, lines.words_in(cells[:, others]))


def _require_weights(lines: Lines, cells: Array, file: File) -> None:
    """Refuse further columns unless they are plainly one column of weights."""
    square = 0 <= len(lines) - lines.sizes.max() + 1 <= 2
    if square and lines.words_in(lines[1:].cut(1).flat()) <= {"0", "1", "0.0", "1.0"}:
        raise InputError("this looks like an adjacency matrix; if so, pass --format matrix")
    if lines.sizes.min() == lines.sizes.max() == 3:
        u, w, weights = map(lines.used, cells.T)
        numeric = [all(map(is_number, lines.spelled(c[c > lines.naturals]))) for c in (u, w)]
        thirds, inside = lines.spelled(weights), np.isin(weights, np.append(u, w))
        doubt = inside.all() or np.any(cells[:99, 0] == cells[:99, 1])
        listing = len(weights) > 1 and doubt and counts_up(lines.spelled(cells[:99, 0]))
        triples = len(lines) == 1 or (inside.any() and np.all(np.diff(cells) > 0))
        if all(map(is_number, thirds)) and numeric[0] == numeric[1] and not (listing or triples):
            return
    spelling.require_understood(lines, cells[:, :2], file, members=True)
    raise InputError(
        f"{lines.cite(lines.sizes.argmax())} has more than two fields; pass --format edges if only "
        "the first two are vertices, --format adjlist for a vertex and its neighbours, or "
        "--row-names if the first names the edge"
    )


def _named_ends(heads: list[str]) -> tuple[int, int] | None:
    """The columns that a header such as `weight,source,target` gives for the ends."""
    pairs = (pair for pair in _ENDS if set(pair) <= set(heads))
    return next(((heads.index(tail), heads.index(head)) for tail, head in pairs), None)
