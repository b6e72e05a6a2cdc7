"""Rules for tests. The tables of the random ones come from Python's own `eval`."""

import tomllib
from contextlib import suppress
from fractions import Fraction
from itertools import product

from support import EXAMPLES
from verifier import registry
from verifier.core.certificate import DimensionCertificate
from verifier.engines.base import Found, Undecided
from verifier.engines.formula import FormulaSolver
from verifier.proving.checking import check_content
from verifier.proving.writing import text_of
from verifier.runtime.workers import Workers
from verifier.sources.rule import from_rule


def number(random, names, depth, linear):
    if depth == 0 or random.random() < 0.25:
        return random.choice([*names, *names, str(random.randint(-2, 3))])
    a, b = (number(random, names, depth - 1, linear) for _ in range(2))
    forms = [f"({a} + {b})", f"({a} - {b})", f"(2 * {a})", f"abs({a})", f"min({a}, {b})"]
    forms += [f"max({a}, {b})", f"({a} if {truth(random, names, 0, linear)} else {b})", f"(-{a})"]
    if not linear:
        forms += [f"({a} * {b})", f"({a} % 3)", f"({a} // 2)", f"({a} ** 2)", f"({a} / THREE)"]
        forms += [f"({a} % (1 + abs({b})))", f"({a} // -2)", f"(THREE * {a} / (1 + abs({b})))"]
    return random.choice(forms)


def truth(random, names, depth, linear):
    if depth == 0:
        sides = [number(random, random.sample(names, 2), random.randint(0, 1), True) for _ in "ab"]
        return f"({sides[0]} {random.choice(['<', '<=', '>', '>=', '==', '!='])} {sides[1]})"
    a, b = (truth(random, names, depth - 1, linear) for _ in range(2))
    x, y, z = (number(random, names, depth, linear) for _ in range(3))
    return random.choice(
        [f"({a} and {b})", f"({a} or {b})", f"(not {a})", f"({x} < {y} <= {z})", f"({x} >= {y})",
         f"({a} != {b})", f"({x} in ({y}, {z}))", f"any([{a}, {b}])"]
    )  # fmt: skip


def rule(random, kind, linear=True):
    """`kind` is binary, partial or multiclass."""
    point, hypothesis = ["x", "y"][: random.randint(1, 2)], ["a", "b", "c"][: random.randint(2, 3)]
    names = point + hypothesis
    tests = [truth(random, names, random.randint(1, 2), linear) for _ in range(2)]
    label = {
        "binary": tests[0],
        "partial": f"1 if {tests[0]} else 0 if {tests[1]} else None",
        "multiclass": f"{number(random, names, 1, linear)} if {tests[0]} else {names[-1]}",
    }[kind]
    where = [f"{random.randint(-2, 0)} <= {name} <= {random.randint(1, 2)}" for name in names]
    where += [random.choice(["a <= b", "a != b", "a + b < 3 or a == 2", "abs(a - b) <= 1"])]
    return {
        "parameters": {"THREE": 3} if "THREE" in label else {},
        "over": "integers",
        "point": point,
        "hypothesis": hypothesis,
        "where": where,
        "label": label,
    }


def table(stated, reach=3):
    """The points, the hypotheses, and the rows of labels."""

    def evaluate(text, names, values):
        return eval(text, {"THREE": Fraction(3), **dict(zip(names, values, strict=True))})

    def members(names):
        mine = [
            text for text in stated["where"] if {*compile(text, "", "eval").co_names} & {*names}
        ]
        box = product(range(-reach, reach + 1), repeat=len(names))
        return [each for each in box if all(evaluate(text, names, each) for text in mine)]

    points, hypotheses = members(stated["point"]), members(stated["hypothesis"])
    names, label = [*stated["hypothesis"], *stated["point"]], compile(stated["label"], "", "eval")
    rows = [[evaluate(label, names, h + x) for x in points] for h in hypotheses]
    return points, hypotheses, [["*" if y is None else y + 0 for y in row] for row in rows]


def example(name, **parameters):
    fields = tomllib.loads((EXAMPLES / "rules" / f"{name}.toml").read_text("utf-8"))
    return from_rule(**fields, parameters=parameters)


def formula(label, point="x", hypothesis="a b", over="reals", **more):
    return from_rule(label, point=point.split(), hypothesis=hypothesis.split(), over=over, **more)


def solved(name, cls):
    """The checked bounds of the formula's own engine, even where a table would be searched."""
    dimension, found = registry.build_dimension({"name": name}), Found()
    with suppress(Undecided):
        FormulaSolver(cls, dimension, Workers()).settle(found)
    return check_content(text_of(DimensionCertificate(cls, dimension, found.lower, found.upper)))
