"""The incidence class of K_N, and the adversary that steers an ERM with one positive edge."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb

from sympy import Add, Rational, Symbol, binomial, expand_func

from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Point
from verifier.games.declaring import Disproved, Registry, limit_steps, size
from verifier.games.exact import agreed, identity, log_bounds, risk_finding, shown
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
from verifier.papers.clean_data.kn.definition import ZERO, CompleteGraph

LEMMAS = Registry()
VERTICES = size("N", "the number of vertices", 3, 40)
DRAWS = size("n", "the size of the clean sample", 1, 40)
ONE_END = {"one-end": "a vertex is incident only to the edges whose smaller end it is"}
FEW_VERTICES = {"few-vertices": "N is ⌈n/ln n⌉ + 3"}
MAX_LISTED_TOURNAMENT = 6
CLOSED_FORM = "kn-closed-form"  # argued in docs/lemmas.md
ISOLATED_CONSTANT = 7  # the paper leaves its constant c open


class OneEnd(CompleteGraph):
    def label(self, h: Hypothesis, x: Point) -> int:
        return int(h == x[0])


def complete_graph(N: int, fault: str | None) -> CompleteGraph:
    return OneEnd(N) if fault == "one-end" else CompleteGraph(N)


class Steering(Game):
    """D_I is uniform on the edges that avoid I. The adversary joins I to a random isolated J."""

    budget = 1

    def __init__(self, N: int, n: int) -> None:
        limit_steps(N**3 * (n + N) * sample_count(comb(N - 1, 2), n) // 4)
        self.cls, self.n, self.worlds = CompleteGraph(N), n, range(N)

    def marginal(self, world: int) -> Mapping[Point, int]:
        return {edge: 1 for edge in self.cls.points if world not in edge}

    def untouched(self, sample: Sample) -> list[int]:
        """Z: the target and the isolated vertices."""
        return [v for v in self.worlds if all(v not in edge for edge, _ in sample)]

    def moves(self, world: int, sample: Sample) -> Sequence[Move]:
        edges = [(min(world, J), max(world, J)) for J in self.untouched(sample) if world != J]
        steered = [move(sample + Counter([(edge, 1)]), edge) for edge in edges]
        return steered or [move(sample, {world})]


def isolation_chance(N: int, n: int) -> Fraction:
    """P(|Z| ≥ 2), by inclusion and exclusion over the sets of isolated vertices."""
    m = N - 1
    covering = sum((-1) ** j * comb(m, j) * comb(m - j, 2) ** n for j in range(m + 1))
    return 1 - Fraction(covering, comb(m, 2) ** n)


def vertices_for(n: int, fault: str | None) -> int:
    """N = ⌈8n/ln n⌉."""
    factor, spare = (1, 3) if fault == "few-vertices" else (8, 0)
    return agreed(ceil(factor * n / log) for log in log_bounds(n)) + spare


@LEMMAS.add("kn.adjacent", VERTICES, faults=ONE_END)
def adjacent(N: int, fault: str | None) -> Finding:
    cls = complete_graph(N, fault)
    pairs = [(e, f) for e, f in combinations(cls.points, 2) if set(e) & set(f)]
    for e, f in pairs:
        if len({(cls.label(h, e), cls.label(h, f)) for h in cls.hypotheses}) < 4:
            names = f"{cls.point_name(e)} and {cls.point_name(f)}"
            raise Disproved(f"{cls.describe()} does not shatter {names}", edges=[e, f])
    proves = f"{cls.describe()} shatters every two adjacent edges"
    return Finding(True, proves, {"pairs": len(pairs)})


@LEMMAS.add("kn.version-space", VERTICES, faults=ONE_END)
def two_remain(N: int, fault: str | None) -> Finding:
    """A clean sample that avoids both ends lies between the empty one and the full one."""
    cls = complete_graph(N, fault)
    for edge in cls.points:
        full = [(other, 0) for other in cls.points if not set(other) & set(edge)]
        for clean in ([], full):
            if (left := version_space(cls, [(edge, 1), *clean])) != list(edge):
                names = [cls.hypothesis_name(h) for h in left]
                problem = f"a positive {cls.point_name(edge)} leaves {', '.join(names)} consistent"
                raise Disproved(f"in {cls.describe()}, {problem}", edge=edge, left=names)
    proves = (
        f"in {cls.describe()}, for all I ≠ J and every clean sample that avoids both, "
        "adding ({I,J},1) leaves exactly h_I and h_J consistent"
    )
    return Finding(True, proves, {"edges": len(cls.points)})


@LEMMAS.add("kn.posterior", VERTICES, DRAWS, faults={"skewed": "D_0 favours one edge"})
def posterior(N: int, n: int, fault: str | None) -> Finding:
    class Clean(Steering):
        def marginal(self, world: int) -> Mapping[Point, int]:
            favoured = {(1, 2): 2} if fault and world == 0 else {}
            return {**super().marginal(world), **favoured}

        def moves(self, world: int, sample: Sample) -> Sequence[Move]:
            return [move(sample, self.untouched(sample))]

    proves = (
        f"on K_{N}, given any clean sample of size {n}, a uniform target is uniform on the "
        "vertices that the sample does not touch"
    )
    return Finding(True, proves, Outcome(Clean(N, n)).counts)


@LEMMAS.add(
    "kn.tournament",
    size("z", "the number of candidates", 2, 30),
    faults={"abstain": "the rule may output neither end of the added edge"},
)
def tournament(z: int, fault: str | None) -> Finding:
    """p[i, j] is the chance that the rule outputs h_j once {i, j} is added."""
    pairs, p = list(combinations(range(z), 2)), {}
    for i, j in pairs:
        p[i, j] = Symbol(f"p_{i}_{j}")
        p[j, i] = 1 - p[i, j] - (Symbol("neither") if fault else 0)
    steered = Add(*p.values()) / len(p)
    identity(steered, Rational(1, 2), f"the chance of steering a rule on {z} candidates")
    proves = (
        f"on {z} candidates, a uniform choice of the other end steers every ERM, deterministic "
        "or randomized, off a uniform target with probability exactly 1/2"
    )
    evidence: dict[str, object] = {"probability": str(steered.expand())}
    if z > MAX_LISTED_TOURNAMENT:
        return Finding(True, proves, evidence)
    tails = product(*pairs)  # a tournament names the tail of each edge
    least = Fraction(min(len(set(tail)) for tail in tails), z)
    proves += f"; in every tournament a share of at least {least} has an outgoing edge"
    evidence |= {"tournaments": 2 ** len(pairs), "least_share": str(least)}
    return Finding(least >= Fraction(1, 2), proves, evidence)


@LEMMAS.add("kn.error", VERTICES, faults=ONE_END)
def error(N: int, fault: str | None) -> Finding:
    cls, claimed = complete_graph(N, fault), Fraction(2, N - 1)
    for target, h in product(range(N), cls.hypotheses):
        if h == target:
            continue
        support = [edge for edge in cls.points if target not in edge]
        wrong = sum(cls.label(h, edge) != cls.label(target, edge) for edge in support)
        if (share := Fraction(wrong, len(support))) != (0 if h == ZERO else claimed):
            problem = f"on K_{N}, {cls.hypothesis_name(h)} errs on {share} of D_{target}"
            raise Disproved(problem, target=target, hypothesis=h, error=str(share))
    proves = (
        f"on K_{N}, for all I ≠ J, h_J errs on exactly 2/(N−1) = {claimed} of D_I, and the "
        "all-zero hypothesis on none"
    )
    return Finding(True, proves, {"error": str(claimed)})


@LEMMAS.add("kn.covariance", faults={"same-vertex": "the two vertices may be the same"})
def covariance(fault: str | None) -> Finding:
    m = Symbol("m")
    one, two = (expand_func(binomial(m - j, 2) / binomial(m, 2)) for j in (1, 1 if fault else 2))
    gap = 2 * (m - 2) / (m**2 * (m - 1))
    identity(one**2 - two, gap, "P(an edge avoids u)² − P(it avoids u and v)")
    proves = (
        f"on m ≥ 2 vertices, P(a uniform edge avoids u)² − P(it avoids u and v) = {gap} ≥ 0, so "
        "isolation indicators have nonpositive covariance for every N and n"
    )
    return Finding(True, proves, {"gap": str(gap)})


@LEMMAS.add("kn.isolated", size("n", DRAWS.help, 2, 1000), faults=FEW_VERTICES)
def isolated(n: int, fault: str | None) -> Finding:
    N = vertices_for(n, fault)
    m, edges = N - 1, comb(N - 1, 2)
    one, two = (Fraction(comb(m - j, 2), edges) ** n for j in (1, 2))
    expected = m * one
    # E ≥ c·n^(3/4)/ln n, raised to the fourth power.
    many = bool(agreed((expected * log / ISOLATED_CONSTANT) ** 4 >= n**3 for log in log_bounds(n)))
    negative = two <= one**2
    proves = (
        f"at n = {n} and N = {N}, the expected number of isolated vertices is {shown(expected)}, "
        f"which {'is' if many else 'is not'} at least "
        f"{ISOLATED_CONSTANT}·n^(3/4)/ln n, and their indicators have "
        f"{'nonpositive' if negative else 'positive'} covariance"
    )
    return Finding(many and negative, proves, {"n": n, "N": N, "expected": str(expected)})


@LEMMAS.add("kn.risk", VERTICES, DRAWS, faults=CHEATS | OVERSPEND | IDLE)
def risk(N: int, n: int, fault: str | None) -> Finding:
    outcome, chance = Outcome(Steering(N, n), fault), isolation_chance(N, n)
    subject = (
        f"on K_{N} with a uniform target, n = {n} and at most one added example, the best ERM's "
        "risk on the shuffled sample"
    )
    formula = "P(|Z| ≥ 2)/(N−1)"
    return risk_finding(
        subject, n, outcome.erm_risk(), "=", chance / (N - 1), formula, (), **outcome.counts
    )


@LEMMAS.add("kn.rate", size("n", DRAWS.help, 2, 300), faults=FEW_VERTICES)
def rate(n: int, fault: str | None) -> Finding:
    """The second-moment bound, and the closed form of `kn.risk` at the paper's N."""
    N = vertices_for(n, fault)
    chance, expected = isolation_chance(N, n), (N - 1) * Fraction(N - 3, N - 1) ** n
    if chance < (floor := max(expected / (1 + expected), Fraction(1, 2))):
        problem = f"at n = {n} and N = {N}, P(|Z| ≥ 2) = {shown(chance)} is below {shown(floor)}"
        raise Disproved(problem, N=N, chance=str(chance))
    subject = (
        f"at n = {n} and N = {N}, P(|Z| ≥ 2) is at least 1/2 and meets the second-moment bound; "
        "the risk P(|Z| ≥ 2)/(N−1)"
    )
    bound, formula = log_bounds(n)[1] / (9 * n), "ln n/(9n) rounded up"
    return risk_finding(subject, n, chance / (N - 1), ">=", bound, formula, (CLOSED_FORM,), N=N)
