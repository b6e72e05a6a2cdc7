"""How fast large files are read: `python benchmarks/reading.py [PYTHON_OF_ANOTHER_VERSION]`.

Each figure is the least processor time of five fresh processes, without their imports. The pause is
the longest that another thread had to wait for the interpreter's lock.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import heading, row, target

READ = """
import json, sys, threading, time, verifier
kind, file, warm = sys.argv[1:]
verifier.read(kind, warm)
pauses = [0.0]
def watch():
    while True:
        before = time.process_time()
        time.sleep(0.02)
        pauses.append(time.process_time() - before)
threading.Thread(target=watch, daemon=True).start()
started = time.process_time()
cls = verifier.read(kind, file)
print(json.dumps([time.process_time() - started, max(pauses)]))
"""


def files() -> list[tuple[str, str, str, float]]:
    """The title, the source, the text, and how many times as fast as release 0.1 it should be."""
    draw = np.random.default_rng(0)
    edges = draw.integers(0, 200_000, (10**6, 2)).tolist()
    rows = [f"{bits:020b}" for bits in draw.integers(0, 2**20, 10**6).tolist()]
    sets = [set(members) for members in draw.integers(0, 5000, (200_000, 10)).tolist()]
    header = ",".join(["name", *(f"x{i}" for i in range(20))])
    named = [header, *(f"h{i},{','.join(bits)}" for i, bits in enumerate(rows))]
    quoted = [f"S{i} = {set(map('v{}'.format, members))}" for i, members in enumerate(sets)]
    lines = [
        ("10⁶ edges, numbered", "network", [f"{u} {w}" for u, w in edges], 2),
        ("10⁶ edges, named", "network", [f"gene{u}\tgene{w}" for u, w in edges], 2),
        ("10⁶ edges, weighted", "network", [f"{u},{w},{u % 7}.5" for u, w in edges], 2),
        ("10⁶ × 20, CSV", "table", list(map(",".join, rows)), 1),
        ("10⁶ × 20, CSV with names", "table", named, 1),
        ("10⁶ × 20, bit strings", "table", rows, 1),
        ("10⁶ × 20, JSON", "table", ["[" + ",".join(f"[{','.join(r)}]" for r in rows) + "]"], 1),
        ("200,000 sets", "sets", [" ".join(map(str, members)) for members in sets], 1),
        ("200,000 sets in braces", "sets", list(map(str, sets)), 1),
        ("200,000 named sets of strings", "sets", quoted, 1),
    ]
    return [(title, kind, "\n".join(text) + "\n", gain) for title, kind, text, gain in lines]


def measured(python: str, kind: str, file: Path, warm: Path) -> list[float]:
    command = [python, "-c", READ, kind, file, warm]
    flags = [] if python == sys.executable else ["-I"]  # it must find its own version
    command[1:1] = flags
    return min(json.loads(subprocess.check_output(command)) for _ in range(5))


def main() -> None:
    heading("Reading", "File", "Seconds", "Pause", "The other version", "Its pause", "Target")
    with tempfile.TemporaryDirectory() as folder:
        file, warm = Path(folder, "large.txt"), Path(folder, "small.txt")
        warm.write_text("2 3\n3 4\n4 2\n2 4\n3 2\n")
        for title, kind, text, gain in files():
            file.write_text(text)
            ours = measured(sys.executable, kind, file, warm)
            if len(sys.argv) == 1:
                row(title, *ours, "", "", "")
                continue
            theirs = measured(sys.argv[1], kind, file, warm)
            row(title, *ours, *theirs, target(f"{gain}× as fast", ours[0] * gain <= theirs[0]))


if __name__ == "__main__":
    main()
