"""Forged certificates: one for each way of rejecting, and seeded mutations."""

import copy
import json
import random
from functools import cache

import numpy as np
import pytest

from oracle import ORACLES, rows_of
from support import body_of, certify, check, family, matrix
from verifier import registry
from verifier.core.goal import Goal
from verifier.core.record import parse
from verifier.core.rules.branching import Node, Tree
from verifier.engines import search
from verifier.errors import InputError, Rejected
from verifier.proving.checking import check_content
from verifier.runtime.workers import Workers


def random_table(seed, labels, height, width):
    rng = random.Random(seed)
    return matrix([rng.choices(labels, k=width) for _ in range(height)])


@cache
def genuine(name):
    dimension, cls = {
        "kn": ("vc", family("kn", N=7)),
        "portal": ("ds", family("portal", q=3)),
        "orbits": ("ds", family("masked", r=4)),
        "cantor orbits": ("graph", family("cantor", k=2, L=2)),
        "binary": ("vc", random_table(1, "01", 22, 7)),
        "partial": ("partial-vc", random_table(2, "0011*", 40, 6)),
        "ds": ("ds", random_table(3, "abc", 18, 6)),
        "natarajan": ("natarajan", random_table(4, "abc", 30, 5)),
        "graph": ("graph", random_table(5, "abc", 24, 5)),
    }[name]
    with pytest.MonkeyPatch.context() as patch:
        if "orbits" in name:
            patch.setattr(search, "probe", lambda *_: (None, 10**10))
        return body_of(certify(dimension, cls, "search"))


def at(body, path):
    for key in path.split("."):
        body = body[int(key) if isinstance(body, list) else key]
    return body


def forged(name, **changes):
    """A change is a value, or a function of the old one; `a__b` stands for the path a.b."""
    body = copy.deepcopy(genuine(name))
    for path, change in changes.items():
        parent, _, key = path.replace("__", ".").rpartition(".")
        holder = at(body, parent) if parent else body
        key = int(key) if isinstance(holder, list) else key
        holder[key] = change(holder[key]) if callable(change) else change
    return body


def swapped(values):
    return [values[1], values[0], *values[2:]]


