"""The further quantities as users meet them."""

import json

import numpy as np
import pytest

import verifier
from support import family, matrix
from verifier.errors import InputError, TooLarge
from verifier.proving import profile


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(profile, "BRIEF_SECONDS", 60)


@pytest.mark.parametrize("labels", [("0", "1"), ("-1", "+1"), ("-", "+"), ("no", "yes")])
def test_threshold_knows_which_label_is_one(labels):
    rows = [[1, 1], [0, 1]]
    for order, expected in ((labels, 2), (labels[::-1], 1)):
        cls = matrix([[order[y] for y in row] for row in rows])
        assert verifier.dimension("threshold", cls).value == expected


def test_one_hypothesis():
    names = "threshold", "dual-vc", "eluder", "hollow-star", "pseudo", "nctd", "compression"
    for row, values in (([0, 1], [1, 1, 0, 1, 0, 0, 0]), ([0, 0], [0, 0, 0, 1, 0, 0, 0])):
        assert [verifier.dimension(name, matrix([row, row])).value for name in names] == values


@pytest.mark.parametrize(
    ("name", "options", "rows", "cause"),
    [
        ("threshold", {}, ["ab", "bb"], "labels 0 and 1"),
        ("threshold", {}, ["012"], "two labels"),
        ("dual-vc", {}, ["012"], "two labels"),
        ("hollow-star", {}, ["012"], "two labels"),
        ("compression", {"unlabelled": True}, ["012"], "two labels"),
        ("pseudo", {}, ["0a"], "numbers, not 'a'"),
        ("fat", {"margin": "-1"}, ["01"], "positive"),
        ("fat", {"margin": "1/0"}, ["01"], "positive"),
        ("fat", {"margin": float("nan")}, ["01"], "positive"),
        ("growth", {"size": 3}, ["01"], "2 points"),
    ],
)
def test_refusals(name, options, rows, cause):
    with pytest.raises(InputError, match=cause):
        verifier.dimension(name, matrix(rows), **options)


@pytest.mark.parametrize("name", ["threshold", "pseudo", "nctd", "compression"])
def test_a_large_class_is_refused_with_the_limit(name):
    with pytest.raises(TooLarge, match="is limited to"):
        verifier.dimension(name, family("intervals", n=300))


def test_decimals_from_a_file(verify, tmp_path):
    (tmp_path / "f.csv").write_text("0.1,0.1\n0.1,0.3\n0.3,0.1\n0.30,3e-1\n")
    run = verify(f"fat table {tmp_path / 'f.csv'} --margin 0.1 --json").json
    assert (run["upper"], run["margin"], run["witness"]["levels"]) == (2, "1/10", ["1/5", "1/5"])
    assert run["witness"]["shown"]["rows"][-1] == ["level", "0.2", "0.2"]
    assert verify(f"check {run['certificate']}").code == 0


def test_a_sweep_of_growth_shows_sauers_bound(verify):
    rows = verify("growth warmuth --size 2..4 --json").json["results"]
    assert [(row["upper"], row["sauer"]) for row in rows] == [(4, 4), (7, 7), (9, 11)]
    assert verify("growth warmuth --size 3,4 --csv").out.splitlines()[2].endswith(",11")


def test_a_profile_merges_what_coincides(verify, unhurried):
    lines = verify("profile warmuth --margin 1/2 --size 4").out.splitlines()
    rows = {line.split()[0]: line for line in lines if "verified " in line + " "}
    assert rows["vc"].endswith("also partial-vc, ds, natarajan, graph, pseudo") and "ds" not in rows
    assert {"fat", "growth", "nctd", "compression"} <= rows.keys()


def test_a_sweep_of_profiles_is_a_grid(verify, unhurried):
    header, *rows = (line.split() for line in verify("profile path --n 3,4").out.splitlines()[:3])
    assert header[:2] == ["n", "vc"] and "ds" not in header and "eluder" in header
    assert [row[:2] for row in rows] == [["3", "1"], ["4", "1"]]


def test_a_hard_scheme_is_left_as_bounds(unhurried):
    found = verifier.profile(matrix(np.random.default_rng(5).integers(0, 2, (24, 24))))
    assert found.status == "verified" and all(result.value is not None for result in found)
    assert list(found.bounds) == ["nctd"] and "except nctd" in repr(found)
    assert (found["nctd"].status, found["nctd"].lower, found["nctd"].upper) == ("undecided", 1, 2)


def test_a_pdf_replaces_a_plot_and_not_a_paper(tmp_path):
    pytest.importorskip("matplotlib")
    result, path = verifier.dimension("hollow-star", family("warmuth")), tmp_path / "a.pdf"
    result.plot(path)
    first = path.read_bytes()
    result.plot(path)
    assert first.startswith(b"%PDF") and path.read_bytes() == first
    path.write_bytes(b"%PDF-1.5\n3 0 obj\n")
    with pytest.raises(InputError, match="will not be replaced"):
        result.plot(path)


def test_a_label_too_long_to_print(verify, tmp_path):
    stated = {"over": "reals", "point": ["x"], "hypothesis": ["t"], "label": "x**60*t"}
    witness = {"points": [[10**80]], "hypotheses": [[0], [1]], "levels": [1]}
    body = {"format": "verify-certificate", "version": 1, "dimension": {"name": "pseudo"}}
    body |= {"class": {"family": "formula"} | stated, "lower": {"bound": 1, "witness": witness}}
    (tmp_path / "a.json").write_text(json.dumps(body))
    shown = verify(f"check {tmp_path / 'a.json'} --json").json["witness"]["shown"]
    assert shown["rows"][1][1] == "about 1.00000e+4800"
