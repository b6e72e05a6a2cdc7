"""Undefined labels, transposition, names and sweeps, from every source."""

import io
from pathlib import Path

import networkx as nx
import openpyxl
import pytest

import verifier
from reading import read, rows_of
from verifier import disjoint_union, dual, from_function, from_rows, product, restrict
from verifier.errors import InputError

STARRED = ["00", "0*", "*0", "**", "11", "22"]
CODE = (
    "def cube(n, k=0):\n    return range(2**n // (n - k > 0)), range(n), lambda h, x: h >> x & 1\n"
)


def ds(cls):
    return verifier.dimension("ds", cls).value


@pytest.mark.parametrize(
    "build",
    [
        lambda **flags: from_rows(STARRED, **flags),
        lambda **flags: from_function(STARRED, range(2), str.__getitem__, **flags),
        lambda **flags: read("table", "\n".join(STARRED), separator="none", **flags).cls,
        lambda **flags: read("table", repr(STARRED), **flags).cls,
    ],
)
def test_a_typed_asterisk_among_three_labels_needs_the_flag(build):
    with pytest.raises(InputError, match="--asterisk label"):
        build()
    assert (ds(build(asterisk="label")), ds(build(asterisk="undefined"))) == (2, 1)


def test_none_is_undefined_whatever_an_asterisk_is():
    assert from_rows(["0*", "11"]).partial
    assert from_rows([[0, None], [1, 2]], asterisk="label").partial
    assert read("table", "a,b\n0,\n1,0\n0,2\n", missing="*").cls.partial
    both = from_rows([["*", None], ["'*'", 0]], asterisk="label")
    assert both.partial and rows_of(both) == [["'*''", "*"], ["'*'", "0"]]
    assert rows_of(read("table", '[["*", null]]', asterisk="label").cls) == [["'*'", "*"]]


@pytest.mark.parametrize("meaning", ["label", "undefined"])
@pytest.mark.parametrize("combine", [product, disjoint_union, restrict, dual])
def test_an_asterisk_keeps_its_meaning_unless_it_is_given_another(combine, meaning):
    for cls in (from_rows(STARRED, asterisk=meaning), from_rows(["0*", "11"], asterisk=meaning)):
        assert combine(cls).asterisk == meaning
        for other in ("label", "undefined"):
            assert combine(cls, asterisk=other).asterisk == other


def test_an_asterisk_outside_the_blocks():
    binary, triple = from_rows(["0", "1"]), from_rows(["0", "1", "2"])
    assert disjoint_union(binary, binary, outside="*").partial
    assert disjoint_union(triple, triple, outside=None).partial
    assert not disjoint_union(triple, triple, outside="*", asterisk="label").partial
    with pytest.raises(InputError, match="asterisk"):
        disjoint_union(triple, triple, outside="*")
    mixed = product(from_rows(["*"], asterisk="label"), from_rows([[None]]))
    assert rows_of(mixed) == [["'*'", "*"]]


@pytest.mark.parametrize(
    "source", ["sets s.txt", "table t.csv", "python c.py:cube --param n=3", "powerset --n 3"]
)
def test_every_source_is_transposed(verify, source):
    Path("s.txt").write_text("{}\n1\n2\n3\n1 2\n1 3\n2 3\n1 2 3\n")
    Path("t.csv").write_text("\n".join(",".join(f"{h:03b}") for h in range(8)))
    Path("c.py").write_text(CODE)
    assert verify(f"vc {source} --json").json["upper"] == 3
    assert verify(f"vc {source} --transpose --json").json["upper"] == 1
    assert "transposed" in verify(f"show {source} --transpose").out


def test_arcs_are_transposed():
    out, into = (
        read("network", "1 2\n1 3\n", direction=d, transpose=d == "in") for d in ("out", "in")
    )
    assert rows_of(out.cls) == rows_of(into.cls)


def test_a_sweep_of_code(verify):
    Path("c.py").write_text(CODE)
    rows = verify("vc python c.py:cube --param n=2..4 --json -o folder").json["results"]
    assert [(row["sizes"], row["upper"]) for row in rows] == [({"n": n}, n) for n in (2, 3, 4)]
    assert len(list(Path("folder").iterdir())) == 3
    failing = verify("vc python c.py:cube --param n=2..3 --param k=2 --json")
    assert failing.code == 2
    assert [row["status"] for row in failing.json["results"]] == ["error", "verified"]
    classes = verifier.read_all("python", "c.py:cube", param=["n=1..2", "k=0"])
    assert [cls.name for cls in classes] == ["c.py:cube, n=1, k=0", "c.py:cube, n=2, k=0"]


def test_a_row_for_each_graph(verify):
    graphs = nx.complete_graph(4), nx.path_graph(3), nx.cycle_graph(5)
    Path("all.g6").write_bytes(b"".join(nx.to_graph6_bytes(g, header=False) for g in graphs))
    rows = verify("vc network all.g6 --json").json["results"]
    assert [(row["sizes"]["graph"], row["upper"]) for row in rows] == [(1, 0), (2, 1), (3, 2)]
    assert list(map(len, verifier.read_all("network", "all.g6"))) == [4, 3, 5]
    Path("c.py").write_text("import verifier\nH = verifier.read('network', 'all.g6')")
    for command in ("ds portal --graph all.g6", "vc python c.py:H"):
        assert "gives 3 classes, and one is needed" in verify(command).err
    Path("all.g6").write_bytes(Path("all.g6").read_bytes()[:-2])
    assert verify("vc network all.g6").code == 2


def test_workbooks():
    def saved():
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    book = openpyxl.Workbook()
    for row in (
        ["Our class"],
        [],
        [None, "h", "a", "b"],
        [None, "f", 0, True],
        [None, "g", 0.5, 1],
    ):
        book.active.append(row)
    other = book.create_sheet("other")
    assert rows_of(read("table", saved()).cls) == [["0", "1"], ["0.5", "1"]]
    other.append([1, 1, 0])
    with pytest.raises(InputError, match=r"--sheet.*'other'"):
        read("table", saved())
    assert rows_of(read("table", saved(), sheet="other").cls) == [["1", "1", "0"]]
    other["D1"] = "=A1"
    with pytest.raises(InputError, match="formula"):
        read("table", saved(), sheet="other")
