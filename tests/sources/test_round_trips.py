"""Seeded random classes, written by each format's usual writer, come back; damaged, they do not."""

import bz2
import gzip
import io
import json
import lzma
import pprint
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import sympy
from tabulate import tabulate

from reading import read, rows_of, sets_of
from verifier.errors import InputError
from verifier.sources.text import parsing, tokens

SEEDS = range(4)


def saved(save, *arguments, **options):
    stream = io.BytesIO()
    save(stream, *arguments, **options)
    return stream.getvalue()


def framed(cells):
    height, width = cells.shape
    return pd.DataFrame(cells, [f"h{i}" for i in range(height)], [f"x{i}" for i in range(width)])


def drawn(style):
    return lambda cells: tabulate(framed(cells), headers="keys", tablefmt=style)


def numbered(head, lines, prefix=""):
    return "".join([f"{head}\n", *(f"{prefix}{' '.join(map(str, line))}\n" for line in lines)])


def random_table(seed):
    draw = np.random.default_rng(seed)
    return draw.integers(0, 2 + seed % 2, (draw.integers(8, 14), draw.integers(3, 30)))


def random_sets(seed):
    draw = random.Random(seed)
    return [set(draw.sample(range(1, 15), draw.randint(1, 6))) for _ in range(draw.randint(8, 12))]


def random_graph(seed):
    graph = nx.gnp_random_graph(12, 0.3, seed)
    nx.add_path(graph, range(12))  # a list of edges cannot show an isolated vertex
    return graph


def incidences(sets):
    return scipy.sparse.coo_array([[int(x in s) for x in range(1, 15)] for s in sets])


def pairs(graph):
    return [(u + 1, w + 1) for u, w in graph.edges]


