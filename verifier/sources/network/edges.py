"""Graphs as lines of vertices: an edge to a line, or a vertex and its neighbours."""

import re
from dataclasses import replace

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.formats import FORMATS
from verifier.sources.objects.graphs import Graph
from verifier.sources.refusals import either, expect
from verifier.sources.text import spelling
from verifier.sources.text.headings import GROUND, counts_up, distinct, is_header
from verifier.sources.text.lines import Lines
from verifier.sources.text.markup import on_every_line
from verifier.sources.text.parsing import parsed
from verifier.sources.text.pasted import EMPTY_SETS
from verifier.sources.text.words import MANY, is_number, require_understood

_ARROWS, _DASHES = {"->", "→", "-->"}, {"-", "--", "---", "<->", "–", "—", "↔", "~"}
_EDGE = r"(\w+)(?! +-\d) *(<->|--?>|-{1,3}|[–—→↔]) *(\w+)"  # not 3 -1
_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v"), ("i", "j"))
_NO_END = re.compile(r"|id|index|edge|weight|time")  # as the heading of a first column
_NO_EDGES = "the class is empty: the graph has no edges"


def graph_of(file: File) -> tuple[Graph, str]:
    """The graph, and its form in words."""
    lines = parsed(file, "network", _edges_apart)
    vertices = lines[: int(lines.headed)].cut(int(lines.named)).flat()
    lines = lines[int(lines.headed) :].trimmed()
    lines = lines[(lines.sizes > 0) | lines.typed]
    if file.format is None and not lines.named and len(lines):
        _require_no_rival(lines, file)
    lines = lines[lines.sizes > 0]
    if file.format != "adjlist" and (file.row_names or _names_its_edges(lines)):
        expect(lines.firsts.all() or file.header, "an edge has no name; see --header")
        named = np.ones(len(lines), bool)
        named[:1] = not lines.lacks_a_corner()
        lines = replace(lines.cut(named), named=False)
    listing = file.format == "adjlist" or (lines.named and file.format is None)
    heads, lines = _less_header(lines, file, listing)
    if listing:
        lines = lines.respelled(lambda word: "" if word in EMPTY_SETS else word)
        expect(lines.firsts.all(), "a line has an empty field for its vertex")
        lines = lines.packed()
    ends, directed = _lists(lines, file) if listing else _edges(lines, heads, file)
    lines.require_among(ends, vertices)
    vertices = np.append(vertices, lines.firsts) if listing else vertices
    codes = np.append(ends, vertices) if len(vertices) else ends.ravel()
    numbers, names = spelling.members(lines, codes, file)
    if file.format is None and not lines.typed:
        _require_counts(file.text[:1000], len(names), len(ends))
    form = f"{'adjacency lists' if listing else 'an edge list'} in {lines.form}"
    return Graph(numbers[: ends.size].reshape(-1, 2), names, directed), form


def _require_counts(top: str, order: int, size: int) -> None:
    """Hold a list to SNAP's comment, which may count each edge at both ends."""
    if said := re.search(r"(?m)^# *Nodes: *(\d{1,18})\s+Edges: *(\d{1,18})\s*$", top):
        whole = order >= int(said[1]) and (size >= int(said[2]) or 2 * size == int(said[2]))
        cause = f"it announces {said[1]} vertices and {said[2]} edges, but lists {order} and {size}"
        expect(whole, f"{cause}; if none is missing, remove that comment")


def _edges_apart(text: str) -> str:
    """Less networkx's attributes; and with spaces around the dash or arrow of a lone edge."""
    if "{" in text:
        text = text.replace("\\[UndirectedEdge]", "<->").replace("\\[DirectedEdge]", "->")
        text = re.sub(r"(?m)(?<![:=])(?:, |[ \t,;])\{(?:'[^'\n]*':[^{}\n]*)?\}(?=\)|$)", "", text)
    listed = rf"(?:Graph\[)?\{{(?:\s*{_EDGE},?)++\s*\}}\]?|(?:{_EDGE}, *){{2,}}+{_EDGE}"
    if re.fullmatch(rf"\s*+(?:{listed})\s*", text):  # as in Mathematica, or all on one line
        text = re.sub(r"Graph\[|[]{,}]", "\n", text)
    text = on_every_line(r"(?:N[\[(](\w+)[])]|(?i:vertex|node) (\w+))(?= *[:=])", r"\1\2", text)
    if re.search(rf"(?m)^ *{_EDGE}[,; ]*\s*\Z", text[-200:]):
        text = re.sub(rf"(?m)^ *{_EDGE}[,; ]*$", r"\1 \2 \3", text)
    return text


