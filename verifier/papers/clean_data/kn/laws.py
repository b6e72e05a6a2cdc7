"""K_N at all sizes."""

from verifier.classes.all_sizes import Nested
from verifier.papers.clean_data.kn.definition import CompleteGraph
from verifier_encodings.clean_data import kn
from verifier_encodings.cnf import CNF


class AllCompleteGraphs(Nested):
    family, sizes, least = CompleteGraph, ("N",), {"N": 3}
    noun, every = "the incidence class of K_N", "every N ≥ 3"
    bounded, law_lemmas = "vc", ("unrolling", "kn-laws")

    def points_asked(self, size: int) -> int:
        return min(size, 3)

    def laws(self, points: int) -> dict[str, CNF]:
        return {"kn": kn.formula(points)}
