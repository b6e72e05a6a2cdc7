"""Lean's definitions and Python's have the same members, and give the same labels."""

import json
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from verifier import family
from verifier.classes.field import galois_field
from verifier.core.values import UNDEFINED
from verifier.papers.clean_data.theorems import field_term, flower_term

LABELS = Path(__file__).with_name("Labels.lean").read_text(encoding="utf-8")


class Coded(NamedTuple):
    """As in Labels.lean. Candidates, which need not be members, map to their lists of numbers."""

    cls: object
    term: str
    hypotheses: dict
    points: dict
    code: object


def kn(_, N):
    cls = family("kn", N=N)
    hypotheses = {v: [v] for v in range(N)} | {"zero": [N]}
    points = {x: x for x in product(range(N + 1), repeat=2)}
    return Coded(cls, f"knCoded {N}", hypotheses, points, lambda y: [y])


def portals(random, cls, term):
    vertices = range(len(cls.G))
    tuples = [tuple(random.choices(vertices, k=cls.d)) for _ in range(60)]
    points = {x: x for x in product(range(cls.d + 1), vertices, vertices)}
    points = {x: points[x] for x in random.sample(list(points), min(len(points), 2000))}

    def code(y):
        return [y] if y in (0, 1) else [2, y[2]]

    return Coded(cls, term, {h: h for h in tuples}, points, code)


def plane(random, q, d):
    term = f"planeCoded {d} ({field_term(galois_field(q))})"
    return portals(random, family("portal", q=q, d=d), term)


