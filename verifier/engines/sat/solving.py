"""Any formula to a model or a packed refutation."""

from collections.abc import Sequence
from tempfile import TemporaryFile

from verifier.core.values import Array
from verifier.engines.sat.cadical import OutOfConflicts, traced
from verifier.engines.sat.trimming import pack, trimmed
from verifier.runtime.isolation import isolated
from verifier.runtime.workers import run
from verifier_encodings.cnf import CNF, Clause, Name

# An attempt this small ends too soon to need interrupting, and sooner than a process starts.
BRIEF_LITERALS = 100_000
BRIEF_CONFLICTS = 2_000

Model = frozenset[Name]  # the variables that are true


def solve(cnf: CNF, brief: bool = False) -> Model | str:
    """A time limit or Ctrl-C stops it. A `brief` attempt may raise `OutOfConflicts`."""
    answer = _answer(cnf, brief)
    if isinstance(answer, str):
        return answer
    true = set(answer)
    return frozenset(name for name, variable in cnf.variables.items() if variable in true)


def _answer(cnf: CNF, brief: bool) -> list[int] | str:
    if () in cnf.clauses:  # CaDiCaL would write no proof
        return pack([b"%d 0 %d 0\n" % (len(cnf.clauses) + 1, cnf.clauses.index(()) + 1)])
    if cnf.literals <= BRIEF_LITERALS:
        try:  # in the main thread, python-sat would take over Ctrl-C
            return run(_search, cnf.clauses, BRIEF_CONFLICTS)
        except OutOfConflicts:
            if brief:
                raise
    return isolated(_search, cnf.clauses, BRIEF_CONFLICTS if brief else -1)


def _search(
    clauses: Sequence[Clause], conflicts: int, _stop: Array | None = None
) -> list[int] | str:
    with TemporaryFile() as trace:  # nameless, so that a killed solver leaves nothing behind
        model = traced(clauses, trace, conflicts)
        return pack(trimmed(trace, len(clauses))) if model is None else model
