"""The adversary that mirrors one star of the portal graph onto another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, floor

from verifier.classes.field import galois_field
from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Label, Point
from verifier.errors import InputError
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps, size
from verifier.games.exact import agreed, binomial_chance, log_bounds, risk_finding, shown, total
from verifier.games.game import Game, Move, Sample, move, sample_count
from verifier.games.play import Play
from verifier.papers.clean_data.portal.definition import Portals
from verifier.papers.clean_data.portal.graph_lemmas import ORDER

LEMMAS = Lemmas()
DRAWS = draws(1, 60)
COPIES = size("d", "the number of components", 1, 4, default=1)
DUMMY = "the dummy point"


class WithDummy(Portals):
    """The portals, and one more point at which all hypotheses agree."""

    def label(self, h: Hypothesis, x: Point) -> Label:
        return 0 if x == DUMMY else super().label(h, x)

    def has_point(self, x: Point) -> bool:
        return x == DUMMY or bool(0 <= x[0] < self.d and x[1] < x[2] and self.G.has_edge(*x[1:]))

    def point_name(self, x: Point) -> str:
        return DUMMY if x == DUMMY else super().point_name(x)


def portal_mass(b: int, n: int) -> Fraction:
    return Fraction(b, 2 * n)


def missing_chance(q: int, n: int, d: int = 1) -> Fraction:
    """The chance that n uniform draws from d·q portals miss a colour of a given component."""
    missing = sum((-1) ** (j + 1) * comb(q, j) * (d * q - j) ** n for j in range(1, q + 1))
    return Fraction(missing, (d * q) ** n)


class Mirror(Game):
    """The marginal is uniform on the target's d stars; with a budget b they have mass b/(2n).

    In each component that misses a colour, the adversary crosses the edge of the least such
    colour, and adds for each observed edge the one of the same colour in the star over there.
    """

    family = WithDummy
    cls: WithDummy
    budget: int

    def __init__(self, q: int, n: int, d: int = 1, b: int | None = None) -> None:
        steps = (n + d * q) * 2**d
        limit_steps((2 * q * q) ** d * sample_count(d * q + (b is not None), n) * steps)
        self.cls, self.q, self.n, self.d = self.family(q, d), q, n, d
        self.worlds, self.budget = self.cls.hypotheses, b or n
        self.mass = portal_mass(b, n) if b else Fraction(1)
        self.stars = {  # the portals at each vertex, each with its colour
            (copy, v): {(copy, min(v, u), max(v, u)): e["colour"] for u, e in edges.items()}
            for copy, (v, edges) in product(range(d), self.cls.G.adjacency())
        }

    def marginal(self, world: Hypothesis) -> Mapping[Point, int]:
        inside, whole = self.mass.as_integer_ratio()
        weights = {x: inside for vertex in enumerate(world) for x in self.stars[vertex]}
        return weights | ({DUMMY: (whole - inside) * len(weights)} if inside < whole else {})

    def affords(self, hits: int) -> bool:
        return hits <= self.budget

    def moves(self, world: Hypothesis, sample: Sample) -> Sequence[Move]:
        hits = {x: count for (x, _), count in sample.items() if x != DUMMY}
        if not self.affords(sum(hits.values())):
            return super().moves(world, sample)
        padded, ends = sample.copy(), [{v} for v in world]
        for copy, v in enumerate(world):
            star = self.stars[copy, v]
            seen = {colour: hits[x] for x, colour in star.items() if x in hits}
            if omitted := [(colour, x) for x, colour in star.items() if colour not in seen]:
                ends[copy] = set(min(omitted)[1][1:])
                (u,) = ends[copy] - {v}
                across = (*world[:copy], u, *world[copy + 1 :])
                for x, colour in self.stars[copy, u].items():
                    if colour in seen:
                        padded[x, self.cls.label(across, x)] += seen[colour]
        return [move(padded, product(*ends))]

    def due(self) -> Fraction:
        """The chance that a given component misses a colour, and the budget is enough."""
        return total(
            binomial_chance(self.n, self.mass, hits) * missing_chance(self.q, hits, self.d)
            for hits in range(self.budget + 1)
        )


def mirrored(game: Mirror) -> Play:
    """The game played. Each mirrored component doubles the twins, so none is passed over."""
    play = Play(game)
    doublings = total(p * (count.bit_length() - 1) for count, p in play.twin_counts.items())
    if (chance := doublings / game.d) != game.due():
        problem = f"a component is mirrored with chance {chance}, and is due with {game.due()}"
        raise Disproved(f"in {game.cls.describe()}, {problem}", chance=str(chance))
    return play


@LEMMAS.add("portal.transcript", ORDER, DRAWS, COPIES)
def transcript(q: int, n: int, d: int, game: type[Mirror] = Mirror) -> Finding:
    play = mirrored(game(q, n, d))
    cls = play.game.cls
    for x in cls.points:
        if cls.label((x[1],) * d, x) == cls.label((x[2],) * d, x):
            raise Disproved(f"the two ends of {cls.point_name(x)} agree there", portal=x)
    proves = (
        f"in {cls.describe()}, for every target and every clean sample of size {n} that misses a "
        "colour, the mirrored sample is the same multiset in the worlds at both ends of the "
        f"omitted portal, is correctly labelled by both, and adds at most {n}; the two worlds "
        "disagree at that portal"
    )
    return Finding(True, proves, play.counts)


def mirror_risk(
    game: Mirror, play: Play, relation: str, formula: str, setting: str = ""
) -> Finding:
    """A mirrored component costs half of its omitted portal's mass."""
    subject = (
        f"in {game.cls.describe()}, with a uniform target and n = {game.n}, {setting}the best "
        "risk on the mirrored and shuffled sample"
    )
    risk, bound = play.best_risk(), game.due() * game.mass / (2 * game.q)
    return risk_finding(subject, game.n, risk, relation, bound, formula, (), **play.counts)


