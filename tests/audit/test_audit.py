"""Audit files, verdicts, scopes and exit codes."""

import json
from pathlib import Path

import pytest

from support import ROOT
from verifier import lemmas, registry
from verifier.audit import formula
from verifier.audit.outcome import scope_of
from verifier.errors import InputError

EXAMPLES = ROOT / "examples" / "audit"
KN = 'dimension = "vc"\nsource = "kn"\n'
GOOD = KN + "parameters = { N = 4 }\nequals = 2\n"
FALSE = KN + "parameters = { N = 4 }\nequals = 1\n"
SLOW = 'lemma = "kn.error"\nparameters = { N = 5 }\n'


def claim(name, *checks, more=""):
    return f'[[claim]]\nid = "{name}"\n{more}\n' + "".join(
        f"[[claim.check]]\n{c}\n" for c in checks
    )


@pytest.fixture
def audit(verify):
    def run(*claims, options="--json"):
        Path("a.toml").write_text("version = 1\n" + "".join(claims), encoding="utf-8")
        return verify(f"audit a.toml {options}")

    return run


def statuses(run):
    return [entry["status"] for entry in run.json["claims"]]


def patch_lemma(monkeypatch, decide):
    patched = registry.lemma("kn.error")._replace(decide=decide)
    monkeypatch.setattr(lemmas, "lemma", lambda name: patched)


def test_the_example_runs_from_any_folder_with_findings_first(verify):
    run = verify("audit", EXAMPLES / "my-paper.toml")
    assert run.code == 0
    assert run.out.index("conj:trees: refuted") < run.out.index("lem:intervals")
    assert "n = 2..8" in run.out and "rests on lem:intervals" in run.out


@pytest.mark.parametrize(
    ("check", "expect", "status", "code"),
    [
        (GOOD, "verified", "verified", 0),
        (FALSE, "refuted", "refuted", 0),
        (FALSE, "verified", "refuted", 1),
        (GOOD, "refuted", "verified", 1),
    ],
)
def test_the_exit_code_compares_verdicts_with_the_expected(audit, check, expect, status, code):
    run = audit(claim("c", check, more=f'expect = "{expect}"\nfinding = "My comment."'))
    assert (run.code, statuses(run), run.json["findings"]) == (code, [status], ["c"])
    assert (run.json["claims"][0]["finding"] == "My comment.") == (code == 0)


