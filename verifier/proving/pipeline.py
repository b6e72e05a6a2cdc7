"""The pipeline: an engine searches, the certificate is written, and the checker decides."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import cast

from verifier.classes.base import ConceptClass
from verifier.core.certificate import DimensionCertificate
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.goal import Counterexample
from verifier.engines.base import Engine, Found, Undecided
from verifier.errors import Rejected
from verifier.proving.checking import check_file
from verifier.proving.claim import Claim
from verifier.proving.engines import choose
from verifier.proving.storage import place_for, require_place
from verifier.proving.verdict import Verdict
from verifier.proving.writing import text_of
from verifier.runtime.deadline import OutOfTime, time_limit
from verifier.runtime.files import draft_of, publish, write_through
from verifier.runtime.kernels import compiling
from verifier.runtime.workers import Workers

GRACE_SECONDS = 1.5


@dataclass(frozen=True)
class Options:
    engine: str = "auto"
    time_limit: float | None = None  # in seconds, for the search and the check together
    workers: Workers = field(default_factory=Workers)


def prove(
    cls: ConceptClass,
    dimension: Dimension,
    claim: Claim | None = None,
    output: Path | None = None,
    options: Options | None = None,
    found: Found | None = None,
) -> Verdict:
    """Decide the claim, or find the exact value, starting from what is already `found`.

    With no `output` the certificate is checked in a temporary folder and kept in the result.
    """
    options, found = options or Options(), found or Found()
    dimension.admit(cls)
    if output:
        require_place(output)
    journal = output.with_name(output.name + ".progress") if output else None
    notes: list[str] = []
    settled, started = False, perf_counter()
    with ExitStack() as stack:
        path = output or Path(stack.enter_context(TemporaryDirectory())) / "certificate"
        try:
            with time_limit(options.time_limit):
                kind = choose(options.engine, cls, dimension)
                engine = kind(cls, dimension, options.workers, journal)
                while True:
                    try:
                        _search(engine, claim, found)
                        settled = True
                    except Undecided as why:
                        notes.append(str(why))
                    searched = perf_counter()
                    stated = DimensionCertificate(cls, dimension, found.lower, found.upper)
                    try:
                        bounds, text, written = _certify(stated, path, options.workers)
                        break
                    except Counterexample as counterexample:
                        settled, found.upper = False, None
                        found.add(engine.learn(counterexample))
        except OutOfTime:
            stage = "the check, which must run whole" if settled else "the search"
            resumable = journal is not None and journal.exists()
            notes.append(f"time ran out in {stage}")
            if compiling():
                notes.append("a kernel was still compiling, which only the first run needs")
            if resumable:
                notes.append(f"the same command goes on from the branches in {journal}")
            settled, searched, found.upper = False, perf_counter(), None
            salvaged = _salvage(cls, dimension, found, path, options.workers)
            if salvaged is None:
                nothing = Bounds(cls, dimension)
                return Verdict("undecided", nothing, claim, notes=tuple(notes))
            bounds, text, written = salvaged
        except Rejected as reason:
            _discard(journal)
            raise RuntimeError(f"the checker rejected the engine's certificate: {reason}") from None
    if settled:
        _discard(journal)
    if written != path:
        notes.append(f"{path} states a stronger bound, and was kept")
    status = "verified" if settled else "undecided"
    if claim:
        status = claim.verdict(bounds.lower, bounds.upper)
    seconds = {"search": searched - started, "check": perf_counter() - searched}
    return Verdict(status, bounds, claim, text, written if output else None, tuple(notes), seconds)


def _search(engine: Engine, claim: Claim | None, found: Found) -> None:
    if claim:
        engine.pursue(claim.least, claim.most, found)
    else:
        engine.settle(found)


def _certify(
    stated: DimensionCertificate, path: Path, workers: Workers
) -> tuple[Bounds, str, Path]:
    """Write the certificate, check the file, and only then give it its name."""
    text = text_of(stated)
    with draft_of(path) as draft:
        write_through(draft, text)
        bounds = cast(Bounds, check_file(draft, workers))
        return bounds, text, publish(draft, place_for(path, bounds))


def _salvage(
    cls: ConceptClass, dimension: Dimension, found: Found, path: Path, workers: Workers
) -> tuple[Bounds, str, Path] | None:
    """After the time limit: certify the best witness that can still be checked in a moment."""
    slow, best = dimension.witness_type is not Members, None
    with suppress(OutOfTime), time_limit(GRACE_SECONDS if slow else None):
        for witness in found.witnesses if slow else found.witnesses[-1:]:
            best = _certify(DimensionCertificate(cls, dimension, witness, None), path, workers)
    return best


def _discard(journal: Path | None) -> None:
    if journal:
        journal.unlink(missing_ok=True)
