import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from verifier import cli
from verifier.core.certificate import Upper
from verifier.core.rules.branching import Branching, Node
from verifier.engines import search


def test_the_exact_value(verify):
    run = verify("vc kn --N 7 --json")
    expected = {"status": "verified", "dimension": "vc", "lower": 2, "upper": 2, "assumes": []}
    assert run.code == 0
    assert run.json.items() >= (expected | {"certificate": "vc-kn-N7.cert.json"}).items()
    assert [path.name for path in Path().iterdir()] == ["vc-kn-N7.cert.json"]


def test_the_text_gives_verdict_witness_reason_and_certificate(verify):
    out = verify("vc kn --N 7").out
    for part in ("verified: the VC dimension", "edge {0,1}", "h_0", "At most 2:", "N7.cert.json"):
        assert part in out


@pytest.mark.parametrize(
    ("claim", "code", "lower", "upper"),
    [
        ("--equals 2", 0, 2, 2),
        ("--equals 1", 1, 2, None),
        ("--equals 3", 1, 0, 2),
        ("--equals 0", 1, 1, None),
        ("--at-most 2", 0, 0, 2),
        ("--at-most 1", 1, 2, None),
        ("--at-most 100000000", 0, 0, 100000000),
        ("--below 3", 0, 0, 2),
        ("--below 2", 1, 2, None),
        ("--below 0", 1, 0, None),
        ("--at-least 0", 0, 0, None),
        ("--at-least 2", 0, 2, None),
        ("--at-least 3", 1, 0, 2),
    ],
)
def test_claims(verify, claim, code, lower, upper):
    run = verify(f"vc kn --N 7 {claim} --json -o claim.json")
    assert (run.code, run.json["status"]) == (code, ["verified", "refuted"][code])
    checked = verify("check claim.json --json")
    assert checked.code == 0
    for record in (run.json, checked.json):
        assert (record["lower"], record["upper"]) == (lower, upper)


def test_pseudo_cube(verify):
    assert verify("pseudo-cube portal --q 3 --size 2").code == 0
    refuted = verify("pseudo-cube --size 2 hexagon --json")
    assert (refuted.code, len(refuted.json["witness"]["hypotheses"])) == (1, 6)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("ds portal --q 6", "not a prime power"),
        ("ds portal", "either --q or --graph"),
        ("ds portal --q 1000003", "too large"),
        ("ds portal --q 512", "too large"),
        ("ds portal --q 5 --d 20", "too large"),
        ("ds masked --r 3", "odd"),
        ("ds masked --r 100", "too large"),
        ("graph cantor-rigid --k 40", "too large"),
        ("vc kn --N -1", "at least 1"),
        ("vc kn --N seven", "seven"),
        ("vc kn --N 10000000", "too large"),
        ("vc kn --N 1500+1500+1500", "too large"),
        ("list-ds hexagon --list-size 2000000", "at most"),
        ("vc kn", "--N is required"),
        ("vc kn --N 9..3", "range"),
        ("vc kn --N 7 --equals 2 --below 3", "one claim"),
        ("vc kn --N 7 --equals -2", "--equals"),
        ("vc kn --N 7 --time-limit nan", "time"),
        ("vc kn --N 7 -o nowhere/x.json", "no folder"),
        ("vc kn --N 7 --plot x.bmp", "svg"),
        ("vc portal --q 2", "verify ds"),
        ("list-ds hexagon", "--list-size"),
        ("pseudo-cube hexagon", "--size"),
        ("vc table missing.csv", "missing.csv"),
        ("vc k7", "does not know 'k7'"),
        ("check missing.json", "missing.json"),
        ("check .", "no certificate"),
    ],
)
def test_bad_input_gets_one_message(verify, command, cause):
    run = verify(command)
    assert (run.code, run.out, len(run.err.splitlines())) == (2, "", 1)
    assert cause in run.err
    assert "internal" not in run.err
    assert verify(command, "--json").json["status"] == "error"


def test_check_goes_through_a_folder_and_reports_each_file(verify):
    verify("vc kn --N 3..4 -o folder")
    Path("folder/cut.json").write_text(Path("folder/vc-kn-N3.cert.json").read_text()[:200])
    run = verify("check folder --json")
    statuses = [json.loads(line)["status"] for line in run.out.splitlines()]
    assert (run.code, statuses) == (1, ["rejected", "verified", "verified"])
    assert "K_4 is exactly 2" in verify("check folder/vc-kn-N4.cert.json").out


def test_a_certificate_of_a_file_stands_on_its_own(verify):
    Path("class.csv").write_text("0,0\n0,1\n1,0\n1,1\n")
    certificate = verify("vc table class.csv --json").json["certificate"]
    Path("class.csv").unlink()
    assert verify("check --json", certificate).json["lower"] == 2


def test_a_file_of_another_kind_is_never_replaced(verify):
    Path("class.csv").write_text("0,0\n0,1\n")
    assert verify("vc table class.csv -o class.csv").code == 2
    assert Path("class.csv").read_text() == "0,0\n0,1\n"


