"""Real instances, mapped into the formulas for all sizes, satisfy them.

Any points and hypotheses must satisfy the laws, also at the size where the whole is refuted.
A real witness must satisfy the demands as well.
"""

import random
from collections import Counter
from functools import cache
from itertools import product

import networkx as nx
import numpy as np
import pytest
from msgspec.structs import asdict

from support import certify, family
from verifier.core.record import frozen
from verifier.core.values import UNDEFINED
from verifier.papers.clean_data.flower.hesse import five_points
from verifier_encodings.clean_data import cantor, flower, kn, masked, portal


def faults(cnf, meanings):
    """How many laws are broken and how many demands unmet, when each variable has its meaning."""
    true = {
        number if meanings[kind](*indices) else -number
        for (kind, *indices), number in cnf.variables.items()
    }
    unmet = sum(literal not in true for literal in cnf.demands)
    return sum(map(true.isdisjoint, cnf.clauses)) - unmet, unmet


def fill_tree(cnf, cls, points, hypotheses, rng):
    """A hypothesis for each node: mostly a true neighbour of its parent, or else a near miss."""
    word = {h: [cls.label(h, x) for x in points] for h in hypotheses}
    at = {(): rng.choice(hypotheses)}
    for u, v, direction in cnf.edges:
        misses = {
            h: sum((word[h][i] == word[at[u]][i]) == (i == direction) for i in cnf.points)
            for h in hypotheses
        }
        at[v] = min(hypotheses, key=lambda h, misses=misses: misses[h] + rng.random())
    return at


def tree_meanings(cnf, cls, points, at):
    def label(v, i):
        return cls.label(at[v], points[i])

    meanings = {
        "same": lambda u, v: at[u] == at[v],
        "agree": lambda u, v, i: label(u, i) == label(v, i),
        "gives": lambda v, i, y: label(v, i) == ("⋆" if y == "star" else y),
    }
    if cls.statement["family"] == "portal":
        for i, (_, u, w) in enumerate(points):
            at["u", i], at["w", i] = (u,), (w,)
        side = nx.bipartite.color(cls.G)
        meanings["adjacent"] = lambda a, b: cls.G.has_edge(*at[a], *at[b])
        meanings["left"] = lambda a: side[at[a][0]]
    if cls.statement["family"] == "masked":
        meanings |= masked_meanings(cnf, points, at, lambda v, i: label(v, i)[1])
    return meanings


def masked_meanings(cnf, points, at, label):
    width, needed = len(at[()]), {}
    for u, v, i in cnf.edges:
        differing = [B for B in range(width) if label(u, i)[B] != label(v, i)[B]]
        needed |= {v: differing[-1]} if differing else {}
    columns = list(dict.fromkeys(needed.values()))

    def entry(table, c):  # a column beyond those needed is hidden, and holds zeros
        return table[columns[c]] if c < len(columns) else "*"

    def is_wrong(bit, shown):
        return shown not in ("*", bit)

    return {
        "shown": lambda i, c: entry(points[i][1], c) != "*",
        "value": lambda i, c: entry(points[i][1], c) == "1",
        "bit": lambda v, c: entry(at[v], c) == "1",
        "label": lambda v, i, c: entry(label(v, i), c) == "1",
        "wrong": lambda v, i, c: is_wrong(entry(at[v], c), entry(points[i][1], c)),
        "near": lambda v, i: sum(map(is_wrong, at[v], points[i][1])) <= 1,
        "apart": lambda v, c: v in needed and columns.index(needed[v]) == c,
    }


