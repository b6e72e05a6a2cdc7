"""Rules that rest on SAT proofs, and the first of them, `lrat`."""

from typing import NamedTuple

from verifier.core import lrat
from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.encoding import Encoding
from verifier.core.goal import Argument, Goal, Proof
from verifier.errors import InputError, TooLarge, require
from verifier.wording import counted
from verifier_encodings.cnf import CNF

MAX_SIZE = 24  # keeps even the estimate of a formula's size cheap


class Refutation(NamedTuple):
    """A formula that the checker has built, with the certificate's packed proof."""

    name: str
    cnf: CNF
    packed: str


class SatProof(Proof):
    def refuted(self, goal: Goal) -> list[Refutation]:
        """The goal holds if none of these formulas has a model."""
        raise NotImplementedError

    def confirm(self, goal: Goal) -> str:
        """Check each refutation, and say how much that was."""
        lemmas = [lrat.check(each.cnf, each.packed) for each in self.refuted(goal)]
        proofs = "an LRAT proof" if len(lemmas) == 1 else f"{len(lemmas)} LRAT proofs"
        return f"{proofs} of {counted(sum(lemmas), 'lemma')}"


class Lrat(SatProof, tag="lrat"):
    """A formula that every shattered set would satisfy has no model."""

    encoding: str
    lrat: str

    def refuted(self, goal: Goal) -> list[Refutation]:
        encoding = encoding_at(goal)
        require(self.encoding == encoding.name, f"the encoding of this claim is '{encoding.name}'")
        return [Refutation(encoding.name, encoding.formula(goal.size), self.lrat)]

    def check(self, goal: Goal) -> Argument:
        reason = (
            f"a shattered set of {goal.size} points would satisfy the {self.encoding} formula, "
            f"which {self.confirm(goal)} refutes"
        )
        return Argument(reason, encoding_at(goal).assumes)


def encoding_of(cls: Definition, dimension: Dimension) -> Encoding | None:
    if isinstance(dimension, ShatteringDimension):
        return cls.own_encoding(dimension.name) or dimension.encoding(cls)
    return None


def encoding_at(goal: Goal) -> Encoding:
    """The one encoding of the goal."""
    encoding = encoding_of(goal.cls, goal.dimension)
    if encoding is None or goal.size < 2:
        raise InputError(
            f"no SAT formula says that the {goal.dimension.title} is below {goal.size}"
        )
    if goal.size > MAX_SIZE:
        raise TooLarge(f"a SAT formula is about at most {MAX_SIZE} points")
    return encoding
