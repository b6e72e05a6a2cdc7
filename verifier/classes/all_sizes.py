"""A family at all of its sizes at once, and the rule `all-sizes` that bounds it by its laws."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from verifier.classes.base import ConceptClass
from verifier.core.goal import Argument, Goal
from verifier.core.parameter import bind
from verifier.core.rules.sat import Refutation, SatProof
from verifier.core.values import Hypothesis, Json, Label, Point
from verifier.errors import InputError, Rejected, require
from verifier.wording import bounds_in_words
from verifier_encodings.cnf import CNF


class AllSizes(ConceptClass):
    """It cannot be listed, so no rule that reads a table can accept a proof about it."""

    family: ClassVar[type[ConceptClass]]
    sizes: ClassVar[tuple[str, ...]]  # the parameters that are `all`
    settings: ClassVar[tuple[str, ...]] = ()  # those that keep a definite value
    noun: str
    every: ClassVar[str]  # the instances, in words
    bounded: ClassVar[str]  # the name of the dimension that the laws bound
    law_lemmas: tuple[str, ...]  # the written lemmas from an instance to the formulas
    refuted_in = "an instance of any size"
    across_sizes = "greatest"

    def __init__(self, statement: Json) -> None:
        self.statement = statement
        self.alphabet, self.partial = self.family.alphabet, self.family.partial

    @classmethod
    def from_statement(cls, statement: Json) -> "AllSizes":
        name, sizes = statement["family"], dict.fromkeys(cls.sizes, "all")
        usage = f"for all sizes, {name} takes " + " ".join(f"--{size} all" for size in sizes)
        if any(statement.get(size) != "all" for size in sizes):
            raise InputError(usage)
        given = {key: value for key, value in statement.items() if key not in (*sizes, "family")}
        parameters = cls.family.parameters
        if fixed := [p.flag for p in parameters if p.name in given and p.name not in cls.settings]:
            raise InputError(f"{usage} without {fixed[0]}; that covers {cls.every}")
        kept = (p for p in parameters if p.name in cls.settings)
        return cls({"family": name} | sizes | bind(kept, given, f"{name} at all sizes"))

    @classmethod
    def has_bound_on(cls, dimension: str) -> bool:
        return dimension == cls.bounded

    @abstractmethod
    def points_asked(self, size: int) -> int:
        """The formulas are about so many of the points of a shattered set of this size."""

    @abstractmethod
    def laws(self, points: int) -> Mapping[str, CNF]:
        """Formulas by name, one of which has a model if some instance shatters so many points."""

    @cached_property
    def points(self) -> Sequence[Point]:
        raise InputError("a class of all sizes is infinite, and cannot be listed")

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self.points

    def describe(self) -> str:
        return f"{self.noun} for {self.every}"

    @property
    def unions(self) -> str:
        """The unions that `disjoint-union` covers. With other labels the bound may fail."""
        label = "a label of its own" if self.family.outside is None else self.family.outside
        does = "is undefined" if self.partial else f"gives {label}"
        return f"any disjoint union of these classes in which a hypothesis {does} outside its block"


class Nested(AllSizes):
    """Every instance contains the smallest, so a witness there is a witness in each of them."""

    least: ClassVar[Json]  # the parameters of the smallest instance
    witness_assumes = ("smallest-instance",)
    across_sizes = "each"

    @cached_property
    def smallest(self) -> ConceptClass:
        kept = {key: value for key, value in self.statement.items() if value != "all"}
        return self.family.from_statement(kept | self.least)

    def label(self, h: Hypothesis, x: Point) -> Label:
        return self.smallest.label(h, x)

    def has_point(self, x: Point) -> bool:
        return self.smallest.has_point(x)

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return self.smallest.has_hypothesis(h)

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        return (
            f"the {title} of {self.noun} is {bounds_in_words(lower, upper)} "
            f"for {self.every}, and so is that of {self.unions}"
        )

    def point_name(self, x: Point) -> str:
        return self.smallest.point_name(x)

    def hypothesis_name(self, h: Hypothesis) -> str:
        return self.smallest.hypothesis_name(h)

    def label_name(self, y: Label) -> str:
        return self.smallest.label_name(y)


class RefutedLaws(SatProof, tag="all-sizes"):
    """A shattered set in any instance would satisfy one of the family's formulas."""

    refutations: dict[str, str]

    def refuted(self, goal: Goal) -> list[Refutation]:
        cls = _family(goal)
        laws = cls.laws(cls.points_asked(goal.size))
        wanted = f"the proof must refute the formulas {', '.join(laws)}, and no other"
        require(self.refutations.keys() == laws.keys(), wanted)
        return [Refutation(name, cnf, self.refutations[name]) for name, cnf in laws.items()]

    def check(self, goal: Goal) -> Argument:
        cls = _family(goal)
        points, proofs = cls.points_asked(goal.size), self.confirm(goal)
        reason = f"no {points} points are shattered in {cls.refuted_in}, by {proofs}"
        return Argument(reason, (*cls.law_lemmas, "disjoint-union"))


def _family(goal: Goal) -> AllSizes:
    if not isinstance(goal.cls, AllSizes):
        raise Rejected("the rule all-sizes applies only to a family at all sizes")
    other = f"the rule all-sizes does not apply to the {goal.dimension.title} of this family"
    require(goal.dimension.name == goal.cls.bounded, other)
    return goal.cls
