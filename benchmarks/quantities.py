"""The further quantities against their targets, and against a plain script."""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from measure import heading, row, target, timed, verify

import verifier

PLAIN = Path(__file__).resolve().parent / "plain" / "quantities.py"
PLAIN_CAP = 60
OPTIONS = {"fat": ["--margin", "0.05"], "growth": ["--size", "4"]}
ON_BITS = ["threshold", "dual-vc", "eluder", "hollow-star"]
ALL = [*ON_BITS, "pseudo", "fat", "nctd", "compression", "growth"]


def rows_of(family, **parameters):
    cls = verifier.family(family, **parameters)
    return np.array([[cls.label(h, x) for x in cls.points] for h in cls.hypotheses])


def compare(title, table, names, seconds, options=OPTIONS):
    np.savetxt("class.csv", table, "%.6g", ",")
    for name in names:
        given = options.get(name, [])
        ours = verify(f"{name} table class.csv", *given)
        plain = timed([sys.executable, PLAIN, name, "class.csv", *given[1:]], PLAIN_CAP)
        if plain.code == 0 and int(plain.output) != ours.json["upper"]:
            raise SystemExit(f"{name} of {title}: the plain script gives {plain.output}")
        theirs = plain.seconds if plain.code == 0 else f"over {PLAIN_CAP}"
        goal = target(f"{seconds} s", ours.seconds <= seconds) if seconds else ""
        row(title, name, ours.json["upper"], ours.seconds, theirs, goal)


def main():
    random = np.random.default_rng(18)
    heading("Further quantities", "class", "quantity", "value", "seconds", "plain", "target")
    compare("Warmuth's", rows_of("warmuth"), ALL, 2)
    bits = random.integers(0, 2, (200, 30))
    compare("random 200 × 30", bits, ON_BITS, 20)
    compare("random 200 × 30", bits, ["growth"], None, {"growth": ["--size", "7"]})
    compare("real 200 × 10", random.random((200, 10)), ["pseudo", "fat"], 20)
    compare("intervals on 9 points", rows_of("intervals", n=9), ["compression"], None)
    compare("Chen–Cheng–Tang", rows_of("chen-cheng-tang"), ["nctd"], 60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main()
