"""The engine for classes given by a formula. It loads z3 only when it has a question for it."""

from contextlib import suppress
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, cast

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.definition import MAX_EVALUATIONS
from verifier.core.dimensions.base import Dimension
from verifier.engines.base import Engine, Found, Undecided
from verifier.errors import TooLarge
from verifier.formula.definition import FormulaClass
from verifier.formula.dudley import Dudley, count_terms
from verifier.formula.patterns import ANSWERED, LEVELLED, MAX_POINTS, MONOTONE, SHATTERING, is_exact
from verifier.wording import counted

if TYPE_CHECKING:
    from verifier.engines.formula.steps import Steps

QUICK_TABLE = 200_000  # entries, up to which a search of the table is the quicker
OPEN_ENDED = 8  # points, where the search ends if no rule can be expected to end it


class FormulaSolver(Engine):
    method = "sat"
    needs_table = False

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension, /) -> bool:
        if not isinstance(concepts, FormulaClass) or dimension.name not in ANSWERED:
            return False
        if not concepts.listable:
            return True
        entries = len(concepts.points) * len(concepts.hypotheses)
        formula = concepts.formula
        sure = formula.linear and not formula.rounds and is_exact(formula, dimension.name)
        sure = sure and dimension.name in SHATTERING | LEVELLED
        return entries > (QUICK_TABLE if sure else MAX_EVALUATIONS)

    @cached_property
    def _steps(self) -> "Steps":
        from verifier.engines.formula.steps import steps_for

        return steps_for(cast(FormulaClass, self.cls), self.dimension)

    @cached_property
    def _dudley(self) -> Upper | None:
        terms = count_terms(cast(FormulaClass, self.cls).formula, self.dimension.name)
        return None if terms is None else Upper(terms, Dudley())

    def by_counting(self) -> Upper | None:
        return self._dudley

    def decide(self, size: int) -> Lower | Upper:
        if self._dudley and self._dudley.bound < size:
            return self._dudley
        try:
            answer = self._steps.decide(size)
        except TooLarge as limit:
            raise Undecided(str(limit)) from None
        if answer is None:
            raise Undecided(
                f"no witness of {counted(size, 'point')} with rational coordinates was found, "
                "and no rule shows that there is none"
            )
        return answer

    def settle(self, found: Found) -> None:
        self._climb(found, None)

    def pursue(self, least: int, most: int | None, found: Found) -> None:
        dudley = self._dudley
        if dudley and dudley.bound < least:
            found.add(dudley)
        elif most is None or (dudley and dudley.bound <= most):
            self._climb(found, least)
            if dudley and most is not None and found.upper is None:
                found.add(dudley)
        else:
            self._climb(found, max(least, most + 1))

    def _climb(self, found: Found, goal: int | None) -> None:
        """A point at a time, since small questions are far cheaper and may settle the large."""
        formula, name = cast(FormulaClass, self.cls).formula, self.dimension.name
        ends = self._dudley or (formula.linear and name in SHATTERING | LEVELLED)
        if self._dudley and not formula.linear:  # the bound is usually the value
            likely = min(self._dudley.bound, OPEN_ENDED if goal is None else goal)
            if found.at_least + 1 < likely <= OPEN_ENDED:
                with suppress(Undecided):
                    found.add(self.decide(likely))
        size = found.at_least
        try:
            while found.at_least < min(inf if goal is None else goal, _most(found)):
                if (size := size + 1) > _most(found):
                    raise Undecided("no witness reaches the upper bound")
                if not ends and size > max(goal or 0, OPEN_ENDED):
                    raise Undecided(
                        f"the search ends at {size - 1} points, as the dimension may be "
                        "infinite; a claim with --at-least takes it further"
                    )
                try:
                    found.add(self.decide(size))
                except Undecided:
                    if name in MONOTONE or size >= MAX_POINTS:  # else a larger witness may exist
                        raise
        except Undecided:
            size = max(size + 1, goal or 0)  # the bound that is claimed, or else the next
            if looser := found.upper or self._dudley or self._steps.bound(size):
                found.add(looser)
            raise


def _most(found: Found) -> float:
    return inf if found.upper is None else found.upper.bound
