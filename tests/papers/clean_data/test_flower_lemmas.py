"""The flower's structural lemmas."""

import json
from itertools import combinations, product

import pytest

from support import check, family, lemma_certificate
from verifier import lemmas
from verifier.core.certificate import FORMAT, VERSION
from verifier.errors import Rejected, TooLarge
from verifier.papers.clean_data.flower import trace_lemmas

SMALL = {"r": 4, "q": 11}


def evaluate(name, **parameters):
    return lemmas.evaluate(f"flower.{name}", parameters)


@pytest.mark.parametrize("name", ["owner-unique", "synchronization"])
@pytest.mark.parametrize(("r", "q"), [(2, 5), (2, 8), (2, 9), (4, 11), (4, 16)])
def test_the_lemmas_hold(name, r, q):
    assert evaluate(name, r=r, q=q).holds


def test_the_three_cases_have_the_sizes_that_their_shapes_predict():
    """Per set of tags: 1 + 10 tuples for each petal seen, and 11² − 11 for each seen twice."""
    common = one_petal = total = 0
    for tags in (tags for size in (2, 3, 4) for tags in combinations(range(4), size)):
        seeing = [len(set(tags) - set(B)) for B in combinations(range(4), 2)]
        common += 1 + 10 * sum(count > 0 for count in seeing)
        one_petal += 110 * seeing.count(2)
        total += 31 ** len(tags)
    sizes = {"common extension": common, "one petal": one_petal}
    assert evaluate("synchronization", **SMALL).evidence == sizes | {
        "rigid": total - common - one_petal
    }


def test_the_two_case_wording_has_a_real_counterexample():
    finding, cls = evaluate("synchronization-two-cases", **SMALL), family("flower", **SMALL)
    assert not finding.holds
    identity, demands = (tuple(range(61)), (0, 0)), []
    for t, undone in zip(finding.evidence["tags"], finding.evidence["corrections"], strict=True):
        B = cls.halfsets.index(tuple(undone["halfset"]))
        F = cls.cell(cls.along(identity, B, cls.minus(undone["a"])), t)
        assert cls.colour(identity, t, F) is not None
        demands.append((t, F))
    for B, amounts in product(range(6), product(range(11), repeat=2)):
        graph = {
            pair
            for (t, F), a in zip(demands, amounts, strict=True)
            for pair in zip(cls.rotation(B, a)[cls.visible[t]].tolist(), F, strict=True)
        }
        assert min(len({x for x, _ in graph}), len({y for _, y in graph})) < len(graph)


def test_affine_rigidity_holds_of_the_formula_that_the_class_uses():
    assert evaluate("affine-rigidity").holds
    cls, w = family("flower", **SMALL), (tuple(range(61)), (3, 7))
    for t in range(4):
        for B, a in product(cls.visible_petals(t), range(11)):
            colour = cls.colour(w, t, cls.cell(cls.along(w, B, cls.minus(a)), t))
            assert colour == trace_lemmas.owner_colour(3, 7, a, 4 + B, t) % 11


@pytest.mark.parametrize(
    "colour",
    [
        lambda u, v, a, alpha, z: u + v * z + a * (z - alpha),
        lambda u, v, a, alpha, z: u + v * z - a * z,
        lambda u, v, a, alpha, z: u + v * z**2 - a * (z - alpha),
    ],
)
def test_affine_rigidity_catches_another_formula(colour):
    assert not trace_lemmas.affine_rigidity(colour).holds


def test_all_traces_occur_exactly_where_four_points_are_shattered():
    special = {"z": [9, 3, 8, 7], "alpha": [10, 4, 2, 0, 5, 6]}
    assert evaluate("traces", **SMALL).evidence["most_traces"] < 16
    assert evaluate("traces", **SMALL, **special).evidence["most_traces"] == 16


def test_the_count_first_bites_at_nineteen():
    finding = evaluate("trace-count")
    assert finding.holds and finding.evidence["least n"] == 19
    assert finding.evidence["total"] == 467_856 + 25_992 + 684 < 524_288
    assert not any(evaluate("trace-count", n=n).holds for n in range(3, 19))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("owner-unique", {"r": 10, "q": 263}),
        ("synchronization", {"r": 8, "q": 79}),
        ("synchronization-two-cases", {"r": 8, "q": 79}),
        ("traces", {"r": 6, "q": 29}),
        ("trace-count", {"n": 10**9}),
    ],
)
def test_limits(name, parameters):
    with pytest.raises(TooLarge):
        evaluate(name, **parameters)


def test_a_certificate_cannot_claim_the_two_case_wording():
    name = "flower.synchronization-two-cases"
    body = json.loads(lemma_certificate(name, SMALL))
    body |= {"format": FORMAT, "version": VERSION}
    assert not check(body).holds
    with pytest.raises(Rejected, match="verdict"):
        check(body | {"holds": True})