def portals_of(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    adjacent = [[w for w in graph[v] if w > v] for v in graph]
    return family("portal", graph={"vertices": list(map(str, graph)), "adjacent": adjacent})


def sampled_faults(cnf, cls, rounds):
    rng = random.Random(0)
    for _ in range(rounds):
        if cls.statement.get("r") == 6:  # tables and displays within a few flips of zero
            tables = [["01"[rng.random() < 0.05] for _ in range(20)] for _ in range(60)]
            tags = rng.choices(range(6), k=len(cnf.points))
            points = [
                (t, "".join("*" if t in B else b for B, b in zip(cls.halfsets, k, strict=True)))
                for t, k in zip(tags, tables, strict=False)
            ]
            hypotheses = list(map("".join, tables))
        else:
            points = rng.choices(cls.points, k=len(cnf.points))
            hypotheses = rng.sample(cls.hypotheses, max(2, len(cls.hypotheses) * 4 // 5))
        at = fill_tree(cnf, cls, points, hypotheses, rng)
        yield faults(cnf, tree_meanings(cnf, cls, points, at))


TREES = [
    (kn, "vc", 2, family("kn", N=3)),
    (kn, "vc", 2, family("kn", N=6)),
    (portal, "ds", 1, family("portal", q=2)),
    (portal, "ds", 1, family("portal", q=3)),
    (portal, "ds", 1, portals_of(nx.heawood_graph())),
    (portal, "ds", 1, portals_of(nx.balanced_tree(2, 2))),
    (masked, "ds", 2, family("masked", r=2)),
    (masked, "ds", 2, family("masked", r=4)),
    (cantor, "ds", 1, family("cantor-rigid", k=2)),
    (cantor, "ds", 1, family("cantor", k=2, L=1)),
    (cantor, "ds", 1, family("cantor", k=1, L=2, reading="any")),
]


@pytest.mark.parametrize(("module", "dimension", "value", "cls"), TREES)
def test_any_tree_keeps_the_laws_and_a_witness_meets_the_demands(module, dimension, value, cls):
    for broken, unmet in sampled_faults(module.formula(value + 1), cls, 40):
        assert broken == 0 < unmet
    witness, cnf = certify(dimension, cls).witness, module.formula(value)
    points = frozen(witness["points"])
    at = fill_tree(cnf, cls, points, frozen(witness["hypotheses"]), random.Random(0))
    assert faults(cnf, tree_meanings(cnf, cls, points, at)) == (0, 0)


def test_masked_tables_with_twenty_columns_keep_the_laws():
    found = sampled_faults(masked.formula(3), family("masked", r=6), 40)
    assert all(broken == 0 for broken, _ in found)


def test_a_graph_with_a_four_cycle_breaks_that_law_alone(monkeypatch):
    cls = portals_of(nx.complete_bipartite_graph(3, 3))
    assert any(broken for broken, _ in sampled_faults(portal.formula(2), cls, 40))
    monkeypatch.setattr(portal, "no_four_cycle", lambda cnf, vertices: None)
    found = list(sampled_faults(portal.formula(2), cls, 40))
    assert (0, 0) in found and not any(broken for broken, _ in found)


# The flower. An array holds a rotation for each cell and petal.


def rotation_array(cls, sigma, cells):
    """What the state's owners undo, by the literal definition."""
    array = np.zeros((len(cells), len(cls.halfsets)), int)
    for k, (t, F) in enumerate(cells):
        ((owner, _),) = cls.owners((sigma, (0, 0)), t, F)
        for C in cls.visible_petals(t):
            if (moved := sigma.index(owner[cls.petal(C)[1]])) != cls.petal(C)[1]:
                array[k, C] = cls.field.sub[1, cls.petal(C).tolist().index(moved)]
    return array


def random_cells(cls, count, rng):
    """Cells at which σ = id has an owner, with corrections on no petal, on one, or on several."""
    petals = rng.sample(range(len(cls.halfsets)), 2)[: rng.choice((1, 1, 2))]
    amounts = rng.sample(range(cls.q), rng.choice((1, 3)))
    tags = rng.choices(range(cls.r), k=count)
    turns = (cls.rotation(rng.choice(petals), rng.choice(amounts)) for _ in tags)
    return [(t, tuple(tau[cls.visible[t]].tolist())) for t, tau in zip(tags, turns, strict=True)]


def owning_bijections(cls, cells, sigma=None):
    """A σ for every choice of corrections that some σ makes at these cells."""
    sigma = np.full(cls.markers, -1) if sigma is None else sigma
    if not cells:
        sigma[sigma < 0] = np.setdiff1d(np.arange(cls.markers), sigma)
        yield tuple(sigma.tolist())
        return
    t, F = cells[0]
    for B, a in [(0, 0), *product(cls.visible_petals(t), range(1, cls.q))]:
        forced, domain = sigma.copy(), cls.rotation(B, a)[cls.visible[t]]
        forced[domain] = F
        kept = np.all((sigma < 0) | (sigma == forced))
        if kept and len(set(forced[forced >= 0])) == np.sum(forced >= 0):
            yield from owning_bijections(cls, cells[1:], forced)


def rotation_meanings(cls, cells, sigmas, petals):
    """A petal numbered past the real ones is padding, which no cell sees."""
    first, second = (rotation_array(cls, sigma, cells) for sigma in sigmas)
    arrays = {"first": first, "second": second, "gap": cls.field.sub[first, second]}
    hubs = {"first": sigmas[1].index(sigmas[0][0]), "second": sigmas[0].index(sigmas[1][0])}

    def sees(k, C):
        return petals[C] in cls.visible_petals(cells[k][0])

    def value(x, k, C):
        return arrays[x][k, petals[C]] if k != flower.ZERO and sees(k, C) else 0

    def breaks(x, C, D):
        k, m = (0, 1) if x == "first" else (2, 3)
        return value(x, k, C) and sees(m, D) and value(x, m, D) != value(x, k, C) * (C == D)

    return {
        "sees": sees,
        "equal": lambda x, C, k, m: value(x, k, C) == value(x, m, C),
        "stays": lambda: hubs["first"] == 0,
        "lands": lambda x, C: hubs[x] in cls.petal(petals[C])[1:],
        "breaks": breaks,
        "uneven": lambda x: any(breaks(x, C, D) for C, D in product(range(4), repeat=2)),
    }


FLOWERS = [
    family("flower", r=2, q=5),
    family("flower", r=2, q=8),
    family("flower", r=4, q=11, z=[9, 3, 8, 7], alpha=[10, 4, 2, 0, 5, 6]),
]


@pytest.mark.parametrize("cls", FLOWERS)
def test_two_real_states_keep_the_laws_of_rotations(cls):
    cnf, rng, met = flower.rotations(), random.Random(1), Counter()
    for _ in range(40):
        cells = random_cells(cls, 4, rng)
        sigmas = list(owning_bijections(cls, cells))
        for _ in range(5):
            petals = rng.sample(range(max(4, len(cls.halfsets))), 4)
            meanings = rotation_meanings(cls, cells, rng.choices(sigmas, k=2), petals)
            assert faults(cnf, meanings)[0] == 0
            met.update({x: bool(meanings["uneven"](x)) for x in ("first", "gap")})
            met["control"] += faults(cnf, meanings | {"stays": lambda: False})[0]
    assert met["first"] and met["gap"]  # each demand is met, though never both
    assert met["control"]


def common_correction(cls, array, tags):
    """(B, a), if the array is a on B at each cell that sees B, and zero elsewhere."""
    B, a = int(array.any(axis=0).argmax()), array.max()
    uniform = np.zeros_like(array)
    uniform[:, B] = [a * (t not in cls.halfsets[B]) for t in tags]
    return (B, a) if np.array_equal(array, uniform) else None


def colour_meanings(cls, points, states):
    """Shift the colours as the lemma says, and read each state's two lines off its rotations."""
    sub, mul = cls.field.sub, cls.field.mul
    tags, cells = [t for t, _, _ in points], [x[:2] for x in points]
    arrays = {w: rotation_array(cls, w[0], cells) for w in states}
    uneven = [x for x in arrays.values() if common_correction(cls, x, tags) is None]
    offset = uneven[0] if uneven else np.zeros_like(arrays[states[0]])
    z, dots, sides = [cls.nodes[t] for t in tags], {}, {}
    for i, b in product(range(len(points)), (0, 1)):
        C = int(offset[i].argmax())
        dots[i, b] = cls.field.add[points[i][2][b], mul[offset[i, C], sub[z[i], cls.roots[C]]]]
    for w, array in arrays.items():
        B, a = common_correction(cls, sub[array, offset], tags)
        inside = [bool(a) and t in cls.halfsets[B] for t in tags]
        if UNDEFINED not in (s := tuple(cls.label(w, x) for x in points)):
            sides[s] = tuple(i for i, here in enumerate(inside) if here == inside[0])

    def collinear(a, b, c):
        rise, run = (lambda d: sub[dots[d], dots[a]]), (lambda d: sub[z[d[0]], z[a[0]]])
        return mul[rise(b), run(c)] == mul[rise(c), run(b)]

    return {
        "collinear": collinear,
        "realised": lambda s: s in sides,
        "splits": lambda s, side: sides.get(s) == side,
    }


@cache
def hesse_flower():
    witness = asdict(five_points().witness)
    r, q, z, alpha = witness["points"][0][0]
    cls = family("flower", r=r, q=q, z=z, alpha=alpha)
    identity = tuple(range(cls.markers))
    points = [(t, cls.cell((identity, (0, 0)), t), tuple(P)) for _, t, P in witness["points"]]
    states = [cls.along((identity, p), B, a) for _, B, a, *p in witness["hypotheses"]]
    return cls, points, [(sigma, tuple(p)) for sigma, p in states]


def test_the_five_shattered_points_satisfy_the_formula_of_colours():
    meanings = colour_meanings(*hesse_flower())
    assert faults(flower.colours(5), meanings) == (0, 0)
    one_line = meanings | {"splits": lambda s, side: len(side) == 5}
    assert faults(flower.colours(5), one_line)[0]


def test_a_sixth_point_keeps_the_laws_of_colours():
    cls, points, states = hesse_flower()
    F = cls.cell((tuple(range(cls.markers)), (0, 0)), 5)
    commonest = Counter(cls.colour(w, 5, F) for w in states).most_common(2)
    sixth = 5, F, tuple(sorted(colour for colour, _ in commonest))
    broken, unmet = faults(flower.colours(6), colour_meanings(cls, [*points, sixth], states))
    assert broken == 0 < unmet < 64


def test_shifted_colours_keep_the_laws_in_each_case_of_synchronization():
    cls, cnf, rng, tried = FLOWERS[2], flower.colours(4), random.Random(2), Counter()
    while min(tried["common"], tried[1], tried[2]) < 3:  # by the number of petals corrected
        cells = random_cells(cls, 4, rng)
        if len({t for t, _ in cells}) < 4:
            continue
        sigmas = list(owning_bijections(cls, cells))
        array = rotation_array(cls, sigmas[0], cells)
        common = common_correction(cls, array, [t for t, _ in cells])
        tried["common" if common else array.any(axis=0).sum()] += 1
        states = [(s, p) for s in rng.choices(sigmas, k=12) for p in product(range(3), repeat=2)]
        two = rng.sample(states, 2)
        pairs = [{cls.colour(w, *cell) for w in two} for cell in cells]
        points = [
            (*cell, tuple(sorted(P if len(P) == 2 else {*P, (min(P) + 1) % 11})))
            for cell, P in zip(cells, pairs, strict=True)
        ]
        broken, unmet = faults(cnf, colour_meanings(cls, points, states))
        assert broken == 0 and unmet < 16