TREE = "upper__proof__tree"
NO_WITNESS = {"lower": {"bound": 0, "witness": {"points": [], "hypotheses": [0]}}}
FORGERIES = {
    "another format": ("kn", {"format": "other"}, "not a certificate"),
    "a later version": ("kn", {"version": 2}, "version 2 is unknown"),
    "a float": ("kn", {"upper__bound": 2.0}, "no floats"),
    "a boolean for a number": ("portal", {"upper__bound": True}, "Expected `int`"),
    "a stray field": ("kn", {"proves": "anything"}, "unknown field"),
    "a stray field in data": ("binary", {"class__N": "all"}, "unknown field"),
    "a stray field in a bound": ("kn", {"upper__for": "all N"}, "unknown field"),
    "an unknown family": ("kn", {"class__family": "os:system"}, "no family"),
    "an unknown parameter": ("kn", {"class__M": 3}, "no parameter"),
    "an invalid parameter": ("portal", {"class__q": 6}, "not a prime power"),
    "an unknown dimension": ("kn", {"dimension__name": "thin"}, "no dimension"),
    "vc of a multiclass class": ("portal", {"dimension__name": "vc"}, "needs two labels"),
    "vc of a partial class": ("partial", {"dimension__name": "vc"}, "partial-vc"),
    "a ragged table": ("binary", {"class__rows__0": "0"}, "wrong length"),
    "a cell with no label": ("binary", {"class__rows__0": "0000007"}, "names no label"),
    "a repeated label": ("binary", {"class__labels": ["0", "0"]}, "distinct"),
    "a foreign point": ("kn", {"lower__witness__points__0": [0, 7]}, "outside the class"),
    "a foreign hypothesis": ("kn", {"lower__witness__hypotheses__0": 7}, "foreign hypothesis"),
    "a point of the wrong type": (
        "kn",
        {"lower__witness__points__0": None},
        "integers and strings",
    ),
    "a repeated point": ("kn", {"lower__witness__points": [[0, 1], [0, 1]]}, "repeats a point"),
    "a missing pattern": ("kn", {"lower__witness__hypotheses": [0, 1, 2]}, "too few hypotheses"),
    "a repeated pattern": ("kn", {"lower__witness__hypotheses": [0, 1, 3, 4]}, "same word"),
    "an overstated witness": ("kn", {"lower__bound": 3}, "the witness shows 2"),
    "an undefined pattern": (
        "partial",
        {
            "class": matrix(["0", "*"]).statement,
            "lower": {"bound": 1, "witness": {"points": [0], "hypotheses": [0, 1]}},
        },
        "does not shatter",
    ),
    "a path for a pseudo-cube": (
        "ds",
        {
            "class": matrix(["aa", "ab", "bb", "bc"]).statement,
            "lower": {"bound": 2, "witness": {"points": [0, 1], "hypotheses": [0, 1, 2, 3]}},
        },
        "does not shatter",
    ),
    "crossed bounds": ("kn", {"upper__bound": 1}, "below the lower"),
    "an unknown rule": ("kn", {"upper__proof__rule": "trust-me"}, "no rule"),
    "a false pigeonhole": ("kn", {"upper__proof": {"rule": "pigeonhole"}}, "enough hypotheses"),
    "false few labels": ("kn", {"upper__proof": {"rule": "few-labels"}}, "enough labels"),
    "a DS bound for the graph dimension": (
        "portal",
        {"dimension__name": "graph", "upper__proof__rule": "through-ds"},
        "does not apply",
    ),
    "branching at size one": ("kn", NO_WITNESS | {"upper__bound": 0}, "does not apply"),
    "a false count": ("kn", NO_WITNESS | {"upper__bound": 1}, "enough candidates"),
    "an unknown step": ("kn", {f"{TREE}__step": "clearly"}, "Invalid enum"),
    "a dropped branch": ("portal", {f"{TREE}__order": lambda xs: xs[1:]}, "branch is missing"),
    "a doubled branch": ("portal", {f"{TREE}__order": lambda xs: [xs[1], *xs[1:]]}, "missing"),
    "a column out of range": ("portal", {f"{TREE}__order__0": -1}, "outside 0"),
    "a false sweep of sides": (
        "kn",
        NO_WITNESS | {"upper__bound": 1, TREE: {"step": "sweep", "order": list(range(21))}},
        "the bound is false",
    ),
    "a false sweep of pseudo-cubes": (
        "ds",
        NO_WITNESS | {"upper__bound": 1, TREE: {"step": "sweep", "order": list(range(6))}},
        "the bound is false",
    ),
    "a dropped orbit": ("orbits", {f"{TREE}__branches": lambda bs: bs[1:]}, "missing|enough"),
    "no generators": ("orbits", {f"{TREE}__generators": []}, "missing|enough"),
    "a repeated orbit": ("orbits", {f"{TREE}__branches": lambda bs: bs[:1] + bs}, "no open"),
    "a forged generator's rows": (
        "orbits",
        {f"{TREE}__generators__0__rows": swapped},
        "not a symmetry",
    ),
    "a forged generator's columns": (
        "orbits",
        {f"{TREE}__generators__0__columns": swapped},
        "not a symmetry",
    ),
    "a generator that is no permutation": (
        "orbits",
        {f"{TREE}__generators__0__rows": [0] * 64},
        "not a permutation",
    ),
}


def orbits(generators, *branches):
    return {"step": "orbits", "generators": generators, "branches": list(branches)}


def branch(column, node):
    return {"column": column} | node


