"""Results as the Python API gives them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.classes.base import ConceptClass
from verifier.core.dimensions.base import Dimension
from verifier.core.values import Json
from verifier.proving.storage import keep, require_place
from verifier.proving.verdict import Verdict
from verifier.report import notebook, summary
from verifier.report.record import result_record, witness_record
from verifier.report.text import result_text
from verifier.report.witness import class_of, witness_rows


class Result(Verdict):
    """A verdict, with the ways to read, keep and show it."""

    @classmethod
    def of(cls, verdict: Verdict, name: str | None = None) -> "Result":
        return cls(**vars(replace(verdict, name=name)))

    @property
    def cls(self) -> ConceptClass:
        return class_of(self.bounds)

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
        return witness_record(self.bounds)

    @property
    def witness_table(self) -> list[list[str]]:
        """A header that names the points, and a row of labels for each hypothesis."""
        return witness_rows(self.bounds)

    @property
    def assumes(self) -> tuple[str, ...]:
        return self.bounds.assumes

    @property
    def digest(self) -> str:
        return self.cls.digest

    @property
    def proves(self) -> str:
        return self.bounds.proves

    def save(self, path: str | Path) -> Path:
        """Write the certificate, and return where it went."""
        if self.certificate is None:
            raise ValueError("no bound was certified, so there is no certificate to save")
        require_place(Path(path))
        return keep(self.certificate, self.bounds, Path(path))

    def plot(self, path: str | Path) -> None:
        """Draw the witness to an .svg, a .png or a .pdf file."""
        from verifier.report.plot import plot

        plot(self.bounds, Path(path))

    def as_json(self) -> Json:
        return result_record(self)

    def __repr__(self) -> str:
        return result_text(self)

    def _repr_html_(self) -> str:
        return notebook.result_html(self)


@dataclass(frozen=True, repr=False)
class Profile:
    """`profile["vc"]` is one result. `skipped` says why each other dimension has none.

    `bounds` has the costly dimensions that were not settled. They do not count towards `status`.
    """

    results: dict[str, Result]
    skipped: dict[str, str]
    bounds: dict[str, Result]

    def __getitem__(self, dimension: str) -> Result:
        return (self.results | self.bounds)[dimension]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results.values())

    @property
    def cls(self) -> ConceptClass:
        return next(iter(self)).cls

    @property
    def status(self) -> str:
        return "verified" if all(result.status == "verified" for result in self) else "undecided"

    def as_json(self) -> Json:
        results = [result.as_json() for result in self]
        return {
            "status": self.status,
            "name": next(iter(self)).name,
            "digest": self.cls.digest,
            "results": results,
            "bounds": [result.as_json() for result in self.bounds.values()],
            "skipped": self.skipped,
        }

    def __repr__(self) -> str:
        return summary.profile_text(self.cls, self.as_json())

    def _repr_html_(self) -> str:
        return notebook.profile_html(self.cls, self.as_json())