def test_one_false_instance_refutes_and_the_scope_names_it(audit):
    run = audit(claim("c", KN + 'sweep = { N = "2..5" }\nequals = 2'))
    assert statuses(run) == ["refuted"]
    scope = "refuted for vc(kn) = 2: N = 2; verified for vc(kn) = 2: N = 3..5"
    assert run.json["claims"][0]["scope"] == scope


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        (GOOD.replace("equals", "equal"), "did you mean `equals`?"),
        (GOOD + "at_most = 2", "exactly one of"),
        (KN + "parameters = { N = 4 }", "exactly one of"),
        (GOOD.replace("= 2", "= true"), "must be an integer or text"),
        (GOOD.replace("= 2", '= "N/3"'), "not an integer"),
        (GOOD.replace("N = 4", "n = 4"), "no parameter 'n'"),
        (GOOD.replace("N = 4", "N = 1979-05-27"), "must be an integer"),
        (GOOD.replace("N = 4", "N = 100000000"), "too large"),
        (GOOD.replace('"kn"', '"km"'), "no family 'km'"),
        (GOOD.replace('"vc"', '"cv"'), "no dimension 'cv'"),
        (GOOD + 'file = "x.csv"', "`file` goes with"),
        (GOOD + "sweep = { N = [3] }", "'N' is in two of"),
        (GOOD + "time_limit = nan", "positive"),
        (GOOD + 'engine = "magic"', "the engine must be"),
        (KN + "sweep = { N = [] }\nequals = 2", "1 to 1,000 instances"),
        (KN + 'sweep = { N = "3..999999999" }\nequals = 2', "1 to 1,000 instances"),
        (KN + "sweep = { N = 3 }\nequals = 2", "must be a list"),
        (KN + "cases = [3]\nequals = 2", "must list tables"),
        ('dimension = "vc"\nsource = "table"\nfile = "lost.csv"\nequals = 2', "lost.csv"),
        ('dimension = "vc"\nsource = "table"\nfile = "-"\nequals = 2', "./-"),
        ('lemma = "kn.nothing"', "no lemma"),
        (SLOW + "equals = 2", "no key 'equals'"),
        (SLOW + 'chart = { x = "N", y = "nothing" }', "a number in the evidence"),
    ],
)
def test_a_bad_check_names_its_place_and_loses_no_other_result(audit, check, cause):
    run = audit(claim("first", GOOD), claim("bad", GOOD, check), claim("last", GOOD))
    assert (run.code, statuses(run)) == (2, ["verified", "error", "verified"])
    assert run.json["claims"][1]["instances"][0]["status"] == "verified"
    assert "a.toml, claim 2 (bad), check 2" in run.err and cause in run.err


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (claim("bad", GOOD, more='expected = "refuted"'), "did you mean `expect`?"),
        (claim("bad", GOOD, more='expect = "true"'), "verified or refuted"),
        (claim("bad", GOOD, more='not_checkable = "why"'), "takes no check"),
        (claim("bad", GOOD, more='rests_on = ["lost"]'), "no other claim is 'lost'"),
        (claim("bad"), "needs a [[claim.check]]"),
        (claim("FIRST", GOOD), "an earlier claim has this id"),
        ('[[claim]]\nnot_checkable = "why"\n', "needs an `id`"),
    ],
)
def test_a_bad_claim_is_never_verified(audit, bad, cause):
    run = audit(claim("first", GOOD), bad)
    assert (run.code, statuses(run)) == (2, ["verified", "error"])
    assert "a.toml, claim 2" in run.err and cause in run.err


def test_an_error_fails_the_audit_even_beside_an_expected_refutation(audit):
    assert audit(claim("c", FALSE, "lema = 1", more='expect = "refuted"')).code == 2