CUBE = {"class": matrix([f"{i:03b}" for i in range(8)]).statement, "upper__bound": 1} | NO_WITNESS
SWAP_01 = {"rows": [0, 1, 4, 5, 2, 3, 6, 7], "columns": [1, 0, 2]}
FORGERIES |= {
    "a generator outside the stabiliser": (
        "binary",
        CUBE | {TREE: orbits([], branch(0, orbits([SWAP_01])))},
        "moves a chosen column",
    ),
    "a whole set as a branch": (
        "binary",
        CUBE | {TREE: orbits([], branch(0, orbits([], branch(1, {"step": "count"}))))},
        "chooses a whole set",
    ),
    "a sweep of the last column": (
        "binary",
        CUBE | {TREE: orbits([], branch(0, {"step": "sweep", "order": [1, 2]}))},
        "two or more columns",
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forgery(name):
    original, changes, reason = FORGERIES[name]
    check(genuine(original))
    with pytest.raises(Rejected, match=reason):
        check(forged(original, **changes))


def test_a_rule_for_shattered_sets_proves_nothing_about_another_dimension():
    body = forged("binary", dimension__name="star")
    del body["lower"]
    with pytest.raises(Rejected, match="does not apply"):
        check(body)


def test_a_generator_must_keep_the_candidates():
    """Columns 0 and 1 are twins. With 0 done, a swap of the two no longer keeps the rest."""
    cls = matrix(["0001", "0001", "1110", "1110", "0011", "0011", "1100", "1100"])
    twins = {"rows": list(range(8)), "columns": [1, 0, 2, 3]}
    goal = Goal(cls, registry.build_dimension({"name": "vc"}), 2, Workers())
    node = Tree(goal, goal.dimension.columns(cls.table, 2))
    with pytest.raises(Rejected, match="moves a candidate out"):
        node.node([2], np.array([1, 3]), parse(orbits([twins]), Node, "the node"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "truncated"),
        ("[" * 100_000, "truncated"),
        ('{"format": "verify-certificate", "format": "verify-certificate"}', "twice"),
        ("[1]", "not a certificate"),
        (b"\xff\x00\xfe", "truncated"),
    ],
    ids=["empty", "deep", "repeated key", "a list", "binary"],
)
def test_malformed_text(text, reason):
    with pytest.raises(Rejected, match=reason):
        check_content(text)


def test_every_truncation_is_rejected():
    text = json.dumps(genuine("portal"))
    for end in range(len(text)):
        with pytest.raises(Rejected):
            check_content(text[:end])


@pytest.mark.parametrize("lost", ["dropped", "stopped"])
def test_a_lost_unit_never_passes_for_a_refuted_one(lost):
    class Careless(Workers):
        def map(self, task, shared, units):
            outcomes = list(super().map(task, shared, units))
            yield from outcomes[1:]
            if lost == "stopped":
                yield outcomes[0][0], task(shared, units[0], np.ones(1, int))

    with pytest.raises(Rejected, match="branch"):
        check_content(json.dumps(genuine("portal")), Careless())


def places(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


def mutate(body, rng):
    match rng.randrange(7):
        case 0:  # a stronger upper bound, with nothing to contradict it
            body.pop("lower", None)
            body["upper"]["bound"] -= 1
        case 1:
            body["dimension"] = {"name": rng.choice(list(ORACLES))}
            body.pop(rng.choice(["lower", "none"]), None)
        case 2 | 3 if "rows" in body["class"]:
            rows, labels = body["class"]["rows"], body["class"]["labels"]
            for _ in range(rng.randint(1, 12)):
                h, x = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
                rows[h] = f"{rows[h][:x]}{rng.randrange(len(labels))}{rows[h][x + 1 :]}"
        case 2 | 3:
            key = rng.choice([k for k, v in body["class"].items() if isinstance(v, int)])
            body["class"][key] += rng.choice([-1, 1] if key in "NL" else [-1])
        case _:
            part = body[rng.choice(["class", "upper", "upper", "lower"][: 3 + ("lower" in body)])]
            holder, key = rng.choice(list(places(part)))
            old = holder[key]
            if rng.random() < 0.4:
                del holder[key]
            elif isinstance(old, int) and part is not body["class"]:
                holder[key] = old + rng.choice([-1, 1, 2])
            else:
                holder[key] = rng.choice([None, "x", [], {}, -1, [[0]], True])


@cache
def truth(dimension, statement):
    return ORACLES[dimension](rows_of(registry.build_class(json.loads(statement))))


@pytest.mark.parametrize(
    "name", ["kn", "portal", "cantor orbits", "binary", "partial", "ds", "natarajan", "graph"]
)
def test_no_mutation_proves_a_false_statement(name):
    rng, accepted, rejected = random.Random(name), 0, 0
    for _ in range(150):
        body = copy.deepcopy(genuine(name))
        mutate(body, rng)
        try:
            bounds = check(body)
        except (Rejected, InputError):
            rejected += 1
        else:
            accepted += 1
            value = truth(bounds.dimension.name, json.dumps(body["class"]))
            assert bounds.lower <= value <= bounds.upper, body
    assert accepted and rejected
