"""The portal graph, its pseudo-cubes, and the adversary that mirrors one star onto another."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from math import comb, floor

import networkx as nx

from verifier.classes.field import galois_field
from verifier.core.dimensions.shattering import Word
from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Json, Label, Point
from verifier.errors import InputError
from verifier.games.declaring import Disproved, Registry, limit_steps, size
from verifier.games.exact import agreed, log_bounds, risk_finding, shown, total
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
)
from verifier.papers.clean_data.portal.definition import Portals

LEMMAS = Registry()
ORDER = size("q", "the order of the field, a prime power", 2, 32)
DRAWS = size("n", "the size of the clean sample", 1, 60)
COPIES = size("d", "the number of components", 1, 4, default=1)
CYCLES = {"c4": "two edges are rewired to close a 4-cycle", "ring": "Z/q stands in for GF(q)"}
COLOURING = {"colouring": "one edge is recoloured"}
DUMMY = "the dummy point"
CLOSED_FORM = "portal-closed-form"  # argued in docs/lemmas.md


def break_graph(G: nx.Graph, q: int, fault: str | None) -> None:
    """Damage the default graph in place. Its vertex 0 is the origin and q² is the line y = 0."""
    match fault:
        case "c4":  # the origin trades one of its lines for a second line through (1,0)
            line = next(w for w in G[q] if w != q * q)
            other = next(v for v in G[line] if v != q)
            traded = next(w for w in G[0] if w != q * q and w not in G[other])
            G.add_edge(0, line, **G[0][traded])
            G.add_edge(other, traded, **G[other][line])
            G.remove_edges_from([(0, traded), (other, line)])
        case "ring":
            G.clear_edges()
            for x, s, b in product(range(q), repeat=3):
                G.add_edge(x * q + (s * x + b) % q, q * q + s * q + b, colour=(x + s) % q)
        case "colouring":
            G[0][q * q]["colour"] = 1
        case "irregular":
            G.remove_edge(0, q * q)
        case "odd-cycle":
            G.add_edge(0, q)


def four_cycle(G: nx.Graph, among: Iterable[int]) -> list[int] | None:
    """The first 4-cycle on these vertices."""
    neighbours = {v: set(G[v]) for v in sorted(among)}
    for u, v in combinations(neighbours, 2):
        common = sorted(w for w in neighbours[u] & neighbours[v] if w in neighbours)
        if len(common) > 1:
            return [u, common[0], v, common[1]]
    return None


@LEMMAS.add(
    "portal.graph",
    ORDER,
    faults=CYCLES
    | COLOURING
    | {"irregular": "one edge is removed", "odd-cycle": "two points are joined"},
)
def graph_properties(q: int, fault: str | None) -> Finding:
    cls = Portals(q)
    G, subject = cls.G, f"the portal graph at q = {q}"
    break_graph(G, q, fault)

    def flaw(problem: str, vertices: Sequence[int]) -> Disproved:
        names = [cls.names[v] for v in vertices]
        return Disproved(f"{subject} {problem} {' – '.join(names)}", vertices=names)

    for u, w in cls.edges:
        if not u < q * q <= w:
            raise flaw("has an edge within one side:", [u, w])
    for v in G:
        if len(G[v]) != q:
            raise flaw(f"has degree {len(G[v])} at", [v])
    if cycle := four_cycle(G, G):
        raise flaw("has the 4-cycle", cycle)
    for v in G:
        if {edge["colour"] for edge in G[v].values()} != set(range(q)):
            raise flaw("is not properly coloured at", [v])
    proves = f"{subject} is {q}-regular, bipartite, C4-free and properly {q}-edge-coloured"
    return Finding(True, proves, {"vertices": len(G), "edges": len(cls.edges)})


def pseudo_square(words: set[Word]) -> set[Word]:
    """The largest pseudo-cube among words of length two: peel those that lack a neighbour."""
    while True:
        firsts, seconds = Counter(a for a, _ in words), Counter(b for _, b in words)
        kept = {word for word in words if firsts[word[0]] > 1 and seconds[word[1]] > 1}
        if kept == words:
            return kept
        words = kept


@LEMMAS.add(
    "portal.no-pseudo-cube",
    replace(ORDER, required=False),
    Parameter("graph", "any bipartite graph, in place of q", "graph"),
    faults=CYCLES,
)
def no_pseudo_cube(q: int | None, graph: Json | None, fault: str | None) -> Finding:
    cls = Portals(q, graph=graph)
    if q is not None:
        break_graph(cls.G, q, fault)
    elif fault:
        raise InputError("a fault breaks the default graph: give q, not a graph")
    pairs = comb(len(cls.points), 2)
    limit_steps((pairs + len(cls.points)) * len(cls.G) // 10)
    columns = {x: [cls.label(h, x) for h in cls.hypotheses] for x in cls.points}
    for e, f in combinations(cls.points, 2):
        words: list[Word] = list(zip(columns[e], columns[f], strict=True))
        if cube := pseudo_square(set(words)):
            corners = sorted(words.index(word) for word in cube)
            cycle = four_cycle(cls.G, {*corners, *e[1:], *f[1:]}) or []
            names, portals = [cls.names[v] for v in cycle], [*map(cls.point_name, (e, f))]
            raise Disproved(
                f"{cls.describe()} has a pseudo-cube on {' and '.join(portals)}, which yields "
                + (f"the 4-cycle {' – '.join(names)}" if cycle else "no 4-cycle"),
                portals=portals,
                words={cls.hypothesis_name((v,)): list(words[v]) for v in corners},
                cycle=names,
            )
    proves = f"{cls.describe()} has no pseudo-cube on any two portals"
    return Finding(True, proves, {"pairs": pairs})


class WithDummy(Portals):
    """The portals, and one more point at which all hypotheses agree."""

    def label(self, h: Hypothesis, x: Point) -> Label:
        return 0 if x == DUMMY else super().label(h, x)

    def has_point(self, x: Point) -> bool:
        return x == DUMMY or bool(0 <= x[0] < self.d and x[1] < x[2] and self.G.has_edge(*x[1:]))

    def point_name(self, x: Point) -> str:
        return DUMMY if x == DUMMY else super().point_name(x)


class Mirror(Game):
    """The marginal is uniform on the target's d stars; with a budget b they have mass b/(2n).

    In each component that misses a colour, the adversary crosses the edge of the least such
    colour, and adds for each observed edge the one of the same colour in the star over there.
    """

    cls: WithDummy
    budget: int

    def __init__(self, q: int, n: int, d: int, b: int | None, fault: str | None) -> None:
        steps = (n + d * q) * 2**d
        limit_steps((2 * q * q) ** d * sample_count(d * q + (b is not None), n) * steps)
        self.cls, self.q, self.n, self.d, self.fault = WithDummy(q, d), q, n, d, fault
        break_graph(self.cls.G, q, fault)
        self.worlds, self.budget = self.cls.hypotheses, b or n
        self.mass = Fraction(b, 2 * n) if b else Fraction(1)

    def star(self, copy: int, v: int) -> dict[Point, int]:
        """The portals at v, each with its colour."""
        return {(copy, min(v, u), max(v, u)): e["colour"] for u, e in self.cls.G[v].items()}

    def marginal(self, world: Hypothesis) -> Mapping[Point, int]:
        inside, whole = self.mass.as_integer_ratio()
        weights = {x: inside for copy, v in enumerate(world) for x in self.star(copy, v)}
        return weights | ({DUMMY: (whole - inside) * len(weights)} if inside < whole else {})

    def moves(self, world: Hypothesis, sample: Sample) -> Sequence[Move]:
        hits = {x: count for (x, _), count in sample.items() if x != DUMMY}
        if sum(hits.values()) > self.budget and self.fault != "greedy":
            return [move(sample, {world})]
        padded, ends = sample.copy(), [{v} for v in world]
        for copy, v in enumerate(world):
            star = self.star(copy, v)
            seen = {colour: hits[x] for x, colour in star.items() if x in hits}
            if omitted := [(colour, x) for x, colour in star.items() if colour not in seen]:
                ends[copy] = set(min(omitted)[1][1:])
                (u,) = ends[copy] - {v}
                across = (*world[:copy], u, *world[copy + 1 :])
                for x, colour in self.star(copy, u).items():
                    if colour in seen:
                        padded[x, self.cls.label(across, x)] += seen[colour]
        return [move(padded, product(*ends))]

    def bound(self) -> Fraction:
        """The chance that a given component is mirrored, times its omitted mass, times d/2."""
        chance = total(
            binomial_chance(self.n, self.mass, hits) * missing_chance(self.q, hits, self.d)
            for hits in range(self.budget + 1)
        )
        return chance * self.mass / (2 * self.q)


def binomial_chance(n: int, p: Fraction, hits: int) -> Fraction:
    return comb(n, hits) * p**hits * (1 - p) ** (n - hits)


def missing_chance(q: int, n: int, d: int = 1) -> Fraction:
    """The chance that n uniform draws from d·q portals miss a colour of a given component."""
    missing = sum((-1) ** (j + 1) * comb(q, j) * (d * q - j) ** n for j in range(1, q + 1))
    return Fraction(missing, (d * q) ** n)


@LEMMAS.add("portal.transcript", ORDER, DRAWS, COPIES, faults=CHEATS | OVERSPEND | COLOURING)
def transcript(q: int, n: int, d: int, fault: str | None) -> Finding:
    game = Mirror(q, n, d, None, fault)
    outcome, cls = Outcome(game, fault), game.cls
    for x in cls.points:
        if cls.label((x[1],) * d, x) == cls.label((x[2],) * d, x):
            raise Disproved(f"the two ends of {cls.point_name(x)} agree there", portal=x)
    proves = (
        f"in {cls.describe()}, for every target and every clean sample of size {n} that misses a "
        "colour, the mirrored sample is the same multiset in the worlds at both ends of the "
        f"omitted portal, is correctly labelled by both, and adds at most {n}; the two worlds "
        "disagree at that portal"
    )
    return Finding(True, proves, outcome.counts)


def mirror_risk(game: Mirror, relation: str, formula: str, setting: str = "") -> Finding:
    outcome = Outcome(game, game.fault)
    subject = (
        f"in {game.cls.describe()}, with a uniform target and n = {game.n}, {setting}the best "
        "risk on the mirrored and shuffled sample"
    )
    risk = outcome.best_risk()
    return risk_finding(
        subject, game.n, risk, relation, game.bound(), formula, (), **outcome.counts
    )


@LEMMAS.add("portal.risk", ORDER, DRAWS, faults=CHEATS | OVERSPEND | IDLE | COLOURING)
def risk(q: int, n: int, fault: str | None) -> Finding:
    return mirror_risk(Mirror(q, n, 1, None, fault), "=", "P(a colour is missing)/(2q)")


@LEMMAS.add("portal.product-risk", ORDER, DRAWS, COPIES, faults=CHEATS | OVERSPEND | IDLE)
def product_risk(q: int, n: int, d: int, fault: str | None) -> Finding:
    return mirror_risk(Mirror(q, n, d, None, fault), ">=", "P(a component misses a colour)/(2q)")


@LEMMAS.add(
    "portal.budget",
    ORDER,
    DRAWS,
    size("b", "the most examples that the adversary may add", 1, 60),
    COPIES,
    faults=CHEATS | {"greedy": "the adversary mirrors whatever its budget"},
)
def budget(q: int, n: int, b: int, d: int, fault: str | None) -> Finding:
    if b > n:
        raise InputError(f"the budget b = {b} exceeds n = {n}; the mirror never needs more than n")
    game = Mirror(q, n, d, b, fault)
    setting = (
        f"with mass α = {game.mass} on the portals and the rest on a dummy point, the mirror "
        f"stays within b = {b} whenever at most b observations hit the portals, and "
    )
    formula = "α·P(at most b hits, and a component misses a colour)/(2q)"
    return mirror_risk(game, ">=", formula, setting)


@LEMMAS.add(
    "portal.budget-event",
    size("n", DRAWS.help, 1, 200),
    faults={"heavy": "the portals have mass 2b/n"},
)
def budget_event(n: int, fault: str | None) -> Finding:
    def affordable(b: int) -> Fraction:
        mass = min(Fraction(2 * b, n), Fraction(1)) if fault else Fraction(b, 2 * n)
        return total(binomial_chance(n, mass, hits) for hits in range(b + 1))

    chance, b = min((affordable(b), b) for b in range(1, n + 1))
    holds = chance >= Fraction(1, 2)
    proves = (
        f"at n = {n}, over all budgets 1 ≤ b ≤ n, the least chance that at most b observations "
        f"hit the portals is {shown(chance)}, at b = {b}, which is "
        f"{'at least' if holds else 'below'} 1/2"
    )
    return Finding(holds, proves, {"n": n, "b": b, "chance": str(chance)})


@LEMMAS.add(
    "portal.rate",
    replace(ORDER, maximum=128),
    faults={"long-sample": "n is ⌊2q·ln q⌋"},
)
def rate(q: int, fault: str | None) -> Finding:
    """The closed form of `portal.risk` at the coupon collector's threshold."""
    galois_field(q)  # there is a portal graph for prime powers only
    n = agreed(floor((2 if fault else 1) * q * log) for log in log_bounds(q))
    if (chance := missing_chance(q, n)) < Fraction(1, 2):
        problem = f"at q = {q} and n = {n}, a colour is missing with chance {shown(chance)} < 1/2"
        raise Disproved(problem, n=n, chance=str(chance))
    subject = (
        f"at q = {q} and n = {n}, a colour is missing with chance at least 1/2; "
        "the risk P(a colour is missing)/(2q)"
    )
    bound, formula = log_bounds(n)[1] / (5 * n), "ln n/(5n) rounded up"
    return risk_finding(subject, n, chance / (2 * q), ">=", bound, formula, (CLOSED_FORM,), q=q)
