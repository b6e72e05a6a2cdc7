"""Independent units of work, run on local cores."""

import os
from collections.abc import Callable, Generator, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from verifier.runtime.deadline import Job, checkpoint, wait_for

MAX_UNITS = 1024

Shared = TypeVar("Shared")
Unit = TypeVar("Unit")
Answer = TypeVar("Answer")
# A task polls `stop[0]`, and may return anything once that is set: nobody reads it.
Task = Callable[[Shared, Unit, NDArray[Any]], Answer]
Progress = Callable[[str, int, int], None]  # a stage, the units done, and the units in all


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Threads are enough, since compiled kernels release the interpreter's lock."""

    def __init__(self, jobs: int = 1, progress: Progress = lambda *_: None) -> None:
        self.jobs, self.show = jobs, progress

    def progress(self, stage: str, done: int, total: int) -> None:
        """Report how far the work is. A job that is out of time ends here."""
        checkpoint()
        self.show(stage, done, total)

    def map(
        self, task: Task[Shared, Unit, Answer], shared: Shared, units: Sequence[Unit]
    ) -> Generator[tuple[int, Answer], None, None]:
        """Yield (index, outcome) for each unit as it ends. Closing the generator stops the work."""
        stop = np.zeros(1, np.int64)
        pending = iter(range(len(units)))
        ended: SimpleQueue[tuple[int, Any] | Exception] = SimpleQueue()

        def work() -> None:
            try:
                for index in pending:
                    if stop[0]:
                        return
                    ended.put((index, task(shared, units[index], stop)))
            except Exception as error:
                ended.put(error)

        try:
            for _ in range(min(self.jobs, len(units))):
                Job(work).start()
            for _ in units:
                news = wait_for(ended)
                if isinstance(news, Exception):
                    raise news
                yield news
        finally:
            stop[0] = 1


def run(task: Task[Shared, Unit, Answer], shared: Shared, unit: Unit) -> Answer:
    """One unit on this machine, with the caller left free to be stopped."""
    ((_, outcome),) = Workers().map(task, shared, [unit])
    return outcome


def spans(first: int, last: int) -> list[tuple[int, int]]:
    """The range first..last−1 in at most `MAX_UNITS` pieces, whatever the number of workers."""
    step = (last - first) // MAX_UNITS + 1
    return [(start, min(start + step, last)) for start in range(first, last, step)]
