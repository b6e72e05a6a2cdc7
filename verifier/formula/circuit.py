"""Conditions on numbers, as a circuit of two kinds of gate: `p ≥ 0`, and a conjunction.

A literal is the number of a gate, or minus that for its negation. Gates are numbered in order of
first mention, which is part of the certificate format.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import and_
from typing import Any

from verifier.errors import Rejected, TooLarge
from verifier.formula.polynomial import ONE, ZERO, Images, Polynomial, Values

MAX_GATES = 500_000

Literal = int
Gate = Polynomial | tuple[Literal, ...]
TRUE, FALSE = 1, -1

# A value by cases, of which exactly one holds. None is the undefined label.
Cases = Mapping[Polynomial | None, Literal]


class Circuit:
    def __init__(self) -> None:
        self.gates: dict[Literal, Gate] = {TRUE: ()}
        self._numbers: dict[Gate, Literal] = {(): TRUE}

    def _literal(self, gate: Gate) -> Literal:
        number = self._numbers.setdefault(gate, len(self.gates) + 1)
        if number > MAX_GATES:
            raise TooLarge(f"the question is too large: it passes {MAX_GATES:,} conditions")
        self.gates[number] = gate
        return number

    def nonnegative(self, p: Polynomial) -> Literal:
        """Where p less its constant is an integer, the constant is rounded down."""
        if p.is_constant:
            return TRUE if p.constant >= 0 else FALSE
        p = p.primitive()
        if p.in_integers:
            p -= Polynomial.of(p.constant % 1)
            if next(c for m, c in p.terms.items() if m) < 0:  # one gate for p and its opposite
                return -self._literal(ZERO - p - ONE)
        return self._literal(p)

    def zero(self, p: Polynomial) -> Literal:
        return self.all([self.nonnegative(p), self.nonnegative(ZERO - p)])

    def all(self, literals: Iterable[Literal]) -> Literal:
        parts = set(literals) - {TRUE}
        if FALSE in parts or any(-part in parts for part in parts):
            return FALSE
        return parts.pop() if len(parts) == 1 else self._literal(tuple(sorted(parts)))

    def any(self, literals: Iterable[Literal]) -> Literal:
        return -self.all(-literal for literal in literals)

    def cases(self, pieces: Iterable[tuple[Polynomial | None, Literal]]) -> Cases:
        """The value that these pieces give, of which exactly one holds."""
        guards: dict[Polynomial | None, list[Literal]] = {}
        for value, guard in pieces:
            if guard != FALSE:
                guards.setdefault(value, []).append(guard)
        if len(guards) == 1:
            return dict.fromkeys(guards, TRUE)
        if len(guards) == 2:
            first, second = sorted(guards, key=lambda value: len(guards[value]))
            holds = self.any(guards[first])
            return {first: holds, second: -holds}
        return {value: self.any(each) for value, each in guards.items()}

    def inequality(self, literal: Literal) -> tuple[Polynomial, bool]:
        """What the literal says: p and False for p ≥ 0, or p and True for p > 0."""
        p = self.gates.get(abs(literal))
        if not isinstance(p, Polynomial):
            raise Rejected(f"the literal {literal} is not an inequality")
        if literal > 0:
            return p, False
        return (ZERO - p - ONE, False) if p.in_integers else (ZERO - p, True)

    def cone(self, literals: Iterable[Literal]) -> dict[Literal, Gate]:
        """The gates that the literals rest on, in order."""
        seen, waiting = set(), [abs(literal) for literal in literals]
        while waiting:
            if (number := waiting.pop()) not in seen:
                seen.add(number)
                if isinstance(gate := self.gates[number], tuple):
                    waiting += map(abs, gate)
        return {number: self.gates[number] for number in sorted(seen)}

    def atoms(self, literals: Iterable[Literal]) -> list[Polynomial]:
        return [gate for gate in self.cone(literals).values() if isinstance(gate, Polynomial)]

    def fold(
        self,
        literals: Iterable[Literal],
        atom: Callable[[Polynomial], Any],
        conjunction: Callable[[list[Any]], Any],
        negation: Callable[[Any], Any],
    ) -> list[Any]:
        """The literals under another reading of the gates."""
        literals, read = list(literals), dict[Literal, Any]()

        def signed(literal: Literal) -> Any:
            return read[literal] if literal > 0 else negation(read[-literal])

        for number, gate in self.cone(literals).items():
            if isinstance(gate, Polynomial):
                read[number] = atom(gate)
            else:
                read[number] = conjunction([*map(signed, gate)])
        return [*map(signed, literals)]

    def hold(self, literals: Iterable[Literal], values: Values) -> list[Any]:
        """Truth values, or arrays of them."""
        return self.fold(
            literals,
            lambda p: p.at(values) >= 0,
            lambda parts: reduce(and_, parts, True),
            lambda holds: holds ^ True,
        )

    def copy(self, source: "Circuit", literals: Iterable[Literal], images: Images) -> list[Literal]:
        """Another circuit's literals in this one, with the images in place of its variables."""
        return source.fold(
            literals, lambda p: self.nonnegative(p.substitute(images)), self.all, int.__neg__
        )
