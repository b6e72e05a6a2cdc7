"""No false statement about Littlestone, star, teaching or RTD gets past the checker."""

import copy
import random
from contextlib import suppress
from itertools import permutations

import pytest

from oracle_learning import ORACLES
from support import body_of, certify, check, family, matrix
from verifier.errors import Rejected

each_dimension = pytest.mark.parametrize("dimension", ORACLES)
JUNK = [None, True, -1, 10**30, "0", [], [[]], {}, [0, "x"]]
CUBE = ["00", "01", "10", "11"]


def random_rows(seed):
    rng = random.Random(seed)
    labels, width = ["01", "001", "abc"][seed % 3], rng.randint(4, 6)
    return [rng.choices(labels, k=width) for _ in range(rng.randint(8, 24))]


def places(value):
    """Each (container, key) below a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in list(keys):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(value, rng):
    container, key = rng.choice(list(places(value)) or [([0], 0)])
    kind = rng.random()
    if kind < 0.5 and type(container[key]) is int:
        container[key] += rng.choice([-2, -1, 1, 2])
    elif kind < 0.7:
        del container[key]
    elif kind < 0.85 and isinstance(container, list):
        container.insert(rng.randrange(len(container)), copy.deepcopy(container[key]))
    else:
        container[key] = copy.deepcopy(rng.choice(JUNK))


def upper(dimension, rows, bound, **proof):
    return {
        "format": "verify-certificate",
        "version": 1,
        "dimension": {"name": dimension},
        "class": matrix(rows).statement,
        "upper": {"bound": bound, "proof": {"rule": dimension} | proof},
    }


def lower(dimension, rows, bound, **witness):
    body = upper(dimension, rows, bound)
    del body["upper"]
    return body | {"lower": {"bound": bound, "witness": witness}}


@each_dimension
def test_no_mutation_of_a_false_statement_is_accepted(dimension):
    rng = random.Random(dimension)
    for seed in range(12):
        honest = body_of(certify(dimension, matrix(random_rows(seed))))
        too_low, too_high = copy.deepcopy(honest), copy.deepcopy(honest)
        del too_low["lower"], too_high["upper"]
        too_low["upper"]["bound"] -= 1
        if bounds := too_low["upper"]["proof"].get("bounds"):
            bounds[:] = [min(bound, too_low["upper"]["bound"]) for bound in bounds]
        too_high["lower"]["bound"] += 1
        if "size" in too_high["lower"]["witness"]:
            too_high["lower"]["witness"]["size"] += 1
        for false, side, part in ((too_low, "upper", "proof"), (too_high, "lower", "witness")):
            for attempt in range(30):
                body = copy.deepcopy(false)
                for _ in range(attempt % 4):
                    mutate(body[side][part], rng)
                with pytest.raises(Rejected):
                    check(body)


@each_dimension
def test_a_certificate_moved_to_a_nearby_class_is_true_or_rejected(dimension):
    rng, false_ones = random.Random(dimension), 0
    for seed in range(20):
        rows = random_rows(seed)
        honest = body_of(certify(dimension, matrix(rows)))
        for _ in range(12):
            other = copy.deepcopy(rows)
            for _ in range(rng.randint(1, 6)):
                rng.choice(other)[rng.randrange(len(rows[0]))] = rng.choice(rng.choice(rows))
            value = ORACLES[dimension](other)
            false_ones += value != honest["lower"]["bound"]
            for dropped in ("lower", "upper"):
                body = {key: part for key, part in honest.items() if key != dropped}
                with suppress(Rejected):
                    bounds = check(body | {"class": matrix(other).statement})
                    assert bounds.lower <= value
                    assert bounds.upper is None or value <= bounds.upper
    assert false_ones >= 5


@pytest.mark.parametrize(("proved", "stated"), list(permutations([*ORACLES, "vc"], 2)))
def test_a_rule_serves_its_own_dimension_only(proved, stated):
    body = body_of(certify(proved, family("warmuth"), at_most=5))
    check(body)
    with pytest.raises(Rejected, match=r"not for the|does not apply"):
        check(body | {"dimension": {"name": stated}})


def test_a_teaching_order_does_not_bound_the_teaching_dimension():
    body = body_of(certify("rtd", family("intervals", n=6), at_most=2))
    body["dimension"]["name"] = body["upper"]["proof"]["rule"] = "teaching"
    with pytest.raises(Rejected, match="fits another"):
        check(body)


def test_one_hard_hypothesis_does_not_bound_rtd():
    body = body_of(certify("teaching", family("intervals", n=6), at_least=6))
    with pytest.raises(Rejected, match="a tree is missing"):
        check(body | {"dimension": {"name": "rtd"}})


def test_every_lemma_of_a_learner_is_needed():
    honest = body_of(certify("littlestone", family("chen-cheng-tang"), at_most=5))
    lemmas = honest["upper"]["proof"]["lemmas"]
    assert len(lemmas) > 20
    for i in range(0, len(lemmas), 5):
        honest["upper"]["proof"]["lemmas"] = lemmas[:i] + lemmas[i + 1 :]
        with pytest.raises(Rejected, match=r"two labels|do not reach"):
            check(honest)


def test_a_weaker_lemma_does_not_displace_a_stronger_one():
    body = body_of(certify("littlestone", family("chen-cheng-tang"), at_most=5))
    proof = body["upper"]["proof"]
    proof["lemmas"] = [[k + more, *rest] for k, *rest in proof["lemmas"] for more in (0, 1)]
    assert check(body).upper == 5


def test_every_step_of_a_tree_is_needed():
    honest = body_of(certify("teaching", family("chen-cheng-tang"), at_least=5))
    (tree,) = honest["lower"]["witness"]["trees"]
    assert len(tree) > 2
    for i in range(len(tree)):
        honest["lower"]["witness"]["trees"] = [tree[:i] + tree[i + 1 :]]
        with pytest.raises(Rejected):
            check(honest)


def test_a_star_bound_is_accepted_exactly_when_each_prefix_keeps_to_it():
    rng, verdicts = random.Random(0), set()
    for seed in range(60):
        rows = random_rows(seed)
        order = rng.sample(range(len(rows[0])), len(rows[0]))
        bounds = [1]
        for _ in order[1:]:
            bounds.append(bounds[-1] + (rng.random() < 0.7))
        prefixes = ([[row[x] for x in order[: i + 1]] for row in rows] for i in range(len(order)))
        true = all(ORACLES["star"](p) <= bound for p, bound in zip(prefixes, bounds, strict=True))
        accepted = False
        with suppress(Rejected):
            accepted = bool(check(upper("star", rows, bounds[-1], order=order, bounds=bounds)))
        assert accepted == true, seed
        verdicts.add(true)
    assert verdicts == {True, False}


SINGLETONS = ["000", "100", "010", "001"]
FORGERIES = [
    ("do not reach", upper("littlestone", CUBE, 1, lemmas=[])),
    ("two labels", upper("littlestone", CUBE, 1, lemmas=[[2, 0]])),
    ("do not reach", upper("littlestone", CUBE, 1, lemmas=[[3, 0]])),
    ("do not reach", upper("littlestone", CUBE, 1, lemmas=[[2, 0, 0]])),
    ("out of range", upper("littlestone", ["0", "1"], 0, lemmas=[[1, 0]])),
    ("outside the class", upper("littlestone", CUBE, 1, lemmas=[[2, 0, -1]])),
    ("complete tree", lower("littlestone", CUBE, 2, points=[0, 1], hypotheses=[0, 1, 2])),
    ("leaves its path", lower("littlestone", CUBE, 2, points=[0, 1, 1], hypotheses=[0, 3, 2, 1])),
    ("same label", lower("littlestone", CUBE, 2, points=[0, 1, 1], hypotheses=[0, 1, 0, 1])),
    ("enough different", upper("star", CUBE, 1, order=[], bounds=[])),
    ("larger star", upper("star", CUBE, 1, order=[0, 1], bounds=[1, 1])),
    ("each point once", upper("star", CUBE, 1, order=[0, 0], bounds=[1, 1])),
    ("needs a bound", upper("star", CUBE, 1, order=[0, 1], bounds=[1])),
    ("outside 0..1", upper("star", CUBE, 1, order=[0, 1], bounds=[1, 2])),
    ("skip or fall", upper("star", CUBE, 1, order=[0, 1], bounds=[0, 1])),
    ("skip or fall", upper("star", SINGLETONS, 2, order=[0, 1, 2], bounds=[1, 2, 1])),
    ("own point", lower("star", CUBE, 2, points=[0, 0], hypotheses=[0, 2, 2])),
    ("own point", lower("star", CUBE, 2, points=[0, 1], hypotheses=[0, 2, 3])),
    ("a centre", lower("star", ["00", "10"], 2, points=[0, 1], hypotheses=[0, 1])),
    ("enough points", upper("teaching", CUBE, 1, lessons=[])),
    ("enough points", upper("rtd", CUBE, 1, lessons=[])),
    ("enough points", upper("teaching", SINGLETONS, 2, lessons=[])),  # halving is for RTD alone
    ("exactly one", upper("teaching", SINGLETONS, 1, lessons=[[1, 0], [2, 1], [3, 2]])),
    ("exactly one", upper("rtd", ["0", "1"], 0, lessons=[[1], [1]])),
    ("larger than", upper("rtd", ["0", "1"], 0, lessons=[[0, 0], [1]])),
    ("fits another", upper("rtd", SINGLETONS, 1, lessons=[[0, 0], [1, 0], [2, 1], [3, 2]])),
    ("same word", lower("teaching", ["0", "0"], 9, size=9, hypotheses=[0, 1], trees=[[1]])),
    ("too few", lower("rtd", ["0"], 1, size=1, hypotheses=[0], trees=[[]])),
    ("foreign", lower("teaching", CUBE, 1, size=1, hypotheses=[0, -1], trees=[[]])),
    ("at least 1", lower("teaching", CUBE, -1, size=-1, hypotheses=[0, 1], trees=[[]])),
    ("teaching set", lower("teaching", CUBE, 2, size=2, hypotheses=[0, 1], trees=[[]])),
    ("teaching set", lower("teaching", CUBE, 3, size=3, hypotheses=[0, 1, 2], trees=[[1]])),
    ("no remaining", lower("teaching", CUBE, 3, size=3, hypotheses=[0, 1, 2], trees=[[0]])),
    ("leaves room", lower("teaching", CUBE, 3, size=3, hypotheses=[0, 1, 2], trees=[[[0, 1, 2]]])),
    ("leaves room", lower("teaching", CUBE, 3, size=3, hypotheses=[0, 1, 2], trees=[[[1, 1, 2]]])),
    ("left over", lower("teaching", CUBE, 1, size=1, hypotheses=[0, 1], trees=[[1]])),
]


@pytest.mark.parametrize(("reason", "body"), FORGERIES, ids=[reason for reason, _ in FORGERIES])
def test_a_forgery_is_rejected_for_its_reason(reason, body):
    with pytest.raises(Rejected, match=reason):
        check(body)


@pytest.mark.parametrize("dimension", ["star", "teaching", "rtd"])
def test_a_partial_class_is_rejected(dimension):
    body = body_of(certify(dimension, matrix(["0*", "1*", "11"], "label")))
    body["class"]["asterisk"] = "undefined"
    with pytest.raises(Rejected, match="total classes"):
        check(body)


def test_a_littlestone_bound_does_not_survive_another_reading_of_the_asterisk():
    rows = ["00", "0*", "*0", "**", "11", "22"]
    for proved, stated in permutations(["label", "undefined"]):
        body = body_of(certify("littlestone", matrix(rows, proved)))
        body["class"]["asterisk"] = stated
        with pytest.raises(Rejected):
            check(body)
