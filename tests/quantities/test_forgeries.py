"""Each false or misplaced certificate is rejected."""

import json

import pytest

import verifier
from support import ROOT, body_of, check, family, matrix
from verifier.errors import InputError, Rejected

WARMUTH = family("warmuth")
QUANTITIES = {
    "threshold": {},
    "dual-vc": {},
    "eluder": {},
    "hollow-star": {},
    "pseudo": {},
    "fat": {"margin": "1/2"},
    "nctd": {},
    "compression": {},
    "growth": {"size": 4},
}
SAT = ["threshold", "dual-vc", "eluder", "hollow-star", "pseudo"]


def body(name, cls=WARMUTH, **options):
    return body_of(verifier.dimension(name, cls, jobs=1, **QUANTITIES.get(name, {}) | options))


def rejected(forged, reason=None):
    with pytest.raises(Rejected, match=reason):
        check(forged)


def claim(name, cls, side, bound, evidence, **parameters):
    return {
        "format": "verify-certificate",
        "version": 1,
        "dimension": {"name": name} | parameters,
        "class": cls.statement,
        side: {"bound": bound, "witness" if side == "lower" else "proof": evidence},
    }


@pytest.mark.parametrize(
    ("name", "engine"), [*((name, "auto") for name in QUANTITIES), *((name, "sat") for name in SAT)]
)
def test_neither_bound_can_be_moved(name, engine):
    lowered, raised = body(name, engine=engine), body(name, engine=engine)
    del lowered["lower"], raised["upper"]
    lowered["upper"]["bound"] -= 1
    raised["lower"]["bound"] += 1
    rejected(lowered)
    rejected(raised)


@pytest.mark.parametrize("name", sorted(QUANTITIES.keys() - {"nctd", "compression"}))
@pytest.mark.parametrize("part", ["points", "hypotheses"])
def test_a_witness_with_a_repeated_missing_or_foreign_member(name, part):
    for change in (lambda m: [m[1], *m[1:]], lambda m: m[1:], lambda m: [99, *m[1:]]):
        forged = body(name)
        forged["lower"]["witness"][part] = change(forged["lower"]["witness"][part])
        rejected(forged)


@pytest.mark.parametrize("name", QUANTITIES)
def test_no_rule_of_another_dimension_applies(name):
    """Not even for a bound that is true."""
    others = [body(other) for other in ("vc", "littlestone", "star", "teaching", "rtd")]
    others.append(body("vc", engine="sat"))
    proofs = [other["upper"]["proof"] for other in others]
    for proof in [*proofs, {"rule": "pigeonhole"}, {"rule": "few-labels"}]:
        rejected(claim(name, WARMUTH, "upper", 20, proof, **QUANTITIES[name]), "apply|no SAT")
    own = body(name)["upper"]["proof"]
    rejected(claim("vc", WARMUTH, "upper", 20, own), "does not apply")


def test_a_hollow_star_hides_above_sizes_that_have_none():
    singletons = matrix([[int(i == j) for j in range(5)] for i in range(5)])
    for bound in (2, 3, 4):
        rejected(claim("hollow-star", singletons, "upper", bound, {"rule": "pattern"}), "larger")
    for engine in ("search", "sat"):
        result = verifier.dimension("hollow-star", singletons, at_most=2, engine=engine)
        assert (result.status, result.lower) == ("refuted", 5)


def test_a_star_is_not_hollow():
    rows = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    witness = {"points": [0, 1, 2], "hypotheses": [0, 1, 2]}
    assert check(claim("hollow-star", matrix(rows), "lower", 3, witness)).lower == 3
    rejected(claim("hollow-star", matrix([*rows, [0, 0, 0]]), "lower", 3, witness), "missing")


def test_two_labels_of_one_point_are_no_hollow_star():
    witness = {"points": [0, 0], "hypotheses": [0, 1]}
    rejected(claim("hollow-star", matrix([[0], [1]]), "lower", 2, witness), "repeats")


