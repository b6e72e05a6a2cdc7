"""Multipliers that add inequalities up to a contradiction, by Fourier–Motzkin elimination."""

from collections.abc import Collection
from functools import cache
from math import gcd
from typing import NamedTuple

from verifier.formula.circuit import Circuit, Literal
from verifier.formula.conflicts import Conflict
from verifier.formula.polynomial import Monomial, Polynomial
from verifier.runtime.deadline import checkpoint

MAX_ROWS = 500

Unknown = int  # the number of a monomial; that of the constant is 0


class Row(NamedTuple):
    """The sum of the literals' inequalities with these multipliers."""

    terms: dict[Unknown, int]
    multipliers: dict[Literal, int]
    strict: bool


class Elimination:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self._unknowns = circuit, dict[Monomial, Unknown]({(): 0})
        self._row = cache(self._row_of)

    def _row_of(self, literal: Literal) -> Row:
        p, strict = self.circuit.inequality(literal)
        scale, numbers = p.constant.denominator, self._unknowns
        terms = {numbers.setdefault(m, len(numbers)): int(c) for m, c in p.scaled(scale)}
        return Row(terms, {literal: scale}, strict)

    def justify(self, literals: Collection[Literal]) -> list[Conflict]:
        """Conflicts from which it follows that the literals cannot all hold; or none."""
        return self._eliminate(literals, False) or self._eliminate(literals, True)

    def _eliminate(self, literals: Collection[Literal], rounding: bool) -> list[Conflict]:
        rows, conflicts = [*map(self._row, sorted(literals))], list[Conflict]()
        while rows and len(rows) < MAX_ROWS:
            checkpoint()
            columns: dict[Unknown, list[int]] = {}
            for terms, multipliers, strict in rows:
                if not any(terms) and (terms.get(0, 0) < 0 or (strict and not terms)):
                    return [*conflicts, tuple(sorted(multipliers.items()))]
                for unknown in filter(None, terms):
                    columns.setdefault(unknown, []).append(terms[unknown])
            if not columns:
                break
            x = min(columns, key=lambda x: _cost(columns[x], rounding))
            ups = [row for row in rows if row.terms.get(x, 0) > 0]
            sums = [_cancel(a, b, x) for b in rows if b.terms.get(x, 0) < 0 for a in ups]
            rows = [row for row in rows if x not in row.terms]
            rows += (self._rounded(row, conflicts) if rounding else row for row in sums)
        return []

    def _rounded(self, row: Row, conflicts: list[Conflict]) -> Row:
        """A stronger inequality that holds of integers. A further conflict shows that it does."""
        common = gcd(*(c for unknown, c in row.terms.items() if unknown))
        if common < 2 or row.terms.get(0, 0) % common == 0:
            return row
        monomials = [*self._unknowns]
        p = Polynomial((monomials[unknown], c) for unknown, c in row.terms.items())
        if not p.in_integers or abs(cut := self.circuit.nonnegative(p)) in map(
            abs, row.multipliers
        ):
            return row
        conflicts.append((*sorted(row.multipliers.items()), (-cut, common)))
        return self._row(cut)


def _cost(column: list[int], rounding: bool) -> tuple[int, int]:
    """Few new rows. To round, keep the unknowns with large coefficients for last."""
    up = sum(c > 0 for c in column)
    return max(map(abs, column)) if rounding else 0, up * (len(column) - up) - len(column)


def _cancel(a: Row, b: Row, x: Unknown) -> Row:
    def mixed(of_a: dict[int, int], of_b: dict[int, int]) -> dict[int, int]:
        return {k: a.terms[x] * of_b.get(k, 0) - b.terms[x] * of_a.get(k, 0) for k in of_a | of_b}

    terms, multipliers = mixed(a.terms, b.terms), mixed(a.multipliers, b.multipliers)
    common = gcd(*terms.values(), *multipliers.values())
    return Row(
        {unknown: c // common for unknown, c in terms.items() if c},
        {literal: n // common for literal, n in multipliers.items()},
        a.strict or b.strict,
    )
