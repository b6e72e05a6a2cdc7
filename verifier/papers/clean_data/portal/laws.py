"""Portals at all sizes, and their products."""

from verifier.classes.all_sizes import Nested
from verifier.core.values import Json
from verifier.errors import TooLarge
from verifier.papers.clean_data.portal.definition import Portals
from verifier_encodings.clean_data import portal
from verifier_encodings.cnf import CNF

MAX_COPIES = 14  # a witness lists 2^d hypotheses
ONE_EDGE = {"vertices": ["u", "w"], "adjacent": [[1], []]}


class AllPortals(Nested):
    family, sizes, settings, least = Portals, ("q",), ("d",), {"graph": ONE_EDGE}
    noun, every = "the portal class", "every C4-free bipartite graph with an edge (so for every q)"
    bounded = "ds"
    law_lemmas: tuple[str, ...] = ("unrolling", "portal-laws")

    def __init__(self, statement: Json) -> None:
        super().__init__(statement)
        self.copies: int = statement["d"]
        if self.copies > MAX_COPIES:
            raise TooLarge(f"a product at all sizes has at most {MAX_COPIES} copies")
        if self.copies > 1:
            self.noun = f"the product of {self.copies} copies of {self.noun}"
            self.refuted_in = "one copy, at any size"
            self.law_lemmas = (*self.law_lemmas, "product")

    def points_asked(self, size: int) -> int:
        """Of n shattered points in a product of d copies, at least ⌈n/d⌉ are in one copy."""
        return 2 if size > self.copies else 1

    def laws(self, points: int) -> dict[str, CNF]:
        return {"portal": portal.formula(points)}
