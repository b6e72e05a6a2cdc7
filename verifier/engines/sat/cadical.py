"""CaDiCaL with its LRAT tracer, which python-sat offers only through private calls."""

import ctypes
import os
import sys
from collections.abc import Sequence
from typing import IO

from verifier_encodings.cnf import Clause


class OutOfConflicts(Exception):
    """The budget ended before the search did."""


def traced(clauses: Sequence[Clause], trace: IO[bytes], conflicts: int = -1) -> list[int] | None:
    """A model, or None with a raw proof in the file `trace`. A negative budget is no limit."""
    import pysolvers
    from pysat.solvers import Cadical195

    with Cadical195() as solver:
        solver.configure({"lrat": 1, "binary": 0})  # ignored once the tracer is there
        with open(os.dup(trace.fileno()), "wb", closefd=False) as copy:  # the C stream will own it
            stream = pysolvers.cadical195_tracepr(solver.cadical, copy)
        try:
            solver.append_formula(clauses)
            solver.conf_budget(conflicts)
            satisfiable = solver.solve_limited()
            model: list[int] | None = solver.get_model() if satisfiable else None
        finally:
            solver.delete()
            _close(stream)
    if satisfiable is None:
        raise OutOfConflicts
    return model


def _close(stream: object) -> None:
    """python-sat never closes the tracer's C stream, and Windows and macOS allow only so many."""
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer = pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi))(stream, None)
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fclose(ctypes.c_void_p(pointer))
