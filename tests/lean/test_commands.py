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
    in ("lrat", "all-sizes")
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
        "search/ds-portal-q3-d3": "lean-compiled",
        "standard/warmuth-star": "python",
        "lemmas/kn-tournament": "python",
    }
    paths = [CERTIFICATES / f"{name}.cert.json" for name in trusts]
    run = verify("check --lean --json", *paths)
    assert [json.loads(line)["trust"] for line in run.out.splitlines()] == list(trusts.values())
    assert run.code == 0
    assert "Trust: lean-kernel" in verify("check --lean", paths[0]).out


def test_a_table_takes_the_place_of_an_encodings_lemmas():
    path = CERTIFICATES / "sat" / "ds-masked-r4.cert.json"
    plain, confirmed = verifier.check(path), verifier.check(path, lean=True)
    assert isinstance(confirmed, Bounds)
    assert (plain.trust, bool(plain.assumes)) == ("python", True)
    assert (confirmed.trust, confirmed.assumes) == ("lean-kernel", ())


def test_an_exported_theorem_needs_lean_alone(verify, project):
    Path("t.csv").write_text("h,-/ end,sorry\naxiom,a,a\n/-,a,b\nend,b,b\n»,b,c\nx,c,c\ny,c,a\n")
    assert verify("ds table t.csv --header --row-names --equals 2 -o c.json").code == 0
    assert verify("export c.json --lean c.lean").code == 0
    run = subprocess.run([project.lean, "c.lean"], capture_output=True, text=True)
    assert run.returncode == 0
    assert AXIOM_REPORT.fullmatch(run.stdout.strip())
    assert "sorry" not in run.stdout + Path("c.lean").read_text()
