"""Runs with an empty cache of kernels, and how soon a run stops."""

import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import VERIFY, heading, row, target, timed, verify, wait_for_compilers

LIMIT = 4


def _table(height: int, width: int) -> str:
    path = Path(f"first-{height}-{width}.csv")
    cells = np.random.default_rng(2027).integers(0, 2, (height, width))
    np.savetxt(path, cells, fmt="%d", delimiter=",")
    return f"table {path} --no-header --no-row-names"


def first_run(networks: Path) -> None:
    heading("First runs", "command", "cold s", "warm s", "target")
    # The seconds allowed, and whether they are on top of the warm time.
    cases = {
        "`vc` of football": (f"vc network {networks}/football.txt.gz", 1.5, False),
        "`profile` of a 32 × 32 table": (f"profile {_table(32, 32)}", 3, False),
        "`vc` of facebook-combined": (f"vc network {networks}/facebook-combined.txt.gz", 8, True),
        "`audit`": ("audit", 8, True),
    }
    for name, (command, allowed, on_top) in cases.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            cold = timed([VERIFY, *command.split()], NUMBA_CACHE_DIR=cache)
            wait_for_compilers()
            warm = verify(command, NUMBA_CACHE_DIR=cache).seconds
        met = cold.code == 0 and cold.seconds <= allowed + (warm if on_top else 0)
        row(name, cold.seconds, warm, target(f"{'warm + ' if on_top else ''}{allowed} s", met))


def stopping() -> None:
    heading("Seconds to stop", "run", "after the time limit", "after Ctrl-C", "target")
    runs = {
        "search": f"vc {_table(1500, 300)}",
        "SAT": f"vc {_table(300, 60)} --engine sat",
        "a large family": "ds portal --q 64",
        "`rtd` of a 1,000,000 × 20 table": f"rtd {_table(1_000_000, 20)}",
    }
    for name, command in runs.items():
        words = [VERIFY, *command.split()]
        late = timed([*words, "--time-limit", LIMIT]).seconds - LIMIT
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(LIMIT)
        process.send_signal(signal.SIGINT)
        sent = time.perf_counter()
        met = process.wait() == 130
        waited = time.perf_counter() - sent
        row(name, late, waited, target("2 s", met and max(late, waited) <= 2))
