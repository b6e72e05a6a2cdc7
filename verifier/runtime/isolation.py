"""A call in a process of its own, for native code that cannot be interrupted in any other way."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO, Any, ParamSpec, TypeVar

from verifier.runtime.workers import run

P = ParamSpec("P")
R = TypeVar("R")


def isolated(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call a module-level function in a child, which is killed if the caller is stopped."""
    with TemporaryFile() as answer, TemporaryFile() as complaints:
        child = _start((function, args, kwargs, os.getpid()), answer, complaints)
        try:
            run(lambda *_: child.wait(), None, None)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            raise ChildProcessError(f"a helper process failed: {_cause(child, complaints)}")
        answer.seek(0)
        outcome = pickle.load(answer)  # from our own child, never from a user's file
    if isinstance(outcome, Exception):
        raise outcome
    return outcome  # type: ignore[no-any-return]


def detached(function: Callable[..., None], *args: Any) -> "subprocess.Popen[bytes]":
    """Start a call that runs to its end, even if this process does not."""
    return _start((function, args, {}, None), subprocess.DEVNULL, subprocess.DEVNULL)


def _start(call: object, out: IO[bytes] | int, err: IO[bytes] | int) -> "subprocess.Popen[bytes]":
    """The child finds modules where this process does, and a terminal's Ctrl-C passes it by."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    with TemporaryFile() as question:
        pickle.dump(call, question)
        question.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        return subprocess.Popen(
            command, stdin=question, stdout=out, stderr=err, env=environment, start_new_session=True
        )


def _cause(child: "subprocess.Popen[bytes]", complaints: IO[bytes]) -> str:
    complaints.seek(0)
    if lines := complaints.read().decode(errors="replace").strip().splitlines():
        return lines[-1]
    if child.returncode == -9:
        return "it was killed; the machine may be out of memory"
    return f"it ended with the code {child.returncode}"


def _serve() -> None:
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever native code prints stays out of the answer
    function, args, kwargs, parent = pickle.load(sys.stdin.buffer)
    if parent:
        _end_with(parent)
    try:
        outcome = function(*args, **kwargs)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, answer)
    answer.close()
    os._exit(0)  # sooner than unloading the libraries


def _end_with(parent: int) -> None:
    """On Linux, have the kernel kill this process if the parent is killed."""
    if sys.platform == "linux":
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)


if __name__ == "__main__":
    _serve()