def _require_no_rival(lines: Lines, file: File) -> None:
    """Refuse lines that are also, or only, another way to write a graph."""
    order = lines.line(0)[0] if lines.sizes[0] else ""
    counting = order.isdecimal() and 0 < len(lines) - 1 <= float(order) < 2 * len(lines) + 9
    if counting and not lines.typed and FORMATS["metis"].fits(file.text):
        raise InputError("the lines fit METIS; pass --format metis, or name their own --format")
    width = lines.sizes[-1]
    if 2 < width <= len(lines) + 1 <= width + 2 and np.all(lines.sizes[1:] == width):
        cells = map(spelling.label, lines.words_in(lines[1:].cut(1).flat()))
        bits = {"0", "1"}.issuperset(cells)
        expect(not bits, "this looks like an adjacency matrix; if so, pass --format matrix")
    if len(lines) >= MANY:
        return
    rows = lines.rows()
    as_edges = ", or pass --format edges if each is an edge" if np.all(lines.sizes == 2) else ""
    for start in (0, 1) if len(rows) > 3 or not as_edges else ():
        arcs = {(str(v), w) for v, row in enumerate(rows, start) for w in row}
        if arcs and arcs == {(w, v) for v, w in arcs if v != w}:
            cause = "each line lists the neighbours of a vertex that it does not name"
            raise InputError(f"{cause}; start it with that vertex and a colon{as_edges}")
    words = [word for row in rows for word in row]
    pairs = all(re.fullmatch(r"(?!\D\d$)(\w)(?!\1)\w|(\D)_?\d+\2_?\d+", word) for word in words)
    if len(words) > 2 and pairs and distinct(words) and not distinct("".join(words)):
        cause = f"{words[0]!r} could be a vertex or an edge"
        raise InputError(f"{cause}; give each line the two ends of one edge, apart{as_edges}")


def _names_its_edges(lines: Lines) -> bool:
    """Whether each line is like `e1 = {1, 2}`."""
    if not (lines.named and np.all(lines.sizes == 3)):
        return False
    edge = re.compile(r"e_?\d+").fullmatch
    names, ends = lines.words_in(lines.firsts), lines.words_in(lines.cut(1).flat())
    return all(map(edge, names)) and not any(map(edge, ends))


def _less_header(lines: Lines, file: File, listing: bool) -> tuple[list[str], Lines]:
    """The headings, in lower case, and the lines below any title and header."""
    if len(lines) > 1 and not file.format and lines.is_title(0) and " " in "".join(lines.line(0)):
        file.notes.append(f"{lines.cite(0)} is a title")  # one word could be a vertex
        lines = lines[1:]
    expect(len(lines), _NO_EDGES)
    header = _is_header(lines, listing) if file.header is None else file.header
    if header is None:
        require_understood(lines, lines[1:].cut(0, 2).flat(), file, members=True)
        raise either(f"{lines.cite(0)} could be a header or an edge", "header")
    if not header:
        return [], lines
    file.notes.append(f"{lines.cite(0)} is a header")
    expect(len(lines) > 1, _NO_EDGES)
    expect(not _is_header(lines[1:], listing), f"{lines.cite(1)} is a second header; see --skip")
    return [head.lower() for head in lines.line(0)], lines[1:]


