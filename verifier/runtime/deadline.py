"""A time limit that interrupts Python code wherever it is, as Ctrl-C does."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isnan
from threading import TIMEOUT_MAX, Event, Lock, Thread, get_ident

from verifier.errors import InputError

REPEAT_SECONDS = 0.5  # Python drops an exception that lands in a finaliser

# A thread that is being born bears its parent's id, and would take the parent's interrupt.
_starting_threads = Lock()


class OutOfTime(BaseException):
    """Not an `Exception`, so that no handler for errors swallows it."""


def start_daemon(target: Callable[[], object]) -> None:
    """The way to start a thread under a time limit."""
    with _starting_threads:
        Thread(target=target, daemon=True).start()


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raise `OutOfTime` in this thread after `seconds`; a signal would serve the main one only."""
    if seconds is None:
        yield
        return
    if isnan(seconds):
        raise InputError("the time limit must be a number of seconds")
    if seconds <= 0:
        raise OutOfTime
    thread, ended, active = ctypes.c_ulong(get_ident()), Event(), True

    def interrupt() -> None:
        delay = min(seconds, TIMEOUT_MAX)
        while not ended.wait(delay) and active:
            with _starting_threads:
                if active:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))
            delay = REPEAT_SECONDS

    try:
        start_daemon(interrupt)
        yield
    finally:
        active = False
        with _starting_threads:  # an interrupt that is on its way lands here, not in the caller
            ended.set()
