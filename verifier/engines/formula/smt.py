"""Questions as z3 reads them, and its models as exact numbers."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from verifier.engines.formula import solver
from verifier.formula.circuit import Circuit, Literal
from verifier.formula.polynomial import Monomial, Number, Polynomial, Symbol, simplest
from verifier.formula.question import clauses_of
from verifier.runtime.deadline import checkpoint
from verifier.runtime.isolation import isolated

BRIEF = 1_000_000  # an effort that ends too soon to need interrupting

Solution = dict[Symbol, Number]  # a variable that does not matter is 0


class Script:
    """Demands in SMT-LIB. If `relaxed`, each product or quotient is an unknown of its own.

    An inequality in one of the `spaced` variables must hold, or fail, by the `margin`.
    """

    def __init__(
        self,
        circuit: Circuit,
        demands: list[Literal],
        relaxed: bool = False,
        margin: Number = 0,
        spaced: Collection[Symbol] = (),
    ) -> None:
        self.circuit, self.relaxed, self.margin, self.spaced = circuit, relaxed, margin, spaced
        self.unknowns: dict[Monomial, str] = {}
        self._lines: list[str] = []
        self._literals: dict[Literal, str] = {}
        for clause in clauses_of(circuit, demands).clauses:
            self._lines.append(f"(assert (or false {' '.join(map(self._literal, clause))}))")
        self.text = "\n".join(self._lines)

    def _literal(self, literal: Literal) -> str:
        if literal not in self._literals:
            gate = self.circuit.gates[abs(literal)]
            if not isinstance(gate, Polynomial):
                self._lines.append(f"(declare-const g{abs(literal)} Bool)")
                self._literals |= {abs(literal): f"g{abs(literal)}"}
                self._literals |= {-abs(literal): f"(not g{abs(literal)})"}
            elif self.margin and not gate.variables.isdisjoint(self.spaced):
                side = self._sum(gate) if literal > 0 else f"(- {self._sum(gate)})"
                self._literals[literal] = f"(>= {side} {_numeral(self.margin)})"
            else:
                holds = f"(>= {self._sum(gate)} 0)"
                self._literals[literal] = holds if literal > 0 else f"(not {holds})"
        return self._literals[literal]

    def _sum(self, p: Polynomial) -> str:
        terms = (f"(* {_numeral(c)} {self._product(m)})" for m, c in p.terms.items() if m)
        return (
            f"(+ {_numeral(p.constant)} {' '.join(terms)})"
            if not p.is_constant
            else _numeral(p.constant)
        )

    def _product(self, monomial: Monomial) -> str:
        if len(monomial) > 1 and not self.relaxed:
            return f"(* {' '.join(self._product((symbol,)) for symbol in monomial)})"
        if monomial not in self.unknowns:
            name = self.unknowns[monomial] = f"v{len(self.unknowns)}"
            integer = all(symbol.integer for symbol in monomial)
            self._lines.append(f"(declare-const {name} {'Int' if integer else 'Real'})")
            if not self.relaxed and (parts := monomial[0].quotient) and not parts[1].is_constant:
                top, bottom = map(self._sum, parts)
                value = f"(ite (= {bottom} 0) 0.0 (/ (* 1.0 {top}) (* 1.0 {bottom})))"
                self._lines.append(
                    f"(assert (= {name} {f'(to_int {value})' if integer else value}))"
                )
        return self.unknowns[monomial]

    @cached_property
    def linear(self) -> bool:
        return self.relaxed or all(p.linear for p in self.circuit.atoms(self._literals))

    def solve(self, effort: int, log: Path | None = None) -> Solution | None:
        """None if there is no solution. A time limit or Ctrl-C stops it."""
        checkpoint()
        if self.linear and 0 < effort <= BRIEF and not log:
            return self._read(solver.check(self.text, self.linear, effort))
        return self._read(isolated(solver.check, self.text, self.linear, effort, log))

    def solve_alone(self, effort: int) -> Solution | None:
        """For a caller that is itself isolated."""
        return self._read(solver.check(self.text, self.linear, effort, alone=True))

    def _read(self, model: dict[str, Fraction] | None) -> Solution | None:
        if model is None:
            return None
        singles = ((m[0], name) for m, name in self.unknowns.items() if len(m) == 1)
        return defaultdict(int, {v: simplest(model[name]) for v, name in singles if name in model})


def _numeral(number: Number) -> str:
    size = f"(/ {abs(number.numerator)}.0 {number.denominator}.0)"
    size = str(abs(number)) if number.denominator == 1 else size
    return size if number >= 0 else f"(- {size})"
