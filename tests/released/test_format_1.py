"""What commit 66f64b2 wrote opens, whole. The files under `format-1/` never change."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import verifier
from verifier.audit import plan

FILES = Path(__file__).with_name("format-1")
CERTIFICATES = sorted((FILES / "certificates").rglob("*.cert.json"))


@pytest.mark.parametrize("path", CERTIFICATES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_certificate_proves_what_it_states(path):
    stated, checked = json.loads(path.read_bytes()), verifier.check(path)
    if "lemma" in stated:
        assert checked.holds == stated["holds"]
    else:
        listed = tomllib.loads(path.with_name("manifest.toml").read_text("utf-8"))[path.name]
        assert checked.lower == stated.get("lower", {"bound": 0})["bound"]
        assert checked.upper == stated.get("upper", {"bound": None})["bound"]
        assert set(listed.get("assumes", ())) <= set(checked.assumes)


@pytest.mark.parametrize(
    ("name", "value", "meaning"),
    [
        ("ds-three-labels", 2, "a label"),
        ("natarajan-three-labels", 2, "a label"),
        ("graph-three-labels", 2, "a label"),
        ("littlestone-three-labels", 2, "a label"),
        ("ds-two-labels", 2, "a label"),
        ("partial-vc-two-labels", 1, "undefined"),
    ],
)
def test_an_asterisk_keeps_its_meaning(name, value, meaning):
    result = verifier.load(FILES / "asterisk" / f"{name}.cert.json")
    assert result.value == value
    assert f"(* is {meaning})" in result.proves


@pytest.mark.parametrize("name", ["my-paper", "paper", "broken"])
def test_a_bundle_is_accepted(name, verify):
    shutil.copytree(FILES / "bundles" / "my-paper", "my-paper")
    shutil.unpack_archive(FILES / "bundles" / "paper-and-broken.tar.xz")
    run = verify("check", name)
    assert run.code == 0, run.out + run.err


@pytest.mark.parametrize("name", ["my-paper", "broken"])
def test_an_audit_file_gives_its_verdicts(name, verify):
    assert verify("audit", FILES / "audit-files" / f"{name}.toml").code == 0


def test_the_paper_s_audit_file_is_understood():
    """Its instances are the evidence in the bundle `paper`, which is checked above."""
    read = plan.load(FILES / "audit-files" / "paper.toml")
    assert len(read.entries) == 64
    assert not read.faults + [fault for entry in read.entries for fault in entry.faults]
