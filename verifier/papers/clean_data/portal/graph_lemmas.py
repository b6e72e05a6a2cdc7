"""The portal graph, its pseudo-cubes, and the learner on clean samples."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product
from math import comb

from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Json, Point, Word
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps, size
from verifier.papers.clean_data.portal.definition import Portals
from verifier.runtime.deadline import checkpoint

LEMMAS = Lemmas()
ORDER = size("q", "the order of the field, a prime power", 2, 32)


def four_cycle(cls: Portals, among: Iterable[int]) -> list[int]:
    """The first 4-cycle on these vertices, or no vertices."""
    neighbours = {v: set(cls.G[v]) for v in sorted(among)}
    for u, v in combinations(neighbours, 2):
        common = sorted(w for w in neighbours[u] & neighbours[v] if w in neighbours)
        if len(common) > 1:
            return [u, common[0], v, common[1]]
    return []


def projections(cls: Portals, count: int) -> Iterator[tuple[Sequence[Point], list[Word]]]:
    """Each set of so many portals, with each vertex's word on it."""
    columns = {x: [cls.label(h, x) for h in cls.hypotheses] for x in cls.points}
    for portals in combinations(cls.points, count):
        checkpoint()
        yield portals, list(zip(*(columns[x] for x in portals), strict=True))


def peeled(words: Iterable[Word]) -> set[Word]:
    """What is left once each word with neighbours in at most one direction has gone, repeatedly.

    On two points that is the largest pseudo-cube.
    """
    lines = {word: [(word[:i], word[i + 1 :]) for i in range(len(word))] for word in words}
    while True:
        crowd = Counter(line for each in lines.values() for line in each)
        kept = {w: each for w, each in lines.items() if sum(crowd[line] > 1 for line in each) > 1}
        if len(kept) == len(lines):
            return set(kept)
        lines = kept


@LEMMAS.add("portal.graph", ORDER)
def graph_properties(q: int, family: type[Portals] = Portals) -> Finding:
    cls = family(q)
    G, subject = cls.G, f"the portal graph at q = {q}"

    def flaw(problem: str, vertices: Sequence[int]) -> Disproved:
        names = [cls.names[v] for v in vertices]
        return Disproved(f"{subject} {problem} {' – '.join(names)}", vertices=names)

    for u, w in cls.edges:
        if not u < q * q <= w:
            raise flaw("has an edge within one side:", [u, w])
    for v in G:
        if len(G[v]) != q:
            raise flaw(f"has degree {len(G[v])} at", [v])
    if cycle := four_cycle(cls, G):
        raise flaw("has the 4-cycle", cycle)
    for v in G:
        if {edge["colour"] for edge in G[v].values()} != set(range(q)):
            raise flaw("is not properly coloured at", [v])
    proves = f"{subject} is {q}-regular, bipartite, C4-free and properly {q}-edge-coloured"
    return Finding(True, proves, {"vertices": len(G), "edges": len(cls.edges)})


