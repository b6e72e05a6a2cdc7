"""The flower's definition, its certified values, and the ways in which its rule rejects."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from support import body_of, certify, check, family
from verifier.errors import InputError, Rejected, TooLarge
from verifier.papers.clean_data.flower import rule
from verifier.papers.clean_data.flower.planes import Space

LISTED = {"z": [9, 3, 8, 7], "alpha": [10, 4, 2, 0, 5, 6]}
LISTED_OPTIONS = "--z 9,3,8,7 --alpha 10,4,2,0,5,6"


def flower(r=4, q=11, **more):
    return family("flower", r=r, q=q, **more)


def proved(**parameters):
    return body_of(certify("partial-vc", flower(**parameters)))


def cases(body):
    return body["upper"]["proof"]["cases"]


def seeded_flower(seed, q):
    elements = random.Random(seed).sample(range(q), 10)
    return flower(q=q, z=elements[:4], alpha=elements[4:])


def has_box(vectors, q):
    """By trying every gap between two colours at every tag. For a prime q."""
    size = len(vectors[0])
    present = np.zeros((q,) * size, bool)
    present[tuple(np.transpose(vectors))] = True
    for gaps in product(range(1, q // 2 + 1), repeat=size):
        corners = present
        for axis, gap in enumerate(gaps):
            corners = corners & np.roll(corners, gap, axis)
        if corners.any():
            return True
    return False


def with_affine_parts(cls, tags, vectors):
    z, pairs = np.take(cls.nodes, tags), product(range(cls.q), repeat=2)
    return np.concatenate([(np.array(vectors) + u + v * z) % cls.q for u, v in pairs])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--r 4 --q 9", "must exceed r + m = 4 + 6"),
        ("--r 2 --q 4", "must exceed"),
        ("--r 4 --q 12", "not a prime power"),
        ("--r 3 --q 11", "must be even"),
        ("--r 2 --q 5 --z 1,1", "--z repeats"),
        ("--r 2 --q 5 --alpha 4,4", "--alpha repeats"),
        ("--r 2 --q 5 --z 0,2", "2 is both a z and an α"),
        ("--r 2 --q 5 --z 0", "needs 2 elements"),
        ("--r 2 --q 5 --alpha 2,5", "from 0 to 4"),
        ("--r 10 --q 263", "--r all"),
    ],
)
def test_bad_parameters_are_refused_with_the_reason(verify, options, cause):
    run = verify(f"partial-vc flower {options}")
    assert run.code == 2 and cause in run.err


@pytest.mark.parametrize("dimension", ["vc", "ds", "natarajan", "graph"])
def test_other_dimensions_name_the_command_to_use(dimension):
    with pytest.raises(InputError, match="verify partial-vc"):
        certify(dimension, flower())


@pytest.mark.parametrize("part", ["points", "hypotheses", "table"])
def test_the_class_is_never_listed(part):
    with pytest.raises(TooLarge, match=r"61!·121 states"):
        getattr(flower(), part)


@pytest.mark.parametrize("q", [5, 8, 9])
def test_rotations_add_as_the_field_does(q):
    cls = flower(2, q)
    for a, b in product(range(q), repeat=2):
        composed = cls.rotation(1, a)[cls.rotation(1, b)]
        assert composed.tolist() == cls.rotation(1, cls.field.add[a, b]).tolist()
        assert cls.rotation(1, a)[0] == cls.petal(1)[a]
        assert cls.rotation(1, a)[1:q].tolist() == list(range(1, q))


def test_only_real_points_and_states_belong():
    cls, F, sigma = flower(2, 5), (8, 0, 2, 3), tuple(range(9))
    assert cls.has_point((1, F, (0, 4))) and cls.has_hypothesis((sigma, (4, 0)))
    pairs = [(1, 1), (4, 0), (0, 5), (-1, 2), (0, 1, 2)]
    tables = [(8, 8, 2, 3), (9, 0, 2, 3), (-1, 0, 2, 3), F[:3], ("8", 0, 2, 3), "8023"]
    points = [(2, F, (0, 1)), *((0, F, P) for P in pairs), *((0, G, (0, 1)) for G in tables), 7]
    assert not any(map(cls.has_point, points))
    states = [(sigma, (5, 0)), (sigma, (0, -1)), (sigma[1:], (0, 0)), ((1, *sigma[1:]), (0, 0))]
    assert not any(map(cls.has_hypothesis, states))


def test_names_are_short():
    cls, swapped = flower(), (0, 2, 1, *range(3, 61))
    w = cls.along((tuple(range(61)), (0, 0)), 3, 1)
    assert cls.hypothesis_name(w) == "σ = τ({1,2},1), p = 4 + 1z"
    assert cls.point_name((0, cls.cell(w, 0), (2, 5))) == "tag 0, τ({1,2},1), {2,5}"
    assert cls.point_name((1, cls.cell(w, 1), (2, 5))) == "tag 1, id, {2,5}"
    assert cls.hypothesis_name((swapped, (0, 0))).startswith("σ = 1→2 2→1,")
    assert "moves 60 markers" in cls.hypothesis_name((tuple(range(60, -1, -1)), (0, 0)))


@pytest.mark.parametrize(
    ("r", "q", "lists", "value"),
    [
        *((2, q, {}, 2) for q in (5, 7, 8, 9)),
        *((4, q, {}, 3) for q in (11, 13, 16)),
        (4, 11, LISTED, 4),
        (6, 29, {}, 4),
    ],
)
def test_exact_values(r, q, lists, value):
    result = certify("partial-vc", flower(r, q, **lists))
    assert (result.status, result.value) == ("verified", value)
    assert result.assumes == ("flower-left-action", "flower-extension")


def test_values_agree_with_a_brute_force_on_the_rotations():
    values, tags, identity = set(), range(4), (tuple(range(61)), (0, 0))
    for seed in range(28, 36):
        cls = seeded_flower(seed, 11)
        states = [cls.along(identity, B, a) for B, a in product(range(6), range(11))]
        colours = [[cls.colour(w, t, cls.cell(identity, t)) for t in tags] for w in states]
        expected = 4 if has_box(with_affine_parts(cls, tags, colours), 11) else 3
        assert certify("partial-vc", cls).value == expected
        values.add(expected)
    assert values == {3, 4}


def test_the_search_for_a_box_agrees_with_brute_force():
    rng, cls, verdicts = random.Random(0), flower(), []
    for tags, count in [((1, 1), 1), ((1, 1), 3), ((0, 2, 3), 4), ((0, 1, 2, 3), 45)] * 6:
        vectors = [[rng.randrange(11) for _ in tags] for _ in range(count)]
        space = Space(cls, tags)
        verdicts.append(space.box(space.names(np.array(vectors))) is not None)
        assert verdicts[-1] == has_box(with_affine_parts(cls, tags, vectors), 11)
    assert set(verdicts) == {True, False}


def test_below_nineteen_comes_with_the_exact_value_and_says_why_it_is_weak(verify):
    run = verify("partial-vc flower --r 4 --q 11 --below 19")
    assert run.code == 0 and "exactly 3" in run.out
    assert 'one point per tag, which alone gives at most 4, and so "below nineteen"' in run.out


def test_below_four_is_refuted_with_a_witness(verify):
    run = verify(f"partial-vc flower --r 4 --q 11 {LISTED_OPTIONS} --below 4 --json")
    assert (run.code, run.json["status"], run.json["lower"]) == (1, "refuted", 4)
    assert [P for _, _, P in run.json["witness"]["points"]] == [[0, 1], [0, 1], [4, 8], [3, 9]]
    assert verify("check", run.json["certificate"]).code == 0


@pytest.mark.parametrize(("least", "status"), [(3, "verified"), (4, "refuted"), (10**8, "refuted")])
def test_lower_claims(least, status):
    assert certify("partial-vc", flower(), at_least=least).status == status


def test_a_union_has_the_value_of_its_best_block_and_needs_every_block():
    blocks = [flower(2, 5).statement, flower().statement]
    body = body_of(certify("partial-vc", family("union", blocks=blocks)))
    assert (check(body).lower, check(body).upper) == (3, 3)
    body["upper"]["proof"]["blocks"].pop()
    with pytest.raises(Rejected, match="each block"):
        check(body)


def test_each_case_is_needed():
    for removed in range(5):
        body = proved()
        del cases(body)[removed]
        with pytest.raises(Rejected, match="is missing"):
            check(body)


def test_each_plane_is_needed():
    body = proved()
    planes = cases(body)[-1]["planes"]
    for removed in range(0, len(planes), 7):
        cases(body)[-1]["planes"] = planes[:removed] + planes[removed + 1 :]
        with pytest.raises(Rejected, match="outside the planes"):
            check(body)


@pytest.mark.parametrize("compared", [True, False])
def test_a_proof_moved_to_where_it_is_false_is_rejected(monkeypatch, compared):
    if not compared:
        monkeypatch.setattr(rule, "MAX_CELLS", 0)
    for cls in (flower(**LISTED), seeded_flower(30, 11)):
        body = proved()
        del body["lower"]
        body["class"] = cls.statement
        with pytest.raises(Rejected, match=r"outside the planes|hold a box"):
            check(body)


def test_planes_that_cover_everything_hold_a_box():
    body = proved(**LISTED)
    del body["lower"]
    body["upper"]["bound"] = 3
    planes = [[0, 0, a, b] for a, b in product(range(7), repeat=2)]
    cases(body).append({"tags": [0, 1, 2, 3], "planes": planes})
    with pytest.raises(Rejected, match="hold a box"):
        check(body)


@pytest.mark.parametrize("bound", [0, 1, 2])
def test_a_lower_bound_than_the_true_one_is_rejected(bound):
    body = proved()
    del body["lower"]
    body["upper"]["bound"] = bound
    subsets = combinations(range(4), bound + 1)
    cases(body)[4:] = [{"tags": tags, "planes": [[0] * len(tags)]} for tags in subsets]
    with pytest.raises(Rejected, match=r"single point|hold a box|outside the planes"):
        check(body)


@pytest.mark.parametrize(
    "planes", [[], [[]], [[0]], [[0, 11]], [[0, -1]], [[0, True]], [0], None, [[0, 0]] * 62]
)
def test_malformed_planes_are_rejected(planes):
    body = proved()
    cases(body)[0]["planes"] = planes
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize("tags", [[0, 0], [0, 9], [], "01", [[0], 1]])
def test_a_stray_case_is_rejected(tags):
    body = proved()
    cases(body).append({"tags": tags, "planes": [[0, 0]]})
    with pytest.raises(Rejected):
        check(body)


@pytest.mark.parametrize(
    "change",
    [
        {"dimension": {"name": "ds"}},
        {"class": {"family": "kn", "N": 9}},
        {"class": {"family": "union", "blocks": [{"family": "kn", "N": 9}]}},
    ],
)
def test_the_rule_serves_no_other_class_or_dimension(change):
    body = proved()
    del body["lower"]
    body["upper"]["proof"]["blocks"] = [{"cases": cases(body)}]
    with pytest.raises(Rejected, match="the flower rule"):
        check(body | change)


def test_a_witness_with_an_altered_state_is_rejected():
    body = proved()
    sigma = body["lower"]["witness"]["hypotheses"][0][0]
    sigma[59], sigma[60] = sigma[60], sigma[59]
    with pytest.raises(Rejected, match="does not shatter"):
        check(body)


def test_past_the_limit_on_cells_the_three_cases_are_assumed_and_named():
    result = certify("partial-vc", flower(4, 173))
    assert result.value is not None and "flower-three-cases" in result.assumes


def test_assuming_the_three_cases_gives_the_same_values(monkeypatch):
    classes = [seeded_flower(seed, q) for seed, q in enumerate((11, 11, 11, 13, 16, 25), 30)]
    values = [certify("partial-vc", cls).value for cls in classes]
    monkeypatch.setattr(rule, "MAX_CELLS", 0)
    assert [certify("partial-vc", cls).value for cls in classes] == values


def test_a_certificate_for_a_huge_flower_is_refused_at_once():
    body = proved()
    del body["lower"]
    body["class"] |= {"r": 12, "q": 1021}
    with pytest.raises(TooLarge):
        check(body)
