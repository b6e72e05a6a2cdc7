"""The neighbourhoods of a graph, in any of its formats."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from verifier.core.parameter import Parameter
from verifier.errors import InputError
from verifier.sources.base import Reader, Reading
from verifier.sources.edge_list import EdgeLines, without_attributes
from verifier.sources.fields import SEPARATOR, split
from verifier.sources.files import ENCODING, content, decoded
from verifier.sources.graph_formats import PARSERS, declared_format
from verifier.sources.layout import HEADER, ROW_NAMES
from verifier.sources.markup import COMMENTS, SKIP, uncommented, unwrapped
from verifier.sources.objects.graphs import DIRECTION, NEIGHBORHOODS, Graph
from verifier.sources.spelling import SPELLING
from verifier.sources.table import TableReader
from verifier.wording import counted

FORMAT = Parameter(
    "format",
    "the format, where the file does not show it",
    "choice",
    choices=("edges", "adjlist", "matrix", *PARSERS),
)
# As the headers of SNAP and KONECT say it.
_DIRECTED = re.compile(
    r"(?im)^[ \t\"]*[#%/].*(?<!un-)(?<!non-)(?<!not )\b(?:directed|digraph|asym)\b"
    r"(?! *[:=] *(?:false|no|0)\b)"
)
_TOP = 1 << 16  # the characters in which a header is sought


def read(
    file: str, neighborhoods: str, direction: str | None, format: str | None, **flags: Any
) -> Reading:
    notes: list[str] = []
    data = content(file)
    if format == "matrix":
        form, graph = "an adjacency matrix", _matrix(data, file, flags, notes)
    else:
        text = decoded(data, flags["encoding"])
        format = format or declared_format(text)
        if format in PARSERS:
            form, graph = PARSERS[format][0], PARSERS[format][1](text)
        else:
            form, graph = _lines(text, format, flags, notes)
    if not graph.names:
        raise InputError("the class is empty: the graph has no vertices")
    if graph.one_way and direction is None:
        raise InputError(
            "the file says that the graph is directed; pass --direction out or --direction in "
            "for those neighbourhoods, or --direction ignore to read arcs as edges"
        )
    if graph.directed and direction is None:
        notes.append("the file says that the graph is directed, but each arc has its reverse")
    if graph.loops:
        notes.append(f"{counted(graph.loops, 'loop')} dropped")
    if format in PARSERS and not graph.directed:
        direction = None  # its edges are listed either way round
    kind = f"{direction}-neighbourhoods" if direction in ("out", "in") else "neighbourhoods"
    taken = f"a{' ' if direction in ('out', 'in') else 'n un'}directed graph"
    summary = f"read as {form}: {taken}, with {neighborhoods} {kind}"
    return Reading(graph.neighbourhoods(neighborhoods == "closed", direction), (summary, *notes))


def _lines(
    text: str, format: str | None, flags: dict[str, Any], notes: list[str]
) -> tuple[str, Graph]:
    if flags["row_names"]:
        raise InputError(
            "--row-names goes with --format matrix; the ends are the first two columns"
        )
    top = text[:_TOP]
    if re.search(r"(?m)^% *bip\b", top):
        raise InputError(
            "the header `% bip` says that each side numbers its vertices from 1; "
            "give the two sides different names, and remove that line"
        )
    text = unwrapped(without_attributes(uncommented(text, flags["skip"], flags["comments"], notes)))
    if format != "edges" and re.match(r"\s*[^\s:]+ ?:\s", text):  # such as `a: [b, c]`
        if format is None:
            raise InputError("the first line has a colon; pass --format adjlist or --format edges")
        text = re.sub(r":(?=\s)|[\[\],]", " ", text)
    fields = split(text, flags["separator"])
    graph = EdgeLines(fields, format, flags["header"], flags["spelling"], notes).graph()
    form = f"{'adjacency lists' if format == 'adjlist' else 'an edge list'}, {fields.separated}"
    return form, replace(graph, directed=graph.directed or bool(_DIRECTED.search(top)))


def _matrix(data: bytes, file: str, flags: dict[str, Any], notes: list[str]) -> Graph:
    reader = TableReader(**flags)
    table = reader.read(data, file)
    notes += reader.notes[1:]
    if len(table.points) != len(table.hypotheses) or set(table.labels) - {"0", "1"}:
        raise InputError("an adjacency matrix is square, and holds only 0 and 1")
    if reader.columns and reader.rows and reader.columns != reader.rows:
        raise InputError("an adjacency matrix names its rows as it names its columns, in one order")
    names = list(reader.columns or reader.rows or map(str, table.points))
    ones = np.array([label == "1" for label in table.labels])[table.cells]
    return Graph(np.argwhere(ones), names, directed=not np.array_equal(ones, ones.T))


READER = Reader(
    "The neighbourhoods of a graph: an edge list, GraphML, GML, graph6, DIMACS or Matrix Market.",
    read,
    (
        NEIGHBORHOODS,
        DIRECTION,
        FORMAT,
        HEADER,
        ROW_NAMES,
        SEPARATOR,
        SPELLING,
        COMMENTS,
        SKIP,
        ENCODING,
    ),
    "vc network edges.txt",
)
