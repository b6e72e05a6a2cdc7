"""Tables as people save them: the same class, or a message that names the cause and the flag."""

import gzip
import io
import json
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reading import EXAMPLES, read, rows_of
from verifier import sources
from verifier.errors import InputError, TooLarge
from verifier.sources import file

ROWS = ["011", "101", "110", "000"]
BITS = np.array([list(map(int, row)) for row in ROWS])
FRAME = pd.DataFrame(BITS, index=list("pqrs"), columns=list("abc"))
BARE = "0,1,1\n1,0,1\n1,1,0\n0,0,0\n"
NAMED = "name,a,b,c\np,0,1,1\nq,1,0,1\nr,1,1,0\ns,0,0,0\n"


def saved(save, *arguments, **options):
    stream = io.BytesIO()
    save(stream, *arguments, **options)
    return stream.getvalue()


def table(content, **flags):
    return read("table", content, **flags)


def words(reading):
    return ["".join(row) for row in rows_of(reading.cls)]


@pytest.mark.parametrize(
    "content",
    [
        BARE,
        *(BARE.replace(",", mark) for mark in (";", "\t", " ", "  ", ", ", " | ", "", "\u00a0")),
        *(
            BARE.replace("\n", end)
            for end in ("\r\n", "\r", ",\n", ",,\n", ";\n", " \n\n", "\n,,\n")
        ),
        BARE.rstrip(),
        "\ufeff" + BARE,
        gzip.compress(BARE.encode(), mtime=0),
        BARE.replace("1", "1.0", 2).replace("0,0,0", " 0,-0.0,0e+00"),
        BARE.replace("1", "TRUE", 1).replace("1", "true").replace("0", "False"),
        BARE.replace("1", '"1"'),
        "# exported\n%today\n" + BARE + "# the end\n",
        "0 1 1 # the first\n1 0 1;\n1\t1 0\n0 0 0\n",
        "My class,,\n,,\n" + BARE,
        "sep=;\n" + BARE.replace(",", ";"),
        "```csv\n" + BARE + "```\n",
        "words\n" + "\n".join(ROWS),
        ",0,1,1\n,1,0,1\n,1,1,0\n,0,0,0\n",
        str(BITS),
        str(BITS.tolist()).replace("[", "(").replace("]", ")"),
        "\n".join(map(json.dumps, BITS.tolist())),
        json.dumps(BITS.tolist(), indent=2),
        json.dumps((BITS == 1).tolist()),
        json.dumps(ROWS),
        saved(np.savetxt, BITS, header="a b c"),
        *(saved(np.save, BITS.astype(kind)) for kind in (bool, float, ">i2", "U1", "S1")),
        saved(np.save, np.array(ROWS)),
    ],
    ids=lambda content: repr(content[:24]),
)
def test_a_table_without_names(content):
    reading = table(content)
    assert words(reading) == ROWS
    assert "no header and no row names" in reading.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        NAMED,
        FRAME.to_csv(),
        FRAME.to_csv(sep="\t"),
        FRAME.to_csv(sep=";", index_label="rule", quoting=1, lineterminator="\r\n"),
        FRAME.to_string(),
        FRAME.to_json(orient="split"),
        json.dumps(
            [{"a": a, "b": b, "c": c, "id": h} for h, (a, b, c) in zip("pqrs", ROWS, strict=True)]
        ),
        json.dumps([line.split(",") for line in NAMED.split()]),
        "Results of Tuesday\n\n" + NAMED,
        '"a" "b" "c"\n"p" 0 1 1\n"q" 1 0 1\n"r" 1 1 0\n"s" 0 0 0\n',
        "| |a|b|c|\n|---|---|---|---|\n|p|0|1|1|\n|q|1|0|1|\n|r|1|1|0|\n|s|0|0|0|\n",
        NAMED.replace(",", " & ").replace("\n", " \\\\ \\hline\n"),
    ],
    ids=lambda content: repr(content[:24]),
)
def test_a_table_with_names(content):
    reading = table(content)
    assert words(reading) == ROWS
    assert list(reading.cls.point_names) == list("abc")
    assert list(reading.cls.hypothesis_names) == list("pqrs")
    assert "a header and row names" in reading.notes[0]


@pytest.mark.parametrize("between", [" ", ",", ": "])
def test_named_bit_strings(between):
    reading = table("".join(f"h{i}{between}{row}\n" for i, row in enumerate(ROWS, 1)))
    assert words(reading) == ROWS
    assert reading.cls.hypothesis_name(0) == "h1"