def test_levels_are_exact():
    cls = matrix([["0.1"], ["0.3"]])  # as floats, they are less than 0.2 apart

    def fat(margin, level):
        witness = {"points": [0], "hypotheses": [0, 1], "levels": [level]}
        return claim("fat", cls, "lower", 1, witness, margin=margin)

    assert check(fat("1/10", "1/5")).lower == 1
    rejected(fat("1/10", "0.2000000000000000000001"), "margin")
    rejected(fat("0.1000000000000000000001", "1/5"), "margin")
    rejected(fat("1/10", "half"), "level")
    rejected(fat(0, "1/5"), "positive")
    rejected(fat(0.1, "1/5"), "floats")
    rejected(claim("fat", cls, "upper", 0, {"rule": "levels"}, margin="1/10"), "more points")


def test_a_label_that_is_no_number_leaves_no_pseudo_dimension():
    witness = {"points": [0], "hypotheses": [0, 1], "levels": [1]}
    rejected(claim("pseudo", matrix([[0], [1], ["a"]]), "lower", 1, witness), "numbers")


@pytest.mark.parametrize("name", ["nctd", "compression"])
def test_a_damaged_scheme(name):
    changes = [
        lambda entries: entries[:1],
        lambda entries: [*entries, entries[0]],
        lambda entries: [[[], word] for _, word in entries],
        lambda entries: [[[0, 9], entries[0][1]], *entries[1:]],
        lambda entries: [[points, word[1:]] for points, word in entries],
        lambda entries: [],  # halving gives 3
    ]
    for change in changes:
        forged = body(name)
        forged["upper"]["proof"]["entries"] = change(forged["upper"]["proof"]["entries"])
        rejected(forged)


@pytest.mark.parametrize("name", ["nctd", "compression"])
def test_a_refutation_holds_for_its_own_size_alone(name):
    witness = body(name)["lower"]["witness"]
    rejected(claim(name, WARMUTH, "lower", 3, witness | {"examples": 2}))
    rejected(claim(name, WARMUTH, "lower", 3, {"examples": 2}), "counting")
    rejected(claim(name, WARMUTH, "lower", 0, {"examples": -1}))


def test_a_labelled_scheme_is_no_unlabelled_one():
    forged = body("compression")
    forged["dimension"]["unlabelled"] = True
    del forged["lower"]
    rejected(forged, "two words")


def test_sauers_bound_needs_the_vc_dimension():
    honest = body("growth")
    assert "is 11, so the class is not maximum" in check(honest).reason
    del honest["upper"]["proof"]["vc"]
    rejected(honest, "needs a proof")
    small = body("growth", family("thresholds", n=7))["upper"]["proof"]
    small["shattered"] = {"points": [0], "hypotheses": [[0, 0], [0, 1]]}
    rejected(claim("growth", family("intervals", n=7), "upper", 5, small, size=4))
    witness = {"points": [0], "hypotheses": [0, 1]}
    proof = {"rule": "growth", "shattered": witness}
    rejected(claim("growth", matrix([[0], [1], [2]]), "upper", 2, proof, size=1), "two labels")


@pytest.mark.parametrize("name", QUANTITIES)
def test_partial_classes_are_refused(name):
    with pytest.raises(InputError, match="undefined"):
        body(name, matrix(["0011", "1*01"]))


def test_a_committed_proof_for_all_sizes_does_not_carry_over():
    committed = json.loads((ROOT / "certificates/all-sizes/kn.cert.json").read_text())
    del committed["lower"]
    for name, parameters in QUANTITIES.items():
        rejected(committed | {"dimension": {"name": name} | parameters})


def test_a_quantity_that_is_not_defined_has_no_bound():
    empty = {"family": "sets", "points": [], "hypotheses": ["h"], "sets": [[]]}
    forged = claim("growth", WARMUTH, "upper", 9, {"rule": "growth"}, size=6)
    del forged["upper"]
    rejected(forged, "5 points")
    rejected(forged | {"dimension": {"name": "dual-vc"}, "class": empty}, "a point")
