"""Exact risks, against known values and against brute force over ordered samples."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest

from support import family
from verifier import lemmas
from verifier.games import game
from verifier.games.declaring import Disproved
from verifier.games.play import Play
from verifier.games.tails import failure_chance
from verifier.papers.clean_data.cantor.learner_lemmas import least_observed
from verifier.papers.clean_data.flower.adversary_lemmas import LineAdversary
from verifier.papers.clean_data.masked.adversary_lemmas import Padding
from verifier.papers.clean_data.masked.learner_lemmas import ONE_TARGET
from verifier.papers.clean_data.portal.graph_lemmas import peeled


def risk(name, **parameters):
    finding = lemmas.evaluate(name, parameters)
    assert finding.holds
    return Fraction(finding.evidence["risk"])


def least_risk(plays, answers):
    """`plays` lists equally likely (transcript, loss of each answer)."""
    losses = defaultdict(list)
    for seen, loss in plays:
        losses[frozenset(Counter(seen).items())].append(loss)
    best = (
        min(sum(loss(a) for loss in each) for a in answers(seen)) for seen, each in losses.items()
    )
    return Fraction(sum(best), sum(map(len, losses.values())))


@pytest.mark.parametrize(
    ("q", "n", "expected"),
    [(2, 2, "1/8"), (3, 2, "1/6"), (3, 3, "7/54"), (3, 5, "31/486"), (5, 4, "1/10")],
)
def test_portal_risks(q, n, expected):
    assert risk("portal.risk", q=q, n=n) == Fraction(expected)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_masked_risk(n):
    assert risk("masked.risk", n=n) == Fraction(1, 4)


def test_flower_risk_is_exact_at_the_smallest_scale():
    evidence = lemmas.evaluate("flower.risk", {"r": 2, "q": 5}).evidence
    assert evidence["risk"] == evidence["coin_learner_risk"] == "1/4"


@pytest.mark.parametrize(("k", "n"), [(1, 1), (2, 1), (2, 4), (3, 3)])
def test_rigid_cantor_risk(k, n):
    seen = [len(set(draws)) for draws in product(range(k), repeat=n)]
    expected = sum(Fraction(k - rho, 2 * k - rho) for rho in seen) / len(seen)
    assert risk("cantor-rigid.risk", k=k, n=n) == expected


@pytest.mark.parametrize(("n", "b"), [(2, 1), (3, 1), (3, 2)])
def test_the_budgeted_mirror_against_every_predictor(n, b):
    cls = family("portal", q=2)
    G, plays = cls.G, []

    def example(v, colour):
        (u,) = (u for u in G[v] if G[v][u]["colour"] == colour)
        x = (0, min(u, v), max(u, v))
        return x, cls.label((v,), x)

    for v, draws in product(G, product([0, 1] * b + [None] * (4 * n - 2 * b), repeat=n)):
        hits = [colour for colour in draws if colour is not None]
        seen = [example(v, colour) for colour in hits]
        if len(hits) <= b and (missing := {0, 1} - set(hits)):
            (u,) = set(example(v, min(missing))[0][1:]) - {v}
            seen += [example(u, colour) for colour in hits]
        plays.append((tuple(sorted(seen)), len(hits), v))
    weights, total = Counter(plays), 0
    for view in {play[:2] for play in weights}:
        tests = [(example(v, c), weights[(*view, v)]) for v in G for c in (0, 1)]
        total += min(
            sum(weight for (x, y), weight in tests if predictor[cls.points.index(x)] != y)
            for predictor in product((0, 1), repeat=len(cls.points))
        )
    expected = Fraction(total, len(plays)) * Fraction(b, 4 * n)
    assert risk("portal.budget", q=2, n=n, b=b) == expected


@pytest.mark.parametrize(("N", "n"), [(4, 1), (4, 2), (5, 2)])
def test_the_steered_erm_against_ordered_samples(N, n):
    cls, plays = family("kn", N=N), []
    for target in range(N):
        support = [e for e in combinations(range(N), 2) if target not in e]

        def loss(h, support=support):
            return Fraction(sum(cls.label(h, e) for e in support), len(support))

        for draws in product(support, repeat=n):
            isolated = sorted(set(range(N)).difference([target], *draws))
            added = [[(tuple(sorted((target, J))), 1)] for J in isolated] or [[]]
            plays += [([(e, 0) for e in draws] + a, loss) for a in added] * (2 // len(added))

    def consistent(seen):
        return [h for h in cls.hypotheses if all(cls.label(h, x) == y for (x, y), _ in seen)]

    assert risk("kn.risk", N=N, n=n) == least_risk(plays, consistent)


def test_box_noise_against_ordered_samples():
    n, B, plays = 2, 4, []
    for heavy, *draws in product((0, 1), repeat=1 + n):
        for noise in product(range(B + 1), repeat=2):
            seen = (
                [heavy] * sum(draws) + ["core"] * draws.count(0) + ["anchor"] * (2 * B - sum(noise))
            )
            seen += [0] * noise[0] + [1] * noise[1]
            plays.append((seen, lambda i, heavy=heavy: Fraction(i == heavy, 2)))
    assert risk("cantor.padding", k=2, L=2, n=n, B=B) == least_risk(plays, lambda _: (0, 1))


def test_a_set_of_heavy_markers_against_ordered_samples():
    B, plays = 4, []
    for R in combinations(range(3), 2):
        for draw, *noise in product((*R, "core", "core"), *[range(B + 1)] * 3):
            seen = [draw, *(i for i in range(3) for _ in range(noise[i]))]
            plays.append((seen, lambda i, R=R: i in R))  # the anchor's count follows from the rest
    found = risk("cantor.hidden-markers", k=3, L=2, heavy=2, n=1, B=B)
    assert found == least_risk(plays, lambda _: range(3))


def test_a_guess_of_the_set_against_ordered_samples():
    sets = [set(T) for T in combinations(range(7), 3)]
    plays = [([x], lambda guess, T=T: len(T - guess) > 3 / 4) for T in sets for x in T]
    assert risk("cantor.missed-share", k=1, L=3, n=1) == least_risk(plays, lambda _: sets)


def test_the_chance_of_failure_against_ordered_samples():
    cls, urn = family("cantor", k=3, L=1), [0, 0, 0, 1, 1, 2]
    counts = [[draws.count(i) for i in range(3)] for draws in product(urn, repeat=4)]
    expected = Fraction(sum(min(c) in c[:2] for c in counts), len(counts))
    setting = cls.cantors[0], Counter(urn)
    assert failure_chance(cls, least_observed, setting, 4, Fraction(1, 4)) == expected


@pytest.mark.parametrize("seed", range(30))
def test_words_peel_away_exactly_if_their_lines_form_a_forest(seed):
    words = random.Random(seed).sample(list(product(range(3), repeat=3)), 9)
    lines = nx.Graph((w, (i, w[:i] + w[i + 1 :])) for w in words for i in range(3))
    assert nx.is_forest(lines) == (not peeled(words))


def test_samples_up_to_order_have_their_multinomial_weights():
    ordered = Counter(frozenset(Counter(draws).items()) for draws in product("aabccc", repeat=4))
    listed = game.samples({"a": 2, "b": 1, "c": 3}, 4)
    assert {frozenset(sample.items()): weight for sample, weight in listed} == ordered


def test_one_masked_target_stands_for_all():
    played = Padding(2)
    whole = Play(played).best_risk()
    played.symmetry = ONE_TARGET
    for k in played.cls.hypotheses[::9]:
        played.worlds = [k]
        assert Play(played).best_risk() == whole


@pytest.mark.parametrize("seed", range(6))
def test_one_flower_target_stands_for_all(seed):
    rng, q = random.Random(seed), [5, 8, 9][seed % 3]
    z0, z1, *alpha = rng.sample(range(q), 4)
    played = LineAdversary(r=2, q=q, z=[z0, z1], alpha=alpha)
    sigma = tuple(rng.sample(range(played.cls.markers), played.cls.markers))
    played.worlds = [(sigma, (rng.randrange(q), rng.randrange(q)))]
    played.check_lines()
    assert Play(played).best_risk() == Fraction(1, 4)


@pytest.mark.parametrize(
    ("point", "label", "truth"),
    [((0, (0, 1, 2, 3), (0, 1)), "*", r"\*"), ((0, (0, 0, 0, 0), (0, 1)), 0, "no label")],
)
def test_an_undefined_or_foreign_point_may_not_be_inserted(point, label, truth):
    played = LineAdversary(r=2, q=5)
    played.moves = lambda w, sample: [game.move(sample + Counter([(point, label)]), {w})]
    with pytest.raises(Disproved, match=f"where the target has {truth}"):
        Play(played)