def test_transposed():
    cls = table(FRAME.T.to_csv(), transpose=True).cls
    assert cls.statement == table(NAMED).cls.statement
    assert words(table(FRAME.to_json(), transpose=True)) == ROWS


@pytest.mark.parametrize(
    ("content", "flag", "readings"),
    [
        (
            "0,1,2\n0,1,1\n1,0,1\n",
            "--header",
            [({"header": True}, "011 101"), ({"header": False}, "012 011 101")],
        ),
        ("1,2,4\n0,1,1\n1,0,1\n", "--header", [({"header": True}, "011 101")]),
        ("-1,0,1\n0,1,1\n1,0,1\n0,0,0\n", "--header", [({"header": True}, "011 101 000")]),
        ("p,q\nr,g\ng,r\nr,b\n", "--header", [({"header": False}, "pq rg gr rb")]),
        (
            "1,0,1\n2,1,1\n3,1,0\n",
            "--row-names",
            [({"row_names": True}, "01 11 10"), ({"row_names": False}, "101 211 310")],
        ),
        ("7,0,1\n9,1,1\n4,1,0\n", "--row-names", [({"row_names": True}, "01 11 10")]),
        ("1,011\n2,101\n", "--row-names", [({"row_names": True}, "011 101")]),
        (
            "a,A\nA,a\na,a\n",
            "--spelling",
            [({"spelling": "loose"}, "aa aa aa"), ({"spelling": "exact"}, "aA Aa aa")],
        ),
        ("2,01\n1,2\n2,1\n", "--spelling", [({"spelling": "loose"}, "21 12 21")]),
        ("0,1,\n1,0,1\n,1,1\n", "--missing", [({"missing": "*"}, "01* 101 *11")]),
        (
            "1,,\n,1,1\n,,\n1,1,\n",
            "--missing",
            [({"missing": "0", "header": False, "row_names": False}, "100 011 000 110")],
        ),
        (
            "0,1,1\n1,NA,1\n1,0,0\n",
            "--missing",
            [({"missing": "*"}, "011 1*1 100"), ({"spelling": "exact"}, "011 1NA1 100")],
        ),
        ("0,1,1\n1,#DIV/0!,1\n#N/A,0,1\n", "--missing", [({"missing": "*"}, "011 1*1 *01")]),
        ("002\n120\n011\n", "--separator", [({"separator": "none"}, "002 120 011")]),
        (
            "01 10\n00 11\n01 00\n10 10\n",
            "--separator",
            [({"separator": "none"}, "0110 0011 0100 1010")],
        ),
        ("0,0\n0,0\n1,0\n0,1 1\n1 1,1\n", "--separator", []),
        ("1,1\n#0,1\n1,0\n", "--comments", [({"comments": True}, "11 10")]),
        ("A class\n1 1 1\n1 0 1\n", "--skip 1", [({"skip": 1}, "111 101")]),
        (BARE.encode("utf-16"), "--encoding", [({"encoding": "utf-16"}, " ".join(ROWS))]),
        ("é,b\n0,1\n1,1\n".encode("cp1252"), "--encoding", [({"encoding": "cp1252"}, "01 11")]),
        (FRAME.to_json(), "--transpose", []),
        (
            NAMED + "Total,2,2,2\n",
            "'Total' looks like totals or a note; remove it$",
            [({"header": True, "row_names": True}, "011 101 110 000 222")],
        ),
        (NAMED.replace("p,", "unit,m,m,m\np,"), "--header", []),
        (
            "0,1,1\n1,O,1\n1,0,0\n",
            "'O' is text",
            [({"header": False, "row_names": False}, "011 1O1 100")],
        ),
        ("h1:0,1\nh2:1,1\nh3:1,0\n", "ends in a label", []),
    ],
    ids=lambda value: repr(value[:20]) if isinstance(value, str | bytes) else "",
)
def test_ambiguity_names_the_flag_that_settles_it(content, flag, readings):
    with pytest.raises(InputError, match=flag):
        table(content)
    for flags, expected in readings:
        assert words(table(content, **flags)) == expected.split()


def test_empty_cells_never_make_a_hypothesis_unasked():
    marks = "name,a,b\nf,1,\ng,,1\n,,\n"
    with pytest.raises(InputError, match="line 4 has only empty cells"):
        table(marks, missing="0")
    assert words(table(marks, missing="0", row_names=True)) == ["10", "01"]
    with pytest.raises(InputError, match="a column has only empty cells"):
        table("1,,,\n1,1,,\n", missing="0", transpose=True)


