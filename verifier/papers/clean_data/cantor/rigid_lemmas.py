"""The rigid Cantor class: its clean ERM, and the adversary that adds one copy of every marker."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any

from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Point
from verifier.games.declaring import Disproved, Lemmas, limit_steps, size
from verifier.games.exact import identity, risk_finding, total
from verifier.games.game import Game, Learner, Move, Sample, move, sample_count, version_space
from verifier.games.play import Play
from verifier.papers.clean_data.cantor.definition import PUBLIC, MarkedCantor, RigidCantor
from verifier.papers.clean_data.cantor.learner_lemmas import (
    DRAWS,
    GRID,
    MANY_MARKERS,
    MARKERS,
    finite_class,
    marker_masses,
)

LEMMAS = Lemmas()

Markers = Callable[[int], Iterable[int]]  # those of k markers that the adversary adds
Scale = Callable[[Any], Any]  # k, as a function of the symbol n


def subsets(members: Sequence[int]) -> Iterator[tuple[int, ...]]:
    for count in range(len(members) + 1):
        yield from combinations(members, count)


class HiddenSet(Game):
    """The marginal is uniform on the core of the target's set; some markers are added once."""

    cls: MarkedCantor

    def __init__(self, cls: MarkedCantor, n: int, added: Iterable[int]) -> None:
        self.cls, self.n, self.budget, self.worlds = cls, n, cls.k, cls.cantors
        limit_steps(len(self.worlds) ** 2 * sample_count(cls.chosen, n) * cls.width)
        self.added: Sample = Counter((i, PUBLIC) for i in added)

    def marginal(self, world: Hypothesis) -> Mapping[Point, int]:
        return dict.fromkeys(world[1][self.cls.k :], 1)

    def moves(self, world: Hypothesis, sample: Sample) -> Sequence[Move]:
        twins = [h for h in self.worlds if all(x in h[1] for x, _ in sample)]
        return [move(sample + self.added, twins)]


def guessing_risk(game: HiddenSet) -> Finding:
    """With ρ of its h core points seen, any guess misses a share (h−ρ)/h · (c−h)/(c−ρ)."""
    play, cls, n = Play(game), game.cls, game.n
    h, c = cls.chosen, cls.width - cls.k

    def chance(seen: int) -> Fraction:
        onto = sum((-1) ** j * comb(seen, j) * (seen - j) ** n for j in range(seen + 1))
        return Fraction(comb(h, seen) * onto, h**n)

    formula = total(chance(s) * Fraction((h - s) * (c - h), h * (c - s)) for s in range(h + 1))
    best, worst = play.risk(version_space, min), play.risk(version_space, max)
    where = f"in {cls.describe()}, with a uniform Cantor target, n = {n} and each marker added once"
    if not best == worst == formula:
        problem = f"the risks of ERMs range from {best} to {worst}, and the formula gives {formula}"
        details = {"best": str(best), "worst": str(worst), "formula": str(formula)}
        raise Disproved(f"{where}, {problem}", **details)
    subject = f"{where}, every ERM's risk, E[({h}−ρ)/{h}·{c - h}/({c}−ρ)] for ρ points seen,"
    bound = (1 - Fraction(1, h)) ** n / 2
    return risk_finding(subject, n, best, ">=", bound, f"½(1−1/{h})^n", (), **play.counts)


@LEMMAS.add("cantor-rigid.risk", MARKERS, DRAWS)
def risk(k: int, n: int, game: type[HiddenSet] = HiddenSet, added: Markers = range) -> Finding:
    return guessing_risk(game(RigidCantor(k), n, added(k)))


@LEMMAS.add("cantor-rigid.version-space", MARKERS)
def no_fallback(k: int, added: Markers = range) -> Finding:
    cls = RigidCantor(k)
    seen_sets = [seen for seen in subsets(range(k, 3 * k)) if len(seen) <= k]
    for seen in seen_sets:
        left = version_space(cls, [(x, PUBLIC) for x in (*added(k), *seen)])
        if odd := set(left) ^ {h for h in cls.cantors if set(seen) <= set(h[1])}:
            name = cls.hypothesis_name(min(odd))
            problem = f"the padded sample {'keeps' if min(odd) in left else 'removes'} {name}"
            raise Disproved(f"in {cls.describe()}, {problem}", seen=seen, hypothesis=name)
    proves = (
        f"in {cls.describe()}, one copy of every marker removes every fallback, and leaves "
        "exactly the Cantor hypotheses whose set holds the observed core points"
    )
    return Finding(True, proves, {"observed_sets": len(seen_sets)})


def unseen_markers(k: int, seen: Collection[int]) -> list[int]:
    return [i for i in range(k) if i not in seen]


