"""The neighbourhoods of a graph, in any of its formats."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from verifier.catalog.graphs import NEIGHBOURHOODS
from verifier.classes.sets import SetSystem
from verifier.errors import InputError
from verifier.sources.base import TEXT_FLAGS, Reader, Reading, Several, choice
from verifier.sources.counted import Entries
from verifier.sources.edges import graph_of
from verifier.sources.file import File
from verifier.sources.formats import FORMATS, format_of
from verifier.sources.markup import preamble
from verifier.sources.objects.graphs import DIRECTION, Graph
from verifier.sources.parsing import parsed
from verifier.sources.table import TableReader
from verifier.wording import counted

# As the headers of SNAP and KONECT say it.
_DIRECTED = re.compile(
    r"(?im)^[ \t\"]*[#%/].*(?<!un-)(?<!non-)(?<!not )\b(?:directed|digraph|asym)\b"
    r"(?! *[:=] *(?:false|no|0)\b)"
)
_GRAPH6 = re.compile(r"\s*+(?:[:&]?[?-~]++ *+\n\s*+)++")


def read(name: str, neighborhoods: str, direction: str | None, **flags: Any) -> Reading:
    file = File(name, **flags)
    finish = partial(_neighbourhoods, neighborhoods=neighborhoods, direction=direction)
    if (format := format_of(file)) == "matrix":
        return finish(_matrix(file), ["an adjacency matrix", *file.notes], listed=True)
    body = "" if file.is_array else file.text[len(preamble(file.text)) :]
    if format == "graph6" or (format is None and _GRAPH6.fullmatch(body)):
        codes = re.sub(r">>\w+6<<", "", body).split()

        def one(code: str) -> Reading:
            return finish(FORMATS["graph6"].content(code), ["graph6"])

        first = one("".join(codes[:1]))  # if that fails, the file is in no such format
        if len(codes) > 1:
            raise Several([({"graph": i}, partial(one, code)) for i, code in enumerate(codes, 1)])
        return first
    if format in FORMATS:
        return finish(FORMATS[format].content(file.text), [FORMATS[format].title, *file.notes])
    graph = graph_of(parsed(file, "network"), file)
    directed = graph.directed or (
        not file.is_array and bool(_DIRECTED.search(file.text, 0, 65_000))
    )
    return finish(replace(graph, directed=directed), file.notes, listed=True)


def _neighbourhoods(
    graph: Graph | SetSystem | Entries,
    notes: list[str],
    neighborhoods: str,
    direction: str | None,
    listed: bool = False,
) -> Reading:
    """The first note is the format. Only pairs that are merely `listed` can be taken for arcs."""
    form, *notes = notes
    if isinstance(graph, SetSystem):
        raise InputError(f"this is a hypergraph ({form}), not a graph; its edges are `sets`")
    if isinstance(graph, Entries):
        if graph.shape[0] != graph.shape[1]:
            raise InputError("the matrix is not square, so it is no adjacency matrix")
        graph = Graph(graph.nonzero(), [str(v + 1) for v in range(graph.shape[0])], directed=True)
        graph = replace(graph, directed=graph.one_way)
    if not graph.names:
        raise InputError("the class is empty: the graph has no vertices")
    if direction is None and graph.one_way:
        raise InputError(
            "the file says that the graph is directed; pass --direction out or --direction in "
            "for those neighbourhoods, or --direction ignore to read arcs as edges"
        )
    if direction is None and graph.directed:
        notes.append("the file says that the graph is directed, but each arc has its reverse")
    if loops := graph.loops:
        notes.append(f"{counted(loops, 'loop')} dropped")
    direction = direction if graph.directed or listed else None
    arcs = direction in ("out", "in")
    taken = (
        f"a directed graph, with {neighborhoods} {direction}-"
        if arcs
        else f"an undirected graph, with {neighborhoods} "
    )
    summary = f"read as {form}: {taken}neighbourhoods"
    return Reading(graph.neighbourhoods(neighborhoods == "closed", direction), (summary, *notes))


def _matrix(file: File) -> Graph:
    reader = TableReader(file)
    table, _ = reader.read()
    if len(table.points) != len(table.hypotheses) or set(table.labels) - {"0", "1"}:
        raise InputError("an adjacency matrix is square, and holds only 0 and 1")
    if reader.columns and reader.rows and reader.columns != reader.rows:
        raise InputError("an adjacency matrix names its rows as it names its columns, in one order")
    names = list(reader.columns or reader.rows or map(str, table.points))
    ones = np.isin(table.labels, "1")[table.cells]
    return Graph(np.argwhere(ones), names, directed=not np.array_equal(ones, ones.T))


_NAMES = (
    "edges",
    "adjlist",
    "matrix",
    *(name for name in FORMATS if name not in ("hif", "hmetis")),
)
READER = Reader(
    "The neighbourhoods of a graph: an edge list, GraphML, GML, graph6, DIMACS and more.",
    read,
    (
        NEIGHBOURHOODS,
        DIRECTION,
        choice("format", "the format, where the file does not show it", *_NAMES),
        *TEXT_FLAGS,
    ),
    "vc network edges.txt",
)
