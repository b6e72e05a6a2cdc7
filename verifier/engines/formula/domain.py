"""Slips in a formula that only a solver can find."""

from contextlib import suppress

from verifier.engines.formula.smt import BRIEF, Script
from verifier.engines.formula.solver import GaveUp
from verifier.errors import InputError
from verifier.formula.circuit import Literal
from verifier.formula.formula import Formula
from verifier.formula.polynomial import Polynomial


def require_sensible(formula: Formula) -> None:
    """The domain is not empty, and no divisor is zero in it."""
    circuit, conditions = formula.circuit, formula.conditions
    natural = [circuit.nonnegative(Polynomial.of(size)) for size in formula.sizes]

    def possible(demands: list[Literal]) -> bool | None:
        with suppress(GaveUp):
            return Script(circuit, natural + demands).solve(BRIEF) is not None
        return None

    if conditions and possible(conditions) is False:
        last = next(n for n in range(1, len(conditions) + 1) if possible(conditions[:n]) is False)
        alone = possible([conditions[last - 1]]) is False
        raise InputError(
            f"condition {last} of `where`, `{formula.statement.where[last - 1]:.60}`, never holds"
            f"{'' if alone else ' together with those before it'}, so the domain is empty"
        )
    for zero, place in formula.zero_divisors.items():
        if possible([zero, *conditions]):
            raise InputError(f"{place} can divide by zero; rule that out in `where`, or with `if`")
