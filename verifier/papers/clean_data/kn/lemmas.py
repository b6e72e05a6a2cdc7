"""The incidence class of K_N, and the adversary that steers an ERM with one positive edge."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import ceil, comb
from typing import Any

from verifier.core.lemma import Finding
from verifier.core.values import Point
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps, size
from verifier.games.exact import agreed, identity, log_bounds, risk_finding, shown
from verifier.games.game import Game, Move, Sample, move, sample_count, version_space
from verifier.games.play import Play
from verifier.papers.clean_data.kn.definition import ZERO, CompleteGraph

LEMMAS = Lemmas()
VERTICES = size("N", "the number of vertices", 3, 40)
MAX_LISTED_TOURNAMENT = 6
ISOLATED_CONSTANT = 7  # the paper leaves its constant c open

Scale = Callable[[Any, Any], Any]  # of n and ln n, as numbers or as symbols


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


class Untouched(Steering):
    """Nothing is added, and all of Z are twins."""

    def moves(self, world: int, sample: Sample) -> Sequence[Move]:
        return [move(sample, self.untouched(sample))]


def isolation_chance(N: int, n: int) -> Fraction:
    """P(|Z| ≥ 2), by inclusion and exclusion over the sets of isolated vertices."""
    m = N - 1
    covering = sum((-1) ** j * comb(m, j) * comb(m - j, 2) ** n for j in range(m + 1))
    return 1 - Fraction(covering, comb(m, 2) ** n)


def expected_isolated(N: int, n: int) -> Fraction:
    """An edge on N − 1 vertices avoids a given one with chance 1 − 2/(N − 1)."""
    return (N - 1) * (1 - Fraction(2, N - 1)) ** n


def paper_scale(n: Any, log: Any) -> Any:
    return 8 * n / log


def vertices_for(n: int, scale: Scale = paper_scale) -> int:
    return agreed(ceil(scale(n, log)) for log in log_bounds(n))


@LEMMAS.add("kn.adjacent", VERTICES)
def adjacent(N: int, family: type[CompleteGraph] = CompleteGraph) -> Finding:
    cls = family(N)
    pairs = [(e, f) for e, f in combinations(cls.points, 2) if set(e) & set(f)]
    for e, f in pairs:
        if len({(cls.label(h, e), cls.label(h, f)) for h in cls.hypotheses}) < 4:
            names = f"{cls.point_name(e)} and {cls.point_name(f)}"
            raise Disproved(f"{cls.describe()} does not shatter {names}", edges=[e, f])
    proves = f"{cls.describe()} shatters every two adjacent edges"
    return Finding(True, proves, {"pairs": len(pairs)})


@LEMMAS.add("kn.version-space", VERTICES)
def two_remain(N: int, family: type[CompleteGraph] = CompleteGraph) -> Finding:
    """A clean sample that avoids both ends lies between the empty one and the full one."""
    cls = family(N)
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


@LEMMAS.add("kn.posterior", VERTICES, draws(1, 40))
def posterior(N: int, n: int, game: type[Untouched] = Untouched) -> Finding:
    proves = (
        f"on K_{N}, given any clean sample of size {n}, a uniform target is uniform on the "
        "vertices that the sample does not touch"
    )
    return Finding(True, proves, Play(game(N, n)).counts)


@LEMMAS.add("kn.tournament", size("z", "the number of candidates", 2, 30))
def tournament(z: int, other_end: Callable[[Any], Any] = lambda p: 1 - p) -> Finding:
    """p[i, j] is the chance that the rule outputs h_j once {i, j} is added."""
    from sympy import Add, Rational, Symbol

    pairs, p = list(combinations(range(z), 2)), {}
    for i, j in pairs:
        p[i, j] = Symbol(f"p_{i}_{j}")
        p[j, i] = other_end(p[i, j])
    steered = Add(*p.values()) / len(p)
    identity(steered, Rational(1, 2), f"the chance of steering a rule on {z} candidates")
    proves = (
        f"on {z} candidates, a uniform choice of the other end steers every rule that outputs an "
        "end of the added edge, at random or not, off a uniform target with probability exactly 1/2"
    )
    evidence: dict[str, object] = {"probability": str(steered.expand())}
    if z > MAX_LISTED_TOURNAMENT:
        return Finding(True, proves, evidence)
    tails = product(*pairs)  # a tournament names the tail of each edge
    least = Fraction(min(len(set(tail)) for tail in tails), z)
    proves += f"; in every tournament a share of at least {least} has an outgoing edge"
    evidence |= {"tournaments": 2 ** len(pairs), "least_share": str(least)}
    return Finding(least >= Fraction(1, 2), proves, evidence)


@LEMMAS.add("kn.error", VERTICES)
def error(N: int, family: type[CompleteGraph] = CompleteGraph) -> Finding:
    cls, claimed = family(N), Fraction(2, N - 1)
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


@LEMMAS.add("kn.covariance")
def covariance(vertices: str = "uv") -> Finding:
    from sympy import Symbol, binomial, expand_func

    m = Symbol("m")
    one, both = (expand_func(binomial(m - j, 2) / binomial(m, 2)) for j in (1, len(set(vertices))))
    gap = 2 * (m - 2) / (m**2 * (m - 1))
    identity(one**2 - both, gap, "P(an edge avoids u)² − P(it avoids u and v)")
    proves = (
        "on m ≥ 2 vertices, P(a uniform edge avoids u)² − P(it avoids u and v) = "
        "2(m−2)/(m²(m−1)) ≥ 0, so isolation indicators have nonpositive covariance for all N and n"
    )
    return Finding(True, proves, {"gap": str(gap)})


@LEMMAS.add("kn.isolated", draws(2, 1000))
def isolated(n: int, scale: Scale = paper_scale) -> Finding:
    N = vertices_for(n, scale)
    expected = expected_isolated(N, n)
    # E ≥ c·n^(3/4)/ln n, raised to the fourth power.
    many = bool(agreed((expected * log / ISOLATED_CONSTANT) ** 4 >= n**3 for log in log_bounds(n)))
    proves = (
        f"at n = {n} and N = {N}, the expected number of isolated vertices is {shown(expected)}, "
        f"which {'is' if many else 'is not'} at least {ISOLATED_CONSTANT}·n^(3/4)/ln n"
    )
    return Finding(many, proves, {"n": n, "N": N, "expected": str(expected)})


@LEMMAS.add("kn.isolation-limit")
def isolation_limit(scale: Scale = paper_scale) -> Finding:
    """The limit is of the logarithm of `expected_isolated`, which rises with N."""
    from sympy import Symbol, limit, log, oo

    n = Symbol("n", positive=True)
    N = scale(n, log(n))
    if (found := limit(log(N - 1) + n * log(1 - 2 / (N - 1)), n, oo)) != oo:
        problem = f"at N = {N}, the log of the expected count of isolated ones tends to {found}"
        raise Disproved(problem, limit=str(found))
    proves = (
        f"at N = ⌈{N}⌉, the expected number of isolated vertices tends to ∞, and so the chance of "
        "at least two, and with it P(|Z| ≥ 2), tends to 1"
    )
    return Finding(True, proves, {"limit": str(found)}, ("kn-second-moment",))


@LEMMAS.add("kn.risk", VERTICES, draws(1, 40))
def risk(N: int, n: int, game: type[Steering] = Steering) -> Finding:
    play, bound = Play(game(N, n)), isolation_chance(N, n) / (N - 1)
    subject = (
        f"on K_{N} with a uniform target, n = {n} and an edge added from the target to a random "
        "isolated vertex, the best ERM's risk on the shuffled sample"
    )
    best = play.risk(version_space)
    return risk_finding(subject, n, best, "=", bound, "P(|Z| ≥ 2)/(N−1)", (), **play.counts)


@LEMMAS.add("kn.rate", draws(2, 300))
def rate(n: int, scale: Scale = paper_scale) -> Finding:
    """The second-moment bound, and the closed form of `kn.risk` at the paper's N."""
    N = vertices_for(n, scale)
    chance, expected = isolation_chance(N, n), expected_isolated(N, n)
    if chance < (floor := max(expected / (1 + expected), Fraction(1, 2))):
        problem = f"at n = {n} and N = {N}, P(|Z| ≥ 2) = {shown(chance)} is below {shown(floor)}"
        raise Disproved(problem, N=N, chance=str(chance))
    isolation = (
        f"P(|Z| ≥ 2) is 1, since {n} edges cannot touch {N - 1} vertices"
        if chance == 1
        else f"P(|Z| ≥ 2) is at least 1/2 and the second-moment bound {shown(floor)}"
    )
    subject = f"at n = {n} and N = {N}, {isolation}; the risk P(|Z| ≥ 2)/(N−1)"
    bound, formula = log_bounds(n)[1] / (9 * n), "ln n/(9n) rounded up"
    return risk_finding(
        subject, n, chance / (N - 1), ">=", bound, formula, ("kn-closed-form",), N=N
    )
