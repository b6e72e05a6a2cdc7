"""The engine for all sizes: a witness in one instance, and a refutation for them all."""

from functools import cached_property
from typing import cast

from verifier import engines
from verifier.checker.all_sizes import formulas
from verifier.checker.goal import Goal
from verifier.engines.base import Engine, Found, Proof, Undecided, Witness
from verifier.engines.sat.solving import solve
from verifier.errors import InputError
from verifier.families import all_sizes


class AllSizes(Engine):
    def decide(self, size: int) -> Witness | Proof:
        supported = cast(all_sizes.AllSizes, self.cls).scope.dimension
        if self.dimension.name != supported:
            raise InputError(
                f"at all sizes, {self.cls.statement['family']} has a proof for `verify {supported}`"
                f" only; give a definite size for the {self.dimension.title}"
            )
        witness = self._witness
        return witness if size <= witness.size else self._refute(witness.size + 1)

    @cached_property
    def _witness(self) -> Witness:
        if not isinstance(self.cls, all_sizes.Nested):
            from verifier.engines.all_sizes.hesse import five_points

            return five_points()
        smallest, found = self.cls.smallest, Found()
        search = engines.choose("search", smallest, self.dimension)
        search(smallest, self.dimension, self.workers).settle(found)
        return cast(Witness, found.witness)

    def _refute(self, size: int) -> Proof:
        goal = Goal(self.cls, self.dimension, size, self.workers)
        answers = {name: solve(formula) for name, formula in formulas(goal).items()}
        if not all(isinstance(answer, str) for answer in answers.values()):
            raise Undecided(
                f"the formula for {size} points at all sizes is satisfiable, "
                "but no instance is known to shatter that many"
            )
        return Proof(size, {"rule": "all-sizes", "refutations": answers})
