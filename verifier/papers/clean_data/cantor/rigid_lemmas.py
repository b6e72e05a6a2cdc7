"""The rigid Cantor class: its clean ERM, and the adversary that adds one copy of every marker."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import perm

from sympy import Symbol, exp, limit, log, oo, sqrt, symbols
from sympy.functions.combinatorial.numbers import stirling

from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Point
from verifier.games.declaring import Disproved, Registry, limit_steps, size
from verifier.games.exact import identity, marker_masses, risk_finding, total
from verifier.games.game import (
    CHEATS,
    IDLE,
    OVERSPEND,
    Game,
    Move,
    Outcome,
    Sample,
    move,
    sample_count,
    version_space,
)
from verifier.papers.clean_data.cantor.definition import PUBLIC, Block, RigidCantor

LEMMAS = Registry()
MARKERS = size("k", "the number of markers", 1, 5)
DRAWS = size("n", "the size of the clean sample", 1, 40)
GRID = size("grid", "masses are multiples of 1/grid", 1, 30, default=20)
SKIP_MARKER = {"skip-marker": "the adversary leaves out one marker"}


def cantor_hypotheses(cls: Block) -> Sequence[Hypothesis]:
    return cls.hypotheses[: -cls.k]


def subsets(members: Sequence[int]) -> Iterator[tuple[int, ...]]:
    for count in range(len(members) + 1):
        yield from combinations(members, count)


class HiddenSet(Game):
    """The marginal is uniform on the core of the target's set; each marker is added once."""

    cls: Block

    def __init__(self, cls: Block, n: int, fault: str | None = None) -> None:
        self.cls, self.n, self.budget, self.worlds = cls, n, cls.k, cantor_hypotheses(cls)
        limit_steps(len(self.worlds) ** 2 * sample_count(cls.chosen, n) * cls.width)
        self.added: Sample = Counter((i, PUBLIC) for i in range(fault == "skip-marker", cls.k))

    def marginal(self, world: Hypothesis) -> Mapping[Point, int]:
        return dict.fromkeys(world[1][self.cls.k :], 1)

    def moves(self, world: Hypothesis, sample: Sample) -> Sequence[Move]:
        twins = [h for h in self.worlds if all(x in h[1] for x, _ in sample)]
        return [move(sample + self.added, twins)]


def guessing_risk(game: HiddenSet, fault: str | None) -> Finding:
    """With ρ of its h core points seen, any guess misses a share (h−ρ)/h · (c−h)/(c−ρ)."""
    outcome, cls, n = Outcome(game, fault), game.cls, game.n
    h, c = cls.chosen, cls.width - cls.k
    onto = (int(stirling(n, seen)) * perm(h, seen) for seen in range(h + 1))
    formula = total(
        Fraction(ways, h**n) * Fraction((h - seen) * (c - h), h * (c - seen))
        for seen, ways in enumerate(onto)
    )
    best, worst = outcome.erm_risk(min), outcome.erm_risk(max)
    where = f"in {cls.describe()}, with a uniform target, n = {n} and the markers added"
    if not best == worst == formula:
        problem = f"the risks of ERMs range from {best} to {worst}, and the formula gives {formula}"
        details = {"best": str(best), "worst": str(worst), "formula": str(formula)}
        raise Disproved(f"{where}, {problem}", **details)
    subject = f"{where}, every ERM's risk, E[({h}−ρ)/{h}·{c - h}/({c}−ρ)] for ρ points seen,"
    bound = (1 - Fraction(1, h)) ** n / 2
    return risk_finding(subject, n, best, ">=", bound, f"½(1−1/{h})^n", (), **outcome.counts)


@LEMMAS.add("cantor-rigid.risk", MARKERS, DRAWS, faults=CHEATS | OVERSPEND | IDLE | SKIP_MARKER)
def risk(k: int, n: int, fault: str | None) -> Finding:
    return guessing_risk(HiddenSet(RigidCantor(k), n, fault), fault)


@LEMMAS.add("cantor-rigid.version-space", MARKERS, faults=SKIP_MARKER)
def no_fallback(k: int, fault: str | None) -> Finding:
    cls = RigidCantor(k)
    markers = list(range(fault == "skip-marker", k))
    seen_sets = [seen for seen in subsets(range(k, 3 * k)) if len(seen) <= k]
    for seen in seen_sets:
        left = version_space(cls, [(x, PUBLIC) for x in (*markers, *seen)])
        if odd := set(left) ^ {h for h in cantor_hypotheses(cls) if set(seen) <= set(h[1])}:
            name = cls.hypothesis_name(min(odd))
            problem = f"the padded sample {'keeps' if min(odd) in left else 'removes'} {name}"
            raise Disproved(f"in {cls.describe()}, {problem}", seen=seen, hypothesis=name)
    proves = (
        f"in {cls.describe()}, one copy of every marker removes every fallback, and leaves "
        "exactly the Cantor hypotheses whose set holds the observed core points"
    )
    return Finding(True, proves, {"observed_sets": len(seen_sets)})


