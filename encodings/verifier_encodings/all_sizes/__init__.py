"""Formulas over an unknown structure of bounded size, each of which speaks of every scale at once.

A formula has two parts. Its laws hold of any points and hypotheses of any instance. Its demands,
which are unit clauses, say that these form a counterexample. docs/all-sizes.md proves each law.
"""

from verifier_encodings.cnf import CNF


class Formula(CNF):
    def __init__(self) -> None:
        super().__init__()
        self.demands: list[int] = []

    def demand(self, literal: int) -> None:
        self.demands.append(literal)
        self.add(literal)
