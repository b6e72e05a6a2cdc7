"""VC of structured classes and large networks, on one core. Run in a scratch folder."""

import statistics
import sys
import time
from pathlib import Path

import learning_classes as classes
import numpy as np
from learning import LIMIT_SECONDS, PLAIN, limited, saved
from measure import heading, row, target, timed, verify

import verifier
from verifier.catalog.rotations import Warmuth

HARD = ("facebook-combined", "ca-HepPh", "epinions1", "gnp-256", "paley-101", "paley-197")
LONG = ("bn-mouse_retina_1", "ingredients", "BioGrid-All")


def against_plain() -> None:
    heading("VC against a plain script", "table", "value", "plain s", "s", "target")
    for script, title, table in (
        ("vc", "intervals on 160 points", classes.intervals(160)),
        ("vc", "thresholds on 3,000 points", np.arange(3000) >= np.arange(3001)[:, None]),
        ("tall", "random, 10,000 × 20", classes.random(10_000, 20)),
        ("tall", "random, 1,000,000 × 20", classes.random(10**6, 20)),
    ):
        ours = verify("vc table", path := saved(table), "--jobs", 1)
        plain = timed([sys.executable, PLAIN / f"{script}.py", path])
        if int(plain.output) != ours.json["upper"]:
            raise SystemExit(f"{title}: the plain script disagrees: {plain.output}")
        met = target("plain + 1 s", ours.seconds <= plain.seconds + 1)
        row(title, ours.json["upper"], plain.seconds, ours.seconds, met)


def structured() -> None:
    heading(f"VC of structured classes, within {LIMIT_SECONDS} s", "class", "size", "VC", "API s")
    for title, build, sizes in (
        ("boxes", classes.boxes, [(6,), (11,)]),
        ("halfplanes", classes.halfplanes, [(30,), (100,)]),
        ("Steiner triples", classes.steiner_triples, [(5,), (7,)]),
        ("projective planes", classes.plane, [(7,), (31,)]),
        ("BCH and Golay codes", classes.cyclic_code, [("111010001", 15), ("110001110101", 23)]),
        ("powers of Warmuth's", classes.power, [(Warmuth.seeds, 3), (Warmuth.seeds, 4)]),
        ("stumps", classes.stumps, [(30,), (100,), (300,)]),
        ("small trees", classes.small_trees, [(16,), (50,)]),
        ("random, wide", classes.random, [(50, 10_000), (50, 100_000)]),
        ("random, each row ten times", repeated, [(200, 40), (2000, 24)]),
    ):
        for size in sizes:
            answer = limited("vc", saved(table := build(*size)))
            started = time.perf_counter()
            verifier.dimension("vc", table.astype(np.int8), jobs=1, time_limit=LIMIT_SECONDS)
            row(title, "{:,} × {:,}".format(*table.shape), answer, time.perf_counter() - started)


def repeated(height: int, width: int) -> np.ndarray:
    return np.tile(classes.random(height, width), (10, 1))


def shattering() -> None:
    against_plain()
    structured()


def million_edges(name: str, skew: float) -> Path:
    """Each end is drawn from 200,000 vertices, with weights that fall like a power."""
    weights = np.arange(1, 200_001) ** -skew
    ends = np.random.default_rng(0).choice(len(weights), (10**6, 2), p=weights / weights.sum())
    np.savetxt(path := Path(f"{name}.txt"), ends, fmt="%d")
    return path


def against_earlier(networks: Path, earlier: Path) -> None:
    """`earlier` is the `verify` command of the first release."""
    heading("Against the first release", "network", "then s", "s", "ratio", "MB", "target")
    files = {name: networks / f"{name}.txt.gz" for name in (*HARD, *LONG, "reactome")}
    files |= {n: million_edges(n, skew) for n, skew in (("uniform", 0.0), ("power-law", 0.6))}
    for _ in range(2):  # fills its cache of compiled kernels
        timed([earlier, "vc", "network", files[HARD[0]]])
    ratios = {}
    for name, file in files.items():
        then = timed([earlier, "vc", "network", file, "--jobs", 1, "--json", "-o", f"{name}.json"])
        now = verify("vc network", file, "--jobs", 1)
        if then.code == 0 and then.json["upper"] != now.json["upper"]:
            raise SystemExit(f"{name}: the first release disagrees: {then.output}")
        ratio = ratios[name] = then.seconds / now.seconds
        least = 1 if name in HARD else 3 if name in LONG else 2
        goal = target(f"{least}×", ratio >= least)
        if name == "reactome":
            goal = target("400 MB", now.megabytes <= 400)
        row(name, then.seconds, now.seconds, ratio, round(now.megabytes), goal)
    mean = statistics.geometric_mean(ratios[name] for name in LONG)
    print(f"\nGeometric mean on the long set: {mean:.1f}× (target {target('5×', mean >= 5)}).")
