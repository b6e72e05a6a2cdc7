"""Time limits and Ctrl-C that never land inside a job, where they could break an import or a lock.

A job runs in a thread of its own while its caller waits, and only the waiting is interrupted. The
job then ends by itself, at its next `checkpoint`.
"""

from collections.abc import Callable
from math import inf, isnan
from queue import Empty, SimpleQueue
from threading import Thread, current_thread
from time import monotonic
from typing import Any, Generic, TypeVar

from verifier.errors import InputError

POLL_SECONDS = 0.05
WIND_DOWN_SECONDS = 0.25  # for a stopped job to save its work, before the caller goes on

T = TypeVar("T")


class OutOfTime(BaseException):
    """Not an `Exception`, so that no handler for errors swallows it."""


class Job(Thread, Generic[T]):
    """Not a daemon: the interpreter must not be torn down under a kernel that is still running."""

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=False)
        self.work, self.abandoned = work, False
        self.ended: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()

    def run(self) -> None:
        try:
            self.ended.put((self.work(), None))
        except BaseException as error:
            self.ended.put((None, error))


def checkpoint() -> None:
    """End the current job, if nobody waits for it any more. Long loops call this."""
    if getattr(current_thread(), "abandoned", False):
        raise OutOfTime


def within(seconds: float | None, work: Callable[[], T]) -> T:
    """What `work` returns or raises; `OutOfTime` if it takes longer than `seconds`."""
    if seconds is None and isinstance(current_thread(), Job):
        return work()
    if seconds is not None and isnan(seconds):
        raise InputError("the time limit must be a number of seconds")
    if seconds is not None and seconds <= 0:
        raise OutOfTime
    job = Job(work)
    try:
        job.start()
        value, error = wait_for(job.ended, inf if seconds is None else monotonic() + seconds)
    finally:
        job.abandoned = True
        if job.is_alive():
            job.join(WIND_DOWN_SECONDS)
    if error:
        raise error
    return value  # type: ignore[no-any-return]


def wait_for(queue: SimpleQueue[T], end: float = inf) -> T:
    """The next item. The wait is a `checkpoint`, and lasts until `end` on the monotonic clock."""
    while (left := end - monotonic()) > 0:
        checkpoint()
        try:
            return queue.get(timeout=min(left, POLL_SECONDS))
        except Empty:
            continue
    raise OutOfTime


def seconds_left(limit: float | None, started: float) -> float | None:
    return None if limit is None else limit - (monotonic() - started)