def test_spellings_that_are_joined_are_reported():
    assert any("'1', '1.0'" in note for note in table("0,0\n1.0,0\n1,1\n").notes)
    apart = table("0,0\n1.0,0\n1,1\n", spelling="exact")
    assert apart.cls.labels == ["0", "1", "1.0"]
    assert len(table("caf\u00e9,b\nb,cafe\u0301\nb,b\n").cls.labels) == 2


def test_null_and_nan_are_undefined():
    for content in ("[[0,null],[1,NaN]]", saved(np.save, [[0, np.nan], [1, np.nan]])):
        reading = table(content)
        assert words(reading) == ["0*", "1*"]
        assert "'null' is read as '*'" in reading.notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0,1,1\n\n1,0\n1,1,0\n", "ragged: line 3"),
        ("0,1\n1,0,1\n1,1,0\n", "ragged: line 1"),
        ("0,1\n1,0,1\n1,1\n", "ragged: line 2"),
        ("# c\n011\n10\n110\n", "ragged: '10' is not as long"),
        ("0O1\n101\n110\n", "'0O1' could be one label or several"),
        ("[[0,1],[1]]", "ragged: row 2"),
        *((content, "the class is empty") for content in ("", " \n\n", ",,\n", "# a\n", "[]")),
        ('0,"1\n1,0\n', "line 1: the quotes"),
        ('{"h": [0,1], "h": [1,1]}', "'h' appears twice"),
        ('{"f": [[0,1],[1,1]], "g": [[0]]}', "unknown layout"),
        ("[0,1,1]", "must all be lists"),
        (gzip.compress(BARE.encode(), mtime=0)[:-9], "cut short"),
        (b"PK\x03\x04\x00\xff", "cannot be read as an .xlsx"),
        (saved(np.savez, BITS), "this is an archive"),
        (saved(np.save, BITS)[:-5], "cannot be read as a NumPy array"),
        (saved(np.save, BITS.ravel()), "a table has two axes"),
        (saved(np.save, BITS.astype(object)), "Object arrays cannot be loaded"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_tables(content, message):
    with pytest.raises(InputError, match=message):
        table(content)


def test_limits(monkeypatch):
    with pytest.raises(TooLarge, match="nested"):
        table("[" * 200_000 + "]" * 200_000)
    with pytest.raises(TooLarge, match="nested"):
        table("[" * 50 + "]" * 50)
    with pytest.raises(TooLarge, match="at most 10,000,000"):
        table(saved(np.save, np.empty((10**12, 0))))
    monkeypatch.setattr(file, "MAX_BYTES", 1000)
    with pytest.raises(TooLarge, match="1,000 bytes, unzipped"):
        table(gzip.compress(b"0,1\n" * 1000))


@given(st.data())
def test_any_labels_survive_a_round_trip(data):
    label = st.text('ab1 ,;"\t|é(', min_size=1, max_size=3).map(str.strip).filter(bool)
    width = data.draw(st.integers(2, 4))
    rows = data.draw(st.lists(st.lists(label, min_size=width, max_size=width), min_size=1))
    mark = data.draw(st.sampled_from(",;\t"))
    text = pd.DataFrame(rows).to_csv(sep=mark, quoting=1)
    flags = {"header": True, "row_names": True, "separator": mark, "spelling": "exact"}
    assert rows_of(read("table", text, **flags).cls) == rows


def test_a_file_longer_than_one_piece():
    cells = np.random.default_rng(0).integers(0, 12, (3000, 30)).astype(str).tolist()
    text = "\n".join(map(",".join, cells))
    for content in (text, text.replace(",", ", "), text + ",", f'"{text}'.replace(",", '",', 1)):
        assert rows_of(table(content).cls) == cells


def test_the_command_line(verify, monkeypatch):
    run = verify("vc table", EXAMPLES / "intervals.csv")
    assert run.code == 0
    assert "exactly 2" in run.out and "a-b" in run.out and "separated by commas" in run.out
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(BARE.encode(), mtime=0)))
    )
    assert verify("vc table - --json").json["upper"] == 2
    missing = verify("vc table nowhere.csv")
    assert (missing.code, missing.err) == (2, "error: nowhere.csv: No such file or directory\n")


def test_the_examples():
    for name, shape in {
        "warmuth.txt": (10, 5),
        "partial.csv": (6, 3),
        "hexagon.csv": (6, 2),
    }.items():
        assert sources.read("table", EXAMPLES / name).cls.cells.shape == shape


def test_a_table_of_no_points():
    cls = read("table", "[[], []]", "class.json").cls
    assert cls.describe() == "the table of 2 hypotheses on 0 points"
