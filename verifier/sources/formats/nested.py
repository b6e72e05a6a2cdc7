"""Named formats that a library parses: GraphML, GEXF, GML, graph6, node-link JSON and HIF."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from verifier.classes.sets import SetSystem
from verifier.errors import InputError, TooLarge
from verifier.sources.objects.graphs import Graph
from verifier.sources.objects.sets import from_sets
from verifier.sources.objects.values import hashable, names_of
from verifier.sources.refusals import expect, library, limit_size
from verifier.sources.text.serialised import json_in

MAX_PARSED_BYTES = 50_000_000  # of XML or GML
MAX_GRAPH6_BYTES = 2_000_000  # each holds six possible edges
MAX_GRAPH6_VERTICES = 1_000_000
_IS_ARC = dict.fromkeys(("directed", "true", "1"), True)
_IS_ARC |= dict.fromkeys(("undirected", "mutual", "false", "0"), False)


def _graph(nodes: Sequence[Any], edges: Iterable[tuple[Any, Any, bool]]) -> Graph:
    """Each edge has two declared nodes, and says whether it is an arc."""
    number, ends, directed = {node: i for i, node in enumerate(nodes)}, [], False
    expect(None not in number and len(number) == len(nodes), "each node needs an id of its own")
    for source, target, is_arc in edges:
        if source not in number or target not in number:
            raise InputError(f"the edge from {source!r:.40} to {target!r:.40} ends at no node")
        u, w = number[source], number[target]
        ends += [u, w] if is_arc else [u, w, w, u]
        directed |= is_arc
    return Graph(np.array(ends, np.int64).reshape(-1, 2), names_of(nodes), directed)


def xml_graph(text: str) -> Graph:
    """GraphML or GEXF. networkx would make up the nodes of broken edges, and miss some arcs."""
    from xml.etree.ElementTree import XMLParser

    limit_size(len(text), MAX_PARSED_BYTES, "an XML file")
    expect("<!ENTITY" not in text, "XML entities are not read")
    with library("XML"):
        parser, text = XMLParser(), text.strip()
        for start in range(0, len(text), 1 << 20):
            parser.feed(text[start : start + (1 << 20)])
        graphs = parser.close().findall(".//{*}graph")
    expect(len(graphs) == 1, "it must hold one graph, with none nested in it")
    expect((graph := graphs[0]).get("mode") != "dynamic", "the graph changes in time")
    known = {"node", "edge", "nodes", "edges", "data", "desc", "attributes"}
    inner = [*graph, *graph.iterfind("{*}nodes/*"), *graph.iterfind("{*}edges/*")]
    if tags := {part.tag.rpartition("}")[2] for part in inner} - known:
        raise InputError(f"<{min(tags):.40}> is not read")
    usual = graph.get("edgedefault") or graph.get("defaultedgetype") or "undirected"
    edges = graph.findall("{*}edge") + graph.findall("{*}edges/{*}edge")
    kinds = [edge.get("directed") or edge.get("type") or usual for edge in edges]
    if unknown := set(kinds) - _IS_ARC.keys():
        raise InputError(f"{min(unknown)!r:.40} is not a kind of edge")
    ends = ((edge.get("source"), edge.get("target")) for edge in edges)
    arcs = ((u, w, _IS_ARC[kind]) for (u, w), kind in zip(ends, kinds, strict=True))
    return _graph([node.get("id") for node in graph.iterfind(".//{*}node")], arcs)


def gml(text: str) -> Graph:
    import networkx as nx

    limit_size(len(text), MAX_PARSED_BYTES, "a GML file")
    with library("GML"):  # as a multigraph, in which an edge may repeat
        graph = nx.parse_gml(re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1), None)
    labels = [str(label) for _, label in graph.nodes(data="label") if label is not None]
    found = Graph.of_networkx(graph)
    return Graph(found.ends, labels, found.directed) if len(set(labels)) == len(graph) else found


def graph6(code: str) -> Graph:
    """One graph in graph6, sparse6 or digraph6."""
    import networkx as nx

    limit_size(len(code), MAX_GRAPH6_BYTES, "a graph in graph6")
    expect(re.fullmatch("[:&]?[?-~]+", code), f"{code!r:.40} has a character out of range")
    with library("graph6"):
        n, rest = nx.readwrite.graph6.data_to_n([ord(c) - 63 for c in code.lstrip(":&")])
        if n > MAX_GRAPH6_VERTICES:
            raise TooLarge(f"a graph6 graph has at most {MAX_GRAPH6_VERTICES:,} vertices")
        if not code.startswith("&"):
            parse = nx.from_sparse6_bytes if code.startswith(":") else nx.from_graph6_bytes
            return Graph.of_networkx(parse(code.encode()))
    expect(len(rest) == (n * n + 5) // 6, f"its length does not fit a matrix of {n} rows")
    bits = np.unpackbits(np.array(rest, np.uint8)[:, None], axis=1)[:, 2:].ravel()
    return Graph(np.argwhere(bits[: n * n].reshape(n, n)), list(map(str, range(n))), directed=True)


def node_link(text: str) -> Graph:
    value = json_in(text, declared=True)
    with library("nodes and links"):
        links = value["links" if "links" in value else "edges"]
        says = [link.get("directed", value.get("directed")) for link in links]
        ends = ((hashable(link["source"]), hashable(link["target"])) for link in links)
        # Where the file is silent the order of the ends is kept, for --direction.
        edges = [(u, w, arc in (None, True)) for (u, w), arc in zip(ends, says, strict=True)]
        graph = _graph([hashable(node["id"]) for node in value["nodes"]], edges)
        return replace(graph, directed=any(says))


def hif(text: str) -> SetSystem:
    value = json_in(text, declared=True)
    with library("incidences of edges and nodes"):
        if unknown := value.keys() - {"network-type", "metadata", "incidences", "nodes", "edges"}:
            raise InputError(f"the key {min(unknown)!r:.40} is unknown")
        if (kind := value.get("network-type", "undirected")) != "undirected":
            raise InputError(f"the type is {kind!r:.40}, and only undirected hypergraphs are read")
        sets: dict[Any, list[Any]] = {record["edge"]: [] for record in value.get("edges", ())}
        for record in value["incidences"]:
            sets.setdefault(record["edge"], []).append(record["node"])
        nodes = {record["node"] for record in [*value.get("nodes", ()), *value["incidences"]]}
        return from_sets(sets, points=nodes)
