"""The commands, with a real Lean."""

import json
import subprocess
from pathlib import Path

import pytest

import verifier
from support import ROOT
from verifier.core.checker import Bounds
from verifier.lean import compiled
from verifier.lean.project import AXIOM_REPORT
from verifier.lean.refutations import write_refutations

CERTIFICATES = ROOT / "certificates"
WITH_SAT_PROOFS = [
    path
    for path in sorted(CERTIFICATES.rglob("*.cert.json"))
    if json.loads(path.read_text()).get("upper", {}).get("proof", {}).get("rule")
    in ("lrat", "all-sizes", "arithmetic")
]


@pytest.mark.parametrize("path", WITH_SAT_PROOFS, ids=lambda path: path.name)
def test_sat_proofs_pass_leans_checker_until_tampered_with(project, path, tmp_path):
    files = list(write_refutations(verifier.check(path), tmp_path / "proof"))
    assert files
    for formula, proof in files:
        assert compiled.refutes(project, formula, proof)
        without_last_hints = proof.read_bytes().rpartition(b" 0 ")[0] + b" 0 0\n"
        proof.write_bytes(without_last_hints)
        assert not compiled.refutes(project, formula, proof)


def test_check_says_what_confirmed_each_certificate(verify):
    trusts = {
        "sat/vc-kn-N7": "lean-kernel",
        "standard/warmuth-star": "python",
        "lemmas/kn-tournament": "python",
    }
    paths = [CERTIFICATES / f"{name}.cert.json" for name in trusts]
    verify("vc intervals --n 90 -o large.json")
    run = verify("check --lean --json", *paths, "large.json")
    found = [json.loads(line)["trust"] for line in run.out.splitlines()]
    assert found == [*trusts.values(), "lean-compiled"]
    assert run.code == 0
    assert "Trust: lean-kernel" in verify("check --lean", paths[0]).out


def test_a_table_takes_the_place_of_an_encodings_lemmas():
    path = CERTIFICATES / "sat" / "ds-masked-r4.cert.json"
    plain, confirmed = verifier.check(path), verifier.check(path, lean=True)
    assert isinstance(confirmed, Bounds)
    assert (plain.trust, bool(plain.assumes)) == ("python", True)
    assert (confirmed.trust, confirmed.assumes) == ("lean-kernel", ())


def test_the_audit_assumes_nothing_for_any_dimension(verify):
    run = verify("audit --lean --json")
    assert run.code == 0
    instances = [
        instance
        for claim in run.json["claims"]
        for instance in claim["instances"]
        if "dimension" in instance
    ]
    assert len(instances) > 30
    assert [each for each in instances if each["assumes"] or each["trust"] == "python"] == []


def lean_accepts(project, file):
    run = subprocess.run([project.lean, file], capture_output=True, text=True)
    return run.returncode == 0 and AXIOM_REPORT.fullmatch(run.stdout.strip())


@pytest.mark.parametrize("name", ["kn", "flower"])
def test_an_exported_theorem_of_a_paper_needs_lean_alone(verify, project, name):
    assert (
        verify("export --lean c.lean", CERTIFICATES / "all-sizes" / f"{name}.cert.json").code == 0
    )
    assert lean_accepts(project, "c.lean")


def test_an_exported_theorem_of_a_table_needs_lean_alone(verify, project):
    Path("t.csv").write_text("h,-/ end,sorry\naxiom,a,a\n/-,a,b\nend,b,b\n»,b,c\nx,c,c\ny,c,a\n")
    assert verify("ds table t.csv --header --row-names --equals 2 -o c.json").code == 0
    assert verify("export c.json --lean c.lean").code == 0
    assert lean_accepts(project, "c.lean")
    assert "sorry" not in Path("c.lean").read_text("utf-8")
