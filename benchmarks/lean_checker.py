"""Building the Lean library, and Lean's compiled checker against Python's, as Markdown tables."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import VERIFY, heading, row, target, timed, verify

NETWORKS = ("facebook-combined", "paley-101")  # these have a target
MORE_NETWORKS = ("paley-197", "gnp-256", "oregon2-010331", "ca-HepPh")
TABLES = [("partial-vc", "01*"), ("natarajan", "012"), ("graph", "012"), ("ds", "012")]
BUILD = """
from verifier.lean.project import Project
from verifier.lean.sources import paper_libraries
project = Project()
for target in ["Verify", "checker", *(library.name for library in paper_libraries())]:
    project.build(target)
"""


def build() -> None:
    heading("A clean build of the Lean libraries", "s", "MB", "target")
    run = timed([sys.executable, "-c", BUILD], cap=1800)
    met = run.code == 0 and run.seconds <= 600 and run.megabytes <= 4096
    row(run.seconds, round(run.megabytes), target("10 min, 4 GB", met))


def compare(name: str, *command: object) -> None:
    certificate = Path("claim.cert.json")
    certificate.unlink(missing_ok=True)
    timed([VERIFY, *command, "-o", certificate])
    python = verify("check --jobs 1", certificate)
    both = verify("check --jobs 1 --lean", certificate)
    trust, seconds = both.json["trust"], both.seconds - python.seconds
    ratio = seconds / python.seconds
    goal = target("≤ 20×", trust != "python" and ratio <= 20) if name in NETWORKS else ""
    row(name, trust, python.seconds, seconds, ratio, round(both.megabytes), goal)


def checks(networks: Path) -> None:
    columns = "class", "trust", "check s", "s more with --lean", "ratio", "MB", "target"
    heading("Lean's checker", *columns)
    for name in NETWORKS + MORE_NETWORKS:
        compare(name, "vc", "network", networks / f"{name}.txt.gz")
    for dimension, labels in TABLES:
        cells = np.random.default_rng(2027).choice(list(labels), (300, 16))
        np.savetxt("table.csv", cells, fmt="%s", delimiter=",")
        source = "table", "table.csv", "--no-header", "--no-row-names"
        compare(f"{dimension}, 300 × 16", dimension, *source)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", type=Path, required=True, help="a folder of NAME.txt.gz")
    networks = parser.parse_args().networks.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        build()
        checks(networks)