@LEMMAS.add("cantor-rigid.clean-erm", size("k", MARKERS.help, 1, 4))
def clean_erm(
    k: int,
    family: type[RigidCantor] = RigidCantor,
    choices: Callable[[int, Collection[int]], list[int]] = unseen_markers,
) -> Finding:
    cls, checked = family(k), 0
    public = {h: [x for x in cls.points if cls.label(h, x) == PUBLIC] for h in cls.hypotheses}
    for target in cls.hypotheses:
        for seen in subsets(public[target]):
            checked += 1
            if markers := choices(k, seen):
                errs = {i: set(public[target]) - set(public["s", i]) for i in markers}
                sound = all(errs[i] <= {i} - set(seen) for i in markers)
            else:
                sound = any(set(seen) <= set(public[h]) for h in cls.cantors)
            if not sound:
                name = cls.hypothesis_name(target)
                problem = f"the rule does not fit an all-⋆ sample of the target {name}"
                raise Disproved(f"in {cls.describe()}, {problem}", target=name, seen=seen)
    proves = (
        f"in {cls.describe()}, on every all-⋆ sample, the fallback of an unseen marker is "
        "consistent and errs only at that marker and where the target is not ⋆; if all markers "
        "are seen, some Cantor hypothesis is consistent"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add("cantor-rigid.finite-class", MARKERS, DRAWS)
def small_block(k: int, n: int, learner: Learner = version_space) -> Finding:
    return finite_class(RigidCantor(k), n, learner)


@LEMMAS.add("cantor-rigid.markers", MANY_MARKERS, GRID)
def markers(k: int, grid: int, light: Fraction = Fraction(2), both_hit: Any = 0) -> Finding:
    """A light marker has mass at most `light`/k."""
    from sympy import symbols

    threshold, distributions = light / k, list(marker_masses(k, grid))
    for masses in distributions:
        if 2 * (count := sum(mass <= threshold for mass in masses)) < k:
            problem = f"only {count} of {k} markers may have mass at most {threshold}"
            raise Disproved(problem, masses=list(map(str, masses)))
    p, q = symbols("p q")
    neither = 1 - p - q + both_hit
    identity((1 - p) * (1 - q) - neither, p * q, "P(no i)·P(no j) − P(neither) in one draw")
    proves = (
        f"of {k} markers whose masses are multiples of 1/{grid}, at least half have mass at most "
        f"{threshold}; for any masses p and q, (1−p)(1−q) − (1−p−q) = pq ≥ 0, so absence "
        "indicators have nonpositive covariance for every n"
    )
    return Finding(True, proves, {"distributions": len(distributions)})


@LEMMAS.add("cantor-rigid.limit")
def bound_limit(scale: Scale = lambda n: n) -> Finding:
    """⌊αn⌋ lies between αn − 1 and αn, and the bound rises with k."""
    from sympy import exp, limit, oo, symbols

    alpha, n = symbols("alpha n", positive=True)
    claimed, k = exp(-1 / alpha) / 2, alpha * scale(n)
    for each in (k, k - 1):
        if (found := limit((1 - 1 / each) ** n / 2, n, oo)) != claimed:
            raise Disproved(f"½(1−1/k)^n tends to {found} at k = {each}", limit=str(found))
    proves = "for every α > 0, ½(1−1/k)^n tends to ½e^(−1/α) at k = αn and at k = αn − 1"
    return Finding(True, f"{proves}, and so at k = ⌊αn⌋", {"limit": str(claimed)})


def largest_small_block(n: Any) -> Any:
    from sympy import log, sqrt

    return n / sqrt(log(n + 2))


@LEMMAS.add("cantor-rigid.small-blocks")
def small_blocks(scale: Scale = largest_small_block) -> Finding:
    """A block has C(2k, k) + k ≤ 4^k hypotheses."""
    from sympy import limit, log, oo, symbols

    n = symbols("n", positive=True)
    found = limit(scale(n) * log(4) / n, n, oo)
    proves = (
        "ln(4^k)/n, which rises with k and bounds the term ln|H|/n in the finite-class error, "
        f"tends to {found} at k = {scale(n)}"
    )
    return Finding(found == 0, proves, {"limit": str(found)}, ("cantor-finite-class",))


@LEMMAS.add("cantor-rigid.missed-markers")
def missed_markers(scale: Scale = largest_small_block) -> Finding:
    """k/2 light markers are each missed with chance (1 − 2/k)^n or more."""
    from sympy import limit, oo, symbols

    n = symbols("n", positive=True)
    k = scale(n)
    found = limit(k / 2 * (1 - 2 / k) ** n, n, oo)
    proves = f"(k/2)(1−2/k)^n tends to {'∞' if found == oo else found} at k = {k}"
    return Finding(found == oo, proves, {"limit": str(found)})
