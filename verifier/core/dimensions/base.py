"""What every dimension provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from verifier.core.definition import Definition
from verifier.core.parameter import Parameter
from verifier.core.record import Record, frozen
from verifier.core.values import Hypothesis, Json, Point
from verifier.errors import InputError, require


class Members(Record):
    """The usual witness: some points and some hypotheses."""

    points: Sequence[Point]
    hypotheses: Sequence[Hypothesis]

    def __post_init__(self) -> None:
        self.points, self.hypotheses = frozen(self.points), frozen(self.hypotheses)

    def require_in(self, cls: Definition) -> None:
        points, hypotheses = self.points, self.hypotheses
        require(all(map(cls.has_point, points)), "the witness names a point outside the class")
        require(all(map(cls.has_hypothesis, hypotheses)), "the witness names a foreign hypothesis")


class Dimension(ABC):
    """The docstring of a subclass is its definition, as the help page shows it."""

    name: ClassVar[str]
    title: str
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    witness_type: ClassVar[type[Record]] = Members
    witness_says: ClassVar[str]  # what `check_witness` establishes, as a clause
    has_partial_form: ClassVar[bool] = False  # whether it is defined where labels are undefined

    @property
    def statement(self) -> Json:
        return {"name": self.name} | {p.name: getattr(self, p.name) for p in self.parameters}

    def admit(self, cls: Definition) -> None:
        """Raise `InputError` if the dimension is not defined for the class."""
        if cls.partial and not self.has_partial_form:
            raise InputError(
                f"this class has undefined entries, and the {self.title} is defined for total "
                "classes only"
            )

    @abstractmethod
    def check_witness(self, cls: Definition, witness: Any) -> int:
        """The lower bound that a `witness_type` proves, by the literal definition."""
