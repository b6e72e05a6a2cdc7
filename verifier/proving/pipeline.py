"""The pipeline: an engine searches, the checker decides, and the certificate is kept."""

from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple, cast

from verifier.classes.base import ConceptClass
from verifier.core.certificate import DimensionCertificate, Lower, Upper
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.goal import Counterexample
from verifier.engines.base import Engine, Found, Undecided
from verifier.engines.search.journal import Journal
from verifier.errors import Rejected
from verifier.proving.checking import check_content
from verifier.proving.claim import Claim
from verifier.proving.engines import choose
from verifier.proving.storage import keep, require_place
from verifier.proving.verdict import Verdict
from verifier.proving.writing import text_of
from verifier.runtime.compiling import compiling
from verifier.runtime.deadline import OutOfTime, within
from verifier.runtime.workers import Workers

GRACE_SECONDS = 1.0  # after the time limit, to check the last witness


class Options(NamedTuple):
    engine: str = "auto"
    time_limit: float | None = None  # in seconds, for the search and the check together
    workers: Workers = Workers()


class Accepted(NamedTuple):
    """A certificate's text, and what the checker found it to prove."""

    text: str
    bounds: Bounds


def prove(
    cls: ConceptClass,
    dimension: Dimension,
    claim: Claim | None = None,
    output: Path | None = None,
    options: Options = Options(),  # noqa: B008 (it is immutable)
    found: Found | None = None,
) -> Verdict:
    """Decide the claim, or find the exact value, starting from what is already `found`.

    With no `output` the certificate is kept in the verdict alone.
    """
    if output:
        require_place(output)
    journal = output.with_name(output.name + ".progress") if output else None
    attempt, started = (
        Attempt(cls, dimension, claim, options, journal, found or Found()),
        monotonic(),
    )
    try:
        accepted, notes = within(options.time_limit, attempt.finish)
        settled = not notes
    except OutOfTime:
        settled, notes = False, attempt.why_unfinished()
        if (salvaged := attempt.salvage()) is None:
            return Verdict("undecided", Bounds(cls, dimension), claim, notes=tuple(notes))
        accepted = salvaged
    text, bounds = accepted
    path = keep(text, bounds, output) if output else None
    if path != output:
        notes.append(f"{output} states a stronger bound, and was kept")
    if settled and journal:
        journal.unlink(missing_ok=True)
    status = "verified" if settled or bounds.lower == bounds.upper else "undecided"
    if claim:
        status = claim.verdict(bounds.lower, bounds.upper)
    checking = attempt.seconds_checking
    seconds = {"search": monotonic() - started - checking, "check": checking}
    return Verdict(status, bounds, claim, text, path, tuple(notes), seconds)


class Attempt:
    """The work under a time limit, and what is left of it if time runs out."""

    def __init__(
        self,
        cls: ConceptClass,
        dimension: Dimension,
        claim: Claim | None,
        options: Options,
        journal: Path | None,
        found: Found,
    ) -> None:
        self.cls, self.dimension, self.claim, self.options = cls, dimension, claim, options
        self.journal, self.found = journal, found
        self.checkers = Journal(options.workers, journal)
        self.stage, self.seconds_checking = "the search", 0.0
        self.secured: Accepted | None = None  # the best lower bound that is already checked

    def finish(self) -> tuple[Accepted, list[str]]:
        """The certificate, and why it is not the whole answer if it is not."""
        cls, dimension, found, options = self.cls, self.dimension, self.found, self.options
        dimension.admit(cls)
        kind = choose(options.engine, cls, dimension)
        engine = kind(cls, dimension, options.workers)
        found.loose = engine.by_counting()
        slow = dimension.witness_type is not Members or not kind.needs_table
        if options.time_limit is not None and slow:
            found.on_witness = self._secure  # such a witness may be too slow for the time of grace
        while True:
            self.stage = "the search"
            notes = self._search(engine)
            self.stage = "the check, which must run whole"
            try:
                return self._accept(found.lower, found.upper), notes
            except Counterexample as counterexample:
                found.upper = None
                found.add(engine.learn(counterexample))

    def _search(self, engine: Engine) -> list[str]:
        try:
            if self.claim:
                engine.pursue(self.claim.least, self.claim.most, self.found)
            else:
                engine.settle(self.found)
        except Undecided as why:
            return [str(why)]
        return []

    def _accept(self, lower: Lower | None, upper: Upper | None) -> Accepted:
        started = monotonic()
        try:
            text = text_of(DimensionCertificate(self.cls, self.dimension, lower, upper))
            return Accepted(text, cast(Bounds, check_content(text, self.checkers)))
        except Counterexample:
            raise
        except Rejected as reason:
            raise RuntimeError(f"the checker rejected the engine's certificate: {reason}") from None
        finally:
            self.seconds_checking += monotonic() - started

    def _secure(self, lower: Lower) -> None:
        self.secured = self._accept(lower, self.found.loose)

    def salvage(self) -> Accepted | None:
        """The best lower bound that is checked, or can still be in a moment."""
        lower, secured = self.found.lower, self.secured
        if lower and not (secured and secured.bounds.lower == lower.bound):
            with suppress(OutOfTime):
                return within(GRACE_SECONDS, lambda: self._accept(lower, self.found.loose))
        return secured

    def why_unfinished(self) -> list[str]:
        notes = [f"time ran out in {self.stage}"]
        if compiling():
            notes.append("a kernel is being compiled for its first use, so a later run is quicker")
        if self.journal and self.journal.exists():
            notes.append(f"the same command goes on from the branches in {self.journal}")
        return notes
