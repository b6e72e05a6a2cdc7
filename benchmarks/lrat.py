"""The time to check an LRAT proof against the time to find it, in CPU seconds.

Solving is CaDiCaL's search with its trace; trimming and compression are left out, in its favour.
Checking includes decompression. Neither includes building the formula, nor loading Numba.
"""

from tempfile import TemporaryFile
from time import process_time

from verifier import registry
from verifier.core import lrat
from verifier.core.rules.sat import encoding_of
from verifier.core.values import Json
from verifier.engines.sat.cadical import traced
from verifier.engines.sat.trimming import pack, trimmed

# By command line: the dimension, the class, and the size that is refuted.
CASES: dict[str, tuple[str, Json, int]] = {
    "vc kn --N 60": ("vc", {"family": "kn", "N": 60}, 3),
    "ds portal --q 7": ("ds", {"family": "portal", "q": 7}, 2),
    "graph masked --r 4": ("graph", {"family": "masked", "r": 4}, 4),
    "ds masked --r 10": ("ds", {"family": "masked", "r": 10}, 3),
}


def measure(dimension: str, statement: Json, size: int) -> tuple[float, float]:
    cnf = encoding_of(
        registry.build_class(statement), registry.build_dimension({"name": dimension})
    ).formula(size)
    with TemporaryFile() as trace:
        started = process_time()
        traced(cnf.clauses, trace)
        solving = process_time() - started
        packed = pack(trimmed(trace, len(cnf.clauses)))
    lrat.check(cnf, packed)  # loads the kernel
    started = process_time()
    lrat.check(cnf, packed)
    return solving, process_time() - started


def rows() -> list[tuple[str, float, float]]:
    """The name, the seconds to solve and the seconds to check."""
    return [(name, *measure(*case)) for name, case in CASES.items()]


if __name__ == "__main__":
    for name, solving, checking in rows():
        print(f"{name:24} solve {solving:6.2f} s   check {checking:6.2f} s")
