"""Dimensions that are the VC dimension of another class, which the checker derives."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.vc import VC, PartialVC
from verifier.core.record import Record
from verifier.core.table import Table


class DerivedDimension(Dimension):
    """Its witnesses are in the terms of the class itself. Only upper bounds use the derived one."""

    derived_class: ClassVar[str]  # as a noun phrase

    @abstractmethod
    def derive(self, cls: Definition) -> Table:
        """The table of a `Derived` class."""

    @abstractmethod
    def witness_at(self, cls: Definition, columns: Sequence[int], rows: Sequence[int]) -> Record:
        """The witness that a cube of the derived table stands for."""


def vc_of(derived: Definition) -> PartialVC:
    return PartialVC() if derived.partial else VC()