def _is_header(lines: Lines, listing: bool) -> bool | None:
    """None where the first line may be one: of names, or of the numbers of vertices and edges."""
    first = lines.line(0)
    if lines.named or (len(first) < 2 and not listing):
        return False
    if not listing:
        first = [first[i] for i in _named_ends([head.lower() for head in first]) or (0, 1)]
    if all(map(is_number, first)):
        if first == ["0", "1"] and lines.lacks_a_corner():
            return None
        if lines.typed or lines.sizes[0] != 2 or first[1] != str(len(lines) - 1):
            return is_header(first, lines)
        vertices = len(lines.used(lines[1:].cut(0, 2).flat()))
        return None if first[0].isdecimal() and vertices <= float(first[0]) else False
    if first[1:] and first[1] in _ARROWS | _DASHES:
        return False
    numbered = len(lines) > 1 and all(map(is_number, lines.words_in(lines[1:MANY].flat()) - {""}))
    return (numbered and not any(map(is_number, first))) or is_header(first, lines)


def _lists(lines: Lines, file: File) -> tuple[Array, bool]:
    """Each vertex beside each neighbour. Unless the format is named, these may be arcs."""
    ends = lines.pairs()
    if file.format:
        return ends, False
    alone = lines.words_in(np.setdiff1d(lines.firsts, ends[:, 1]))  # nobody's neighbours
    apart = len(alone) == len(lines.used(lines.firsts))
    columns = apart and len(lines) <= 3 and alone & {"E", "edges", "source", "s"}
    expect(not columns, "write the edges as pairs: E = {{1, 2}, …}")
    top = lines.line(0)[0]
    if alone == {top} and len(lines) > 2 and (GROUND.fullmatch(top) or top == "n"):
        raise InputError(f"{top!r} looks like the vertices or their number; remove that line")
    if apart or (np.all(lines.sizes == 3) and Graph(ends, lines.words, directed=True).one_way):
        ask = "pass --format adjlist if it names a vertex, or --row-names if it names an edge"
        raise InputError(f"each line starts with a name; {ask}")
    return ends, True


def _edges(lines: Lines, heads: list[str], file: File) -> tuple[Array, bool]:
    """The two ends in each line, and whether the lines say that they are arcs."""
    width, columns = int(lines.sizes.min()), _named_ends(heads)
    indexed = len(heads) > 2 and not columns and _NO_END.fullmatch(heads[0])
    if file.format is None and (indexed or 2 < len(heads) + 1 == width == lines.sizes.max()):
        ask = "pass --row-names if it does, or --format edges if it holds vertices"
        raise InputError(f"the first column could name or number the edges; {ask}")
    if width <= max(columns or (0, 1)):
        require_understood(lines, lines.flat(), file, members=True)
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
    zero = re.compile(r"[-+]?[0.,]+(?:e[-+]?\d+)?|false", re.I)
    if file.format is None and any(map(zero.fullmatch, lines.words_in(cells[:, weights]))):
        raise InputError("an edge has weight 0; remove it, or pass --format edges to keep it")
    return ends, "directed" in map(str.lower, lines.words_in(cells[:, others]))


def _require_weights(lines: Lines, cells: Array, file: File) -> None:
    """Refuse further columns unless they are plainly one column of weights."""
    if lines.sizes.min() == lines.sizes.max() == 3:
        u, w, weights = map(lines.used, cells.T)
        numeric = [all(map(is_number, lines.spelled(c[c > lines.naturals]))) for c in (u, w)]
        thirds, inside = lines.spelled(weights), np.isin(weights, np.append(u, w))
        doubt = inside.all() or np.any(cells[:99, 0] == cells[:99, 1])
        listing = len(weights) > 1 and doubt and counts_up(lines.spelled(cells[:99, 0]))
        triples = len(lines) == 1 or (inside.any() and np.all(np.diff(cells) > 0))
        if all(map(is_number, thirds)) and numeric[0] == numeric[1] and not (listing or triples):
            return
    require_understood(lines, cells[:, :2], file, members=True)
    raise InputError(
        f"{lines.cite(lines.sizes.argmax())} has more than two fields; pass --format edges if only "
        "the first two are vertices, --format adjlist for a vertex and its neighbours, or "
        "--row-names if the first names the edge"
    )


def _named_ends(heads: list[str]) -> tuple[int, int] | None:
    """The columns that a header such as `weight,source,target` gives for the ends."""
    pairs = (pair for pair in _ENDS if set(pair) <= set(heads))
    return next(((heads.index(tail), heads.index(head)) for tail, head in pairs), None)
