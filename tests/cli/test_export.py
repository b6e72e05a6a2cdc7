"""`verify export`, and what the Lean glue does without Lean."""

import json
from pathlib import Path

import pytest

import verifier
from regression import CERTIFICATES
from verifier.errors import InputError
from verifier.lean.sources import VERSION

KN = CERTIFICATES / "sat" / "vc-kn-N7.cert.json"


def replay(formula, proof):
    """An LRAT checker that shares nothing with the product, and reads only the two files."""
    lines = formula.read_text(encoding="ascii").splitlines()
    header, *rows = (line.split() for line in lines if not line.startswith("c "))
    clauses = {i: {int(word) for word in row[:-1]} for i, row in enumerate(rows, 1)}
    named = [int(line.split()[1]) for line in lines[1:] if line.startswith("c ")]
    assert header == ["p", "cnf", str(len(named)), str(len(rows))]
    assert {abs(literal) for clause in clauses.values() for literal in clause} == set(named)
    for number, *words, _ in map(str.split, proof.read_text().splitlines()):
        if words[0] == "d":
            for gone in words[1:]:
                del clauses[int(gone)]
            continue
        lemma = set(map(int, words[: words.index("0")]))
        *units, conflict = (clauses[int(hint)] for hint in words[words.index("0") + 1 :])
        false = set(lemma)
        for clause in units:
            (forced,) = clause - false
            false.add(-forced)
        assert conflict <= false
        clauses[int(number)] = lemma
    assert clauses[int(number)] == set()


@pytest.mark.parametrize(
    ("command", "name"),
    [("vc kn --N 7", "cube"), ("ds masked --r 6", "masked-tree"), ("vc kn --N all", "kn")],
)
def test_the_files_stand_alone(verify, command, name):
    assert verify(f"{command} --engine sat -o é.cert.json").code == 0
    run = verify("export é.cert.json --to new/folder")
    files = [Path(f"new/folder/é.{name}.{suffix}") for suffix in ("cnf", "lrat")]
    assert (run.code, run.out.split()) == (0, list(map(str, files)))
    assert sorted(Path("new/folder").iterdir()) == files
    replay(*files)


def test_comments_name_the_claim_and_the_variables(verify):
    verify("export --to .", KN)
    lines = Path("vc-kn-N7.cube.cnf").read_text().splitlines()
    assert lines[0].endswith("the VC dimension of the incidence class of K_7 is at most 2.")
    assert lines[1] == "c 1 pick(0, 0)"


@pytest.mark.parametrize("options", ["--engine search", "--engine sat --at-least 2"])
def test_a_certificate_without_a_sat_proof(verify, options):
    verify(f"vc kn --N 7 {options} -o c.json")
    run = verify("export c.json --to out")
    assert (run.code, "--engine sat" in run.err, Path("out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "change", [{"class": {"family": "kn", "N": 8}}, {"upper": 3}, {"format": "other"}], ids=str
)
def test_a_rejected_certificate_is_not_exported(verify, change):
    Path("c.json").write_text(json.dumps(json.loads(KN.read_text()) | change))
    run = verify("export c.json --to out")
    assert (run.code, run.out.startswith("rejected"), Path("out").exists()) == (1, True, False)


def test_bad_paths(verify):
    Path("file").write_text("mine")
    assert verify("export missing.json --to out").code == 2
    assert verify("export --to file", KN).code == 2
    assert Path("file").read_text() == "mine"


def test_a_theorem_holds_the_table_and_none_of_the_users_names(verify):
    Path("t.csv").write_text("h,-/ escape,sorry\nmine,a,a\nyours,a,b\nhis,b,c\n")
    verify("ds table t.csv --header --row-names -o c.json")
    assert verify("export c.json --lean c.lean").code == 0
    text = Path("c.lean").read_text("utf-8")
    assert ".labelled [[0, 1], [2]],\n  .labelled [[0], [1], [2]]]" in text
    assert "claim : AtLeast (table.shatters .ds) 1 ∧ AtMost (table.shatters .ds) 1 :=" in text
    assert not any(name in text for name in ("escape", "sorry", "yours", "\nimport "))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("standard/warmuth-star", "does not define the star number"),
        ("lemmas/kn-tournament", "certifies a lemma"),
    ],
)
def test_what_the_kernel_cannot_check_is_refused(verify, name, cause):
    run = verify("export --lean c.lean", CERTIFICATES / f"{name}.cert.json")
    assert (run.code, cause in run.err, Path("c.lean").exists()) == (2, True, False)


def test_too_much_work_for_the_kernel_is_refused(verify):
    verify("vc kn --N 120 -o c.json")
    run = verify("export c.json --lean c.lean")
    assert (run.code, "200,000 steps" in run.err, Path("c.lean").exists()) == (2, True, False)


def test_only_an_earlier_export_is_replaced(verify):
    Path("mine.lean").write_text("-- mine")
    assert verify("export --lean mine.lean", KN).code == 2
    assert Path("mine.lean").read_text() == "-- mine"
    assert [verify("export --lean new.lean", KN).code for _ in range(2)] == [0, 0]


def fake_lean(folder, monkeypatch, version, script=""):
    for name in ("lean", "lake"):
        says = f'[ "$1" = --version ] && echo "Lean (version {version}, Release)" && exit'
        (folder / name).write_text(f"#!/bin/sh\n{says}\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("LEAN", str(folder / "lean"))
    monkeypatch.setattr("verifier.lean.project.user_cache_path", lambda name: folder / name)


def test_without_the_right_lean_one_message_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAN", str(tmp_path / "lean"))
    with pytest.raises(InputError, match=r"not found.*micromamba"):
        verifier.check(KN, lean=True)
    fake_lean(tmp_path, monkeypatch, "4.9.0")
    with pytest.raises(InputError, match=r"is not Lean.*micromamba"):
        verifier.check(KN, lean=True)


@pytest.mark.parametrize(
    ("script", "trust"),
    [
        ("echo \"'claim' depends on axioms: [propext]\"", "lean-kernel"),
        ("echo \"'claim' depends on axioms: [propext]\"; exit 1", "python"),
        ("echo \"'claim' depends on axioms: [propext, sorryAx]\"", "python"),
        ("echo warning; echo \"'claim' depends on axioms: [propext]\"", "python"),
        ("exit 0", "python"),
    ],
)
def test_only_a_clean_run_counts(tmp_path, monkeypatch, script, trust):
    fake_lean(tmp_path, monkeypatch, VERSION, script)
    assert verifier.check(KN, lean=True).trust == trust
