"""Claims for all sizes: what is proved, what is refused, and the negative controls."""

import json
import runpy
from itertools import combinations, product

import pytest
from msgspec.structs import asdict

import oracle
import verifier
from regression import CERTIFICATES, ROOT
from support import body_of, certify, check, family
from verifier import registry
from verifier.audit.glossary import written_lemmas
from verifier.engines.base import Undecided
from verifier.engines.sat.solving import solve
from verifier.errors import InputError, Rejected
from verifier.papers.clean_data.flower.hesse import five_points
from verifier.papers.clean_data.flower.rule import REDUCTION
from verifier.proving.checking import check_file
from verifier.registry import RULES
from verifier_encodings.clean_data import portal

CLAIMS = {
    "kn": ("vc kn --N all", 2),
    "portal": ("ds portal --q all", 1),
    "portal-product": ("ds portal --q all --d 3", 3),
    "masked": ("ds masked --r all", 2),
    "cantor-rigid": ("ds cantor-rigid --k all", 1),
    "cantor-markers": ("ds cantor --k all --L all", 1),
    "cantor-any": ("ds cantor --k all --L all --reading any", 1),
    "flower": ("partial-vc flower --r all", 5),
}


def committed(name):
    return json.loads((CERTIFICATES / "all-sizes" / f"{name}.cert.json").read_text())


@pytest.mark.parametrize("name", CLAIMS)
def test_the_value_is_found_and_its_lemmas_are_named_and_documented(verify, name):
    command, value = CLAIMS[name]
    run = verify(command, "--json")
    assert (run.code, run.json["lower"], run.json["upper"]) == (0, value, value)
    assert "disjoint-union" in run.json["assumes"]
    assert set(run.json["assumes"]) <= written_lemmas().keys()


def test_the_sentence_names_its_union_since_another_has_a_larger_dimension():
    assert "gives a label of its own outside its block" in check(committed("portal")).proves
    assert "gives 0 outside its block" in check(committed("kn")).proves
    assert "is undefined outside its block" in check(committed("flower")).proves
    blocks = [verifier.family("portal", q=q) for q in (2, 3)]
    assert certify("ds", verifier.disjoint_union(*blocks, outside=0)).value == 2
    assert certify("ds", verifier.disjoint_union(*blocks, outside=verifier.OWN)).value == 1


@pytest.mark.parametrize(
    ("command", "assumed"),
    [
        ("ds masked --r 6", {"unrolling", "masked-tree"}),
        ("ds masked --r 2+4", {"unrolling", "masked-tree", "disjoint-union"}),
        ("partial-vc flower --r 2+4 --q 11", {*REDUCTION, "disjoint-union"}),
        ("vc halfspaces --n 2", {"small-weights"}),
    ],
)
def test_a_single_instance_names_the_written_lemmas_that_it_needs(verify, command, assumed):
    assert set(verify(command, "--json").json["assumes"]) == assumed <= written_lemmas().keys()


@pytest.mark.parametrize("name", CLAIMS)
def test_a_bound_lowered_by_one_is_refuted_and_its_formula_is_satisfiable(verify, name):
    command, value = CLAIMS[name]
    assert verify(command, "--at-most", value - 1, "--json").json["status"] == "refuted"
    body = committed(name)
    bounds = check(body)
    formulas = bounds.cls.laws(bounds.cls.points_asked(value))
    assert any(isinstance(solve(formula), frozenset) for formula in formulas.values())
    del body["lower"]
    body["upper"]["bound"] -= 1
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize(
    ("claim", "status", "lower", "upper"),
    [
        ({"below": 19}, "verified", 0, 5),
        ({"at_least": 4}, "verified", 5, None),
        ({"at_most": 3}, "refuted", 5, None),
        ({"at_least": 6}, "refuted", 0, 5),
    ],
)
def test_a_sentence_about_the_flower_states_only_the_bounds_shown(claim, status, lower, upper):
    result = certify("partial-vc", family("flower", r="all"), **claim)
    assert (result.status, result.lower, result.upper) == (status, lower, upper)
    assert ("for some" in result.proves) == bool(lower)
    assert ("for every" in result.proves) == bool(upper) == bool(result.assumes)


def test_with_four_cycles_allowed_the_portal_claim_is_not_verified(verify, monkeypatch):
    monkeypatch.setattr(portal, "no_four_cycle", lambda cnf, vertices: None)
    run = verify("ds portal --q all --at-most 1")
    assert run.code == 3 and "satisfiable" in run.out
    with pytest.raises(Rejected):
        check(committed("portal"))


