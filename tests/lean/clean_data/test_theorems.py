"""The paper's theorems: what they rest on, and how they restate certificates."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import verifier
from verifier.core.dimensions.base import Members
from verifier.lean.project import AXIOMS, Unconfirmed
from verifier.papers.clean_data.theorems import restate

CERTIFICATES = Path(__file__).parents[3] / "certificates"


def committed(name):
    return verifier.check(CERTIFICATES / f"{name}.cert.json")


def computed(tmp_path, dimension, name, **parameters):
    path = tmp_path / "computed.cert.json"
    verifier.dimension(dimension, verifier.family(name, **parameters), output=path)
    return verifier.check(path)


def test_every_statement_rests_on_the_standard_axioms(project):
    names = [
        name
        for path, text in project.files.items()
        if path.startswith(("CleanData/Dimensions/", "CleanData/Transcripts"))
        for name in re.findall(r"^theorem (\w+)", text, re.MULTILINE)
    ]
    said = project.run(
        "import CleanData\n" + "".join(f"#print axioms CleanData.{n}\n" for n in names)
    )
    reports = re.findall(r"depends on axioms: \[([^]]*)]", said)
    assert "masked_theorem" in names
    assert len(reports) == len(names)
    assert set(re.findall(r"[\w.]+", " ".join(reports))) <= AXIOMS


def test_the_definitions_are_short(project):
    text = "\n".join(
        text
        for path, text in project.files.items()
        if re.match(r"CleanData/Classes/|Verify/Definitions|Verify/Theory/Constructions", path)
    )
    code = re.sub(r"/-.*?-/", "", text, flags=re.DOTALL).splitlines()
    assert 100 < sum(1 for line in code if line.strip()) < 150


@pytest.mark.parametrize(
    "name",
    [
        *(f"all-sizes/{p.name.split('.')[0]}" for p in CERTIFICATES.glob("all-sizes/*.cert.json")),
        *(f"flower/{name}" for name in ("r2-q5", "r2-q8", "r4-q11", "r4-q11-not-below-4")),
    ],
)
def test_a_committed_claim_is_a_theorem(project, name):
    bounds = committed(name)
    theorem = restate(bounds)
    assert {int(n) for n in re.findall(r"\) (\d+)(?:\)|$| ∧)", theorem.statement)} >= {bounds.lower}
    project.prove(theorem)


@pytest.mark.parametrize(
    ("dimension", "name", "parameters", "statement"),
    [
        ("ds", "masked", {"r": 6}, r"Exactly \(ds \(masked 6\)\) 2"),
        ("ds", "masked", {"r": [2, 6]}, r"Exactly .*namedUnion.*\[2, 6].* 2"),
        ("partial-vc", "flower", {"r": [2, 4], "q": 11}, r"Exactly .*union none.* 3"),
    ],
)
def test_a_class_without_a_table(project, tmp_path, dimension, name, parameters, statement):
    theorem = restate(computed(tmp_path, dimension, name, **parameters))
    assert re.fullmatch(statement, theorem.statement)
    project.prove(theorem)


@pytest.mark.parametrize("name", ["all-sizes/masked", "all-sizes/flower", "flower/r2-q5"])
def test_weaker_bounds_are_stated_as_they_are(project, name):
    bounds = committed(name)
    for weaker in (replace(bounds, upper=18), replace(bounds, upper=None)):
        theorem = restate(weaker)
        assert ("AtMost" in theorem.statement) == (" 18" in theorem.statement) == bool(weaker.upper)
        project.prove(theorem)
    project.prove(restate(replace(bounds, lower=0, witness=None)))


@pytest.mark.parametrize(
    ("name", "lower", "upper"),
    [
        ("all-sizes/kn", 1, 1),
        ("all-sizes/portal-product", 4, 4),
        ("all-sizes/flower", 4, 4),
        ("all-sizes/flower", 6, 6),
        ("flower/r4-q11", 4, 4),
    ],
)
def test_a_false_bound_is_not_proved(project, name, lower, upper):
    with pytest.raises(Unconfirmed, match="decide"):
        project.prove(restate(replace(committed(name), lower=lower, upper=upper)))


def test_the_search_finds_the_box_of_a_flower_that_shatters_four(project):
    false = replace(committed("flower/r4-q11-not-below-4"), lower=0, witness=None, upper=3)
    with pytest.raises(Unconfirmed, match="hasBox"):
        project.prove(restate(false))


def test_a_witness_that_lacks_a_state_fails(project):
    bounds = committed("flower/r2-q5")
    short = Members(bounds.witness.points, bounds.witness.hypotheses[1:])
    with pytest.raises(Unconfirmed, match="isWitness"):
        project.prove(restate(replace(bounds, witness=short)))


def test_claims_beyond_the_library_have_no_theorem(tmp_path):
    assert restate(computed(tmp_path, "vc", "kn", N=4)) is None
    six = verifier.family("flower", r=6, q=29)
    assert restate(replace(committed("flower/r4-q11"), cls=six, lower=4, upper=4)) is None


def test_the_risk_is_a_quarter_with_the_adversary_and_nothing_without(project):
    """So the definition of risk is not vacuous, and the theorem's constant is the best."""
    said = project.run("""import CleanData.Adversaries.Masked
import CleanData.Adversaries.Risk
open CleanData Masked
def copying (r : Nat) : Learner (MaskedTable r) (Table r) where
  predict sample x B := (x.shown B).getD (sample.any (·.2 B))
  unordered _ _ perm := by simp only [perm.any_eq]
def overTargets (n : Nat) (added : Table (2 * n) → List _ → List _) :=
  mean (draws [false, true] (halfsets (2 * n)).length) fun bits =>
    let k : Table (2 * n) := (bits[·.val]!)
    risk (masked (2 * n)) k (rows k) n (added k) (copying _)
#eval IO.println [overTargets 1 adversary, overTargets 2 adversary, overTargets 2 fun _ _ => []]
""")
    assert said.strip() == "[1/4, 1/4, 0]"
