"""Numba as a pure accelerator: each kernel is plain Python that runs uncompiled too.

Loading Numba takes longer than a small instance does, so a kernel is compiled only for much work.
A kernel's helpers live in the kernel's own folder.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar
from zlib import crc32

from verifier.runtime import bits

MUCH_WORK = 300_000  # elementary steps: about as long uncompiled as it takes to load Numba

P = ParamSpec("P")
R = TypeVar("R")

_lock = Lock()
_unregistered: list[Callable[..., Any]] = []
_dispatchers: list[Any] = []


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


class Kernel(Generic[P, R]):
    """A decorator: `kernel.for_work(steps)(arguments)` runs it the quicker way."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.plain = function
        self._compiled: Callable[P, R] | None = None

    def for_work(self, steps: float) -> Callable[P, R]:
        return self.plain if steps < MUCH_WORK and self._compiled is None else self.compiled()

    def compiled(self) -> Callable[P, R]:
        with _lock:
            if self._compiled is None:
                numba = _numba()
                register = numba.extending.register_jitable(error_model="numpy", forceinline=True)
                while _unregistered:
                    register(_unregistered.pop())
                self.plain.__qualname__ += _folder_checksum(self.plain)
                options = {"nogil": True, "error_model": "numpy"}
                try:
                    self._compiled = numba.njit(self.plain, cache=True, **options)
                except RuntimeError:  # no folder for the cache is writable
                    self._compiled = numba.njit(self.plain, **options)
                _dispatchers.append(self._compiled)
            return self._compiled


def compiling() -> bool:
    """Whether a kernel has been asked for whose machine code is not ready."""
    return not all(getattr(dispatcher, "signatures", True) for dispatcher in _dispatchers)


def _folder_checksum(function: Callable[..., Any]) -> str:
    """Part of the cache's key. Numba alone would miss a change to a helper in another file."""
    sources = sorted(Path(function.__code__.co_filename).parent.glob("*.py"))
    return f"_{crc32(b''.join(source.read_bytes() for source in sources)):08x}"


@cache
def _numba() -> Any:
    import numba.extending

    bits.teach(numba)
    return numba
