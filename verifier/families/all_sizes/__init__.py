"""A family at all of its sizes at once. Witnesses are checked in a concrete instance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name

from verifier import families
from verifier.errors import InputError, TooLarge
from verifier.model.concept_class import ConceptClass, bounds_in_words
from verifier.model.parameter import bind
from verifier.model.values import Hypothesis, Json, Label, Point

MAX_COPIES = 14  # a witness lists 2^d hypotheses


@dataclass(frozen=True)
class Scope:
    dimension: str  # the one that has a proof for all sizes
    sizes: tuple[str, ...]  # the parameters that are `all`
    noun: str
    every: str
    smallest: Json = field(default_factory=dict)  # the instance that all of those contain


ONE_EDGE = {"vertices": ["u", "w"], "adjacent": [[1], []]}
SCOPES = {
    "kn": Scope("vc", ("N",), "the incidence class of K_N", "every N ≥ 3", {"N": 3}),
    "portal": Scope(
        "ds",
        ("q",),
        "the portal class",
        "every C4-free bipartite graph with an edge (so for every q)",
        {"graph": ONE_EDGE},
    ),
    "masked": Scope("ds", ("r",), "the masked-table class", "every even r ≥ 2", {"r": 2}),
    "cantor-rigid": Scope("ds", ("k",), "the rigid Cantor class", "every k ≥ 1", {"k": 1}),
    "cantor": Scope("ds", ("k", "L"), "the Cantor class", "every k, L ≥ 1", {"k": 1, "L": 1}),
    "flower": Scope("partial-vc", ("r",), "the flower class", "every r, q, z and α"),
}
SETTINGS = ("d", "reading")  # the only parameters that keep a definite value


def build(statement: Json) -> "AllSizes":
    name = str(statement.get("family"))
    parameters = families.family(name).parameters
    if name not in SCOPES:
        raise InputError(f"{name} has no proof for all sizes; these have: {', '.join(SCOPES)}")
    sizes = dict.fromkeys(SCOPES[name].sizes, "all")
    usage = f"for all sizes, {name} takes " + " ".join(f"--{size} all" for size in sizes)
    if any(statement.get(size) != "all" for size in sizes):
        raise InputError(usage)
    given = {key: value for key, value in statement.items() if key not in (*sizes, "family")}
    if fixed := [p.flag for p in parameters if p.name in given and p.name not in SETTINGS]:
        raise InputError(f"{usage} without {fixed[0]}; that covers {SCOPES[name].every}")
    settings = bind((p for p in parameters if p.name in SETTINGS), given, f"{name} at all sizes")
    kind: type[AllSizes] = (
        resolve_name(f"{__name__}.flower:AllFlowers") if name == "flower" else Nested
    )
    return kind({"family": name} | sizes | settings)


class AllSizes(ConceptClass):
    """It cannot be listed, so no rule that reads a table can accept a proof about it."""

    def __init__(self, statement: Json) -> None:
        self.statement, self.scope = statement, SCOPES[statement["family"]]
        self.alphabet = families.family(statement["family"]).alphabet
        self.copies: int = statement.get("d", 1)
        if self.copies > MAX_COPIES:
            raise TooLarge(f"a product at all sizes has at most {MAX_COPIES} copies")
        self.noun = self.scope.noun
        if self.copies > 1:
            self.noun = f"the product of {self.copies} copies of {self.noun}"
        if "reading" in statement:
            self.noun += f" (reading: {statement['reading']})"

    @cached_property
    def points(self) -> Sequence[Point]:
        raise InputError("a class of all sizes is infinite, and cannot be listed")

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self.points

    def describe(self) -> str:
        return f"{self.noun} for {self.scope.every}"


class Nested(AllSizes):
    """Every instance contains the smallest, so a witness there is a witness in each of them."""

    @cached_property
    def smallest(self) -> ConceptClass:
        kept = {key: value for key, value in self.statement.items() if value != "all"}
        return families.build(kept | self.scope.smallest)

    def label(self, h: Hypothesis, x: Point) -> Label:
        return self.smallest.label(h, x)

    def has_point(self, x: Point) -> bool:
        return self.smallest.has_point(x)

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return self.smallest.has_hypothesis(h)

    def witness_assumes(self) -> tuple[str, ...]:
        return ("smallest-instance",)

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        return (
            f"the {title} of {self.noun} is {bounds_in_words(lower, upper)} "
            f"for {self.scope.every}, and so is that of any disjoint union of these classes"
        )

    def point_name(self, x: Point) -> str:
        return self.smallest.point_name(x)

    def hypothesis_name(self, h: Hypothesis) -> str:
        return self.smallest.hypothesis_name(h)

    def label_name(self, y: Label) -> str:
        return self.smallest.label_name(y)
