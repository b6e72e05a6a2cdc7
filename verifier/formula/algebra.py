"""Arithmetic and comparison of values by cases, within a budget."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from verifier.formula.circuit import FALSE, TRUE, Cases, Circuit, Literal
from verifier.formula.polynomial import ONE, ZERO, Number, Polynomial

MAX_STEPS = 200_000  # of writing out the loops, the cases and the products
MAX_DEGREE = 64
MAX_DIGITS = 300
MAX_NAME = 10_000  # a quotient is named by its parts

Operation = Callable[[Polynomial, Polynomial], Polynomial]


class Fault(Exception):
    """What is wrong with an expression, as the rest of a sentence about it."""


class Excess(Fault):
    """The expression passes a limit."""


class Algebra:
    def __init__(self) -> None:
        self.circuit, self._steps = Circuit(), 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Excess(f"takes more than {MAX_STEPS:,} steps to write out")

    def number(self, number: Number) -> Cases:
        return {_bounded(Polynomial.of(number)): TRUE}

    def of_truth(self, holds: Literal) -> Cases:
        return self.circuit.cases([(ONE, holds), (ZERO, -holds)])

    def truth(self, value: Cases) -> Literal:
        if not value.keys() <= {ZERO, ONE}:
            raise Fault("needs something true or false, and has a number; compare it, as in x != 0")
        return value.get(ONE, FALSE)

    def combine(self, operation: Operation, left: Cases, right: Cases) -> Cases:
        pairs = self._pairs(left, right)
        return self.circuit.cases((_bounded(operation(p, q)), when) for p, q, when in pairs)

    def at_least(self, left: Cases, right: Cases) -> Literal:
        return self._test(self.circuit.nonnegative, left, right)

    def equal(self, left: Cases, right: Cases) -> Literal:
        return self._test(self.circuit.zero, left, right)

    def select(self, branches: Iterable[tuple[Literal, Cases]]) -> Cases:
        """The value of the one branch whose condition holds."""
        return self.circuit.cases(
            (value, self.circuit.all([when, guard]))
            for when, cases in branches
            for value, guard in cases.items()
        )

    def larger(self, a: Cases, b: Cases) -> Cases:
        return self.select([(first := self.at_least(a, b), a), (-first, b)])

    def smaller(self, a: Cases, b: Cases) -> Cases:
        return self.select([(first := self.at_least(b, a), a), (-first, b)])

    def _test(self, test: Callable[[Polynomial], Literal], left: Cases, right: Cases) -> Literal:
        pairs = self._pairs(left, right)
        return self.circuit.any(self.circuit.all([when, test(p - q)]) for p, q, when in pairs)

    def _pairs(self, left: Cases, right: Cases) -> Iterator[tuple[Polynomial, Polynomial, Literal]]:
        for (p, when_p), (q, when_q) in product(left.items(), right.items()):
            if p is None or q is None:
                raise Fault("computes with None, which can only be the label itself")
            self.spend(max(len(p.terms), 1) * max(len(q.terms), 1))
            yield p, q, self.circuit.all([when_p, when_q])


def _bounded(p: Polynomial) -> Polynomial:
    for monomial, c in p.terms.items():
        if len(monomial) > MAX_DEGREE:
            raise Excess(f"has a degree above {MAX_DEGREE}")
        if any(len(symbol.name) > MAX_NAME for symbol in monomial):
            raise Excess("nests too many divisions")
        if max(abs(c.numerator), c.denominator) > _LARGEST:
            raise Excess(f"has a number of more than {MAX_DIGITS} digits")
    return p


_LARGEST = 10**MAX_DIGITS
