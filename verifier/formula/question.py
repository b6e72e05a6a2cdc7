"""The one question: are there points and hypotheses whose labels meet some conditions?"""

from collections.abc import Hashable
from itertools import pairwise

from verifier.formula.circuit import FALSE, Cases, Circuit, Literal
from verifier.formula.formula import Formula
from verifier.formula.polynomial import Polynomial, Symbol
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
        self.hypotheses: dict[Hashable, list[Symbol]] = {}
        self._labels: dict[tuple[Hashable, int], Cases] = {}
        self.points = [self._unknown(formula.point, formula.is_point, f"p{x}") for x in range(size)]

    def _unknown(self, variables: list[Symbol], domain: Literal, tag: str) -> list[Symbol]:
        own = [Symbol(f"{variable.name}@{tag}", variable.integer) for variable in variables]
        images = dict(zip(variables, map(Polynomial.of, own), strict=True))
        self.demand(*self.circuit.copy(self.formula.circuit, [domain], images))
        return own

    def demand(self, *literals: Literal) -> None:
        checkpoint()
        self.demands += literals

    def hypothesis(self, h: Hashable) -> list[Symbol]:
        if h not in self.hypotheses:
            formula, tag = self.formula, f"h{len(self.hypotheses)}"
            self.hypotheses[h] = self._unknown(formula.hypothesis, formula.is_hypothesis, tag)
        return self.hypotheses[h]

    def label(self, h: Hashable, x: int) -> Cases:
        if (h, x) not in self._labels:
            formula, unknowns = self.formula, self.points[x] + self.hypothesis(h)
            variables = formula.point + formula.hypothesis
            images = dict(zip(variables, map(Polynomial.of, unknowns), strict=True))
            guards = self.circuit.copy(formula.circuit, formula.label.values(), images)
            values = [None if y is None else y.substitute(images) for y in formula.label]
            self._labels[h, x] = self.circuit.cases(zip(values, guards, strict=True))
        return self._labels[h, x]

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

    def sort_points(self) -> None:
        """Have first coordinates rise. Sound only for a definition that ignores their order."""
        self.sorted = True
        for a, b in pairwise(Polynomial.of(point[0]) for point in self.points):
            self.demand(self.circuit.nonnegative(b - a))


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