@LEMMAS.add("portal.risk", ORDER, DRAWS)
def risk(q: int, n: int, game: type[Mirror] = Mirror) -> Finding:
    mirror = game(q, n)
    return mirror_risk(mirror, Play(mirror), "=", "P(a colour is missing)/(2q)")


@LEMMAS.add("portal.product-risk", ORDER, DRAWS, COPIES)
def product_risk(q: int, n: int, d: int, game: type[Mirror] = Mirror) -> Finding:
    mirror = game(q, n, d)
    return mirror_risk(mirror, Play(mirror), ">=", "P(a component misses a colour)/(2q)")


@LEMMAS.add(
    "portal.budget",
    ORDER,
    DRAWS,
    size("b", "the most examples that the adversary may add", 1, 60),
    COPIES,
)
def budget(q: int, n: int, b: int, d: int, game: type[Mirror] = Mirror) -> Finding:
    if b > n:
        raise InputError(f"the budget b = {b} exceeds n = {n}; the mirror never needs more than n")
    mirror = game(q, n, d, b)
    setting = (
        f"with mass α = {mirror.mass} on the portals and the rest on a dummy point, the adversary "
        f"mirrors within b = {b} whenever at most b observations hit the portals, and "
    )
    formula = "α·P(at most b hits, and a component misses a colour)/(2q)"
    return mirror_risk(mirror, mirrored(mirror), ">=", formula, setting)


@LEMMAS.add("portal.budget-event", draws(1, 200))
def budget_event(n: int, mass: Callable[[int, int], Fraction] = portal_mass) -> Finding:
    def affordable(b: int) -> Fraction:
        return total(binomial_chance(n, mass(b, n), hits) for hits in range(b + 1))

    chance, b = min((affordable(b), b) for b in range(1, n + 1))
    holds = chance >= Fraction(1, 2)
    proves = (
        f"at n = {n}, over all budgets 1 ≤ b ≤ n, the least chance that at most b observations "
        f"hit the portals is {shown(chance)}, at b = {b}, which is "
        f"{'at least' if holds else 'below'} 1/2"
    )
    return Finding(holds, proves, {"n": n, "b": b, "chance": str(chance)})


@LEMMAS.add("portal.rate", replace(ORDER, maximum=128))
def rate(q: int, constant: int = 1) -> Finding:
    """The closed form of `portal.risk` at the coupon collector's threshold, n = ⌊q·ln q⌋."""
    galois_field(q)  # there is a portal graph for prime powers only
    n = agreed(floor(constant * q * log) for log in log_bounds(q))
    if (chance := missing_chance(q, n)) < Fraction(1, 2):
        problem = f"at q = {q} and n = {n}, a colour is missing with chance {shown(chance)} < 1/2"
        raise Disproved(problem, n=n, chance=str(chance))
    subject = (
        f"at q = {q} and n = {n}, a colour is missing with chance at least 1/2; "
        "the risk P(a colour is missing)/(2q)"
    )
    bound, formula = log_bounds(n)[1] / (5 * n), "ln n/(5n) rounded up"
    risk = chance / (2 * q)
    return risk_finding(subject, n, risk, ">=", bound, formula, ("portal-closed-form",), q=q)
