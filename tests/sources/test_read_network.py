"""Graphs in each format, and the ways in which a list of edges can be mistaken."""

import gzip
import subprocess
import sys

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reading import EXAMPLES, read, sets_of
from verifier import sources
from verifier.errors import InputError, TooLarge

EDGES = "1 2\n2 3\n3 4\n1 3\n4 5\n"
GRAPH = nx.parse_edgelist(EDGES.splitlines())
WEIGHTED = nx.Graph((u, w, {"weight": 0.5}) for u, w in GRAPH.edges)
ARCS = nx.DiGraph([("1", "2"), ("2", "3")])


def network(content, **flags):
    return read("network", content, **flags)


def neighbours(content, **flags):
    cls = network(content, neighborhoods="open", **flags).cls
    return dict(zip(cls.point_names, sets_of(cls), strict=True))


def adjacency(graph):
    return {str(v): set(map(str, graph[v])) - {str(v)} for v in graph}


def lines(generate, graph):
    return "\n".join(generate(graph))


@pytest.mark.parametrize(
    "content",
    [
        EDGES,
        EDGES.rstrip(),
        gzip.compress(EDGES.encode(), mtime=0),
        "\ufeff" + EDGES.replace("\n", "\r\n"),
        *(EDGES.replace(" ", mark) for mark in ("\t", ",", ";", ", ", "   ", " -- ", " - ")),
        *(EDGES.replace("\n", end) for end in (" \n\n", ";\n", " 2.5\n", " {}\n", " # edge\n")),
        EDGES.replace(" ", "\t", 2),
        EDGES.replace(" ", ",").replace("\n", ";\n"),
        EDGES + "2 1\n3 3\n1.0 +2\n",
        "# Undirected graph\n# FromNodeId\tToNodeId\n" + EDGES,
        "% sym unweighted\n# directed: false\n" + EDGES,
        "# Directed graph\n" + EDGES + "".join(line[::-1] + "\n" for line in EDGES.splitlines()),
        "left right\n" + EDGES,
        "Friends of mine,\n\nSource,Target\n" + EDGES.replace(" ", ","),
        nx.to_pandas_edgelist(WEIGHTED)[["weight", "target", "source"]].to_csv(),
        str([(int(u), int(w)) for u, w in GRAPH.edges]),
        lines(nx.generate_edgelist, WEIGHTED),
        lines(nx.generate_graphml, WEIGHTED),
        lines(nx.generate_gml, WEIGHTED),
        "c five edges\np edge 5 5\n" + "".join(f"e {line}\n" for line in EDGES.splitlines()),
        "p tw 5 5\n" + EDGES,
        "%%MatrixMarket matrix coordinate pattern symmetric\n% c\n5 5 5\n" + EDGES,
    ],
    ids=lambda content: repr(content[:24]),
)
def test_one_graph_however_it_is_saved(content):
    assert neighbours(content) == adjacency(GRAPH)


@pytest.mark.parametrize("write", [nx.to_graph6_bytes, nx.to_sparse6_bytes])
@pytest.mark.parametrize("header", [True, False])
def test_graph6(write, header):
    graph = nx.gnp_random_graph(70, 0.1, seed=1)
    assert neighbours(write(graph, header=header)) == adjacency(graph)


@pytest.mark.parametrize(
    "content",
    [
        "# Directed graph (each unordered pair of nodes is saved once): a.txt\n1\t2\n2\t3\n",
        "% asym unweighted\n1 2\n2 3\n",
        "1 -> 2\n2 -> 3\n",
        "Source,Target,Type\n1,2,Directed\n2,3,Directed\n",
        lines(nx.generate_graphml, ARCS),
        lines(nx.generate_gml, ARCS),
        "p sp 3 2\na 1 2 7\na 2 3 7\n",
        "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3\n",
    ],
    ids=lambda content: repr(content[:24]),
)
def test_a_directed_graph_needs_a_direction(content):
    with pytest.raises(InputError, match=r"directed.*--direction"):
        network(content)
    assert neighbours(content, direction="out") == adjacency(ARCS)
    assert neighbours(content, direction="in") == adjacency(ARCS.reverse())
    assert neighbours(content, direction="ignore") == adjacency(ARCS.to_undirected())


def test_links_of_no_stated_direction_follow_the_flag():
    content = '{"nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2}]}'
    assert neighbours(content) == {"1": {"2"}, "2": {"1"}}
    assert neighbours(content, direction="out") == {"1": {"2"}, "2": set()}
    undirected = content.replace("{", '{"directed": false, ', 1)
    assert neighbours(undirected, direction="out") == neighbours(content)


def test_digraph6():
    content = "&DI?AO?\n"  # the example in McKay's description of the format
    with pytest.raises(InputError, match="directed"):
        network(content)
    arcs = {"0": {"2", "4"}, "1": set(), "2": set(), "3": {"1", "4"}, "4": set()}
    assert neighbours(content, direction="out") == arcs


