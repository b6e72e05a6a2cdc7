"""`verify export`, and the parts of the cross-check that need no Lean."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from regression import CERTIFICATES, ROOT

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


@pytest.mark.parametrize(
    ("lean", "message"),
    [(None, "Lean 4 was not found"), ("echo s VERIFIED", "FAILED"), ("exit 0", "FAILED")],
    ids=["missing", "accepts anything", "gives no verdict"],
)
def test_the_cross_check_fails_without_a_working_lean(tmp_path, lean, message):
    (tmp_path / KN.name).write_bytes(KN.read_bytes())
    if lean:
        (tmp_path / "lean").write_text(f"#!/bin/sh\n{lean}\n")
        (tmp_path / "lean").chmod(0o755)
    run = subprocess.run(
        [sys.executable, ROOT / "crosscheck" / "crosscheck.py", tmp_path],
        env=os.environ | {"LEAN": str(tmp_path / "lean")},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert message in run.stdout + run.stderr
