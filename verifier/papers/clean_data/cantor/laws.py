"""The Cantor classes at all sizes. One formula serves both."""

from verifier.classes.all_sizes import Nested
from verifier.core.values import Json
from verifier.papers.clean_data.cantor.definition import Cantor, RigidCantor
from verifier_encodings.clean_data import cantor
from verifier_encodings.cnf import CNF


class CantorLaws(Nested):
    bounded, law_lemmas = "ds", ("unrolling", "cantor-laws")

    def points_asked(self, size: int) -> int:
        return min(size, 2)

    def laws(self, points: int) -> dict[str, CNF]:
        return {"cantor": cantor.formula(points)}


class AllRigidCantors(CantorLaws):
    family, sizes, least = RigidCantor, ("k",), {"k": 1}
    noun, every = "the rigid Cantor class", "every k ≥ 1"


class AllCantors(CantorLaws):
    family, sizes, settings, least = Cantor, ("k", "L"), ("reading",), {"k": 1, "L": 1}
    every = "every k, L ≥ 1"

    def __init__(self, statement: Json) -> None:
        super().__init__(statement)
        self.noun = f"the Cantor class (reading: {statement['reading']})"
