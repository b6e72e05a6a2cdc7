"""A kernel's machine code, loaded from Numba's cache.

What the cache lacks is compiled into it by a process of its own, which outlives a time limit. If
the cache cannot be written, a thread of this process compiles instead.
"""

import atexit
import gc
import pickle
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event, Lock, RLock, Thread, local
from time import monotonic
from types import FunctionType
from typing import Any
from zlib import crc32

from verifier.runtime import bits
from verifier.runtime.isolation import detached

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}

helpers: list[Callable[..., Any]] = []  # that Numba has not been told of yet

_pending: set["MachineCode"] = set()
_this_thread = local()
_numba_at_work = RLock()
atexit.register(_numba_at_work.acquire)  # to exit in the middle of LLVM's work would crash


class NotReady(Exception):
    """There is no machine code yet for arguments of these types."""


def compiling() -> bool:
    return bool(_pending)


class MachineCode:
    def __init__(self, kernel: Any) -> None:
        self.kernel, self._idle, self._since, self._lock = kernel, Event(), 0.0, Lock()
        self._idle.set()
        try:
            self._dispatcher = _dispatcher(kernel.plain, cached=True)
        except RuntimeError:  # no folder for the cache is writable
            self._dispatcher = _dispatcher(kernel.plain, cached=False)

    @property
    def pending(self) -> bool:
        return not self._idle.is_set()

    @property
    def waited(self) -> float:
        """The seconds for which a compiler has been at work on it."""
        return monotonic() - self._since if self.pending else 0

    def wait(self, seconds: float | None = None) -> None:
        self._idle.wait(seconds)

    def __call__(self, *args: Any) -> Any:
        """Raises `NotReady`, and starts a compiler, unless the code is loaded or in the cache."""
        _this_thread.only_loads = True
        try:
            return self._dispatcher(*args)
        except Exception:
            types = tuple(map(_numba().typeof, args))
            if types in getattr(self._dispatcher, "signatures", [types]):
                raise  # the kernel's own error; any other is a miss or a damaged cache
        finally:
            _this_thread.only_loads = False
        with self._lock:
            if not self.pending:
                self._idle.clear()
                self._since = monotonic()
                _pending.add(self)
                Thread(target=self._obtain, args=[types, self._start(types)], daemon=True).start()
        raise NotReady

    def compiling_here(self, *args: Any) -> Any:
        with suppress(Exception):
            self.fill_cache(tuple(map(_numba().typeof, args)))
        return self._dispatcher(*args)

    def fill_cache(self, types: tuple[Any, ...]) -> None:
        try:
            self._dispatcher.compile(types)
        except Exception:
            self._dispatcher.recompile()  # this empties the cache's index
            self._dispatcher.compile(types)

    def _start(self, types: tuple[Any, ...]) -> "subprocess.Popen[bytes] | None":
        if self._dispatcher.stats.cache_path:
            with suppress(OSError, pickle.PicklingError):
                return detached(_fill_cache, self.kernel, types)
        return None

    def _obtain(self, types: tuple[Any, ...], compiler: "subprocess.Popen[bytes] | None") -> None:
        try:
            if compiler:
                compiler.wait()
            with _numba_at_work:
                try:
                    self._dispatcher.compile(types)
                except Exception:  # the cache is still unreadable, or its disk is full
                    self._dispatcher = _dispatcher(self.kernel.plain, cached=False)
                    self._dispatcher.compile(types)
        except Exception as error:  # a fault in the kernel, which its caller must see
            self._dispatcher = _failing(error)
        finally:
            _pending.discard(self)
            self._idle.set()


def _fill_cache(kernel: Any, types: tuple[Any, ...]) -> None:
    gc.disable()  # this process is short-lived, and would spend an eighth of its time there
    kernel.code.fill_cache(types)


def _failing(error: Exception) -> Callable[..., Any]:
    def fail(*_: Any) -> None:
        raise error

    return fail


def _dispatcher(plain: FunctionType, cached: bool) -> Any:
    """The checksum joins the cache's key: Numba would miss a change to a helper in another file."""
    with _numba_at_work:
        numba = _numba()
        register = numba.extending.register_jitable(forceinline=True, **OPTIONS)
        while helpers:
            register(helpers.pop())
    sources = [*sorted(Path(plain.__code__.co_filename).parent.glob("*.py")), Path(bits.__file__)]
    plain.__qualname__ = f"{plain.__name__}_{crc32(b''.join(map(Path.read_bytes, sources))):08x}"
    dispatcher = numba.njit(plain, cache=cached, nogil=True, **OPTIONS)
    if hasattr(getattr(dispatcher, "_cache", None), "_load_overload"):  # both are private
        _load_quickly(dispatcher._cache)
    return dispatcher


def _load_quickly(cache: Any) -> None:
    """Numba would first import all that it needs to compile, which takes most of a short run."""
    from numba.core.runtime import rtsys

    def load(signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        return cache._load_overload(signature, context)

    cache.load_overload = load


@cache
def _numba() -> Any:
    import numba.core.event
    import numba.extending

    class Veto(numba.core.event.Listener):  # type: ignore[misc]
        """Numba announces a compilation only once its cache has missed."""

        def on_start(self, event: Any) -> None:
            if getattr(_this_thread, "only_loads", False):
                raise NotReady

        def on_end(self, event: Any) -> None:
            pass

    numba.core.event.register("numba:compile", Veto())
    bits.teach(numba)
    return numba
