import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

import verifier
from verifier.papers.clean_data.kn.definition import CompleteGraph


def test_every_public_name_exists():
    assert all(hasattr(verifier, name) for name in verifier.__all__)
    assert not hasattr(verifier, "prove")


def test_importing_the_checker_imports_no_engine():
    program = "import sys, verifier.proving.checking; sys.exit('verifier.engines' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_no_file_is_kept_unless_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = verifier.dimension("vc", np.eye(3, dtype=int))
    assert (result.value, result.path, list(tmp_path.iterdir())) == (1, None, [])
    assert verifier.load(result.save("c.json")).certificate == result.certificate


def test_a_tampered_file_does_not_load(tmp_path):
    result = verifier.dimension("vc", verifier.family("kn", N=7), at_most=2)
    (tmp_path / "c.json").write_text(result.certificate.replace('"bound": 2', '"bound": 1'))
    with pytest.raises(verifier.Rejected):
        verifier.load(tmp_path / "c.json")


def test_a_users_own_class_is_certified_as_data_even_if_it_extends_a_family():
    class Blank(CompleteGraph):
        statement = verifier.family("kn", N=4).statement

        def label(self, h, x):
            return 0

    result = verifier.dimension("vc", Blank(4))
    assert (result.value, result.cls.statement["family"] != "kn") == (0, True)


def test_names_stay_text_in_a_notebook_and_at_a_terminal():
    cls = verifier.from_rows(["0", "1"], points=["<img src=x> $a$ \x1b[2J"])
    result = verifier.dimension("vc", cls)
    assert "&lt;img src=x&gt; <span>$</span>a" in result._repr_html_()
    assert "\x1b" not in repr(result)
    assert "<td>vc</td><td>1</td>" in verifier.profile(cls)._repr_html_()


def test_a_profile_gives_bounds_where_time_runs_out():
    cells = np.random.default_rng(0).integers(0, 2, (1500, 300))
    profile = verifier.profile(cells, time_limit=2)
    assert (profile.status, profile["vc"].upper, profile["vc"].value) == ("undecided", 10, None)
    assert "at least" in repr(profile)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("thin", {}, "no dimension"),
        ("vc", {"list_size": 2}, "no parameter"),
        ("vc", {"engine": "oracle"}, "engine"),
        ("vc", {"jobs": 0}, "jobs"),
        ("vc", {"equals": 1.5}, "integer"),
    ],
)
def test_bad_arguments(name, options, cause):
    with pytest.raises(verifier.InputError, match=cause):
        verifier.dimension(name, ["01", "10"], **options)


def test_numpy_integers_and_networkx_graphs_are_parameters():
    assert verifier.dimension("vc", verifier.family("kn", N=np.int64(5)), equals=np.int8(2)).value
    assert verifier.dimension("ds", verifier.family("portal", graph=nx.cycle_graph(4))).value == 2


def test_a_label_function_that_returns_nothing_is_refused():
    with pytest.raises(verifier.InputError, match="return"):
        verifier.from_function(range(3), range(3), lambda h, x: None)
