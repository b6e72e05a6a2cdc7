"""Numba as a pure accelerator: a kernel is plain Python, and runs so until machine code is ready.

A kernel's helpers live in the kernel's own folder. A long kernel's last parameter is `stop`, whose
item 0 it polls; such a kernel may be dropped at any poll and called again with the same arguments.
"""

import logging
from collections.abc import Callable
from inspect import signature
from threading import Lock
from time import monotonic
from typing import Any, Generic, ParamSpec, TypeVar, cast

from verifier.runtime.compiling import MachineCode, NotReady, helpers
from verifier.runtime.workers import usable_cores

MUCH_WORK = 300_000  # elementary steps: about as long uncompiled as it takes to load Numba
BRIEF_SECONDS = 0.3  # uncompiled work that is not worth loading Numba for, whatever was estimated
NOTICE_SECONDS = 1.5  # a longer wait for the compiler is explained
SHARED_CORE_SECONDS = 2.0  # after this, a single core is left to the compiler

P = ParamSpec("P")
R = TypeVar("R")


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call."""
    helpers.append(function)
    return function


class Kernel(Generic[P, R]):
    """A decorator: `kernel.for_work(steps)(arguments)` runs it the quicker way."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.plain, self.__module__ = function, function.__module__
        self._polls = "stop" in signature(function).parameters
        self._plain_seconds, self._wanted = 0.0, False
        self._code: MachineCode | None = None
        self._lock = Lock()

    def __reduce__(self) -> str:
        """It is pickled by name, as a function is."""
        return self.plain.__name__

    @property
    def code(self) -> MachineCode:
        with self._lock:
            self._code = self._code or MachineCode(self)
            return self._code

    def for_work(self, steps: float) -> Callable[P, R]:
        self._wanted |= steps >= MUCH_WORK
        return self._quicker

    def compiled(self) -> Callable[P, R]:
        """The kernel as machine code, however long the compiler takes."""
        return cast(Callable[P, R], self.code.compiling_here)

    def _quicker(self, *args: P.args, **_: P.kwargs) -> R:
        while True:
            if self._wanted and not self.code.pending:
                try:
                    return self.code(*args)  # type: ignore[no-any-return]
                except NotReady:
                    pass
            watch = _Watch(self, args[-1] if self._polls else [0])
            try:
                return self.plain(*((*args[:-1], watch) if self._polls else args))  # type: ignore[call-arg,arg-type]
            except _Overtaken:
                continue
            finally:
                self._plain_seconds += monotonic() - watch.started
                self._wanted |= self._plain_seconds > BRIEF_SECONDS
                watch.explain_a_wait()


class _Overtaken(Exception):
    """Machine code will finish this call sooner."""


class _Watch:
    """Stands in for `stop` in an uncompiled call, and ends it once machine code may be had."""

    told = False

    def __init__(self, kernel: Kernel[..., Any], stop: Any) -> None:
        self.kernel, self.stop, self.started = kernel, stop, monotonic()

    def __getitem__(self, _: int) -> int:
        kernel = self.kernel
        if self.stop[0]:
            return 1
        if not kernel._wanted:
            if kernel._plain_seconds + monotonic() - self.started > BRIEF_SECONDS:
                raise _Overtaken
        elif not kernel.code.pending:
            raise _Overtaken
        elif self.explain_a_wait() > SHARED_CORE_SECONDS and usable_cores() == 1:
            kernel.code.wait(0.05)
        return 0

    def explain_a_wait(self) -> float:
        waited = self.kernel._code.waited if self.kernel._code else 0
        if waited > NOTICE_SECONDS and not _Watch.told:
            _Watch.told = True
            logging.getLogger("verifier").warning(
                "Compiling a kernel for its first use; the work goes on slowly meanwhile."
            )
        return waited
