"""Which class a certificate is about: the digest, `verify show` and `--certificate`."""

import hashlib
import json
from pathlib import Path

import pytest

import verifier

PATH, CLAW = "a b\nb c\nc d\n", "a b\na c\na d\n"  # the same numbers of vertices and edges


@pytest.fixture
def graphs(verify):
    Path("path.txt").write_text(PATH)
    Path("claw.txt").write_text(CLAW)
    return verify("vc network path.txt -o path.json --json").json


def test_one_digest_everywhere(verify, graphs):
    statement = json.loads(Path("path.json").read_text())["class"]
    text = json.dumps(statement, sort_keys=True, separators=(",", ":"))
    digest = hashlib.sha256(text.encode()).hexdigest()
    for command in (
        "vc network path.txt",
        "check path.json",
        "show path.json",
        "show network path.txt",
    ):
        assert verify(command, "--json").json["digest"] == digest
        assert digest in verify(command).out
    assert verify("show network claw.txt --json").json["digest"] != digest


def test_show_gives_the_sizes_and_the_table(verify):
    shown = verify("show thresholds --n 2 --json").json
    assert (shown["hypotheses"], shown["points"]) == (3, 2)
    assert [row[1:] for row in shown["table"]["rows"]] == [["1", "1"], ["0", "1"], ["0", "0"]]
    assert "--whole" in verify("show thresholds --n 99").out
    assert len(verify("show thresholds --n 99 --whole --json").json["table"]["rows"]) == 100
    assert verify("show masked --r 8 --json").json["points"] is None
    assert verify("show missing.cert.json").code == 2


def test_the_trusted_files_are_those_of_the_certificate(verify, graphs):
    files = " ".join(verify("show path.json --trusted --json").json["trusted"])
    assert "checker.py" in files and "network.py" in files
    assert not any(
        part in files for part in ("/kn/", "cubes.py", "/engines/", "/report/", "teaching")
    )


def test_a_certificate_in_place_of_a_search(verify, graphs):
    before = set(Path().iterdir())
    assert (
        verify("vc network path.txt --certificate path.json --json").json["upper"]
        == graphs["upper"]
    )
    assert verify("vc network path.txt --certificate path.json --at-least 3").code == 1
    assert set(Path().iterdir()) == before
    Path("reordered.txt").write_text("d c\na b\nc b\n")
    assert verify("vc network reordered.txt --certificate path.json").code == 0


@pytest.mark.parametrize(
    "command",
    ["vc network claw.txt", "vc network path.txt --neighborhoods open", "ds network path.txt"],
)
def test_a_certificate_about_something_else_is_rejected(verify, graphs, command):
    run = verify(command, "--certificate", "path.json", "--json")
    assert (run.code, run.json["status"]) == (1, "rejected")


def test_one_bound_is_no_value(verify):
    verify("vc warmuth --at-least 1 -o weak.json")
    assert verify("vc warmuth --certificate weak.json").code == 3


def test_one_changed_label_makes_another_class(tmp_path):
    path = verifier.dimension("ds", ["ab", "bc", "ca"], output=tmp_path).path
    assert verifier.dimension("ds", ["ab", "bc", "ca"], certificate=path).value == 1
    with pytest.raises(verifier.Rejected, match="another class"):
        verifier.dimension("ds", ["ab", "bc", "cb"], certificate=path)


def test_a_class_in_python():
    cls = verifier.from_rows(["00", "01", "11"])
    assert (len(cls), repr(cls)) == (3, "<the table of 3 hypotheses on 2 points>")
    assert verifier.show(cls).table[1:] == [["h0", "0", "0"], ["h1", "0", "1"], ["h2", "1", "1"]]
