"""Timing whole processes."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

VERIFY = Path(sys.executable).with_name("verify")
CAP_SECONDS = 300.0


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # the peak resident memory of the largest process
    output: str
    code: int

    @property
    def json(self) -> dict:
        return json.loads(self.output)


def timed(command: list[object], cap: float = CAP_SECONDS, **environment: str) -> Timing:
    """Run a command in the current folder. One that passes the cap counts as taking the cap."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, env=os.environ | environment
        )
        killer = threading.Timer(cap, process.kill)
        killer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = min(cap, time.perf_counter() - started)
        killer.cancel()
        output.seek(0)
        return Timing(
            seconds, usage.ru_maxrss / 1024, output.read(), os.waitstatus_to_exitcode(status)
        )


def wait_for_compilers() -> bool:
    """Whether a kernel was being compiled, in a process that outlives the command."""
    looking, waited = ["pgrep", "-f", "verifier.runtime.isolation"], False
    while subprocess.run(looking, stdout=subprocess.DEVNULL).returncode == 0:
        waited = True
        time.sleep(0.2)
    return waited


def verify(*words: object, cap: float = 1800, **environment: str) -> Timing:
    """The median of three runs of `verify ... --json`, or one run if that is long."""
    first, *rest = words
    command = [VERIFY, *str(first).split(), *rest, "--json"]
    runs = [timed(command, cap, **environment)]
    if wait_for_compilers():
        runs = [timed(command, cap, **environment)]
    if runs[0].code != 0:
        raise SystemExit(
            f"{' '.join(map(str, command))} ended with {runs[0].code}: {runs[0].output}"
        )
    if runs[0].seconds < 15:
        runs += [timed(command, cap, **environment) for _ in range(2)]
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    texts = (f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def target(text: str, met: bool) -> str:
    return text if met else f"{text}: MISSED"
