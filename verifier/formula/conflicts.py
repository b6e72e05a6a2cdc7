"""A question's CNF, with the clauses that Farkas's lemma justifies."""

from collections.abc import Sequence

from verifier.errors import Rejected, require
from verifier.formula.circuit import Circuit, Literal
from verifier.formula.polynomial import Monomial, Polynomial
from verifier.formula.question import Question, clauses_of
from verifier.runtime.deadline import checkpoint
from verifier_encodings.cnf import CNF

Conflict = Sequence[tuple[Literal, int]]  # inequalities that cannot all hold, with multipliers
Split = dict[str, int]  # an inequality to split cases on: its coefficients, by monomial


def justified_cnf(
    question: Question, splits: Sequence[Split], conflicts: Sequence[Conflict]
) -> CNF:
    """The gates' truth values in any solution of the question are a model of it."""
    cnf = clauses_with(question, splits)
    for number, conflict in enumerate(conflicts):
        checkpoint()
        if not contradicts(question.circuit, conflict):
            raise Rejected(f"conflict {number} of the proof does not add up to a contradiction")
        cnf.add(*(-literal for literal, _ in conflict))
    return cnf


def clauses_with(question: Question, splits: Sequence[Split]) -> CNF:
    """The question's clauses. Each split becomes a gate, which they leave free."""
    circuit = question.circuit
    cnf = clauses_of(circuit, question.demands)
    polynomials = (gate for gate in circuit.gates.values() if isinstance(gate, Polynomial))
    monomials = {name_of(m): m for p in polynomials for m in p.terms} | {"": ()}
    for split in splits:
        require(split.keys() <= monomials.keys(), "a split of the proof has a foreign unknown")
        circuit.nonnegative(Polynomial((monomials[name], c) for name, c in split.items()))
    for number in circuit.gates:
        cnf.var("gate", number)
    return cnf


def name_of(monomial: Monomial) -> str:
    return "*".join(symbol.name for symbol in monomial)


def contradicts(circuit: Circuit, conflict: Conflict) -> bool:
    """Whether the sum is a constant below 0, or is 0 with some part of it strict."""
    parts = [(*circuit.inequality(literal), multiplier) for literal, multiplier in conflict]
    total = Polynomial(term for p, _, multiplier in parts for term in p.scaled(multiplier))
    positive = all(multiplier > 0 for _, _, multiplier in parts)
    strict = any(strict for _, strict, _ in parts)
    return (
        positive and total.is_constant and (total.constant <= 0 if strict else total.constant < 0)
    )
