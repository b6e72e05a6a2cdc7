"""The rule `arithmetic`: a SAT proof, from clauses that Farkas's lemma justifies."""

from collections.abc import Sequence

from verifier.core.goal import Argument, Goal
from verifier.core.rules.sat import Refutation, SatProof
from verifier.errors import Rejected, require
from verifier.formula.circuit import Circuit, Literal
from verifier.formula.definition import formula_of
from verifier.formula.patterns import ask
from verifier.formula.polynomial import Monomial, Polynomial
from verifier.formula.question import Question, clauses_of
from verifier.runtime.deadline import checkpoint
from verifier.wording import counted
from verifier_encodings.cnf import CNF

Conflict = Sequence[tuple[Literal, int]]  # inequalities that cannot all hold, with multipliers
Split = dict[str, int]  # the coefficients of a polynomial, by the names of its monomials


class Arithmetic(SatProof, tag="arithmetic"):
    """A witness would give each gate a truth value. Those satisfy the question's clauses.

    They also leave some inequality of each conflict false, so they would be a model of the CNF.
    """

    conflicts: list[list[tuple[int, int]]]
    lrat: str
    splits: tuple[Split, ...] = ()  # further inequalities, on which the proof may split cases
    depth: int = 0  # of the tree, for the DS dimension

    def refuted(self, goal: Goal) -> list[Refutation]:
        question = ask(formula_of(goal.cls), goal.dimension.name, goal.size, self.depth)
        cnf = clauses_with(question, self.splits)
        for number, conflict in enumerate(self.conflicts):
            checkpoint()
            if not contradicts(question.circuit, conflict):
                raise Rejected(f"conflict {number} of the proof does not add up to a contradiction")
            cnf.add(*(-literal for literal, _ in conflict))
        return [Refutation("arithmetic", cnf, self.lrat)]

    def check(self, goal: Goal) -> Argument:
        sums = counted(len(self.conflicts), "sum")
        reason = (
            f"no choice of {counted(goal.size, 'point')} in the whole domain gives a witness, "
            f"by {sums} of inequalities and {self.confirm(goal)}"
        )
        return Argument(reason, ("unrolling",) if self.depth else ())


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
