"""A definition, with what people and engines need beside it. None of that decides a verdict."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import ClassVar

from verifier.core.definition import Definition
from verifier.core.encoding import Encoding
from verifier.core.parameter import Parameter, bind
from verifier.core.values import Hypothesis, Json, Label, Point
from verifier.errors import InputError
from verifier.runtime.compact import compact

Symmetry = Callable[[Hypothesis], Hypothesis]


class ConceptClass(Definition):
    """A hypothesis class. `len` counts its hypotheses as they are listed."""

    parameters: ClassVar[tuple[Parameter, ...]] = ()
    example: ClassVar[str] = ""  # a dimension and options, for the help page
    # The label outside its block, in a disjoint union. None is a label of the hypothesis's own.
    outside: ClassVar[Label | None] = None
    # For a family at all sizes: whether bounds are on "each" size's value, or on the "greatest".
    across_sizes: str | None = None
    name: str | None = None  # what the user calls it, such as its file; no part of the statement

    @classmethod
    def from_statement(cls, statement: Json) -> "ConceptClass":
        """For a family, the statement gives its parameters, as {"family": "path", "n": 7} does."""
        given = dict(statement)
        family = given.pop("family")
        values = bind(cls.parameters, given, family)
        built = cls(**values)
        built.statement = {"family": family} | {k: v for k, v in values.items() if v is not None}
        return built

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the statement, as compact JSON in ASCII with sorted keys."""
        return sha256(compact(self.statement, sort_keys=True).encode()).hexdigest()

    @property
    def blocks(self) -> Sequence["ConceptClass"]:
        """The classes of which this is the disjoint union."""
        return [self]

    @classmethod
    def encoding_of_blocks(
        cls, blocks: Sequence["ConceptClass"], dimension: str
    ) -> Encoding | None:
        """The `own_encoding` of one or more blocks of this family."""
        return None

    def own_encoding(self, dimension: str) -> Encoding | None:
        return self.blocks[0].encoding_of_blocks(self.blocks, dimension)

    @classmethod
    def has_bound_on(cls, dimension: str) -> bool:
        """Whether the dimension can be certified, so that a help page offers this class for it."""
        return True

    @property
    def listable(self) -> bool:
        try:
            return len(self.points) + len(self.hypotheses) > 0
        except InputError:
            return False

    def symmetries(self) -> list[Symmetry]:
        """Permutations of the hypotheses that keep the class. Hints: the checker verifies them."""
        return []

    def point_name(self, x: Point) -> str:
        return str(x)

    def hypothesis_name(self, h: Hypothesis) -> str:
        return str(h)

    def label_name(self, y: Label) -> str:
        return str(y)

    def __len__(self) -> int:
        return len(self.hypotheses)

    def __bool__(self) -> bool:
        """A class is never empty, and may be too large for `len`."""
        return True

    def __repr__(self) -> str:
        return f"<{self.name}: {self.describe()}>" if self.name else f"<{self.describe()}>"
