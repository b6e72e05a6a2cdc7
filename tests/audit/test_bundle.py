"""Writing a bundle, and checking one that a forger has had in her hands."""

import errno
import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from audit.samples import FALSE, GOOD, KN, LATE, LEMMA, claim
from support import ROOT
from verifier.audit import bundle, recheck, run

RELEASED = ROOT / "tests/released/format-1/bundles/every-verdict"
REPORTS = ["report.html", "claims.md", "claims.tex"]
CLAIMS = [
    claim("mixed", KN + "sweep = { N = [3, 2] }\nequals = 2", more='expect = "refuted"'),
    claim("good", GOOD + "picture = true", LEMMA, LEMMA.replace("5", "4")),
    claim("related", GOOD.replace("equals = 2", 'at_most = "min(ds, log2(size))"')),
    claim("open", LATE, GOOD.replace("N = 4", "N = 0")),
]


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_bundle_holds_a_certificate_of_each_instance(audit, verify):
    sweep = KN + 'sweep = { N = "2..4" }\nequals = 2'
    run = audit(claim("../a:b", sweep), claim("lemma", LEMMA), options="--json -o new/b")
    assert json.loads(Path("new/b/audit.json").read_text()) == run.json
    claimed = {
        f"new/b/{instance['certificate']}": instance["proves"]
        for entry in run.json["claims"]
        for instance in entry["instances"]
    }
    checked = verify("check new/b --json")
    records = map(json.loads, checked.out.splitlines())
    assert checked.code == 0 and len(claimed) == 4
    assert {record["certificate"]: record["proves"] for record in records} == claimed


def test_a_rerun_removes_stale_evidence_and_keeps_the_users_files(audit):
    audit(claim("old", GOOD), options="-o b")
    mine = [Path("b/notes.txt"), Path("b/evidence/notes.txt")]
    for path in mine:
        path.write_text("mine")
    assert audit(claim("new", GOOD), options="-o b").code == 0
    assert [path.name for path in Path("b").rglob("*.cert.json")] == ["new.01.cert.json"]
    assert all(path.read_text() == "mine" for path in mine)


@pytest.mark.parametrize(
    "name", ["claims.tex", "manifest.json", "evidence/old.01.cert.json", "evidence/mine.json"]
)
def test_a_rerun_refuses_to_replace_what_it_did_not_write(audit, name):
    audit(claim("old", GOOD), options="-o b")
    Path("b", name).write_text("{}")
    before = snapshot("b")
    run = audit(claim("new", GOOD), options="-o b")
    assert run.code == 2 and name in run.err and snapshot("b") == before


def test_an_interrupted_rerun_leaves_the_earlier_bundle_whole(audit, patch_lemma):
    def interrupt(**_):
        raise KeyboardInterrupt

    audit(claim("old", GOOD), options="-o b")
    before = snapshot("b")
    patch_lemma(interrupt)
    assert audit(claim("new", GOOD, LEMMA), options="-o b").code == 130
    assert snapshot("b") == before


@pytest.mark.parametrize("failing", ["write_through", "replace"])
def test_a_full_disk_at_any_step_leaves_the_earlier_bundle_whole(audit, monkeypatch, failing):
    audit(claim("c", GOOD), options="-o b")
    before, owner = snapshot("b"), bundle if failing == "write_through" else Path
    real = getattr(owner, failing)

    def until_full(*arguments):
        if next(calls) == room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, failing, until_full)
    for room in range(7 if failing == "write_through" else 14):  # noqa: B007
        calls = iter(range(100))
        result = audit(claim("c", FALSE), options="-o b")
        assert result.code == 2 and "No space" in result.err and snapshot("b") == before


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    (folder / "a.toml").write_text("version = 1\n" + "".join(CLAIMS))
    run(folder / "a.toml", output=folder / "b")
    return folder / "b"


def edit(name, old, new):
    text = Path("b", name).read_text()
    assert old in text
    Path("b", name).write_text(text.replace(old, new))


def edit_results(change):
    results = json.loads(Path("b/audit.json").read_text())
    change(results)
    Path("b/audit.json").write_text(json.dumps(results))


