"""Whole commands against their targets, as Markdown tables. Name groups to run only those."""

import argparse
import gzip
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import formulas
import numpy as np
from first_run import first_run, stopping
from learning import learning
from measure import CAP_SECONDS, VERIFY, heading, row, target, timed, verify
from shattering import HARD, against_earlier, shattering

import quantities
import verifier

HERE = Path(__file__).resolve().parent
OTHERS = ("littlestone", "star", "teaching", "rtd")
EASY = ("karate", "football", "oregon2-010331", "gnutella31", "BIO-SYS-Aff-Cap-MS-3.5")
BASELINE_SECONDS = 60
AS_DATA = "--no-header", "--no-row-names"

# A command, and its targets in seconds and in gigabytes.
COMMANDS = [
    ("vc kn --N 1000", 10, 1),
    ("ds portal --q 32", 20, None),
    ("ds portal --q 64", 300, 4),
    ("ds portal --q 3 --d 3", 10, None),
    ("ds cantor-rigid --k 10", 10, None),
    ("ds masked --r 6", 60, 2),
    ("partial-vc flower --r 2 --q 5", 3, None),
    ("partial-vc flower --r 4 --q 11", 20, None),
    ("partial-vc flower --r 4 --q 16", 20, None),
    ("partial-vc flower --r 6 --q 29", 600, 4),
    ("partial-vc flower --r all", 60, None),
    ("profile chen-cheng-tang", 10, None),
    ("audit", 60, None),
]


def random_table(height: int, width: int, labels: str) -> Path:
    path = Path(f"random-{height}-{width}-{len(labels)}.csv")
    cells = np.random.default_rng(2027).choice(list(labels), (height, width))
    np.savetxt(path, cells, fmt="%s", delimiter=",")
    return path


def networks(folder: Path) -> None:
    compiler = ["g++", "-O3", "-march=native", "-std=c++17", "-o", "baseline"]
    subprocess.run([*compiler, HERE / "baseline.cpp"], check=True)
    columns = "VC", "verify s", "MB", "check s", "baseline s", "ratio"
    heading("Networks, one core", "network", *columns, "target")
    ratios = []
    for name in (*EASY, *HARD):
        file = folder / f"{name}.txt.gz"
        Path("edges.txt").write_bytes(gzip.decompress(file.read_bytes()))
        ours = verify("vc network", file, "--jobs", 1)
        theirs = timed(["./baseline", "closed", "edges.txt"], BASELINE_SECONDS)
        value, ratio = ours.json["upper"], theirs.seconds / ours.seconds
        if theirs.code == 0 and int(theirs.output.split()[-1]) != value:
            raise SystemExit(f"{name}: the baseline disagrees: {theirs.output}")
        check = verify("check", ours.json["certificate"], "--jobs", 1).seconds
        if name in HARD:
            ratios.append(ratio)
        goal = target("≥ 2×", ratio >= 2) if name in HARD else target("2 s", ours.seconds <= 2)
        baseline = theirs.seconds if theirs.code == 0 else f"over {BASELINE_SECONDS}"
        row(name, value, ours.seconds, round(ours.megabytes), check, baseline, ratio, goal)
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean on the hard set: {mean:.1f}× (target {target('10×', mean >= 10)}).")


def commands() -> None:
    heading("Families and the audit, all cores", "command", "s", "MB", "target")
    with tempfile.TemporaryDirectory() as cold:
        command = [VERIFY, "vc", "kn", "--N", 7]
        first = timed(command, NUMBA_CACHE_DIR=cold)
    row(
        "`vc kn --N 7`, no kernel cached",
        first.seconds,
        round(first.megabytes),
        target("0.5 s", first.seconds <= 0.5),
    )
    for command, seconds, gigabytes in COMMANDS:
        run = verify(command)
        met = run.seconds <= seconds and run.megabytes <= 1024 * (gigabytes or 1024)
        goal = f"{seconds} s" + (f", {gigabytes} GB" if gigabytes else "")
        row(f"`{command}`", run.seconds, round(run.megabytes), target(goal, met))
    with tempfile.TemporaryDirectory() as cold:
        run = timed([VERIFY, "audit"], NUMBA_CACHE_DIR=cold)
    met = run.code == 0 and run.seconds <= 60
    row("`audit`, no kernel cached", run.seconds, round(run.megabytes), target("60 s", met))
    run = verify("check", HERE.parent / "certificates" / "all-sizes")
    row(
        "`check certificates/all-sizes`",
        run.seconds,
        round(run.megabytes),
        target("30 s", run.seconds <= 30),
    )


def tables() -> None:
    heading("Random 1,000 × 24 tables, one core", "dimension", "labels", "value", "s", "target")
    cases = [(name, "abcde"[:n]) for name in ("ds", "natarajan", "graph") for n in (3, 4, 5)]
    for name, labels in [("partial-vc", "01*"), *cases]:
        run = verify(f"{name} table", random_table(1000, 24, labels), *AS_DATA, "--jobs", 1)
        row(name, len(labels), run.json["upper"], run.seconds, target("20 s", run.seconds <= 20))


