"""Audit files, verdicts, scopes and exit codes."""

from pathlib import Path

import pytest

from audit.samples import FALSE, GOOD, KN, LATE, LEMMA, THEOREM, claim, statuses
from support import ROOT
from verifier.audit.scope import scope_of
from verifier.core.lemma import Finding
from verifier.runtime.deadline import checkpoint

EXAMPLES = ROOT / "examples" / "audit"


def test_the_example_runs_from_any_folder_with_findings_first(verify):
    run = verify("audit --all", EXAMPLES / "my-paper.toml")
    assert run.code == 0
    assert run.out.index("conj:trees: refuted") < run.out.index("lem:intervals")
    assert "n = 2..8" in run.out and "rests on lem:intervals" in run.out
    assert "lem:intervals" not in verify("audit", EXAMPLES / "my-paper.toml").out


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
        (GOOD.replace("= 2", "= true"), "must be an integer or a decimal or text"),
        (GOOD.replace("= 2", '= "M/3"'), "M is no numeric parameter"),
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
        (KN + 'sweep = { N = "3..999999999" }\nequals = 2', "must hold 1 to"),
        (KN + "sweep = { N = 3 }\nequals = 2", "must be a list"),
        (KN + "cases = [3]\nequals = 2", "must list tables"),
        ('dimension = "vc"\nsource = "table"\nfile = "lost.csv"\nequals = 2', "lost.csv"),
        ('dimension = "vc"\nsource = "table"\nfile = "-"\nequals = 2', "./-"),
        ('lemma = "kn.nothing"', "no lemma"),
        (LEMMA + "equals = 2", "no key 'equals'"),
        (LEMMA + 'chart = { x = "N", y = "nothing" }', "a number in the evidence"),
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
        (claim("bad", GOOD, more='kind = "slip"'), "`kind` is one of"),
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


def test_a_check_that_runs_out_of_time_is_undecided_and_the_rest_go_on(audit, patch_lemma):
    def endless(**_):
        while True:
            checkpoint()

    patch_lemma(endless)
    run = audit(claim("slow", LEMMA + "time_limit = 0.05"), claim("last", GOOD))
    assert (run.code, statuses(run)) == (3, ["undecided", "verified"])
    run = audit(claim("slow", LEMMA), claim("last", GOOD), options="--json --time-limit 0.05")
    assert (run.code, statuses(run)) == (3, ["undecided", "undecided"])
    assert not run.json["findings"]


def test_a_lemma_counts_only_if_the_checker_accepts_its_certificate(audit, patch_lemma):
    patch_lemma(lambda **_: Finding(True, "it holds", {"risk": "1/2"}))
    assert statuses(audit(claim("c", LEMMA))) == ["error"]


def test_a_claim_that_a_lemma_fails_needs_a_counterexample(audit):
    broken = LEMMA.replace("N = 5", 'N = 5, fault = "one-end"')
    run = audit(claim("a", broken + "holds = false"), claim("b", LEMMA + "holds = false"))
    assert statuses(run) == ["verified", "refuted"]


def test_all_sizes_show_as_the_scope_with_what_they_assume(audit):
    entry = claim("c", KN + 'parameters = { N = "all" }\nequals = 2')
    (result,) = audit(entry).json["claims"]
    assert result["scope"] == "vc(kn) = 2: all sizes" and result["assumes"]
    text = audit(entry, options="--all --report a.html --report a.md --report a.tex").out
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


def test_a_report_replaces_only_a_report(audit):
    Path("paper.tex").write_text("my paper")
    assert audit(claim("c", GOOD), options="--report paper.tex").code == 2
    assert Path("paper.tex").read_text() == "my paper"
    assert audit(claim("c", GOOD), options="--report paper.pdf").code == 2
    for _ in range(2):
        reports = "--report a.html --report a.md --report new/a.tex"
        assert audit(claim("c", GOOD), options=reports).code == 0


def test_the_second_paper_has_its_planted_mistakes(verify):
    run = verify("audit --json --run-python -o b", EXAMPLES / "unions" / "audit.toml")
    kinds = {entry["id"]: entry["kind"] for entry in run.json["claims"]}
    assert run.code == 0 and verify("check b").code == 0
    assert [kinds[name] for name in run.json["findings"]] == [
        "false-sentence",
        "gap",
        "unsupported",
    ]


@pytest.mark.parametrize(
    ("checks", "strength"),
    [
        ([THEOREM, GOOD], "theorem"),
        ([THEOREM.replace("equals", "at_most"), GOOD], "certified"),
        ([THEOREM, GOOD.replace("kn", "intervals").replace("N", "n")], "certified"),
        ([THEOREM, LEMMA], "evaluated"),
        ([THEOREM, FALSE], "certified"),
        ([GOOD, LATE], None),
    ],
)
def test_a_claim_is_as_strong_as_the_weakest_check_that_it_needs(audit, checks, strength):
    assert audit(claim("c", *checks)).json["claims"][0]["strength"] == strength


@pytest.mark.parametrize(
    ("premise", "status"), [(FALSE, "refuted"), (LATE, "undecided"), (GOOD, None)]
)
def test_resting_on_a_failed_claim_is_a_finding_even_through_a_cycle(audit, premise, status):
    run = audit(
        claim("top", more='not_checkable = "A limit."\nrests_on = ["middle"]'),
        claim("middle", GOOD, more='rests_on = ["base", "top"]'),
        claim("base", premise),
    )
    for entry in run.json["claims"][:2]:
        assert entry["finding"] == (status and f"It rests on base, which is {status}.")
        assert (entry["id"] in run.json["findings"]) == bool(status)


def test_a_kind_and_an_opinion_are_withheld_from_an_unexpected_verdict(audit):
    remarks = 'expect = "refuted"\nkind = "false-sentence"\nopinion = "Sloppy."'
    (entry,) = audit(claim("c", GOOD, more=remarks)).json["claims"]
    assert (entry["kind"], entry["opinion"]) == ("unexpected", None)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("True", "verified"),
        ("__import__('numpy').bool_(n)", "verified"),
        *((answer, "refuted") for answer in ("False", "1", "[]", "'True'", "[True]")),
        *((answer, "error") for answer in ("None", "1 / 0", "exit(0)")),
    ],
)
def test_a_predicate_holds_only_if_it_returns_true(audit, answer, status):
    Path("p.py").write_text(f"print('ran')\ndef p(n):\n    return {answer}\n")
    entry = claim("c", 'python = "p.py:p"\nsweep = { n = [1, 2] }')
    refused = audit(entry)
    assert statuses(refused) == ["error"] and "ran" not in refused.err
    assert statuses(audit(entry, options="--json --run-python")) == [status]
