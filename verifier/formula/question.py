"""The one question: are there points and hypotheses whose labels meet some conditions?"""

from collections.abc import Callable, Hashable
from itertools import pairwise

from verifier.formula.circuit import FALSE, Cases, Circuit, Literal
from verifier.formula.formula import Formula
from verifier.formula.polynomial import Images, Number, Polynomial, Symbol
from verifier.runtime.deadline import checkpoint
from verifier_encodings.cnf import CNF


class Question:
    """Unknown points 0, 1, …, and an unknown hypothesis for each key that is mentioned.

    They share the unknown sizes. Two of them may be equal, unless the demands forbid it.
    """

    def __init__(self, formula: Formula, size: int) -> None:
        self.formula, self.size, self.circuit = formula, size, Circuit()
        self.demands: list[Literal] = []
        self.sorted = False
        self.points: list[list[Symbol]] = []
        self.hypotheses: dict[Hashable, list[Symbol]] = {}
        self.levels: list[Symbol] = []  # further unknowns, to hold labels against
        self.known: dict[Symbol, Number] = {}  # unknowns to replace from now on
        self._labels: dict[tuple[Hashable, int], Cases] = {}
        for _ in range(size):
            self.add_point()

    def _images(self, variables: list[Symbol], unknowns: list[Symbol]) -> Images:
        sizes = self.formula.sizes
        pairs = zip(sizes + variables, sizes + unknowns, strict=True)
        return {v: Polynomial.of(self.known.get(unknown, unknown)) for v, unknown in pairs}

    def demand(self, *literals: Literal) -> None:
        checkpoint()
        self.demands += literals

    def add_point(self) -> int:
        formula, x = self.formula, len(self.points)
        self.points.append(_tagged(formula.point, f"p{x}"))
        images = self._images(formula.point, self.points[x])
        self.demand(*self.circuit.copy(formula.circuit, [formula.is_point], images))
        return x

    def hypothesis(self, h: Hashable) -> list[Symbol]:
        if h not in self.hypotheses:
            self.hypotheses[h] = _tagged(self.formula.hypothesis, f"h{len(self.hypotheses)}")
            self.demand(self.is_hypothesis(self.hypotheses[h]))
        return self.hypotheses[h]

    def is_hypothesis(self, coordinates: list[Symbol]) -> Literal:
        formula = self.formula
        images = self._images(formula.hypothesis, coordinates)
        return self.circuit.copy(formula.circuit, [formula.is_hypothesis], images)[0]

    def label(self, h: Hashable, x: int) -> Cases:
        if (h, x) not in self._labels:
            formula, unknowns = self.formula, self.points[x] + self.hypothesis(h)
            images = self._images(formula.point + formula.hypothesis, unknowns)
            guards = self.circuit.copy(formula.circuit, formula.label.values(), images)
            values = [None if y is None else y.substitute(images) for y in formula.label]
            self._labels[h, x] = self.circuit.cases(zip(values, guards, strict=True))
        return self._labels[h, x]

    def meets(self, h: Hashable, x: int, test: Callable[[Polynomial], Literal]) -> Literal:
        """The label is defined, and passes the test."""
        cases = self.label(h, x).items()
        return self.circuit.any(
            self.circuit.all([when, test(y)]) for y, when in cases if y is not None
        )

    def gives(self, h: Hashable, x: int, label: Number) -> Literal:
        return self.meets(h, x, lambda y: self.circuit.zero(y - Polynomial.of(label)))

    def defined(self, h: Hashable, x: int) -> Literal:
        return -self.label(h, x).get(None, FALSE)

    def agree(self, g: Hashable, h: Hashable, x: int) -> Literal:
        """Both are defined at x, with one label."""
        circuit = self.circuit
        return circuit.any(
            circuit.all([when_p, when_q, circuit.zero(p - q)])
            for p, when_p in self.label(g, x).items()
            for q, when_q in self.label(h, x).items()
            if p is not None and q is not None
        )

    def differ(self, g: Hashable, h: Hashable, x: int) -> Literal:
        """Both are defined at x, with two labels."""
        return self.circuit.all([self.defined(g, x), self.defined(h, x), -self.agree(g, h, x)])

    def distinct(self, x: int, y: int) -> Literal:
        pairs = zip(self.points[x], self.points[y], strict=True)
        return self.circuit.any(
            -self.circuit.zero(Polynomial.of(a) - Polynomial.of(b)) for a, b in pairs
        )

    def sort_points(self) -> None:
        """Have first coordinates rise. Sound only for a definition that ignores their order."""
        self.sorted = True
        for a, b in pairwise(Polynomial.of(point[0]) for point in self.points[: self.size]):
            self.demand(self.circuit.nonnegative(b - a))


def _tagged(variables: list[Symbol], tag: str) -> list[Symbol]:
    return [Symbol(f"{variable.name}@{tag}", variable.integer) for variable in variables]


def clauses_of(circuit: Circuit, demands: list[Literal]) -> CNF:
    """Variable i is gate i. Where the demands hold, the gates' truth values satisfy the clauses."""
    cnf, needed = CNF(), [*demands]
    for symbol in dict.fromkeys(symbol for p in circuit.atoms(demands) for symbol in p.symbols):
        if symbol.integer and symbol.quotient and symbol.quotient[1].is_constant:
            top, bottom = symbol.quotient  # a constant divisor is positive
            rest = top - bottom * Polynomial.of(symbol)
            needed += [circuit.nonnegative(rest), -circuit.nonnegative(rest - bottom)]
    for literal in dict.fromkeys(needed):
        cnf.add(literal)
    seen = set()
    while needed:
        literal = needed.pop()
        if literal not in seen and isinstance(parts := circuit.gates[abs(literal)], tuple):
            seen.add(literal)
            implied = [part if literal > 0 else -part for part in parts]
            for clause in [[part] for part in implied] if literal > 0 else [implied]:
                cnf.add(-literal, *clause)
            needed += implied
    return cnf
