"""The rule `dudley`, for a label that is decided by the sign of one polynomial."""

from fractions import Fraction

from verifier.core.goal import Argument, Goal, Proof
from verifier.errors import Rejected, require
from verifier.formula.definition import formula_of
from verifier.formula.formula import Formula
from verifier.formula.patterns import LEVELLED, SHATTERING
from verifier.formula.polynomial import Monomial, Number, Polynomial
from verifier.wording import counted


class Dudley(Proof, tag="dudley"):
    """Sets of the form g(x) + θ₁f₁(x) + … + θₙfₙ(x) ≥ 0 shatter at most n points.

    The label takes one value on such a set and one off it, so it shatters no more. Or it is such a
    sum: then "at least the level" is such a set of the pairs of a point and a level.
    """

    def check(self, goal: Goal) -> Argument:
        other = f"the rule dudley does not apply to the {goal.dimension.title}"
        require(goal.dimension.name in SHATTERING | LEVELLED, other)
        formula = formula_of(goal.cls)
        if (terms := count_terms(formula, goal.dimension.name)) is None:
            raise Rejected("the label is not decided by the sign of g(x) + Σ θ_i f_i(x)")
        require(terms < goal.size, f"Dudley's lemma gives no bound below {terms} here")
        how = "is decided by the sign of" if formula.two_labels else "is"
        reason = f"the label {how} g(x) + Σ θ_i f_i(x), with {counted(terms, 'term')} in the sum"
        return Argument(reason, ("dudley",))


def count_terms(formula: Formula, dimension: str) -> int | None:
    """The n of the label's form, if it has one. A size counts as a part of f and g."""
    sums = []
    if formula.two_labels and dimension in SHATTERING | LEVELLED:
        sums = formula.circuit.atoms(formula.label.values())
    elif len(formula.label) == 1 and dimension in LEVELLED:
        sums = formula.label_polynomials
    if len(sums) != 1:
        return None
    hypothesis, point = {*formula.hypothesis}, {*formula.point}
    factors: dict[Monomial, list[tuple[Monomial, Number]]] = {}  # of each product of parameters
    for monomial, c in sums[0].terms.items():
        theta = tuple(symbol for symbol in monomial if symbol.variables & hypothesis)
        if any(symbol.variables & point for symbol in theta):
            return None
        if theta:
            factors.setdefault(theta, []).append((tuple(s for s in monomial if s not in theta), c))
    return _rank([Polynomial(terms) for terms in factors.values()])


def _rank(polynomials: list[Polynomial]) -> int:
    """The size of a basis f₁, …, fₙ of their span."""
    basis: dict[Monomial, Polynomial] = {}  # by first monomial
    for p in polynomials:
        while p.terms and (first := next(iter(p.terms))) in basis:
            ratio = Fraction(p.terms[first]) / basis[first].terms[first]
            p -= Polynomial(basis[first].scaled(ratio))
        if p.terms:
            basis[first] = p
    return len(basis)