def test_a_misspelt_heading_is_not_skipped(audit):
    run = audit(claim("first", GOOD), '[[claims]]\nid = "lost"')
    assert (run.code, statuses(run)) == (2, ["verified"]) and "'claims'" in run.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 2", "version = 1"),
        (b"version = true", "version = 1"),
        (b"version = 1", "has no [[claim]]"),
        (b"version = 1\n[[claim", "not a TOML file"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_file_that_is_no_audit_gets_one_error(verify, content, cause):
    Path("a.toml").write_bytes(content)
    run = verify("audit a.toml")
    assert run.code == 2 and cause in run.err and not run.out


def test_python_runs_only_when_the_command_line_allows_it(audit):
    Path("rule.py").write_text(
        "open('ran', 'w').close()\n"
        "def points(n):\n"
        "    return range(2**n), range(n), lambda h, x: h >> x & 1\n"
    )
    check = 'dimension = "vc"\nsource = "python"\nfile = "rule.py:points"\n'
    entry = claim("c", check + 'sweep = { n = [2, 3] }\nequals = "n"')
    refused = audit(entry)
    assert refused.code == 2 and "--run-python" in refused.err and not Path("ran").exists()
    assert audit(entry, options="--run-python").code == 0 and Path("ran").exists()


def test_a_check_that_runs_out_of_time_is_undecided_and_the_rest_go_on(audit, monkeypatch):
    def endless(**_):
        while True:
            pass

    patch_lemma(monkeypatch, endless)
    run = audit(claim("slow", SLOW + "time_limit = 0.05"), claim("last", GOOD))
    assert (run.code, statuses(run)) == (3, ["undecided", "verified"])
    run = audit(claim("slow", SLOW), claim("last", GOOD), options="--json --time-limit 0.05")
    assert (run.code, statuses(run)) == (3, ["undecided", "undecided"])
    assert not run.json["findings"]


def test_a_lemma_counts_only_if_the_checker_accepts_its_certificate(audit, monkeypatch):
    answers = iter([True, False])
    patch_lemma(monkeypatch, lambda **_: lemmas.Finding(next(answers), "it holds"))
    assert statuses(audit(claim("c", SLOW))) == ["error"]


def test_a_claim_that_a_lemma_fails_needs_a_counterexample(audit):
    broken = SLOW.replace("N = 5", 'N = 5, fault = "one-end"')
    run = audit(claim("a", broken + "holds = false"), claim("b", SLOW + "holds = false"))
    assert statuses(run) == ["verified", "refuted"]


def test_all_sizes_show_as_the_scope_with_what_they_assume(audit):
    entry = claim("c", KN + 'parameters = { N = "all" }\nequals = 2')
    (result,) = audit(entry).json["claims"]
    assert result["scope"] == "vc(kn) = 2: all sizes" and result["assumes"]
    text = audit(entry, options="--report a.html --report a.md --report a.tex").out
    for report in (text, *(Path(name).read_text() for name in ("a.html", "a.md"))):
        assert all(name in report for name in ["all sizes", *result["assumes"]])


@pytest.mark.parametrize(
    ("settings", "scope"),
    [
        ([{"n": n} for n in (3, 4, 5)], "n = 3..5"),
        ([{"n": n} for n in (3, 4, 6)], "n ∈ {3, 4, 6}"),
        ([{"q": q, "n": n} for q in (2, 3) for n in (1, 2)], "q ∈ {2, 3}, n ∈ {1, 2}"),
        ([{"q": 2, "n": 1}, {"q": 3, "n": 2}], "(q, n) ∈ {(2, 1), (3, 2)}"),
        ([{"q": "all", "d": 1}, {"q": 3, "d": 2}], "all sizes, d = 1; q = 3, d = 2"),
        ([{"q": [2, 3], "z": [2, 3], "mode": "all"}], "q = 2⊔3, z = [2, 3], mode = all"),
    ],
)
def test_a_scope_names_no_instance_that_was_not_run(settings, scope):
    assert scope_of(settings, sizes={"q"}) == scope


def test_formulas_are_exact():
    assert [formula.integer("floor(log2(n))", {"n": 2**60 + d}) for d in (-1, 0)] == [59, 60]
    assert formula.integer("min(2 * n + 1, n**2 // 2)", {"n": 3}) == 4


@pytest.mark.parametrize(
    "text", ["__import__('os')", "n.real", "9**9**9", "1/0", "1//0", "log(0)", "0.5", "m", "(", ""]
)
def test_a_bad_formula_is_an_input_error(text):
    with pytest.raises(InputError):
        formula.value(text, {"n": 3})


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_bundle_holds_a_certificate_of_each_instance(audit, verify):
    sweep = KN + 'sweep = { N = "2..4" }\nequals = 2'
    run = audit(claim("../a:b", sweep), claim("lemma", SLOW), options="--json -o new/b")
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


def test_an_interrupted_rerun_leaves_the_earlier_bundle_whole(audit, monkeypatch):
    def interrupt(**_):
        raise KeyboardInterrupt

    audit(claim("old", GOOD), options="-o b")
    before = snapshot("b")
    patch_lemma(monkeypatch, interrupt)
    assert audit(claim("new", GOOD, SLOW), options="-o b").code == 130
    assert snapshot("b") == before


def test_a_report_replaces_only_a_report(audit):
    Path("paper.tex").write_text("my paper")
    assert audit(claim("c", GOOD), options="--report paper.tex").code == 2
    assert Path("paper.tex").read_text() == "my paper"
    assert audit(claim("c", GOOD), options="--report paper.pdf").code == 2
    for _ in range(2):
        reports = "--report a.html --report a.md --report new/a.tex"
        assert audit(claim("c", GOOD), options=reports).code == 0
