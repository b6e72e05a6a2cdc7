"""What every hypothesis class provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from verifier.model.parameter import Parameter
from verifier.model.table import Table, limit_entries
from verifier.model.values import STAR, Hypothesis, Json, Label, Point

MAX_EVALUATIONS = 20_000_000

Symmetry = Callable[[Hypothesis], Hypothesis]


class ConceptClass(ABC):
    """A class is its `label` function. Witnesses are checked against that alone.

    A class too large to list raises `TooLarge` from `points`, `hypotheses` or `table`, and
    overrides `has_point` and `has_hypothesis`.
    """

    parameters: ClassVar[tuple[Parameter, ...]] = ()
    example: ClassVar[str] = ""  # a dimension and options, for the help page
    # The label outside its block, in a disjoint union. None is a label of the hypothesis's own.
    outside: ClassVar[Label | None] = None
    # All labels, if at most two differ from `*`; None for a multiclass class.
    alphabet: frozenset[Label] | None = None
    statement: Json  # what `families.build` makes this class from

    @abstractmethod
    def label(self, h: Hypothesis, x: Point) -> Label: ...

    @cached_property
    @abstractmethod
    def points(self) -> Sequence[Point]: ...

    @cached_property
    @abstractmethod
    def hypotheses(self) -> Sequence[Hypothesis]: ...

    @abstractmethod
    def describe(self) -> str:
        """A noun phrase that says which class this is."""

    def has_point(self, x: Point) -> bool:
        return x in self._point_set

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return h in self._hypothesis_set

    @cached_property
    def _point_set(self) -> Container[Point]:
        return _for_lookup(self.points)

    @cached_property
    def _hypothesis_set(self) -> Container[Hypothesis]:
        return _for_lookup(self.hypotheses)

    @cached_property
    def table(self) -> Table:
        """Every label. A family overrides this only for speed, and a test holds it to `label`.

        Where the labels are 0 and 1, they are their own codes.
        """
        shape = len(self.hypotheses), len(self.points)
        limit_entries(shape[0] * shape[1], MAX_EVALUATIONS)
        codes: dict[Label, int] = {0: 0, 1: 1} if self.alphabet == frozenset({0, 1}) else {}
        labels = (self.label(h, x) for h in self.hypotheses for x in self.points)
        matrix = np.fromiter((codes.setdefault(y, len(codes)) for y in labels), np.int32)
        return Table.of_matrix(matrix.reshape(shape), codes.get(STAR, -1))

    def symmetries(self) -> list[Symmetry]:
        """Permutations of the hypotheses that keep the class. Hints: the checker verifies them."""
        return []

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        """The bounds on the dimension called `title`, as a sentence without its full stop."""
        return f"the {title} of {self.describe()} is {bounds_in_words(lower, upper)}"

    def witness_assumes(self) -> tuple[str, ...]:
        """The written lemmas that carry a witness to the whole of what `conclusion` says."""
        return ()

    def point_name(self, x: Point) -> str:
        return str(x)

    def hypothesis_name(self, h: Hypothesis) -> str:
        return str(h)

    def label_name(self, y: Label) -> str:
        return str(y)


def _for_lookup(members: Sequence[Any]) -> Container[Any]:
    return members if isinstance(members, range) else frozenset(members)


def bounds_in_words(lower: int, upper: int | None) -> str:
    if upper is None:
        return f"at least {lower}"
    if lower == upper:
        return f"exactly {lower}"
    return f"at least {lower} and at most {upper}" if lower else f"at most {upper}"


def braces(members: Sequence[object]) -> str:
    return "{" + ",".join(map(str, members)) + "}"


def counted(number: int | np.integer[Any], noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