@LEMMAS.add(
    "portal.no-pseudo-cube",
    replace(ORDER, required=False),
    Parameter("graph", "any bipartite graph, in place of q", "graph"),
)
def no_pseudo_cube(q: int | None, graph: Json | None, family: type[Portals] = Portals) -> Finding:
    cls = family(q, graph=graph)
    pairs = comb(len(cls.points), 2)
    limit_steps((pairs + len(cls.points)) * len(cls.G) // 10)
    for (e, f), words in projections(cls, 2):
        if cube := peeled(words):
            corners = sorted(words.index(word) for word in cube)
            names = [cls.names[v] for v in four_cycle(cls, {*corners, *e[1:], *f[1:]})]
            portals = [cls.point_name(e), cls.point_name(f)]
            raise Disproved(
                f"{cls.describe()} has a pseudo-cube on {' and '.join(portals)}, which yields "
                + (f"the 4-cycle {' – '.join(names)}" if names else "no 4-cycle"),
                portals=portals,
                words={cls.hypothesis_name((v,)): list(words[v]) for v in corners},
                cycle=names,
            )
    proves = f"{cls.describe()} has no pseudo-cube on any two portals"
    return Finding(True, proves, {"pairs": pairs})


def bipartite_graphs(left: int, right: int) -> Iterator[Json]:
    """All of them, up to the order of the left side."""
    others = range(left, left + right)
    neighbourhoods = [list(N) for count in range(right + 1) for N in combinations(others, count)]
    for rows in combinations_with_replacement(neighbourhoods, left):
        adjacent = [*rows, *([] for _ in others)]
        yield {"vertices": [str(v) for v in range(left + right)], "adjacent": adjacent}


@LEMMAS.add(
    "portal.intersections",
    size("left", "the number of vertices on one side", 2, 8),
    size("right", "the number of vertices on the other side", 2, 8),
)
def intersections(
    left: int,
    right: int,
    family: type[Portals] = Portals,
    find_cycle: Callable[[Portals, Iterable[int]], list[int]] = four_cycle,
) -> Finding:
    """The sketch's two steps, on graphs with 4-cycles too: without them no step has a case."""
    limit_steps(comb(2**right + left - 1, left) * (left * right) ** 2)
    counts: Counter[str] = Counter()
    for graph in bipartite_graphs(left, right):
        cls, cubes = family(graph=graph), 0
        for (e, f), words in projections(cls, 2):
            sides = [
                [set(cls.public_set(*ends)) for ends in ((u, w), (w, u))] for _, u, w in (e, f)
            ]
            meets = [first & second for first, second in product(*sides)]
            where = {"edges": cls.edges, "portals": [e[1:], f[1:]]}
            if bool(peeled(words)) != all(meets):
                problem = "a pseudo-cube and four nonempty public intersections do not go together"
                raise Disproved(f"in {cls.describe()}, {problem}", **where)
            if all(meets):
                cubes += 1
                cycle = find_cycle(cls, {*map(min, meets), *e[1:], *f[1:]})
                sides_of_cycle = zip(cycle, cycle[1:] + cycle[:1], strict=True)
                if len(set(cycle)) != 4 or not all(cls.G.has_edge(*s) for s in sides_of_cycle):
                    problem = "four nonempty public intersections yield no 4-cycle"
                    raise Disproved(f"in {cls.describe()}, {problem}", **where)
        if find_cycle(cls, cls.G) and not cubes:
            raise Disproved(f"{cls.describe()} has a 4-cycle, but no pseudo-cube", edges=cls.edges)
        counts.update(graphs=1, graphs_with_a_cycle=int(cubes > 0), pseudo_cubes=cubes)
    proves = (
        f"in every bipartite graph with sides of {left} and {right}, two portals carry a "
        "pseudo-cube exactly if their four public intersections are nonempty, and these then yield "
        f"a 4-cycle; each of the {counts['graphs_with_a_cycle']} with a 4-cycle has such a pair"
    )
    return Finding(True, proves, dict(counts))


@LEMMAS.add("portal.clean-risk", ORDER, draws(1, 7))
def clean_risk(q: int, n: int, family: type[Portals] = Portals) -> Finding:
    cls, sizes = family(q), range(2, n + 2)
    sets = sum(comb(len(cls.points), count) for count in sizes)
    limit_steps(sets * len(cls.G) * n)
    for count in sizes:
        for portals, words in projections(cls, count):
            if peeled(words):
                names = [cls.point_name(x) for x in portals]
                problem = f"the one-inclusion graph on {', '.join(names)} has a cycle"
                raise Disproved(f"in {cls.describe()}, {problem}", portals=names)
    proves = (
        f"in {cls.describe()}, the one-inclusion graph on any {n + 1} or fewer portals peels away, "
        f"so some learner has risk at most 1/{n + 1} on {n} clean examples, whatever the target "
        "and the marginal"
    )
    return Finding(True, proves, {"sets": sets}, ("portal-leave-one-out",))
