"""Classes given by a formula: whole commands, check included. `--reach` adds the cubes in R⁴."""

import os
import sys
import tempfile
from pathlib import Path

from measure import VERIFY, heading, row, target, timed, verify

RULES = Path(__file__).resolve().parents[1] / "examples" / "rules"
REACH_SECONDS = 1200

# The class, its file and parameter, its VC dimension, and the target in seconds.
CLASSES = [
    ("rectangles in the plane", "rectangles", "", 4, 2),
    ("boxes in R³", "boxes", "d=3", 6, 20),
    ("squares in the plane", "cubes", "d=2", 3, None),
    ("cubes in R³", "cubes", "d=3", 5, 20),
    ("unions of three intervals", "unions", "k=3", 6, None),
    ("orthants in R³", "orthants", "d=3", 3, None),
    *((f"decision stumps, d = {d}", "stumps", f"d={d}", d + 1, None) for d in (1, 2, 3)),
    ("K_N, all N", "kn", "", 2, None),
    ("products of two arcs on the torus", "torus", "", 6, 120),
    *((f"halfspaces, d = {d}", "halfspaces", f"d={d}", d + 1, None) for d in (2, 3, 8)),
    ("discs", "discs", "", 3, None),
    *((f"polynomials of degree {k}", "polynomials", f"k={k}", k + 1, None) for k in (2, 5)),
]


def words(name: str, parameter: str) -> list[object]:
    given = ["--param", parameter] if parameter else []
    return ["rule", RULES / f"{name}.toml", *given, "-o", "formula.cert.json"]


def main() -> None:
    heading("Formulas", "Class", "VC", "Seconds", "Of which the check", "Certificate, kB", "Target")
    certificate = Path("formula.cert.json")
    for title, name, parameter, value, seconds in CLASSES:
        run = verify("vc", *words(name, parameter))
        if (run.json["lower"], run.json["upper"]) != (value, value):
            raise SystemExit(f"{title}: expected {value}, and got {run.output}")
        goal = target(f"{seconds} s", run.seconds <= seconds) if seconds else ""
        size = certificate.stat().st_size / 1000
        row(title, value, run.seconds, run.json["seconds"]["check"], size, goal)
    if "--reach" in sys.argv:
        limit = ["--time-limit", REACH_SECONDS, "--json"]
        run = timed([VERIFY, "vc", *words("cubes", "d=4"), *limit], REACH_SECONDS + 60)
        bounds = f"{run.json['lower']} to {run.json['upper'] or 'unknown'}"
        row("cubes in R⁴", bounds, run.seconds, "", certificate.stat().st_size / 1000, "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
