"""Multipliers that add inequalities up to a contradiction, by Fourier–Motzkin elimination."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from math import gcd

from verifier.formula.circuit import Circuit, Literal
from verifier.formula.polynomial import Monomial
from verifier.runtime.deadline import checkpoint

MAX_ROWS = 2_000

# A sum of inequalities: its coefficients by unknown (a negative number) and its constant, then
# under (literal,) the multiplier of each inequality in it.
Row = dict[Hashable, int]
CONSTANT = 0


class Multipliers:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit, self._unknowns = circuit, dict[Monomial, int]({(): CONSTANT})
        self._row = cache(self._row_of)

    def _row_of(self, literal: Literal) -> tuple[Row, bool]:
        p, strict = self.circuit.inequality(literal)
        scale, numbers = p.constant.denominator, self._unknowns
        row: Row = {numbers.setdefault(m, -len(numbers)): int(c) for m, c in p.scaled(scale)}
        return row | {(literal,): scale}, strict

    def find(self, literals: Iterable[Literal]) -> list[tuple[Literal, int]] | None:
        """Some of the literals, each with its multiplier; None if none were found."""
        checkpoint()
        rows = [self._row(literal) for literal in literals]
        while rows and len(rows) < MAX_ROWS:
            up, down = Counter[Hashable](), Counter[Hashable]()
            for row, strict in rows:
                unknowns = [key for key in row if isinstance(key, int) and key != CONSTANT]
                if not unknowns and (row.get(CONSTANT, 0) < 0 or (strict and CONSTANT not in row)):
                    return sorted((key[0], n) for key, n in row.items() if isinstance(key, tuple))
                for unknown in unknowns:
                    (up if row[unknown] > 0 else down)[unknown] += 1
            if not up or not down:
                return None
            key = min(up + down, key=lambda key: up[key] * down[key] - up[key] - down[key])
            rows = [each for each in rows if key not in each[0]] + [
                (_cancel(a, b, key), strict_a or strict_b)
                for a, strict_a in rows
                if a.get(key, 0) > 0
                for b, strict_b in rows
                if b.get(key, 0) < 0
            ]
        return None


def _cancel(a: Row, b: Row, key: Hashable) -> Row:
    total = {k: a[key] * b.get(k, 0) - b[key] * a.get(k, 0) for k in a | b}
    common = gcd(*total.values())
    return {k: n // common for k, n in total.items() if n}
