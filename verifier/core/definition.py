"""All that the checker knows of a class."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from verifier.core.encoding import Encoding
from verifier.core.table import Table, limit_entries
from verifier.core.values import UNDEFINED, Hypothesis, Json, Label, Point, Word
from verifier.errors import Rejected
from verifier.runtime.deadline import checkpoint
from verifier.wording import bounds_in_words

MAX_EVALUATIONS = 20_000_000


class Definition(ABC):
    """A class is its `label` function. Witnesses are checked against that alone.

    A class that cannot be listed raises `InputError` from `points`, `hypotheses` and `table`, and
    overrides `has_point` and `has_hypothesis`.
    """

    statement: Json  # what a certificate says, and the class is rebuilt from
    partial = False  # whether the label `UNDEFINED` means that there is no label
    alphabet: frozenset[Label] | None = None  # the defined labels, if there are at most two
    assumes: tuple[str, ...] = ()  # written lemmas: that this is the class that `describe` names
    witness_assumes: tuple[str, ...] = ()  # those that carry a witness to all of `conclusion`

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

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        """The bounds on the dimension called `title`, as a sentence without its full stop."""
        return f"the {title} of {self.describe()} is {bounds_in_words(lower, upper)}"

    def witness_remark(self, dimension: str, lower: int, points: Sequence[Point]) -> str:
        """What the points of a checked witness add to the conclusion, such as their size."""
        return ""

    def words(self, hypotheses: Sequence[Hypothesis], points: Sequence[Point]) -> list[Word]:
        """The labels, by hypothesis. As with `table`, a class overrides this only for speed."""
        words = []
        for h in hypotheses:
            checkpoint()
            words.append(tuple([self.label(h, x) for x in points]))
        return words

    def check_absence(self, avoided: Mapping[Point, Label], proof: Json) -> None:
        """Raise `Rejected` unless the proof shows that no hypothesis avoids all of these labels."""
        raise Rejected("a witness in this class takes no `absence`")

    def is_defined(self, y: Label) -> bool:
        return not (self.partial and y == UNDEFINED)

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
        """Every label. A class overrides this only for speed, and a test holds it to `label`.

        Where the labels are 0 and 1, they are their own codes.
        """
        shape = len(self.hypotheses), len(self.points)
        limit_entries(shape[0] * shape[1], MAX_EVALUATIONS)
        codes: dict[Label, int] = {0: 0, 1: 1} if self.alphabet == frozenset({0, 1}) else {}
        matrix = np.empty(shape, np.int32)
        for row, h in zip(matrix, self.hypotheses, strict=True):
            checkpoint()
            row[:] = [codes.setdefault(self.label(h, x), len(codes)) for x in self.points]
        if self.partial and UNDEFINED in codes:
            return Table.of_labels(matrix, codes[UNDEFINED])
        return Table.of_matrix(matrix)

    def own_encoding(self, dimension: str) -> Encoding | None:
        """SAT formulas for that dimension which come from the class's rule, not from its table."""
        return None


def _for_lookup(members: Sequence[Any]) -> Container[Any]:
    return members if isinstance(members, range) else frozenset(members)
