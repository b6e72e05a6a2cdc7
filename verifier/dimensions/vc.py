"""The VC dimension of total and of partial binary classes."""

from collections.abc import Sequence

import numpy as np

from verifier.dimensions.base import Columns, ShatteringDimension, Word
from verifier.dimensions.natarajan import label_pairs
from verifier.errors import InputError
from verifier.model.concept_class import ConceptClass
from verifier.model.table import Table
from verifier.model.values import STAR, Array


class PartialVC(ShatteringDimension):
    """The most points on which every binary pattern comes from a hypothesis defined on them all."""

    name = "partial-vc"
    title = "partial VC dimension"
    partial = True

    def admit(self, cls: ConceptClass) -> None:
        if cls.alphabet is None:
            raise InputError(
                f"the {self.title} needs two labels and this class has more; "
                "use `verify ds`, `verify natarajan` or `verify graph`"
            )

    def shatters(self, words: Sequence[Word], size: int) -> bool:
        return len(words) == 2**size and not any(STAR in word for word in words)

    def columns(self, table: Table, size: int) -> Columns:
        return label_pairs(table, size, skipped=table.star)

    def label_counts(self, table: Table) -> Array:
        bounds, owner = table.groups
        starred = owner[table.codes[bounds[:-1]] == table.star]
        return table.label_counts() - np.bincount(starred, minlength=table.width)


class VC(PartialVC):
    """The most points on which the class gives every binary pattern."""

    name = "vc"
    title = "VC dimension"

    def admit(self, cls: ConceptClass) -> None:
        super().admit(cls)
        if cls.alphabet and STAR in cls.alphabet:
            raise InputError(
                "this class has `*` entries; use `verify partial-vc` if they are undefined, "
                "or `verify ds`, `verify natarajan` or `verify graph` if `*` is a label"
            )