@pytest.mark.parametrize(
    ("content", "flag", "flags", "expected"),
    [
        ("3 2\n1 2\n2 3\n", "--header", {"header": True}, "12 23"),
        ("u v\na b\nb c\n", "--header", {"header": True}, "ab bc"),
        ("giver taker\na b\nb c\n", "--header", {"header": True}, "ab bc"),
        ("1 2 3\n2 3\n", "--format adjlist", {"format": "adjlist"}, "12 13 23"),
        ("1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "--format adjlist", {"format": "adjlist"}, "12 23 34 14"),
        ("1 2 1 999\n2 3 1 998\n", "--format edges", {"format": "edges"}, "12 23"),
        ("weight,from,to\n0.0,1,2\n1,2,3\n", "weight 0", {"format": "edges"}, "12 23"),
        ("1 2 0\n2 3 1.5\n", "weight 0", {"format": "edges"}, "12 23"),
        ("0 1 0\n1 0 1\n0 1 0\n", "--format matrix", {"format": "matrix"}, "01 12"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "--format matrix", {"format": "matrix"}, "ab bc"),
        ("a b\nb A\n", "--spelling", {"spelling": "exact"}, "ab bA"),
        ("1 2\n01 3\n", "--spelling", {"spelling": "loose"}, "12 13"),
        ("1 2\n#2 3\n", "--comments", {"comments": True}, "12"),
        ("3\n1 2\n2 3\n", "--skip", {"skip": 1}, "12 23"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_ambiguity_names_the_flag_that_settles_it(content, flag, flags, expected):
    with pytest.raises(InputError, match=flag):
        network(content)
    assert neighbours(content, **flags) == adjacency(nx.Graph(map(tuple, expected.split())))


def test_isolated_vertices_are_kept():
    with pytest.raises(InputError, match=r"line 2.*--format adjlist"):
        network("1 2\n3\n")
    expected = {"1": {"2"}, "2": {"1"}, "3": set()}
    assert neighbours("1 2\n3\n", format="adjlist") == expected
    assert neighbours("p edge 3 1\ne 1 2\n") == expected


def test_names_with_spaces_and_names_that_look_like_a_header():
    assert neighbours('New York,"Rome, NY"\nOslo,New York\n')["New York"] == {"Rome, NY", "Oslo"}
    assert neighbours("source target\ntarget v\n")["source"] == {"target"}
    assert neighbours("v1 v2\nv3 v4\n")["v1"] == {"v2"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        *((content, "the class is empty") for content in ("", "# nothing\n", "graph [\n]")),
        ("1,2\n,3\n", "line 2 .* has an empty field"),
        ("1,2\n2,NaN\n", "missing value"),
        ("1,2\n2,3\n3 4\n", "'3 4' looks like several fields"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "stray bracket"),
        ("digraph G {\n a -> b\n}", "DOT graphs are not read"),
        ("*Vertices 2\n1 a\n2 b\n", "and then `.Edges`"),
        ("A_\nBw\n", "gives 2 classes"),
        ("D?", "not valid graph6"),
        (lines(nx.generate_graphml, GRAPH)[:-20], "not valid GraphML"),
        ('<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "entities"),
        ("graph [ node [ id 1 ", "not valid GML"),
        ("p edge 3 3\ne 1 2\n", "announces 3 edges"),
        ("p edge 3 1\ne 1 4\n", "outside the numbers 1 to 3"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_graphs(content, message):
    with pytest.raises(InputError, match=message):
        network(content)


@pytest.mark.parametrize("content", [":~~~~~~~~", "p edge 99999999999 1\ne 1 2\n"])
def test_a_huge_announced_order_is_refused(content):
    with pytest.raises(TooLarge):
        network(content)


vertices = st.integers(0, 12) | st.sampled_from([10**9, 2**31, 10**18 - 1, 10**18, 2**63, 10**30])


@given(st.lists(st.tuples(vertices, vertices), min_size=1), st.sampled_from(" \t,;"))
def test_integers_of_any_size_stay_distinct(edges, mark):
    content = "".join(f"{u}{mark}{w}\n" for u, w in edges)
    graph = nx.Graph(edges)
    found = neighbours(content, header=False)
    assert found == adjacency(graph)
    assert list(found) == list(map(str, sorted(graph)))


def test_notes():
    assert network("# a\n1 2 5\n2 2 5\n").notes == (
        "read as an edge list in text, separated by spaces: an undirected graph, "
        "with closed neighbourhoods",
        "1 comment skipped",
        "columns other than the two ends, such as weights, are ignored",
        "1 loop dropped",
    )


def test_an_edge_list_is_read_without_networkx():
    script = (
        "import sys; from verifier import sources; sources.read('network', sys.argv[1]); "
        "sys.exit('networkx' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, EXAMPLES / "karate.txt"], check=True)


def test_the_examples(verify):
    karate = sources.read("network", EXAMPLES / "karate.txt", neighborhoods="open").cls
    assert sets_of(karate) == list(adjacency(nx.karate_club_graph()).values())
    assert verify("vc network --json", EXAMPLES / "karate.txt").json["upper"] == 3
    for name in ("k22", "k33", "z4"):
        assert verify("ds portal --json --graph", EXAMPLES / f"{name}.txt").json["lower"] == 2
