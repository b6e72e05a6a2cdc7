"""Lists of sets as people write them."""

import json

import pytest

from reading import EXAMPLES, read, sets_of
from verifier.errors import InputError

SETS = [{"1", "2"}, {"2", "3", "4"}, {"4"}]
LINES = "1 2\n2 3 4\n4\n"


def sets(content, **flags):
    return sets_of(read("sets", content, **flags).cls)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n"),
        *(LINES.replace(" ", mark) for mark in (",", ", ", ";", "\t")),
        "1,2,\n2,3,4\n4,,\n",
        "1.0,2.0,\n2,3,4\n4,,\n",
        "sep=;\n1;2;\n2;3;4\n4;;\n",
        "# three sets\n1 2 2 # twice\n2 3 4\n4\n\n\n",
        "{1, 2}\n\n{2,3,4},\n{4}",
        "{{1, 2}, {2, 3, 4}, {4}}",
        "{1, 2}, {2, 3, 4}, {4}",
        "[(1, 2), (2, 3, 4), (4,)]",
        "[[1, 2], [2, 3, 4], [4.0]]",
        "[1, 2]\n[2, 3, 4]\n[4]\n",
        '{"points": [1, 2, 3, 4, 5], "sets": [[1, 2], [2, 3, 4], [4]]}',
    ],
    ids=lambda content: repr(content[:24]),
)
def test_the_same_sets(content):
    assert sets(content) == SETS


@pytest.mark.parametrize(
    "content",
    [
        "A: 1 2\nB: 2 3 4\nC: 4\nD:\n",
        "A:1,2\nB:2,3,4\nC:4\nD:\n",
        "A = {1, 2}\nB = {2, 3, 4}\n\nC = {4}\nD = ∅\n",
        json.dumps({"A": [1, 2], "B": [2, 3, 4], "C": [4], "D": []}),
    ],
)
def test_named_sets(content):
    reading = read("sets", content)
    assert sets_of(reading.cls) == [*SETS, set()]
    assert list(reading.cls.hypothesis_names) == list("ABCD")
    assert "the empty set is among the sets" in reading.notes[0]


@pytest.mark.parametrize("empty", ["{}", "[]", "∅", "set()"])
def test_the_empty_set(empty):
    assert sets(f"{empty}\n{LINES}") == [set(), *SETS]
    assert sets(f"{empty}\n{empty}\n") == [set(), set()]


@pytest.mark.parametrize(
    ("content", "flag", "flags", "expected"),
    [
        ("\n" + LINES, "--blank-lines", {"blank_lines": "empty"}, [*SETS, set()]),
        ("1 2\n \n2 3 4\n4\n", "--blank-lines", {"blank_lines": "skip"}, SETS),
        ("A,1,2\nB,2,3,4\nC,4\n", "--row-names", {"row_names": True}, SETS),
        ("id,members\n7,1,2\n8,2,3,4\n9,4\n", "--row-names", {"row_names": True}, SETS),
        ("My family\n" + LINES, "--header", {"skip": 1}, SETS),
        ("12\n234\n4\n", "--juxtaposed", {"separator": "none"}, SETS),
        ("1 2\n02 3 4\n4\n", "--spelling", {"spelling": "loose"}, SETS),
        ('[[1, 2], ["2", 3, 4], [4]]', "--spelling", {"spelling": "loose"}, SETS),
    ],
    ids=lambda value: repr(value[:20]) if isinstance(value, str) else "",
)
def test_ambiguity_names_the_flag_that_settles_it(content, flag, flags, expected):
    with pytest.raises(InputError, match=flag):
        sets(content)
    assert sets(content, **flags) == expected


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        *((content, {}, "the class is empty") for content in ("", "\n\n", "[]", "# none\n")),
        ("0,1,1\n1,0,1\n", {}, "rows of labels"),
        ("[[0,1],[1,1]]", {}, "rows of labels"),
        ("0110\n1010\n", {}, "bit strings go to the source `table`"),
        ("1,2,3\n2 3\n1,3\n", {}, "looks like several fields"),
        ("(0,1),(1,1)\n(0,1),(2,2)\n", {}, "stray bracket"),
        ("1,2,NaN\n2,3,4\n", {}, "missing value"),
        ("A: 1 2\n2 3\n", {}, "line 2 .* has no name"),
        ("A,1,2\nA,2\nB,1\n", {"row_names": True}, "two sets have one name"),
        ('a,"b\nc"\na,d\n', {}, "runs over the end"),
        ("[[1, null]]", {}, "missing value"),
        ('{"f": [[1], [2]], "g": [[1]]}', {}, "unknown layout"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_sets(content, flags, message):
    with pytest.raises(InputError, match=message):
        sets(content, **flags)


def test_the_examples(verify):
    assert verify("vc sets --json", EXAMPLES / "fano.txt").json["upper"] == 2
    run = verify("vc sets", EXAMPLES / "committees.json")
    assert run.code == 0 and "nobody" in run.out