def test_a_weaker_result_leaves_the_stronger_certificate(verify):
    verify("vc kn --N 7 --at-least 1 -o c.json")
    assert verify("vc kn --N 7 -o c.json --json").json["certificate"] == "c.json"
    strong = Path("c.json").read_text()
    weak = verify("vc kn --N 7 --at-most 5 -o c.json --json").json
    assert Path("c.json").read_text() == strong
    assert verify("check --json", weak["certificate"]).json["upper"] == 5


def test_a_wrong_engine_is_never_believed(verify, monkeypatch):
    lie = Branching(Node(step="count"))
    monkeypatch.setattr(search.Search, "decide", lambda _, size: Upper(size - 1, lie))
    run = verify("vc kn --N 7 --at-most 1")
    assert (run.code, list(Path().iterdir())) == (2, [])
    assert "the checker rejected" in run.err


def test_a_sweep_as_csv(verify):
    run = verify("ds portal --q 4..7 --csv -o =out")
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert run.code == 0
    assert [(row["q"], row["upper"]) for row in rows] == [
        ("4", "1"),
        ("5", "1"),
        ("6", ""),
        ("7", "1"),
    ]
    assert (rows[2]["status"], rows[0]["certificate"][:2]) == ("skipped", "'=")


def test_one_false_size_refutes_a_sweep(verify):
    run = verify("vc kn --N 2,3 --equals 2 --json")
    assert (run.code, [row["status"] for row in run.json["results"]]) == (
        1,
        ["refuted", "verified"],
    )


def test_profile(verify):
    run = verify("profile hexagon --json")
    values = {row["dimension"]: row["upper"] for row in run.json["results"]}
    assert values.items() >= {"natarajan": 1, "ds": 2, "graph": 2, "list-ds": 1}.items()
    assert "vc" in run.json["skipped"]
    assert verify("check profile-hexagon").code == 0


def test_a_profile_searches_a_binary_class_once(verify, monkeypatch):
    asked, decide = set(), search.Search.decide
    monkeypatch.setattr(
        search.Search, "decide", lambda e, size: asked.add(e.dimension.name) or decide(e, size)
    )
    results = verify("profile kn --N 7 --json").json["results"]
    assert asked == {"natarajan", "list-ds", "vc"}  # the last, of derived classes
    assert [row["upper"] for row in results if row["dimension"] in ("vc", "ds", "graph")] == [2] * 3


def test_list_and_version(verify):
    assert "--N: the number of vertices" in verify("list").out
    assert {"kn", "flower"} <= {entry["name"] for entry in verify("list --json").json["families"]}
    assert verify("--version").out.startswith("verify, version ")


@pytest.mark.parametrize("name", cli.verify.list_commands(click.Context(cli.verify)))
def test_each_help_page_has_an_example(verify, name):
    assert f"Example: verify {name}" in verify(f"{name} --help").out


def test_shell_completion(monkeypatch, capsys):
    monkeypatch.setenv("_VERIFY_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "verify ds can")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        cli.main([])
    assert capsys.readouterr().out.split() == ["plain,cantor-rigid", "plain,cantor"]


def test_a_small_run_loads_no_heavy_library_and_needs_no_assert(tmp_path):
    program = (
        "import sys; from verifier.cli import main; code = main('vc kn --N 7'.split());"
        "sys.exit(code or sorted({'numba', 'sympy', 'networkx', 'pysat'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-O", "-c", program], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "options", ["--csv class.csv", "--plot notes.svg", "-o w.svg --plot w.svg", "-o t --csv t"]
)
def test_no_output_replaces_a_file_of_another_kind(verify, options):
    kept = {"class.csv": "0,0\n0,1\n", "notes.svg": "my notes"}
    for name, text in kept.items():
        Path(name).write_text(text)
    run = verify(f"vc table class.csv {options}")
    assert (run.code, "will not be replaced" in run.err) == (2, True)
    assert all(Path(name).read_text() == text for name, text in kept.items())


def test_outputs_replace_their_own_kind_and_follow_links(verify):
    Path("link.json").symlink_to("real.json")
    for _ in range(2):
        assert verify("vc kn --N 7 -o link.json --csv t.csv --plot w.svg").code == 0
    assert Path("link.json").is_symlink()
    assert verify("check real.json").code == 0


def test_a_slash_names_a_new_folder(verify):
    assert verify("vc kn --N 7 -o new/ --json").json["certificate"] == "new/vc-kn-N7.cert.json"


def test_a_sweep_skips_only_sizes_that_do_not_exist(verify):
    Path("vc-kn-N4-equals-1.cert.json").write_text("something else")
    assert verify("vc kn --N 2,4 --equals 1").code == 2
    rows = verify("ds portal --q 2 --d 1..2 --json").json["results"]
    assert [row["upper"] for row in rows] == [1, 2]


def test_a_broken_pipe_is_not_a_refutation(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [Path(sys.executable).with_name("verify"), "vc", "kn", "--N", "7"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")
