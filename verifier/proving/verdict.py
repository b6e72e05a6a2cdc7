"""The outcome of a run."""

from dataclasses import dataclass, field
from pathlib import Path

from verifier.core.checker import Bounds
from verifier.proving.claim import Claim


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is verified, refuted or undecided. The bounds are those the checker accepted."""

    status: str
    bounds: Bounds
    claim: Claim | None = None
    certificate: str | None = None  # its text; None where time ran out before any bound
    path: Path | None = None
    notes: tuple[str, ...] = ()
    seconds: dict[str, float] = field(default_factory=dict)
    name: str | None = None  # what the user calls the class
