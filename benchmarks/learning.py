"""Littlestone, star, teaching and RTD: whole commands on one core. Run in a scratch folder."""

import sys
from pathlib import Path

import learning_classes as classes
import numpy as np
from measure import VERIFY, heading, row, target, timed, verify

from verifier.catalog.rotations import ChenChengTang, Warmuth

DIMENSIONS = ("littlestone", "star", "teaching", "rtd")
PLAIN = Path(__file__).with_name("plain")
LIMIT_SECONDS = 20


def saved(table: np.ndarray) -> Path:
    np.save("table.npy", table.astype(np.int8))
    return Path("table.npy")


def against_plain() -> None:
    heading("Against a plain script", "dimension", "table", "value", "plain s", "s", "target")
    for name, title, table in (
        ("rtd", "intervals on 160 points", classes.intervals(160)),
        ("rtd", "sets of at most 3 of 44 points", classes.ball(44)),
        ("rtd", "subsets of 200 random 6-sets", classes.downset(200)),
        ("littlestone", "random, 50 × 100,000", classes.random(50, 100_000)),
    ):
        ours = verify(f"{name} table", path := saved(table), "--jobs", 1)
        plain = timed([sys.executable, PLAIN / f"{name}.py", path])
        if int(plain.output) != ours.json["upper"]:
            raise SystemExit(f"{title}: the plain script disagrees: {plain.output}")
        met = target("plain + 1 s", ours.seconds <= plain.seconds + 1)
        row(name, title, ours.json["upper"], plain.seconds, ours.seconds, met)


def hard() -> None:
    heading("Hard classes", "dimension", "class", "value", "s", "target")
    for names, title, source, seconds in (
        (["teaching"], "random, 1,000,000 × 20", classes.random(10**6, 20), 1.5),
        (["star"], "the projective plane of order 7", classes.plane(7), 60),
        (["teaching", "rtd"], "parities of 7 bits", ["parities", "--n", 7], 60),
        (["teaching", "rtd"], "random, 10,000 × 20", classes.random(10_000, 20), 60),
        (["rtd"], "Chen–Cheng–Tang, squared", classes.power(ChenChengTang.seeds, 2), 60),
    ):
        words = source if isinstance(source, list) else ["table", saved(source)]
        for name in names:
            run = verify(name, *words, "--jobs", 1)
            met = target(f"{seconds} s", run.seconds <= seconds)
            row(name, title, run.json["upper"], run.seconds, met)


def structured() -> None:
    heading(f"Structured classes, with a limit of {LIMIT_SECONDS} s", "class", "size", *DIMENSIONS)
    for title, build, sizes in (
        ("boxes", classes.boxes, [(6,), (11,)]),
        ("halfplanes", classes.halfplanes, [(30,), (100,)]),
        ("Steiner triples", classes.steiner_triples, [(5,), (7,)]),
        ("BCH and Golay codes", classes.cyclic_code, [("111010001", 15), ("110001110101", 23)]),
        ("powers of Warmuth's", classes.power, [(Warmuth.seeds, 3), (Warmuth.seeds, 4)]),
        ("stumps", classes.stumps, [(30,), (300,)]),
        ("small trees", classes.small_trees, [(16,), (50,)]),
    ):
        for size in sizes:
            path = saved(table := build(*size))
            row(title, "{:,} × {}".format(*table.shape), *(limited(d, path) for d in DIMENSIONS))


def limited(name: str, path: Path) -> str:
    run = timed([VERIFY, name, "table", path, "--jobs", 1, "--time-limit", LIMIT_SECONDS, "--json"])
    lower, upper = run.json["lower"], run.json["upper"]
    return f"{lower} in {run.seconds:.1f} s" if lower == upper else f"at least {lower}"


def learning() -> None:
    against_plain()
    hard()
    structured()