def reseal():
    files = {path.relative_to("b").as_posix(): data for path, data in snapshot("b").items()}
    checksums = {name: sha256(data).hexdigest() for name, data in files.items()}
    checksums.pop("manifest.json", None)
    Path("b/manifest.json").write_text(json.dumps({"format": bundle.FORMAT, "sha256": checksums}))


def swap(target, source):
    shutil.copy(f"b/evidence/{source}.cert.json", f"b/evidence/{target}.cert.json")


def drop_the_counterexample():
    Path("b/evidence/mixed.02.cert.json").unlink()
    edit_results(lambda results: results["claims"][0]["instances"].pop())


def test_a_bundle_is_confirmed_with_what_was_not(verify, written):
    shutil.copytree(written, "b")
    reseal()
    checked = verify("check .")
    assert checked.code == 0 and "are exactly what these verdicts give" in checked.out
    assert "hides no counterexample, in 2 instances" in checked.out
    digest = json.loads(Path("b/audit.json").read_text())["claims"][0]["instances"][0]["digest"]
    assert digest in checked.out


FORGERIES = {
    "mixed.02.cert.json is missing": lambda: Path("b/evidence/mixed.02.cert.json").unlink(),
    "lacks an instance": drop_the_counterexample,
    "has other claims": lambda: edit_results(lambda results: results["claims"].pop(0)),
    "mixed is refuted": lambda: edit("audit.json", '"status": "refuted"', '"status": "verified"'),
    "audit.json is not what": lambda: edit("audit.json", '"certified"', '"theorem"'),
    "does not describe": lambda: Path("b/audit.json").write_text("[]"),
    "report.html is not what": lambda: edit("report.html", "N = 3", "all sizes"),
    "claims.md is not what": lambda: edit("claims.md", "refuted", "verified"),
    "claims.tex is missing": lambda: Path("b/claims.tex").unlink(),
    "audited.toml is missing": lambda: Path("b/audited.toml").unlink(),
    "not the file that was audited": lambda: edit("audited.toml", "[3, 2]", "[3]"),
    "another class": lambda: swap("mixed.02", "mixed.01"),
    "another instance": lambda: swap("good.02", "good.03"),
    "not about the dimension": lambda: swap("related.01", "good.01"),
    "not about the lemma size": lambda: swap("related.02", "good.02"),
    "checker rejects": lambda: edit("evidence/related.02.cert.json", '"size": 5', '"size": 8'),
    "no verdict uses": lambda: swap("good.04", "good.01"),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_a_forgery_is_rejected_even_with_a_new_manifest(verify, written, cause):
    shutil.copytree(written, "b")
    FORGERIES[cause]()
    assert verify("check b").code == 1
    reseal()
    checked = verify("check b --json")
    assert checked.code == 1 and cause in json.loads(checked.out.splitlines()[-1])["message"]


def test_a_bundle_without_its_manifest_is_rejected(verify, written):
    shutil.copytree(written, "b")
    Path("b/manifest.json").unlink()
    assert verify("check b").code == 1 and verify("check b/evidence").code == 0


@pytest.mark.parametrize("name", REPORTS)
@pytest.mark.parametrize("old", [True, False])
def test_another_builds_reports_must_still_give_the_verdicts(verify, written, old, name):
    shutil.copytree(RELEASED if old else written, "b")
    if not old:
        edit_results(lambda results: results.update(build="another"))
    edit(name, "A verdict marked" if name != "report.html" else "Scope", "Other words")
    reseal()
    assert any("another build" in what for what in recheck("b").unconfirmed)
    before, _, after = Path("b", name).read_text().partition("1 refuted")
    Path("b", name).write_text(f"{before}1 refuted{after.replace('refuted', 'verified')}")
    reseal()
    assert f"the verdicts in {name}" in verify("check b").out


def test_a_released_bundle_opens_whole_and_can_be_replaced(audit, verify):
    shutil.copytree(RELEASED, "b")
    verdicts = [outcome.status for outcome in recheck("b").audit.outcomes]
    assert verdicts == ["verified", "refuted", "verified", "undecided", "error", "not-checkable"]
    assert audit(claim("new", GOOD), options="-o b").code == 0 and verify("check b").code == 0


def test_a_released_bundle_needs_its_counterexample(verify):
    shutil.copytree(RELEASED, "b")
    swap("fails.02", "fails.01")
    reseal()
    checked = verify("check b")
    assert checked.code == 1 and "another class" in checked.out