def plain() -> None:
    columns = "table", "value", "plain s", "verify s", "ratio", "one core s", "ratio", "target"
    heading("Against a plain Python search, three labels", "dimension", *columns)
    for name, width in (("partial-vc", 42), ("ds", 22), ("natarajan", 27), ("graph", 11)):
        table = random_table(1000, width, "01*" if name == "partial-vc" else "abc")
        ours, alone = (verify(f"{name} table", table, *AS_DATA, *j) for j in ((), ("--jobs", 1)))
        theirs = timed([sys.executable, HERE / "levelwise.py", name, table])
        if theirs.code == 0 and int(theirs.output) != ours.json["upper"]:
            raise SystemExit(f"{name}: the plain search disagrees: {theirs.output}")
        ratio, on_one = (round(theirs.seconds / run.seconds) for run in (ours, alone))
        seconds = theirs.seconds if theirs.code == 0 else f"{CAP_SECONDS:.0f} (cap)"
        cells = ours.json["upper"], seconds, ours.seconds, ratio, alone.seconds, on_one
        row(name, f"1,000 × {width}", *cells, target("100×", ratio >= 100))


def cores() -> None:
    heading("Two cores", "run", "one core s", "two cores s", "ratio", "target")
    for name, height, width, labels in (("ds", 1000, 42, "abc"), ("natarajan", 1000, 72, "abcde")):
        command = f"{name} table", random_table(height, width, labels), *AS_DATA
        one, two = (verify(*command, "--jobs", jobs).seconds for jobs in (1, 2))
        row(
            f"`{name}`, {height:,} × {width}", one, two, one / two, target("1.7×", one >= 1.7 * two)
        )


def growth() -> None:
    def network(n: int) -> tuple[object, ...]:
        """Made in another process: a child's peak memory starts from its parent's."""
        graph = f"nx.barabasi_albert_graph({n}, 10, seed=1)"
        program = f"import networkx as nx; nx.write_edgelist({graph}, 'ba-{n}.txt', data=False)"
        subprocess.run([sys.executable, "-c", program], check=True)
        return "vc network", f"ba-{n}.txt"

    def table(height: int, width: int) -> tuple[object, ...]:
        return "ds table", random_table(height, width, "abcde"), *AS_DATA

    heading("Ten times the size, one core", "what grows", "values", "s", "MB")
    for title, pair in {
        "`vc kn`, from 45 thousand to 450 thousand points": [
            ("vc kn --N 300",),
            ("vc kn --N 949",),
        ],
        "`vc` of a Barabási–Albert graph, from 0.2 to 2 million edges": [
            network(20_000),
            network(200_000),
        ],
        "`ds` on 16 points with 5 labels, from 1,000 to 10,000 rows": [
            table(1000, 16),
            table(10_000, 16),
        ],
        "`ds` on 100 rows with 5 labels, from 20 to 200 points": [table(100, 20), table(100, 200)],
    }.items():
        a, b = (verify(*command, "--jobs", 1) for command in pair)
        values = f"{a.json['upper']} → {b.json['upper']}"
        row(
            title,
            values,
            f"{a.seconds:.2f} → {b.seconds:.2f}",
            f"{a.megabytes:.0f} → {b.megabytes:.0f}",
        )


def api() -> None:
    def milliseconds(call) -> float:
        started = time.perf_counter()
        call()
        return 1000 * (time.perf_counter() - started)

    heading("The Python API", "call", "ms", "target")
    path = random_table(100_000, 100, "01")
    spent = milliseconds(lambda: verifier.read("table", path))
    row("reading a 100,000 × 100 table", spent, target("2,000 ms", spent <= 2000))
    rng = np.random.default_rng(0)
    for name in ("vc", "ds", "natarajan", "graph", *OTHERS):
        labels = 3 if name in ("ds", "natarajan", "graph") else 2
        spent = statistics.median(
            milliseconds(lambda cells=cells, name=name: verifier.dimension(name, cells))
            for cells in rng.integers(0, labels, (21, 20, 10))
        )
        row(f"`{name}` of a 20 × 10 table, warm", spent, target("20 ms", spent <= 20))


def proofs() -> None:
    from lrat import rows

    heading("LRAT proofs", "formula", "solve s", "check s", "target")
    for name, solve, check in rows():
        row(name, solve, check, target("check ≤ solve", check <= solve))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", type=Path, help="a folder of gzipped edge lists")
    parser.add_argument(
        "--earlier", type=Path, help="the `verify` of the first release, to compare"
    )
    parser.add_argument("groups", nargs="*")
    arguments = parser.parse_args()
    folder = arguments.networks and arguments.networks.resolve()
    groups = {"networks": lambda: networks(folder), "first-run": lambda: first_run(folder)}
    if earlier := arguments.earlier and arguments.earlier.absolute():
        groups["earlier"] = lambda: against_earlier(folder, earlier)
    on_networks = set(groups)
    groups |= {"formulas": formulas.main, "quantities": quantities.main}
    groups |= {
        g.__name__: g
        for g in (
            commands,
            tables,
            shattering,
            learning,
            plain,
            cores,
            growth,
            stopping,
            api,
            proofs,
        )
    }
    chosen = arguments.groups or list(groups)
    if unknown := set(chosen) - groups.keys():
        parser.error(f"there is no group {min(unknown)}; the groups are {', '.join(groups)}")
    if on_networks & set(chosen) and not (folder and any(folder.glob("*.txt.gz"))):
        parser.error("these groups need a folder of *.txt.gz edge lists: set NETWORKS")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # so that children can be interrupted
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in ("ds", "natarajan", "graph"):  # fills the cache of compiled kernels
            verify(f"{name} table", random_table(1000, 24, "abc"), *AS_DATA)
        for name in chosen:
            groups[name]()
