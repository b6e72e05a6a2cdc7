"""The neighbourhoods of a graph, in any of its formats."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from verifier.catalog.graphs import NEIGHBOURHOODS
from verifier.classes.sets import SetSystem
from verifier.errors import InputError
from verifier.sources.base import TEXT_FLAGS, Reader, Reading, Several
from verifier.sources.file import File
from verifier.sources.formats import FORMATS, Format, format_flag, format_of
from verifier.sources.network.edges import graph_of
from verifier.sources.objects.graphs import DIRECTION, Graph
from verifier.sources.refusals import expect
from verifier.sources.table import TableReader
from verifier.sources.text.markup import preamble
from verifier.wording import counted

# As the headers of SNAP and KONECT say it.
_DIRECTED = re.compile(
    r"(?im)(?:\A|^[ \t\"]*[#%/]).*(?<!un-)(?<!non-)(?<!not )\b(?:directed|digraph|asym)\b"
    r"(?! *[:=] *(?:false|no|0)\b)"
)
_GRAPH6 = re.compile(r"\s*+(?:[:&]?[?-~]++ *+\n\s*+)++")


def read(name: str, neighborhoods: str, direction: str | None, **flags: Any) -> Reading:
    file = File(name, **flags)

    def reading(graph: Graph, form: str, oriented: bool = True) -> Reading:
        """A direction is of use only if the pairs may be `oriented`."""
        expect(graph.names, "the class is empty: the graph has no vertices")
        if direction is None and graph.one_way:
            raise InputError(
                "the graph is directed; pass --direction out or --direction in for those "
                "neighbourhoods, or --direction ignore to read arcs as edges"
            )
        way = direction if oriented and direction != "ignore" else None
        kind = f"a directed graph, with {neighborhoods} {way}-neighbourhoods"
        kind = kind if way else f"an undirected graph, with {neighborhoods} neighbourhoods"
        loops = [f"{counted(count, 'loop')} dropped"] if (count := graph.loops) else []
        cls = graph.neighbourhoods(neighborhoods == "closed", way)
        return Reading(cls, (f"read as {form}: {kind}", *file.notes, *loops))

    def named(format: Format, text: str) -> Reading:
        if isinstance(found := format.content(text), SetSystem):
            raise InputError(f"this is a hypergraph ({format.title}), and not a graph")
        graph = found if isinstance(found, Graph) else found.graph()
        return reading(graph, format.title, graph.directed or format is FORMATS["node-link"])

    if (format := format_of(file)) == "matrix":
        return reading(_matrix(file), "an adjacency matrix")
    text = "" if file.is_array else file.text
    body = text[len(preamble(text)) :]
    coded = format is None and _GRAPH6.fullmatch(body)
    if format == "graph6" or (coded and not re.fullmatch(r"[a-z\s]*", body)):
        codes = re.sub(r">>\w+6<<", "", body).split() or [""]
        graphs = [partial(named, FORMATS["graph6"], code) for code in codes]
        first = graphs[0]()  # if that fails, the file is in no such format
        if len(graphs) > 1:
            raise Several([({"graph": i}, graph) for i, graph in enumerate(graphs, 1)])
        return first
    if format in FORMATS:
        return named(FORMATS[format], text)
    file.format = format
    graph, form = graph_of(file)
    said = _DIRECTED.search(text, 0, 65_000) is not None
    return reading(replace(graph, directed=graph.directed or said), form)


def _matrix(file: File) -> Graph:
    table, _ = (reader := TableReader(file)).read()
    rows, columns = reader.rows or reader.columns, reader.columns or reader.rows
    binary = len(table.points) == len(table.hypotheses) and set(table.labels) <= {"0", "1"}
    expect(binary, "an adjacency matrix is square, and holds only 0 and 1")
    expect(rows == columns, "an adjacency matrix names its rows as it names its columns, in order")
    ones = np.isin(table.labels, "1")[table.cells]
    names = rows or list(map(str, table.points))
    return Graph(np.argwhere(ones), names, directed=not np.array_equal(ones, ones.T))


_FORMAT = format_flag("edges", "adjlist", "matrix", *sorted(FORMATS.keys() - {"hif", "hmetis"}))
READER = Reader(
    "The neighbourhoods of a graph: an edge list, GraphML, GML, graph6, DIMACS and more.",
    read,
    (NEIGHBOURHOODS, DIRECTION, _FORMAT, *TEXT_FLAGS),
    "vc network edges.txt",
)
