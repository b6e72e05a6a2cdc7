"""Files as people type and paste them: the right class, or a refusal that names the cause.

A case in typed/SOURCE.txt is one or more lines `=== [NAME] [FLAG=VALUE]... => OUTCOME`, and then
the file. The outcome is `! PATTERN` for a refusal, or a word for each row, set or edge.
"""

import csv
import re
from pathlib import Path

import pytest

from reading import read, rows_of, sets_of
from verifier.errors import InputError

HERE = Path(__file__).parent


def cases():
    for kind in ("table", "sets", "network"):
        text = (HERE / "typed" / f"{kind}.txt").read_text(encoding="utf-8")
        for case in re.finditer(r"(?m)((?:^=== .*=>.*\n)+)((?:(?!=== .*=>).*\n)*)", text):
            line = text.count("\n", 0, case.start()) + 1
            for settings, outcome in re.findall(r"===(.*?)=> (.*)", case[1]):
                yield pytest.param(kind, case[2], settings.split(), outcome, id=f"{kind}:{line}")


def flag(setting):
    key, value = setting.split("=")
    if key == "ignore_column":
        return key, value.split(",")
    return key, int(value) if key == "skip" else {"yes": True, "no": False}.get(value, value)


@pytest.mark.parametrize(("kind", "content", "settings", "outcome"), list(cases()))
def test_a_typed_file(kind, content, settings, outcome):
    name = next((word for word in settings if "=" not in word), "file.txt")
    flags = dict(flag(word) for word in settings if "=" in word)
    if outcome.startswith("! "):
        with pytest.raises(InputError, match=outcome[2:]):
            read(kind, content, name, **flags)
        return
    cls = read(kind, content, name, **flags).cls
    words = [word.split("|") if "|" in word else list(word.strip("∅")) for word in outcome.split()]
    words = [list(filter(None, word)) for word in words]
    if kind == "table":
        assert rows_of(cls) == words
    elif kind == "sets":
        assert sets_of(cls) == list(map(set, words))
    else:
        closed = {v: {u for edge in words if v in edge for u in edge} for e in words for v in e}
        assert dict(zip(cls.point_names, sets_of(cls), strict=True)) == closed


with (HERE / "inputs" / "expected.tsv").open(encoding="utf-8") as expected:
    EXPECTED = list(csv.DictReader(expected, delimiter="\t"))
CAUSES = {
    "asterisk.csv": "--asterisk label",
    "juxtaposed.txt": "--juxtaposed",
    "fano-one-line.txt": "--juxtaposed",
    "ellipsis.txt": "left out",
    "dashes.txt": "looks like an edge",
    "pandas-two-columns.csv": "--header or --no-header",
    "pace-triples.hgr": "hypergraph",
    "truncated.mtx": "announces 4 entries, but lists 2",
    "truncated.col": "announces 4 edges, but lists 2",
    "directed-edges.graphml": "--direction",
    "dangling.graphml": "ends at no node",
}


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_a_file_that_was_once_misread(verify, row):
    run = verify(row["command"], HERE / "inputs" / row["file"], "--json")
    if row["file"] in CAUSES:
        assert "refuse" in row["right"]
        assert run.code == 2 and CAUSES[row["file"]] in run.out + run.err
    else:
        assert run.json["lower"] == run.json["upper"] == int(row["right"].split()[0])
