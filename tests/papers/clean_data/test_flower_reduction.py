"""The checker's reduction against the literal class. The oracle here is for a prime q."""

import random
from collections import defaultdict
from functools import cache
from itertools import chain, combinations, permutations, product

import numpy as np
import pytest

from support import family
from verifier.papers.clean_data.flower.cells import Corrections


class Literal:
    """The definition once more, with a search through every correction."""

    def __init__(self, r, q):
        self.q, self.r = q, r
        self.halfsets = list(combinations(range(r), r // 2))
        self.petals = list(product(range(len(self.halfsets)), range(1, q)))
        self.markers = 1 + len(self.petals)
        self.number = defaultdict(int, {e: i + 1 for i, e in enumerate(self.petals)})
        self.corrections = [
            [(0, 0), *((B, a) for B, a in self.petals if t not in self.halfsets[B])]
            for t in range(r)
        ]
        self.tables = [
            np.array([self.rotation(B, -a)[[self.number[e] for e in seen[1:]]] for B, a in seen])
            for seen in self.corrections
        ]

    def rotation(self, B, a):
        tau = np.arange(self.markers)
        for c in range(self.q):
            tau[self.number[B, c]] = self.number[B, (c + a) % self.q]
        return tau

    def fitting(self, sigma, t, F):
        """The corrections that give σ an owner at the cell."""
        return np.flatnonzero((np.take(sigma, self.tables[t]) == F).all(axis=1)).tolist()

    def colour(self, p, t, d):
        B, a = self.corrections[t][d]
        return (p[0] + p[1] * t - a * (t - (self.r + B))) % self.q

    def label(self, w, x):
        (sigma, p), (t, F, P) = w, x
        colours = [self.colour(p, t, d) for d in self.fitting(sigma, t, F)]
        return int(colours[0] == max(P)) if colours and colours[0] in P else "*"


@cache
def instance(r, q):
    cls = family("flower", r=r, q=q)
    return cls, Corrections(cls), Literal(r, q)


@cache
def listed(r, q, tags):
    """The reduced choices, for each tuple of cells that the checker lists."""
    classes = [set(map(tuple, rows.tolist())) for rows in instance(r, q)[1].classes(tags)]
    return {member: members for members in classes for member in members}


def choices(r, q, tags, cells):
    return listed(r, q, tags).get(cells, {cells})


def nearby_state(literal, rng):
    """A few rotations, mostly of one petal, and at times a swap of two markers."""
    sigma, petals = np.arange(literal.markers), range(len(literal.halfsets))
    for B in rng.choices(rng.sample(petals, 2), [3, 1], k=rng.randint(0, 3)):
        sigma = sigma[literal.rotation(B, rng.randrange(literal.q))]
    if rng.random() < 0.4:
        x, y = rng.choice([0, rng.randrange(literal.markers)]), rng.randrange(literal.markers)
        sigma[[x, y]] = sigma[[y, x]]
    return tuple(sigma.tolist()), (rng.randrange(literal.q), rng.randrange(literal.q))


@pytest.fixture(scope="module")
def bijections():
    return np.fromiter(chain.from_iterable(permutations(range(9))), np.int8).reshape(-1, 9)


@pytest.fixture(scope="module")
def owned(bijections):
    """For each tag, bijection and correction: the cell at which it has an owner, as a number."""
    return [bijections[:, tables] @ 9 ** np.arange(4) for tables in instance(2, 5)[2].tables]


@pytest.mark.parametrize("tags", [(0, 0), (0, 1), (1, 1)])
def test_all_pairs_of_real_cells_behave_as_reduced_ones(owned, tags):
    ranks = np.zeros(9**4, np.int32)
    ranks[np.unique(owned[0])] = np.arange(9 * 8 * 7 * 6)
    first, second = (ranks[owned[t]] for t in tags)
    real = np.zeros((3024, 3024), np.int32)  # a bit for each choice that some bijection makes
    for d, e in product(range(5), repeat=2):
        real[first[:, d], second[:, e]] |= 1 << 5 * d + e
    reduced = [choices(2, 5, tags, cells) for cells in product(range(5), repeat=2)]
    masks = {sum(1 << 5 * d + e for d, e in members) for members in reduced}
    assert set(real[real > 0].tolist()) == masks


@pytest.mark.parametrize("tags", [(0, 0), (0, 1), (1, 1), (0, 0, 1)])
def test_traces_agree_with_all_bijections(bijections, owned, tags):
    cls, reduction, literal = instance(2, 5)
    rng, affine = random.Random(1), list(product(range(5), repeat=2))
    # For each tag and reduced cell: each bijection's correction there, or −1.
    hits = [[(numbers == cell) @ np.arange(1, 6) - 1 for cell in numbers[0]] for numbers in owned]
    having = [[np.flatnonzero(found >= 0) for found in by_cell] for by_cell in hits]
    for cells in product(range(5), repeat=len(tags)):
        rows = having[tags[0]][cells[0]]
        made = np.column_stack([hits[t][c][rows] for t, c in zip(tags, cells, strict=True)])
        states = {tuple(choice): row for choice, row in zip(made.tolist(), rows, strict=True)}
        states = {choice: row for choice, row in states.items() if min(choice) >= 0}
        assert states.keys() == choices(2, 5, tags, cells)

        planes = reduction.colour_vectors(tags, np.array(list(states)))
        vectors = [(x + u + v * np.array(tags)) % 5 for x in planes for u, v in affine]
        pairs = [tuple(sorted(rng.sample(range(5), 2))) for _ in tags]
        tables = [tuple(literal.tables[t][c]) for t, c in zip(tags, cells, strict=True)]
        points = list(zip(tags, tables, pairs, strict=True))
        real = {
            tuple(cls.label((tuple(bijections[row]), p), x) for x in points)
            for row, p in product(states.values(), affine)
        }
        assert real == {
            tuple(P.index(c) if c in P else "*" for P, c in zip(pairs, x, strict=True))
            for x in vectors
        }


def test_labels_agree_with_the_search_through_every_correction():
    (cls, _, literal), rng, seen = instance(4, 11), random.Random(2), set()
    for _ in range(150):
        w, t = nearby_state(literal, rng), rng.randrange(4)
        F = tuple(np.take(w[0], rng.choice(literal.tables[t])).tolist())
        for cell, low in product((F, cls.cell(nearby_state(literal, rng), t)), range(10)):
            x = (t, cell, (low, low + 1))
            assert cls.label(w, x) == literal.label(w, x)
            seen.add(cls.label(w, x))
    assert seen == {0, 1, "*"}


def extension(literal, tags, cells, choice):
    """A bijection that makes this choice at these cells, if the demands fit together."""
    sigma = np.full(literal.markers, -1)
    for t, c, d in zip(tags, cells, choice, strict=True):
        sigma[literal.tables[t][d]] = literal.tables[t][c]
    sigma[sigma < 0] = sorted(set(range(literal.markers)) - set(sigma.tolist()))
    return tuple(sigma.tolist())


def test_every_reduced_behaviour_extends_to_a_real_state():
    (cls, reduction, literal), tags = instance(4, 11), (0, 1, 2, 3)
    tables = [list(map(tuple, rows.tolist())) for rows in literal.tables]
    behaviours = [(cells, d) for cells, members in listed(4, 11, tags).items() for d in members]
    assert len(behaviours) == 61**2 + 6 * 10 * 11**2  # each other tuple has σ = id alone
    for cells, choice in behaviours:
        w = extension(literal, tags, cells, choice), (0, 0)
        assert cls.has_hypothesis(w)
        real = [cls.colour(w, t, tables[t][c]) for t, c in zip(tags, cells, strict=True)]
        assert real == reduction.colour_vectors(tags, np.array([choice]))[0].tolist()


def test_real_states_near_the_cells_fall_among_the_reduced_behaviours():
    (_, _, literal), rng, moved = instance(4, 11), random.Random(3), defaultdict(int)
    for _ in range(300):
        sigma, _ = nearby_state(literal, rng)
        made = [
            np.argwhere((tables[:, None] == np.take(sigma, tables)).all(axis=2)).tolist()
            for tables in literal.tables
        ]
        sets = [(t, t) for t in range(4)] + [*combinations(range(4), 2), (0, 1, 3), (0, 1, 2, 3)]
        for tags in (tags for tags in sets if all(made[t] for t in tags)):
            for _ in range(5):
                cells, choice = zip(*(rng.choice(made[t]) for t in tags), strict=True)
                assert choice in choices(4, 11, tags, cells)
                moved[len(tags)] += choice != cells
    assert min(moved[size] for size in (2, 3, 4)) > 300


@pytest.mark.parametrize("tags", [(1, 1), (0, 2), (0, 1, 3)])
def test_tuples_with_a_rigid_pair_are_alone_in_their_class(tags):
    _, _, literal = instance(4, 11)

    @cache
    def overlap(s, c, t, d):
        return np.flatnonzero(literal.tables[s][c][:, None] == literal.tables[t][d]).tobytes()

    classes = defaultdict(set)
    for cells in product(range(31), repeat=len(tags)):
        pairs = combinations(zip(tags, cells, strict=True), 2)
        classes[tuple(overlap(*x, *y) for x, y in pairs)].add(cells)
    for members in classes.values():
        assert choices(4, 11, tags, min(members)) == members
