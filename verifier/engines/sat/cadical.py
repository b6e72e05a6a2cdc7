"""CaDiCaL with its LRAT tracer, which python-sat offers only through private calls."""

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
        stream = pysolvers.cadical195_tracepr(solver.cadical, trace)
        try:
            solver.append_formula(clauses)
            solver.conf_budget(conflicts)
            satisfiable = solver.solve_limited()
        finally:
            pysolvers.flushpr(stream)  # or the rest lands in the next file with this descriptor
        if satisfiable is None:
            raise OutOfConflicts
        return solver.get_model() if satisfiable else None
