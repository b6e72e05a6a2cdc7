"""Masked tables at all sizes."""

from verifier.classes.all_sizes import Nested
from verifier.papers.clean_data.masked.definition import MaskedTables
from verifier_encodings.clean_data import masked
from verifier_encodings.cnf import CNF


class AllMaskedTables(Nested):
    family, sizes, least = MaskedTables, ("r",), {"r": 2}
    noun, every = "the masked-table class", "every even r ≥ 2"
    bounded, law_lemmas = "ds", ("unrolling", "masked-laws")

    def points_asked(self, size: int) -> int:
        return min(size, 3)

    def laws(self, points: int) -> dict[str, CNF]:
        return {"masked": masked.formula(points)}