def graph(random):
    sides = [random.random() < 0.5 for _ in range(12)]
    edges = [(u, w) for u, w in combinations(range(12), 2) if sides[u] != sides[w]]
    edges = random.sample(edges, len(edges) // 2)
    adjacent = [sorted(w for u, w in edges if u == v) for v in range(12)]
    cls = family("portal", graph={"vertices": [f"v{v}" for v in range(12)], "adjacent": adjacent})
    return portals(random, cls, f"portalCoded 1 (fun u w => (u, w) ∈ {edges}) (List.range 12)")


def masked(random, r):
    """Tables and displays lie close to one table, so that no, one and two bits are wrong."""
    cls = family("masked", r=r)
    centre = [random.randrange(2) for _ in cls.halfsets]

    def near():
        changed = random.sample(range(len(centre)), random.randrange(3))
        return [bit ^ (B in changed) for B, bit in enumerate(centre)]

    points = {}
    for _ in range(60):
        mask = random.randrange(r)
        t = mask if random.random() < 0.8 else random.randrange(r + 1)
        shown = [2 if mask in B else bit for B, bit in zip(cls.halfsets, near(), strict=True)]
        points[t, "".join("01*"[symbol] for symbol in shown)] = [t, *shown]
    hypotheses = {"".join(map(str, k)): k for k in (near() for _ in range(40))}
    return Coded(cls, f"maskedCoded {r}", hypotheses, points, lambda y: [*map(int, y[1])])


def cantor(_, k, L=None, reading=None):
    if L is None:
        cls, block = family("cantor-rigid", k=k), f".rigid {k}"
    else:
        cls = family("cantor", k=k, L=L, reading=reading)
        block = f".wide {k} {L} {json.dumps(reading == 'markers')}"
    width = len(cls.points)
    hypotheses = {("s", i): [1, i] for i in range(k + 1)}
    for bits in product((0, 1), repeat=width):
        hypotheses["c", tuple(x for x in range(width) if bits[x])] = [0, *bits]
    points = {x: [x] for x in range(width + 1)}
    return Coded(cls, f"cantorCoded ({block})", hypotheses, points, lambda y: hypotheses.get(y, []))


def flower(random, r, q, **chosen):
    """States and cells lie on lines through one state, so that many labels are defined."""
    cls = family("flower", r=r, q=q, **chosen)
    sigma = tuple(random.sample(range(cls.markers), cls.markers))

    def state(steps):
        w = sigma, (random.randrange(q), random.randrange(q))
        for _ in range(steps):
            w = cls.along(w, random.randrange(len(cls.halfsets)), random.randrange(q))
        return w

    states = [state(steps) for steps in (0, 1, 1, 1, 2) * 4]
    points = []
    for w in states * 3:
        t = random.randrange(r)
        colour = cls.colour(random.choice(states[::5]), t, cls.cell(w, t)) or 0
        points.append((t, cls.cell(w, t), tuple(sorted([colour, random.randrange(q)]))))
    t, F, _ = points[0]
    points += [(t, F[1:], (0, 1)), (t, (F[1], *F[1:]), (0, 1)), (t, F, (1, 0))]
    states.append(((sigma[1], *sigma[1:]), (0, 0)))
    return Coded(
        cls,
        f"flowerCoded ({flower_term(cls)})",
        {w: [*w[1], *w[0]] for w in states},
        {(t, F, P): [t, *P, *F] for t, F, P in points},
        lambda y: [] if y == UNDEFINED else [y],
    )


def union(random, name, size, values, **others):
    blocks = [globals()[name](random, **{size: value}, **others) for value in values]
    terms = f"[{', '.join(block.term for block in blocks)}]"
    hypotheses = {(i, h): [i, *n] for i, b in enumerate(blocks) for h, n in b.hypotheses.items()}
    points = {(i, x): [i, *n] for i, b in enumerate(blocks) for x, n in b.points.items()}
    cls = family(name, **{size: values}, **others)
    if name != "masked":
        outside = [0] if name == "kn" else []
        return Coded(cls, f"unionCoded {outside} {terms}", hypotheses, points, blocks[0].code)

    def code(y):
        return [0, y[1], *blocks[0].code(y[2])] if y[0] == "in" else [1, y[1]]

    return Coded(cls, f"namedUnionCoded {terms}", hypotheses, points, code)


CASES = {
    "kn": lambda random: kn(random, 7),
    "plane over GF(3), squared": lambda random: plane(random, 3, 2),
    "plane over GF(4)": lambda random: plane(random, 4, 1),
    "any graph": graph,
    "masked, r = 2": lambda random: masked(random, 2),
    "masked, r = 4": lambda random: masked(random, 4),
    "masked, r = 6": lambda random: masked(random, 6),
    "rigid Cantor": lambda random: cantor(random, 3),
    "Cantor, markers": lambda random: cantor(random, 2, 2, "markers"),
    "Cantor, any": lambda random: cantor(random, 2, 2, "any"),
    "flower over GF(5)": lambda random: flower(random, 2, 5),
    "flower over GF(9)": lambda random: flower(random, 2, 9),
    "flower, r = 4": lambda random: flower(
        random, 4, 11, z=[9, 3, 8, 7], alpha=[10, 4, 2, 0, 5, 6]
    ),
    "union of kn": lambda random: union(random, "kn", "N", [3, 5]),
    "union of masked": lambda random: union(random, "masked", "r", [2, 4]),
    "union of flowers": lambda random: union(random, "flower", "r", [2, 4], q=11),
}


def python_report(coded):
    cls = coded.cls
    hypotheses = [h for h in coded.hypotheses if cls.has_hypothesis(h)]
    points = [x for x in coded.points if cls.has_point(x)]
    members = [[h in hypotheses for h in coded.hypotheses], [x in points for x in coded.points]]
    return [members, [[coded.code(cls.label(h, x)) for x in points] for h in hypotheses]]


def lean_report(project, coded):
    texts = (
        json.dumps(";".join(" ".join(map(str, numbers)) for numbers in candidates.values()))
        for candidates in (coded.hypotheses, coded.points)
    )
    said = project.run(f"{LABELS}\n#eval ({coded.term}).report {' '.join(texts)}")
    return [json.loads(line) for line in said.splitlines()]


@pytest.mark.parametrize("case", CASES)
def test_members_and_labels_agree(project, case):
    coded = CASES[case](Random(case))
    members, table = python_report(coded)
    assert lean_report(project, coded) == [members, table]
    assert len({tuple(label) for row in table for label in row}) >= (2 if "kn" in case else 3)


@pytest.mark.parametrize(
    ("case", "file", "old", "new"),
    [
        ("masked, r = 4", "Masked", "| [B] => k.flip B", "| B :: _ => k.flip B"),
        ("masked, r = 4", "Halfsets", "t ∉ (halfsets r)[B]", "t ∈ (halfsets r)[B]"),
        ("flower over GF(5)", "Flower", "w.u - a * I.α B", "w.u + a * I.α B"),
        ("Cantor, markers", "Cantor", "∀ p < b.k,", "∀ p < b.k - 1,"),
    ],
)
def test_a_changed_definition_is_caught(changed, case, file, old, new):
    coded = CASES[case](Random(case))
    project = changed(f"CleanData/Classes/{file}.lean", old, new)
    assert lean_report(project, coded) != python_report(coded)