@LEMMAS.add(
    "cantor-rigid.clean-erm",
    size("k", MARKERS.help, 1, 4),
    faults={"first-marker": "the rule always outputs the first fallback"},
)
def clean_erm(k: int, fault: str | None) -> Finding:
    cls, checked = RigidCantor(k), 0
    for target in cls.hypotheses:
        public = [x for x in cls.points if cls.label(target, x) == PUBLIC]
        for seen in subsets(public):
            checked += 1
            unseen = [0] if fault else [i for i in range(k) if i not in seen]
            sound = bool(unseen or version_space(cls, [(x, PUBLIC) for x in seen]))
            for i in unseen:
                errs = [x for x in public if cls.label(("s", i), x) != PUBLIC]
                sound &= set(errs) <= {i} - set(seen)
            if not sound:
                name = cls.hypothesis_name(target)
                problem = f"the rule does not fit an all-⋆ sample of the target {name}"
                raise Disproved(f"in {cls.describe()}, {problem}", target=name, seen=seen)
    proves = (
        f"in {cls.describe()}, on every all-⋆ sample, the fallback of an unseen marker is "
        "consistent and errs only at that marker and where the target is not ⋆; if all markers "
        "are seen, some hypothesis is still consistent"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add(
    "cantor-rigid.markers",
    size("k", MARKERS.help, 1, 30),
    GRID,
    faults={
        "low-threshold": "a light marker has mass at most 1/(2k)",
        "overlap": "one draw may hit two markers at once",
    },
)
def markers(k: int, grid: int, fault: str | None) -> Finding:
    threshold = Fraction(1, 2 * k) if fault == "low-threshold" else Fraction(2, k)
    distributions = list(marker_masses(k, grid))
    for masses in distributions:
        if 2 * (light := sum(mass <= threshold for mass in masses)) < k:
            problem = f"only {light} of {k} markers may have mass at most {threshold}"
            raise Disproved(problem, masses=list(map(str, masses)))
    p, q = symbols("p q")
    both_absent = 1 - p - q + (Symbol("both") if fault == "overlap" else 0)
    identity((1 - p) * (1 - q) - both_absent, p * q, "P(no i)·P(no j) − P(neither) in one draw")
    proves = (
        f"of {k} markers whose masses are multiples of 1/{grid}, at least half have mass at most "
        f"{threshold}; for any masses p and q, (1−p)(1−q) − (1−p−q) = pq ≥ 0, so absence "
        "indicators have nonpositive covariance for every n"
    )
    return Finding(True, proves, {"distributions": len(distributions)})


@LEMMAS.add("cantor-rigid.limit", faults={"root": "k is α·√n"})
def bound_limit(fault: str | None) -> Finding:
    """⌊αn⌋ lies between αn − 1 and αn, and the bound rises with k."""
    alpha, n = symbols("alpha n", positive=True)
    claimed, k = exp(-1 / alpha) / 2, alpha * (sqrt(n) if fault else n)
    for each in (k, k - 1):
        if (found := limit((1 - 1 / each) ** n / 2, n, oo)) != claimed:
            raise Disproved(f"½(1−1/k)^n tends to {found} at k = {each}", limit=str(found))
    proves = "for every α > 0, ½(1−1/k)^n tends to ½e^(−1/α) at k = αn and at k = αn − 1"
    return Finding(True, f"{proves}, and so at k = ⌊αn⌋", {"limit": str(claimed)})


@LEMMAS.add("cantor-rigid.missed-markers", faults={"small-block": "k is n/ln(n+2)"})
def missed_markers(fault: str | None) -> Finding:
    """k/2 light markers are each missed with chance (1 − 2/k)^n or more, which rises with k."""
    n = Symbol("n", positive=True)
    k = n / (log(n + 2) if fault else sqrt(log(n + 2)))
    found = limit(k / 2 * (1 - 2 / k) ** n, n, oo)
    proves = (
        "(k/2)(1−2/k)^n, a lower bound on the expected number of missed light markers that rises "
        f"with k, tends to {'∞' if found == oo else found} at k = {k}"
    )
    return Finding(found == oo, proves, {"limit": str(found)})
