"""The VC dimension of total and of partial binary classes."""

from verifier.core.definition import Definition
from verifier.core.dimensions.natarajan import Natarajan
from verifier.core.encoding import Encoding, fibres
from verifier.errors import InputError
from verifier_encodings.cnf import CNF


class PartialVC(Natarajan):
    """The most points on which every binary pattern comes from a hypothesis defined on them all."""

    name = "partial-vc"
    title = "partial VC dimension"

    def admit(self, cls: Definition) -> None:
        """With two labels, a product of pairs is every pattern."""
        if cls.alphabet is None:
            raise InputError(
                f"the {self.title} needs two labels and this class has more; "
                "use `verify ds`, `verify natarajan` or `verify graph`"
            )


class VC(PartialVC):
    """The most points on which the class gives every binary pattern."""

    name = "vc"
    title = "VC dimension"
    has_partial_form = False

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        if cls.partial:
            raise InputError("this class has undefined (`*`) entries; use `verify partial-vc`")

    def encoding(self, cls: Definition) -> Encoding:
        from verifier_encodings import listed

        def formula(size: int) -> CNF:
            """A point's smaller fibre stands for it: the other is the complement."""
            smaller = [[min(at, key=len)] if len(at) == 2 else [] for at in fibres(cls.table)]
            return listed.cube(smaller, cls.table.height, size)

        return Encoding("cube", formula)