# By file name: the writer, and whether the format can tell that it has lost its end.
TABLES = {
    "pandas.csv": (lambda c: framed(c).to_csv(), False),
    "unnamed.csv": (lambda c: pd.DataFrame(c).to_csv(), False),
    "last.tsv": (
        lambda c: framed(c).assign(h=framed(c).index).to_csv(sep="\t", index=False),
        False,
    ),
    "printed.txt": (lambda c: framed(c).to_string(), False),
    "savetxt.txt": (lambda c: saved(np.savetxt, c), False),
    **{f"{s}.md": (drawn(s), False) for s in ("pipe", "github", "grid", "fancy_grid", "simple")},
    **{f"{s}.txt": (drawn(s), False) for s in ("psql", "orgtbl", "presto")},
    **{f"{s}.tex": (drawn(s), True) for s in ("latex", "latex_booktabs")},
    "pandas.tex": (lambda c: framed(c).to_latex(), True),
    "sympy.tex": (lambda c: sympy.latex(sympy.Matrix(c)), True),
    "sympy.txt": (lambda c: repr(sympy.Matrix(c)), True),
    "pretty.txt": (
        lambda c: sympy.pretty(sympy.Matrix(c), use_unicode=True, num_columns=999),
        False,
    ),
    "mathematica.txt": (lambda c: sympy.mathematica_code(sympy.Matrix(c)), True),
    "octave.txt": (lambda c: sympy.octave_code(sympy.Matrix(c)), True),
    "repr.txt": (lambda c: repr(c.astype(np.float32)), True),
    "str.txt": (str, True),
    "pprint.txt": (lambda c: pprint.pformat(list(map(tuple, c.tolist()))), True),
    "lists.json": (lambda c: json.dumps(c.tolist()), True),
    "split.json": (lambda c: framed(c).to_json(orient="split"), True),
    "records.jsonl": (lambda c: framed(c).to_json(orient="records", lines=True), False),
    "array.npy": (lambda c: saved(np.save, c), True),
    "book.xlsx": (lambda c: saved(lambda stream: framed(c).to_excel(stream)), True),
    "dense.mtx": (lambda c: saved(scipy.io.mmwrite, c), True),
    "sparse.mtx": (lambda c: saved(scipy.io.mmwrite, scipy.sparse.coo_array(c)), True),
    **{
        f"packed.csv.{suffix}": (lambda c, p=p: p.compress(framed(c).to_csv().encode()), True)
        for suffix, p in {"gz": gzip, "xz": lzma, "bz2": bz2}.items()
    },
}
SETS = {
    "lines.txt": (lambda sets: numbered("# sets", sets), False),
    "repr.txt": (repr, True),
    "frozen.txt": (lambda sets: pprint.pformat(list(map(frozenset, sets))), True),
    "named.txt": (lambda sets: pprint.pformat({f"S{i:02}": s for i, s in enumerate(sets)}), True),
    "sympy.tex": (lambda sets: sympy.latex(sets), True),
    "lists.json": (lambda sets: json.dumps(list(map(list, sets)), indent=1), True),
    "padded.csv": (
        lambda s: pd.DataFrame(map(pd.Series, map(list, s))).to_csv(header=False, index=False),
        False,
    ),
    "hmetis.hgr": (lambda sets: numbered(f"{len(sets)} 14", sets), True),
    "pace.hgr": (lambda sets: numbered(f"p hs 14 {len(sets)}", sets), True),
    "hif.json": (
        lambda sets: json.dumps(
            {"incidences": [{"edge": i, "node": x} for i, s in enumerate(sets) for x in s]}
        ),
        True,
    ),
    "sets.mtx": (lambda sets: saved(scipy.io.mmwrite, incidences(sets), field="pattern"), True),
}
NETWORKS = {
    **{
        f"graph.{suffix}": (lambda g, w=write: saved(lambda stream: w(g, stream)), tells)
        for suffix, write, tells in (
            ("edges", nx.write_edgelist, False),
            ("graphml", nx.write_graphml, True),
            ("gexf", nx.write_gexf, True),
            ("gml", nx.write_gml, True),
            ("net", nx.write_pajek, False),
            ("g6", nx.write_graph6, True),
            ("s6", nx.write_sparse6, False),
        )
    },
    "edges.txt": (lambda g: repr(g.edges), True),
    "lists.txt": (lambda g: pprint.pformat(nx.to_dict_of_lists(g)), True),
    "links.json": (lambda g: json.dumps(nx.node_link_data(g, edges="links")), True),
    "edges.xlsx": (lambda g: saved(lambda s: nx.to_pandas_edgelist(g).to_excel(s)), True),
    "graph.mtx": (lambda g: saved(scipy.io.mmwrite, nx.to_scipy_sparse_array(g)), True),
    "graph.col": (lambda g: numbered(f"p edge 12 {g.size()}", pairs(g), "e "), True),
    "out.konect": (lambda g: numbered(f"% sym unweighted\n% {g.size()} 12 12", pairs(g)), True),
    "metis.graph": (lambda g: numbered(f"12 {g.size()}", ([w + 1 for w in g[v]] for v in g)), True),
}
SOURCES = {
    "table": (random_table, TABLES),
    "sets": (random_sets, SETS),
    "network": (random_graph, NETWORKS),
}
FORMATS = [(kind, name) for kind in SOURCES for name in SOURCES[kind][1]]


def written(kind, name, seed):
    """The file, and the rows or the sets that it holds."""
    draw, formats = SOURCES[kind]
    made = draw(seed)
    content = formats[name][0](made)
    if kind == "table":
        truth = made.astype(str).tolist()
    elif kind == "sets":
        truth = [{f"x{x - 1}" if name.endswith("mtx") else str(x) for x in s} for s in made]
    else:
        truth = (nx.to_numpy_array(made, dtype=int) + np.eye(12, dtype=int)).astype(str).tolist()
    return content.encode() if isinstance(content, str) else content, truth


def contents(kind, content, name):
    return (sets_of if kind == "sets" else rows_of)(read(kind, content, name).cls)


