"""Graph formats that declare themselves: GraphML, GML, graph6, DIMACS and Matrix Market."""

import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from verifier.classes.data import limit_names
from verifier.errors import InputError, TooLarge
from verifier.sources.fields import split
from verifier.sources.files import limit_size
from verifier.sources.markup import preamble
from verifier.sources.objects.graphs import Graph
from verifier.wording import counted

MAX_PARSED_BYTES = 50_000_000
MAX_GRAPH6_BYTES = 2_000_000  # each holds six possible edges
MAX_GRAPH6_VERTICES = 1_000_000

_OPENINGS = {
    "graphml": r"<(?:\?xml|graphml|!)",
    "gml": r"(?:(?:Creator|Version) .*\s+)*graph\s*\[",
    "graph6": r">>(?:graph|sparse|digraph)6<<|(?:[:&]?[?-~]++ *+(?:\n\s*+|\Z))++\Z",
    "dimacs": r"(?:c(?: .*)?\n\s*)*+p +\w+ +\d+ +\d+",
    "DOT": r"(?i:strict +)?(?i:di)?(?i:graph)\b[^\n{]*\s*\{",
    "Pajek": r"(?i:\*vertices|\*network)",
    "JSON": r'\{\s*"|\[\s*\{',
}


def declared_format(text: str) -> str | None:
    if text.startswith("%%MatrixMarket"):
        return "mtx"
    body = text[len(preamble(text)) :][:100_000].lstrip()
    found = next((name for name, opening in _OPENINGS.items() if re.match(opening, body)), None)
    if found is not None and found not in PARSERS:
        raise InputError(f"{found} graphs are not read; save it as GraphML or as an edge list")
    return found


def _through_networkx(name: str, text: str, parse: Callable[[Any], Any]) -> Graph:
    import networkx as nx

    limit_size(len(text), MAX_PARSED_BYTES, f"a {name} file")
    try:
        with warnings.catch_warnings(action="ignore"):
            return Graph.of_networkx(parse(nx))
    except (MemoryError, InputError):
        raise
    except Exception as error:  # its parsers fail in many ways
        raise InputError(f"this is not valid {name}: {str(error)[:200]}") from None


def _graphml(text: str) -> Graph:
    if "<!ENTITY" in text:
        raise InputError("GraphML with XML entities is not read")
    if len(re.findall(r"<(?:\w+:)?graph[\s>]", text)) > 1:
        raise InputError("the GraphML holds several graphs, or nested ones; give one")
    return _through_networkx("GraphML", text, lambda nx: nx.parse_graphml(text.strip()))


def _gml(text: str) -> Graph:
    def parse(nx: Any) -> Any:
        graph = nx.parse_gml(text, label=None)
        labels = {v: str(label) for v, label in graph.nodes(data="label") if label is not None}
        return nx.relabel_nodes(graph, labels) if len(set(labels.values())) == len(graph) else graph

    return _through_networkx("GML", text, parse)


def _graph6(text: str) -> Graph:
    limit_size(len(text), MAX_GRAPH6_BYTES, "a graph6 file")
    codes = re.sub(r">>\w+6<<", "", text[len(preamble(text)) :]).split()
    if len(codes) != 1:
        raise InputError(
            f"read as graph6, this holds {counted(len(codes), 'graph')}; give one (or see --format)"
        )
    code = codes[0].encode()

    def parse(nx: Any) -> Any:
        digits = [byte - 63 for byte in code.lstrip(b":&")]
        if not all(0 <= digit < 64 for digit in digits):
            raise ValueError("a character is out of range")
        n, rest = nx.readwrite.graph6.data_to_n(digits)
        if n > MAX_GRAPH6_VERTICES:
            raise TooLarge(f"a graph6 graph has at most {MAX_GRAPH6_VERTICES:,} vertices")
        if not code.startswith(b"&"):
            return (nx.from_sparse6_bytes if code.startswith(b":") else nx.from_graph6_bytes)(code)
        if len(rest) != (n * n + 5) // 6:  # digraph6 is the adjacency matrix, row by row
            raise ValueError(f"its length does not fit {n} vertices")
        bits = np.unpackbits(np.array(rest, np.uint8)[:, None], axis=1)[:, 2:].ravel()
        return nx.from_numpy_array(bits[: n * n].reshape(n, n), create_using=nx.DiGraph)

    return _through_networkx("graph6", text, parse)


def _dimacs(text: str) -> Graph:
    problem = re.search(r"(?m)^p +(?!w?cnf)\w+ +(\d{1,18}) +(\d{1,18}).*", text)
    if problem is None:
        raise InputError("this is not valid DIMACS: no line reads `p edge VERTICES EDGES`")
    body = text[problem.end() :]
    graph = _numbered(re.sub(r"(?m)^c\b.*|^[ea] ", "", body), int(problem[1]), int(problem[2]))
    return replace(graph, directed="\na " in body)


def _matrix_market(text: str) -> Graph:
    banner, top = text[:200].partition("\n")[0].lower().split(), len(preamble(text))
    size = re.match(r" *(\d{1,18}) +\1 +(\d{1,18}) *\n", text[top : top + 200] + "\n")
    if size is None or "coordinate" not in banner:
        raise InputError("a Matrix Market graph is a square matrix in coordinate form")
    graph = _numbered(text[top + size.end() :], int(size[1]), int(size[2]))
    return replace(graph, directed="general" in banner)


def _numbered(text: str, order: int, size: int) -> Graph:
    """Lines that each start with two of the vertices 1 to `order`."""
    limit_names(order)
    fields = split(text, "space")
    lines = np.flatnonzero(fields.filled)
    if len(lines) not in (size, size / 2, size * 2) or np.any(fields.filled[lines] < 2):
        raise InputError(f"the file announces {counted(size, 'edge')}, but does not list as many")
    numbers = [int(word) if word.isdecimal() and len(word) < 19 else 0 for word in fields.words]
    ends = np.array(numbers)[fields.grid(lines, 2)] - 1
    if np.any((ends < 0) | (ends >= order)):
        raise InputError(f"an edge ends outside the vertices 1 to {order}")
    return Graph(ends, [str(v + 1) for v in range(order)])


# Each format's name for people, and its parser.
PARSERS: dict[str, tuple[str, Callable[[str], Graph]]] = {
    "graphml": ("GraphML", _graphml),
    "gml": ("GML", _gml),
    "graph6": ("graph6", _graph6),
    "dimacs": ("DIMACS", _dimacs),
    "mtx": ("Matrix Market", _matrix_market),
}
