"""Polynomials with rational coefficients, in variables and in quotients of other polynomials."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, gcd, lcm, prod
from operator import mul
from typing import Any, NamedTuple

Number = int | Fraction


class Symbol(NamedTuple):
    """A variable, or a quotient, which is rounded down if `integer`."""

    name: str
    integer: bool
    quotient: "tuple[Polynomial, Polynomial] | None" = None

    def at(self, values: "Values") -> Any:
        if self.quotient is None:
            return values[self]
        top, bottom = (part.at(values) for part in self.quotient)
        zero = bottom == 0  # x / 0 is 0
        bottom = bottom + zero
        return (top // bottom if self.integer else top * Fraction(1) / bottom) * (zero ^ True)

    def substitute(self, images: "Images") -> "Polynomial":
        if self.quotient is None:
            return images[self] if self in images else Polynomial.of(self)
        top, bottom = (part.substitute(images) for part in self.quotient)
        return top.divide(bottom, self.integer)

    @property
    def variables(self) -> "frozenset[Symbol]":
        if self.quotient is None:
            return frozenset([self])
        return self.quotient[0].variables | self.quotient[1].variables


Monomial = tuple[Symbol, ...]  # sorted, with repeats
Values = Mapping[Symbol, Any]  # numbers, or arrays of them
Images = Mapping[Symbol, "Polynomial"]


class Polynomial:
    """Equal polynomials have equal `terms`, in one order, with the constant first."""

    def __init__(self, terms: Iterable[tuple[Monomial, Number]] = ()) -> None:
        sums: dict[Monomial, Number] = {}
        for monomial, coefficient in terms:
            sums[monomial] = sums.get(monomial, 0) + coefficient
        self.terms = {m: simplest(c) for m, c in sorted(sums.items()) if c}
        self._hash = hash(tuple(self.terms.items()))

    @staticmethod
    def of(value: "Number | Symbol") -> "Polynomial":
        return Polynomial([((value,), 1) if isinstance(value, Symbol) else ((), value)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:  # hashes differ between processes
        return Polynomial, (list(self.terms.items()),)

    def __repr__(self) -> str:
        products = ("*".join([str(c), *(s.name for s in m)]) for m, c in self.terms.items())
        return " + ".join(products) or "0"

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.scaled(-1)])

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial(
            (tuple(sorted(m + n)), c * d)
            for m, c in self.terms.items()
            for n, d in other.terms.items()
        )

    def scaled(self, factor: Number) -> Iterator[tuple[Monomial, Number]]:
        """The terms of a multiple."""
        return ((m, c * factor) for m, c in self.terms.items())

    def divide(self, divisor: "Polynomial", floor: bool) -> "Polynomial":
        if divisor == ZERO:
            return ZERO
        if divisor.is_constant:
            exact = Polynomial(self.scaled(1 / Fraction(divisor.constant)))
            if not floor:
                return exact
            if exact.is_constant:
                return Polynomial.of(exact.constant // 1)
            self, divisor = exact, ONE
        scale = lcm(*(c.denominator for part in (self, divisor) for c in part.terms.values()))
        top, bottom = Polynomial(self.scaled(scale)), Polynomial(divisor.scaled(scale))
        name = f"(({top}) {'//' if floor else '/'} ({bottom}))"
        return Polynomial.of(Symbol(name, floor, (top, bottom)))

    @property
    def constant(self) -> Number:
        return self.terms.get((), 0)

    @property
    def is_constant(self) -> bool:
        return not any(self.terms)

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        """All of them, those inside quotients too."""
        outer = [symbol for monomial in self.terms for symbol in monomial]
        inner = [s for symbol in outer for part in symbol.quotient or () for s in part.symbols]
        return tuple(dict.fromkeys(inner + outer))

    @cached_property
    def variables(self) -> frozenset[Symbol]:
        return frozenset(symbol for symbol in self.symbols if symbol.quotient is None)

    @property
    def in_integers(self) -> bool:
        return all(symbol.integer for monomial in self.terms for symbol in monomial)

    @property
    def linear(self) -> bool:
        """Rounding down after division by a constant counts as linear."""
        quotients = (symbol.quotient for symbol in self.symbols if symbol.quotient)
        return all(len(monomial) <= 1 for monomial in self.terms) and all(
            bottom.is_constant and max(map(len, top.terms)) == 1 for top, bottom in quotients
        )

    def primitive(self) -> "Polynomial":
        """The positive multiple whose coefficients, but for the constant, are coprime integers."""
        others = [c for m, c in self.terms.items() if m]
        up, down = lcm(*(c.denominator for c in others)), gcd(*(c.numerator for c in others))
        return self if up == down else Polynomial(self.scaled(Fraction(up, down)))

    def at(self, values: Values) -> Any:
        return sum(prod((s.at(values) for s in m), start=c) for m, c in self.terms.items())

    def substitute(self, images: Images) -> "Polynomial":
        return Polynomial(
            term
            for m, c in self.terms.items()
            for term in (reduce(mul, (s.substitute(images) for s in m)) if m else ONE).scaled(c)
        )

    def magnitude(self, largest: int) -> int:
        """No integer that `at` computes from integers within ±`largest` is further from 0."""

        def size(symbol: Symbol) -> int:
            return 1 + (sum(p.magnitude(largest) for p in symbol.quotient or ()) or largest)

        return sum(ceil(max(c, -c)) * prod(map(size, m)) for m, c in self.terms.items())


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


ZERO, ONE = Polynomial.of(0), Polynomial.of(1)
