"""The DS dimension and its version for lists."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from verifier.core.definition import Definition
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.encoding import Encoding, fibres
from verifier.core.parameter import Parameter
from verifier.core.questions import Columns
from verifier.core.table import Table
from verifier.core.values import Word
from verifier.errors import TooLarge

MAX_LIST_SIZE = 1_000_000


class DS(ShatteringDimension):
    """The most points that carry a pseudo-cube: words that each have a neighbour per direction."""

    name = "ds"
    title = "DS dimension"
    witness_says = "these words form a pseudo-cube"

    def shatters(self, words: Sequence[Word], size: int) -> bool:
        lines = Counter((i, word[:i], word[i + 1 :]) for word in words for i in range(size))
        return all(count >= self.labels_needed for count in lines.values())

    def columns(self, table: Table, size: int) -> Columns:
        """The defined entries: on two or more points, a private label is in no pseudo-cube.

        With two labels the only pseudo-cube is the whole cube, which is the simpler question.
        """
        neighbours = 0 if table.binary and self.labels_needed == 2 else self.labels_needed - 1
        return Columns(table.defined, np.arange(table.width), neighbours)

    def encoding(self, cls: Definition) -> Encoding | None:
        from verifier_encodings import listed

        return Encoding(
            "pseudo-cube",
            lambda size: listed.pseudo_cube(fibres(cls.table), cls.table.height, size),
        )


class ListDS(DS):
    """The most points that carry words that each have K neighbours in every direction."""

    name = "list-ds"
    parameters = (Parameter("list_size", "the list size K", required=True, minimum=1),)

    def __init__(self, list_size: int) -> None:
        if list_size > MAX_LIST_SIZE:
            raise TooLarge(f"the list size is at most {MAX_LIST_SIZE:,}")
        self.list_size, self.labels_needed = list_size, list_size + 1
        self.title = f"list-DS dimension (list size {list_size})"

    def encoding(self, cls: Definition) -> None:
        return None
