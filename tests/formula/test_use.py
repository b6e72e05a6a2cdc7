"""Rule files on the command line, in pictures and in audits."""

from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

import verifier
from formula.rules import formula
from support import EXAMPLES, certify
from verifier.drawing.canvas import Box, Dot
from verifier.drawing.shapes import shapes

RULES = EXAMPLES / "rules"
RAYS = 'over = "reals"\npoint = "x"\nhypothesis = "t"\nlabel = "x >= t + c"\n'


def test_a_file_as_editors_save_it_is_the_class_of_the_api(tmp_path):
    path = tmp_path / "rays.toml"
    path.write_text(RAYS + "parameters = {c = 0.1}", "utf-8-sig", newline="\r\n")
    built = formula("x >= t + c", hypothesis="t", parameters={"c": "1/10"})
    assert verifier.read("rule", path).digest == built.digest
    assert verifier.read("rule", path, param=["c=0.1"]).digest == built.digest
    assert verifier.read("rule", path, param=["c=1/3"]).digest != built.digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RAYS, "rays.toml: label, column 10: `c` is unknown"),
        (RAYS.replace("label", "lable"), "unknown field `lable`"),
        (RAYS.replace('over = "reals"', ""), "missing required field `over`"),
        (RAYS.replace('"x"', "x"), "not a TOML file.*line 2"),
        (RAYS + "parameters = 3", "must be a table"),
    ],
)
def test_a_bad_file(tmp_path, text, message):
    (tmp_path / "rays.toml").write_text(text)
    with pytest.raises(verifier.InputError, match=message):
        verifier.read("rule", tmp_path / "rays.toml")


def test_a_profile_has_the_dimensions_that_need_no_list(verify):
    run = verify("profile rule", RULES / "orthants.toml", "--param", "d=1", "--json")
    values = {each["dimension"]: (each["lower"], each["upper"]) for each in run.json["results"]}
    assert values.pop("hollow-star") == (2, 2)
    assert (run.code, set(values.values())) == (0, {(1, 1)})
    assert "over the reals" in run.json["skipped"]["littlestone"]


@pytest.mark.parametrize(
    ("command", "offered"),
    [
        ("ds intervals", True),
        ("littlestone intervals", False),
        ("vc path", False),
        ("ds kn", False),
    ],
)
def test_help_offers_all_only_where_it_works(verify, command, offered):
    assert ("`all`" in verify(command, "--help").out) == offered


@pytest.mark.parametrize(("label", "point"), [("a <= x <= b", "x"), ("x <= a and y <= b", "x y")])
def test_a_point_is_drawn_inside_exactly_the_shapes_that_hold_it(tmp_path, label, point):
    result = certify("vc", formula(label, point), at_least=2)
    witness = result.bounds.witness
    (drawing,) = shapes(result.cls, witness.points, witness.hypotheses)
    boxes = [shape for shape in drawing.shapes if isinstance(shape, Box)]
    covered = [
        any(all(0 <= dot.at[i] - box.at[i] <= box.size[i] for i in (0, 1)) for box in boxes)
        for dot in drawing.shapes
        if isinstance(dot, Dot)
    ]
    assert covered == [result.cls.label(h, x) for h in witness.hypotheses for x in witness.points]
    result.plot(tmp_path / "witness.svg")
    assert len(fromstring((tmp_path / "witness.svg").read_text("utf-8")).findall("{*}circle")) == 8


def test_an_audit_sweeps_a_rule(verify):
    check = (
        f'dimension = "vc"\nsource = "rule"\nfile = {str(RULES / "kn.toml")!r}\nsweep.N = [3, 4]'
    )
    for value, code in ((2, 0), (3, 1)):
        claim = f'[[claim]]\nid = "a"\nstatement = "A."\n[[claim.check]]\n{check}\nequals = {value}'
        Path("audit.toml").write_text(f'version = 1\ntitle = "T"\n{claim}')
        assert verify("audit audit.toml").code == code