def test_the_product_rule_counts_the_copies():
    body = committed("portal-product")
    del body["lower"]
    body["class"]["d"] = 2
    assert check(body).upper == 3
    body["class"]["d"] = 4
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize("formula", ["rotations", "colours"])
def test_the_flower_needs_both_refutations(formula):
    body = committed("flower")
    refutations = body["upper"]["proof"]["refutations"]
    del refutations[formula]
    with pytest.raises(Rejected, match=formula):
        check(body)
    refutations[formula] = next(iter(refutations.values()))
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("cantor-rigid", {"dimension": {"name": "graph"}}),
        ("cantor-rigid", {"dimension": {"name": "littlestone"}}),
        ("cantor-rigid", {"class": {"family": "cantor-rigid", "k": 2}}),
        ("flower", {"dimension": {"name": "ds"}}),
        ("portal", {"class": {"family": "masked", "r": "all"}}),
        ("portal", {"class": {"family": "portal", "q": "all", "graph": {}}}),
        ("kn", {"class": {"family": "union", "blocks": [{"family": "kn", "N": "all"}]}}),
    ],
)
def test_a_proof_does_not_carry_over_to_another_class_or_dimension(name, change):
    body = committed(name) | change
    del body["lower"]
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize("name", ["kn", "masked", "flower"])
def test_no_other_rule_accepts_a_class_of_all_sizes(name):
    cls = check(committed(name)).cls
    for listing in ("points", "hypotheses", "table"):
        with pytest.raises(InputError, match="cannot be listed"):
            getattr(cls, listing)
    # Real proofs about a small instance, and bare ones for the rules that have none.
    results = [
        certify("vc", family("kn", N=5), at_most=2),
        certify("ds", family("masked", r=2), "sat", at_most=2),
        certify("partial-vc", family("flower", r=2, q=5), at_most=2),
    ]
    proofs = [body_of(result)["upper"]["proof"] for result in results]
    proofs += [{"rule": other} for other in RULES if other != "all-sizes"]
    for proof, stated in product(proofs, registry.DIMENSIONS.keys() - {"list-ds", "fat", "growth"}):
        upper = {"bound": 2, "proof": proof}
        body = committed(name) | {"dimension": {"name": stated}, "upper": upper}
        del body["lower"]
        with pytest.raises(Rejected):
            check(body)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("ds cantor --k all --L 2", "--k all --L all"),
        ("ds cantor --L all", "--k all --L all"),
        ("partial-vc flower --r all --q 11", "without --q"),
        ("partial-vc flower --r all --z 1,2", "without --z"),
        ("ds portal --q all --d 15", "at most 14 copies"),
        ("ds portal --q all --d 0", "--d must be"),
        ("graph cantor-rigid --k all", "`verify ds` only"),
        ("littlestone kn --N all", "`verify vc` only"),
        ("vc flower --r all", "partial-vc"),
    ],
)
def test_what_has_no_proof_is_refused(verify, command, cause):
    run = verify(command)
    assert run.code == 2 and cause in run.err


def test_a_family_without_a_formula_is_refused():
    with pytest.raises(InputError, match="no proof for all sizes"):
        family("powerset", n="all")


@pytest.mark.parametrize(
    ("dimension", "name", "sizes", "blocks"),
    [
        ("vc", "kn", {"N": "all"}, [{"N": 3}, {"N": 5}]),
        ("ds", "portal", {"q": "all"}, [{"q": 2}, {"q": 2}]),
        ("ds", "masked", {"r": "all"}, [{"r": 2}, {"r": 2}]),
        ("ds", "cantor-rigid", {"k": "all"}, [{"k": 1}, {"k": 2}]),
        ("ds", "cantor", {"k": "all", "L": "all"}, [{"k": 1, "L": 2}, {"k": 2, "L": 1}]),
    ],
)
def test_instances_and_their_union_have_the_value_by_brute_force(dimension, name, sizes, blocks):
    value = certify(dimension, family(name, **sizes)).value
    blocks = [family(name, **block) for block in blocks]
    for cls in (*blocks, family("union", blocks=[block.statement for block in blocks])):
        assert oracle.list_ds(oracle.rows_of(cls), 1) == value


@pytest.mark.parametrize(
    ("part", "place", "value"),
    [
        ("hypotheses", 1, 70),
        ("hypotheses", 2, 0),
        ("hypotheses", 2, -1),
        ("hypotheses", 0, [8, 79, [0] * 8, []]),
        ("hypotheses", 0, "flower"),
        ("points", 1, 7),
        ("points", 1, -8),
        ("points", 2, [42, 37]),
        ("points", 0, [2, 5, [0, 1], [2, 3]]),
        ("points", 0, [8, 83, list(range(8)), list(range(8, 78))]),
    ],
)
def test_a_damaged_flower_witness_is_rejected(part, place, value):
    body = committed("flower")
    del body["upper"]
    body["lower"]["witness"][part][0][place] = value
    with pytest.raises(Rejected):
        check(body)


def test_the_five_points_are_shattered_by_a_separate_reading_of_the_definition():
    witness = asdict(five_points().witness)
    r, q, z, alpha = witness["points"][0][0]
    halfsets = list(combinations(range(r), r // 2))
    assert q > r + len(halfsets) == len({*z, *alpha})

    def tau(B, a, marker):
        C, c = (B, 0) if marker == "hub" else marker
        return marker if C != B else (B, (c + a) % q) if (c + a) % q else "hub"

    def colour(B, a, u, v, t):  # of the state (τ_{B,a}, u + vz + aφ_B) at the cell id|O_t
        petals = [C for C, halfset in enumerate(halfsets) if t not in halfset]
        seen = sorted(product(petals, range(1, q)), key=lambda e: e[0] != B)  # likely misfits first
        fits = (
            c for c in [(0, 0), *seen] if all(tau(B, a, tau(c[0], -c[1], e)) == e for e in seen)
        )
        C, b = next(fits)
        return (u + v * z[t] + a * (z[t] - alpha[B]) - b * (z[t] - alpha[C])) % q

    words = {tuple(colour(*w, t) for t in range(5)) for _, *w in witness["hypotheses"]}
    assert words == set(product(*(P for _, _, P in witness["points"]))) and len(words) == 32


def test_the_example_certifies_the_instance_with_no_lemma(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["flower_five.py"])
    runpy.run_path(str(ROOT / "examples" / "flower_five.py"))
    bounds = check_file(tmp_path / "flower-five-r8-q79.cert.json")
    assert (bounds.lower, bounds.assumes, bounds.cls.statement["r"]) == (5, (), 8)


def test_the_search_says_so_where_the_halfsets_do_not_suffice():
    with pytest.raises(Undecided):
        five_points(r=6, q=31)
