"""A time limit that interrupts Python code wherever it is, as Ctrl-C does."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from math import isnan
from threading import TIMEOUT_MAX, Lock, Timer, get_ident

from verifier.errors import InputError


class OutOfTime(BaseException):
    """Not an `Exception`, so that no handler for errors swallows it."""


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
    thread, once = ctypes.c_ulong(get_ident()), Lock()

    def interrupt() -> None:
        if once.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))

    timer = Timer(min(seconds, TIMEOUT_MAX), interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not once.acquire(blocking=False):
            timer.join()  # the interrupt is on its way: let it land here, not in the caller
