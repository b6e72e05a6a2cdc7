"""The outcome of a run."""

from dataclasses import dataclass, field
from pathlib import Path

from verifier.checker import Bounds
from verifier.checker.certificate import loads
from verifier.dimensions.base import Dimension
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json
from verifier.proving.claim import Claim
from verifier.proving.storage import place_for, require_place
from verifier.runtime.files import write_atomically


@dataclass(frozen=True, repr=False)
class Result:
    """`status` is verified, refuted or undecided. The bounds are those the checker accepted."""

    status: str
    bounds: Bounds
    claim: Claim | None = None
    certificate: str | None = None  # its text; None where time ran out before any bound
    path: Path | None = None
    notes: tuple[str, ...] = ()
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def cls(self) -> ConceptClass:
        return self.bounds.cls

    @property
    def dimension(self) -> Dimension:
        return self.bounds.dimension

    @property
    def lower(self) -> int:
        return self.bounds.lower

    @property
    def upper(self) -> int | None:
        return self.bounds.upper

    @property
    def value(self) -> int | None:
        """The dimension, if the bounds meet."""
        return self.lower if self.lower == self.upper else None

    @property
    def witness(self) -> Json | None:
        """As the certificate holds it. `witness_table` has it by name."""
        return self.bounds.witness

    @property
    def witness_table(self) -> list[list[str]]:
        """A header that names the points, and a row of labels for each hypothesis."""
        return (
            [] if self.witness is None else self.dimension.show_witness(self.cls, self.witness)[1]
        )

    @property
    def assumes(self) -> tuple[str, ...]:
        return self.bounds.assumes

    @property
    def proves(self) -> str:
        return self.bounds.proves

    def save(self, path: str | Path) -> Path:
        """Write the certificate, and return where it went."""
        if self.certificate is None:
            raise ValueError("no bound was certified, so there is no certificate to save")
        require_place(Path(path))
        target = place_for(Path(path), loads(self.certificate), self.bounds)
        write_atomically(target, self.certificate)
        return target

    def plot(self, path: str | Path) -> None:
        """Draw the witness to an .svg or a .png file."""
        from verifier.report.plot import plot

        plot(self.bounds, Path(path))

    def as_json(self) -> Json:
        from verifier.report.record import result_record

        return result_record(self)

    def __repr__(self) -> str:
        from verifier.report.text import result_text

        return result_text(self)

    def _repr_html_(self) -> str:
        from verifier.report.notebook import result_html

        return result_html(self)
