"""Lemmas that the audit does not use, since each says less than the paper needs.

Certificates and audit files name them, so each keeps its verdict and its evidence. Its sentence
says what it checks, and README.md names the lemma to use in its place.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from verifier.classes.base import ConceptClass
from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Point
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps
from verifier.games.exact import risk_finding, total
from verifier.games.game import Game, Learner, sample_count
from verifier.games.play import Play
from verifier.papers.clean_data.cantor.adversary_lemmas import (
    ANCHORED_BLOCK,
    SEVERAL_MARKERS,
    WIDTH,
    BoxNoise,
    hidden_within,
)
from verifier.papers.clean_data.cantor.definition import PUBLIC, Cantor
from verifier.papers.clean_data.cantor.learner_lemmas import (
    BLOCK,
    DRAWS,
    MARKERS,
    READING,
    least_observed,
)
from verifier.papers.clean_data.cantor.rigid_lemmas import HiddenSet, Markers, guessing_risk
from verifier.papers.clean_data.masked.definition import MaskedTables
from verifier.papers.clean_data.masked.learner_lemmas import SCALE, proper_learner

LEMMAS = Lemmas()


class Clean(Game):
    """Every target with every one of these marginals, and no adversary."""

    def __init__(self, cls: ConceptClass, n: int, marginals: list[dict[Point, int]]) -> None:
        self.cls, self.n, self.marginals = cls, n, marginals
        self.worlds = list(product(cls.hypotheses, range(len(marginals))))

    def target(self, world: tuple[Hypothesis, int]) -> Hypothesis:
        return world[0]

    def marginal(self, world: tuple[Hypothesis, int]) -> Mapping[Point, int]:
        return self.marginals[world[1]]


@LEMMAS.add("masked.proper-learner", SCALE, draws(2, 40))
def masked_average_risk(r: int, n: int, learner: Learner = proper_learner) -> Finding:
    cls = MaskedTables(r)
    width = len(cls.points)
    limit_steps(len(cls.hypotheses) * sample_count(width, n) * (n + 30))
    play = Play(Clean(cls, n, [dict.fromkeys(cls.points, 1)]))
    tails = (n * n * Fraction(right, width) ** (n - 2) for right in range(width))
    bound = total(min(tail, Fraction(1)) for tail in tails) / width
    subject = (
        f"in {cls.describe()}, with a uniform target, the uniform marginal and {n} clean examples, "
        "the proper learner's risk under its worst tie-breaking"
    )
    risk = play.risk(learner, max)
    return risk_finding(subject, n, risk, "<=", bound, "the union bound", (), **play.counts)


@LEMMAS.add("cantor.proper-learner", SEVERAL_MARKERS, BLOCK, DRAWS, READING)
def average_risk(
    k: int, L: int, n: int, reading: str, learner: Learner = least_observed
) -> Finding:
    cls = Cantor(k, L, reading)
    core, count = cls.points[k:], len(cls.hypotheses)
    limit_steps(count * k * sample_count(len(core) + 1, n) * (20 + n + count))
    play = Play(Clean(cls, n, [dict.fromkeys(core, 1) | {i: len(core)} for i in range(k)]))
    regions = [
        total(m for x, m in play.masses(world).items() if cls.label(world[0], x) != PUBLIC)
        for world in play.game.worlds
    ]
    bound = Fraction(1, 2 ** (n + 1)) + total(mu * (1 - mu) ** n for mu in regions) / len(regions)
    subject = (
        f"in {cls.describe()}, on average over the targets and over the marginals with half of "
        f"the mass on one marker and half on the core, with mass μ off ⋆ and {n} clean examples, "
        "the least-observed-marker learner's risk under its worst tie-breaking"
    )
    risk, formula = play.risk(learner, max), "2^(−n−1) + E[μ(1−μ)^n]"
    return risk_finding(subject, n, risk, "<=", bound, formula, (), **play.counts)


@LEMMAS.add("cantor.fallback-on-any-block", MARKERS, BLOCK, READING)
def perfect_fallback(k: int, L: int, reading: str, family: type[Cantor] = Cantor) -> Finding:
    cls = family(k, L, reading)
    for target in cls.hypotheses:
        public = [x for x in cls.points if cls.label(target, x) == PUBLIC]
        errors = (sum(cls.label(s, x) != PUBLIC for x in public) for s in cls.fallbacks)
        if least := Fraction(min(errors), len(public)):
            name = cls.hypothesis_name(target)
            problem = f"every fallback errs on at least {least} of the points where {name} is ⋆"
            raise Disproved(f"in {cls.describe()}, {problem}", target=name, least_error=str(least))
    proves = f"in {cls.describe()}, each target has a fallback that is right wherever it is ⋆"
    return Finding(True, proves)


@LEMMAS.add("cantor.padding", SEVERAL_MARKERS, ANCHORED_BLOCK, DRAWS, WIDTH, READING)
def one_heavy_marker(
    k: int, L: int, n: int, B: int, reading: str, game: type[BoxNoise] = BoxNoise
) -> Finding:
    cls, allowed = Cantor(k, L, reading), Fraction(n, B + 1)
    targets = [h for h in cls.cantors if h[1][: k + 1] == tuple(range(k + 1))]
    play = Play(game(cls, targets, 1, n, B))
    where = f"in {cls.describe()}, with one heavy marker, n = {n} and box noise of width {B}"
    distance = hidden_within(play, allowed, where)
    subject = (
        f"{where}, the transcripts of two such markers are within total variation {distance} ≤ "
        "n/(B+1), and the risk of the best choice of a fallback"
    )
    more = play.counts | {
        "distance": str(distance),
        "best_proper_risk": str(play.risk(lambda *_: cls.hypotheses)),
        "best_improper_risk": str(play.best_risk()),
    }
    risk, bound = play.risk(lambda *_: cls.fallbacks), (Fraction(1, k) - allowed) / 2
    return risk_finding(subject, n, risk, ">=", bound, "½(1/k − n/(B+1))", (), **more)


@LEMMAS.add("cantor.guess", MARKERS, BLOCK, DRAWS)
def rigid_adversary(
    k: int, L: int, n: int, game: type[HiddenSet] = HiddenSet, added: Markers = range
) -> Finding:
    return guessing_risk(game(Cantor(k, L), n, added(k)))