@pytest.mark.parametrize(("kind", "name"), FORMATS)
def test_a_class_comes_back(kind, name):
    for seed in SEEDS:
        content, truth = written(kind, name, seed)
        assert contents(kind, content, name) == truth


@pytest.mark.parametrize(("kind", "name"), [f for f in FORMATS if SOURCES[f[0]][1][f[1]][1]])
def test_a_cut_file_is_never_another_class(kind, name):
    content, truth = written(kind, name, 0)
    last = content.rstrip().rfind(b"\n")  # a count of lines cannot vouch for the last of them
    counted = name.endswith(("mtx", "hgr", "col", "konect", "metis.graph"))
    first = content.index(b"\n", 20) if name.endswith("konect") else 1
    ends = range(first, last + 1 if counted else len(content))
    for end in random.Random(0).sample(ends, min(len(ends), 15)):
        try:
            assert contents(kind, content[:end], name) == truth, content[:end]
        except InputError:
            continue


@pytest.mark.parametrize(("kind", "name"), FORMATS)
def test_a_garbled_file_is_never_another_class(kind, name):
    """A stray bracket, command or ellipsis is data in no format, save inside a name."""
    content, truth = written(kind, name, 1)
    draw = random.Random(1)
    for _ in range(12):
        at, junk = draw.randrange(len(content)), draw.choice([b" ... ", b"\\foo ", b"\n{\n"])
        try:
            found = contents(kind, content[:at] + junk + content[at:], name)
        except InputError:
            continue
        assert found == truth, (content[max(at - 30, 0) : at], junk, content[at : at + 30])


@pytest.mark.parametrize("kind", SOURCES)
def test_flat_lists_against_the_parsers(kind, monkeypatch):
    def outcome(text):
        try:
            return read(kind, text).cls.statement
        except InputError:
            return None

    draw, texts = random.Random(3), []
    pools = ["0 1 2 3 17", "a b x1 None", "'a' 'b' 'None' '1'", "1 2 '1' 'a' a nan 01"]
    for _ in range(300):
        pool, (left, right) = draw.choice(pools).split(), draw.choice(["[]", "()", "{}"])
        sizes = draw.choice([[2] * 3, [3] * 4, draw.choices(range(4), k=3)])
        lists = [left + ", ".join(draw.sample(pool, size)) + right for size in sizes]
        named = [f"S{i}{draw.choice([':', ' ='])} {one}" for i, one in enumerate(lists)]
        nested = ["[" + ", ".join(lists) + "]", "{" + ",".join(lists) + "}"]
        texts.append(draw.choice([*nested, "\n".join(lists), "\n".join(named)]) + "\n")
    texts = [text for text in texts if parsing.flat_lists(text, kind) is not None]
    quick = list(map(outcome, texts))
    assert sum(map(bool, quick)) > 5
    monkeypatch.setattr(parsing, "flat_lists", lambda text, kind: None)
    assert list(map(outcome, texts)) == quick


@pytest.mark.parametrize("mark", " ,")
def test_fields_against_split(mark, monkeypatch):
    monkeypatch.setattr(tokens, "_PIECE", 200)
    draw = random.Random(2)
    stems = ["", "0", "a", "é", "9999999", "abcdefg", "x" * 15, "y" * 30]
    lines = [
        [draw.choice(stems) + draw.choice(["", "0", "1", ":", "/", "17"]) for _ in range(size)]
        for size in draw.choices(range(1, 6), k=2000)
    ]
    codes, sizes, words, naturals = tokens.tokenised(
        "".join(f"{mark.join(x)}\n" for x in lines), mark
    )
    lines = [list(filter(None, line)) for line in lines] if mark == " " else lines
    assert sizes.tolist() == list(map(len, lines))
    assert [words[code] for code in codes] == [word for line in lines for word in line]
    assert len(set(words)) == len(words)
    assert words[1 : naturals + 1] == ["0", "1", "17", "9999999"]
