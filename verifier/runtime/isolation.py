"""A call in a process of its own, for native code that cannot be interrupted in any other way."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from verifier.runtime.workers import run

P = ParamSpec("P")
R = TypeVar("R")


def isolated(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call a module-level function in a child, which is killed if the caller is interrupted."""
    command = [sys.executable, "-P", "-m", __name__]
    pipe = subprocess.PIPE
    child = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
    try:
        outcome = run(_converse, child, (function, args, kwargs))
    finally:
        child.kill()
        child.wait()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome  # type: ignore[no-any-return]


def _converse(child: Any, call: Any, _stop: Any) -> Any:
    try:
        with child.stdin, child.stdout:
            pickle.dump(call, child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)  # from our own child, never from a user's file
    except (EOFError, BrokenPipeError):
        return ChildProcessError("a helper process died; the machine may be out of memory")


def _serve() -> None:
    _end_with_parent()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever native code prints stays out of the answer
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*args, **kwargs)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, answers)
    answers.close()


def _end_with_parent() -> None:
    """On Linux, have the kernel kill this process if the parent is killed."""
    if sys.platform == "linux":
        import ctypes
        import signal

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


if __name__ == "__main__":
    _serve()
