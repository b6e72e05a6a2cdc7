"""One line on a terminal that says how far a long run is."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic

from verifier.runtime.compiling import compiling
from verifier.runtime.workers import Progress

QUIET_SECONDS = 1.0
REFRESH_SECONDS = 0.2
ERASE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Shows the latest report with a running clock, on standard error if that is a terminal."""
    latest, started, ended = "working", monotonic(), Event()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal latest
        latest = f"{stage}: {done:,} of {total:,}" if total else stage

    def draw() -> None:
        if ended.wait(QUIET_SECONDS) or not (sys.stderr and sys.stderr.isatty()):
            return
        while not ended.wait(REFRESH_SECONDS):
            doing = "compiling a kernel, on its first use" if compiling() else latest
            line = f"[{monotonic() - started:.0f} s] {doing}"[: shutil.get_terminal_size()[0] - 1]
            print(ERASE + line, end="", file=sys.stderr, flush=True)
        print(ERASE, end="", file=sys.stderr, flush=True)

    painter = Thread(target=draw, daemon=True)
    painter.start()
    try:
        yield report
    finally:
        ended.set()
        painter.join()
