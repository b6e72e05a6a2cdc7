"""Values from the literature, through the command line and through the API."""

from itertools import permutations

import pytest

import verifier

CLASSES = [
    ("hexagon", {}, {"natarajan": 1, "ds": 2, "graph": 2, "list-ds": 1}),
    ("torus", {}, {"natarajan": 1, "ds": 3, "graph": 3, "list-ds": 2}),
    *(("first-cantor", {"n": n}, {"natarajan": 1, "ds": 1, "graph": n}) for n in (1, 2, 3, 6)),
    ("warmuth", {}, {"vc": 2, "littlestone": 3, "star": 3, "teaching": 3, "rtd": 3}),
    ("chen-cheng-tang", {}, {"vc": 3, "littlestone": 5, "star": 9, "teaching": 5, "rtd": 5}),
    ("intervals", {"n": 6}, {"vc": 2, "littlestone": 4, "star": 6, "teaching": 6, "rtd": 2}),
    *(("halfspaces", {"n": n}, {"vc": n + 1}) for n in (1, 2, 3, 4)),
    ("squares", {"q": 11}, {"vc": 3}),
    ("squares", {"q": 41}, {"vc": 4}),
    ("squares", {"q": 37}, {"vc": 5}),
    ("johnson", {"n": 6, "k": 3, "neighborhoods": "open"}, {"vc": 4}),
    ("johnson", {"n": 6, "k": 3, "neighborhoods": "closed"}, {"vc": 3}),
    ("path", {"n": 5, "neighborhoods": "open"}, {"vc": 2}),
    ("powerset", {"n": 3}, {"vc": 3}),
    ("thresholds", {"n": 7}, {"vc": 1, "littlestone": 3, "star": 2, "teaching": 2, "rtd": 1}),
    ("parities", {"n": 4}, {"vc": 4, "littlestone": 4, "star": 4, "teaching": 4, "rtd": 4}),
    ("monomials", {"n": 3}, {"vc": 3, "littlestone": 4, "star": 8, "teaching": 8, "rtd": 2}),
]
each_value = pytest.mark.parametrize(
    ("dimension", "name", "parameters", "value"),
    [
        pytest.param(d, name, given, value, id="-".join(map(str, [d, name, *given.values()])))
        for name, given, values in CLASSES
        for d, value in values.items()
    ],
)


@each_value
def test_through_the_command_line(dimension, name, parameters, value, verify):
    flags = [f"--{key}={setting}" for key, setting in parameters.items()]
    run = verify(
        f"{dimension} {name} --json", *flags, *["--list-size=2"] * (dimension == "list-ds")
    )
    assert (run.code, run.json["lower"], run.json["upper"]) == (0, value, value)
    assert verify("check --json", run.json["certificate"]).json["proves"] == run.json["proves"]


@each_value
def test_through_the_api(dimension, name, parameters, value):
    cls, list_size = verifier.family(name, **parameters), 2 if dimension == "list-ds" else None
    result = verifier.dimension(dimension, cls, list_size=list_size)
    assumed = ("small-weights",) if "halfspaces" in result.proves else ()
    assert (result.status, result.value, result.assumes) == ("verified", value, assumed)


@pytest.mark.parametrize(
    ("name", "count"), [("torus", 54), ("warmuth", 10), ("chen-cheng-tang", 100)]
)
def test_the_number_of_words(name, count):
    cls = verifier.family(name)
    assert len({tuple(cls.label(h, x) for x in cls.points) for h in cls.hypotheses}) == count


@pytest.mark.parametrize("missing", list(permutations((1, 2, 3), 2)))
def test_the_hexagon_without_one_word(missing, verify, tmp_path):
    words = [word for word in verifier.family("hexagon").hypotheses if word != missing]
    assert len(words) == 5
    assert verifier.dimension("ds", verifier.from_rows(words)).value == 1
    (tmp_path / "five.csv").write_text("".join(f"{a},{b}\n" for a, b in words))
    assert verify("ds table five.csv --no-header --no-row-names --equals 1").code == 0
