"""The rule `arithmetic`: a SAT proof, from clauses that Farkas's lemma justifies."""

from verifier.core.goal import Argument, Goal
from verifier.core.rules.sat import Refutation, SatProof
from verifier.formula.conflicts import Conflict, Split, justified_cnf
from verifier.formula.definition import formula_of
from verifier.formula.patterns import Mixture, ask
from verifier.wording import counted


class Arithmetic(SatProof, tag="arithmetic"):
    """A witness would solve the dimension's question, and so give a model of the CNF."""

    conflicts: list[Conflict]
    lrat: str
    splits: tuple[Split, ...] = ()
    depth: int = 0  # of the tree, for the DS dimension
    mixtures: tuple[Mixture, ...] = ()  # for the hollow star number

    def refuted(self, goal: Goal) -> list[Refutation]:
        question = ask(formula_of(goal.cls), goal.dimension, goal.size, self.depth, self.mixtures)
        cnf = justified_cnf(question, self.splits, self.conflicts)
        return [Refutation("arithmetic", cnf, self.lrat)]

    def check(self, goal: Goal) -> Argument:
        points, sums = counted(goal.size, "point"), counted(len(self.conflicts), "sum")
        reason = (
            f"no choice of {points} in the whole domain extends to a witness, "
            f"by {sums} of inequalities and {self.confirm(goal)}"
        )
        return Argument(reason, ("unrolling",) if self.depth else ())
