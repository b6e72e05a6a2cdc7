"""The rule `all-sizes`: refuted formulas about an unknown structure, with written lemmas."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from verifier.checker.goal import Argument, Goal
from verifier.checker.sat import Refutation, confirm
from verifier.errors import Rejected, require
from verifier.families.all_sizes import AllSizes
from verifier.model.values import Json, field
from verifier_encodings.all_sizes import Formula, cantor, flower, kn, masked, portal


@dataclass(frozen=True)
class Core:
    formulas: dict[str, Callable[[int], Formula]]  # by name, as functions of the number of points
    most: int  # a larger set has a shattered subset of this many points, which is asked about
    lemmas: tuple[str, ...]


CANTOR = Core({"cantor": cantor.formula}, 2, ("unrolling", "cantor-laws"))
CORES = {
    "kn": Core({"kn": kn.formula}, 3, ("unrolling", "kn-laws")),
    "portal": Core({"portal": portal.formula}, 2, ("unrolling", "portal-laws")),
    "masked": Core({"masked": masked.formula}, 3, ("unrolling", "masked-laws")),
    "cantor-rigid": CANTOR,
    "cantor": CANTOR,
    "flower": Core(
        {"rotations": lambda _: flower.rotations(), "colours": flower.colours},
        6,
        ("flower-rotations", "flower-colours"),
    ),
}


def check(goal: Goal, proof: Json) -> Argument:
    cls, core, size = _reduce(goal)
    proofs = confirm(refutations(goal, proof))
    product = cls.copies > 1
    where = "one copy, at any size" if product else "an instance of any size"
    reason = f"no {size} points are shattered in {where}, by {proofs}"
    return Argument(reason, (*core.lemmas, *["product"] * product, "disjoint-union"))


def formulas(goal: Goal) -> dict[str, Formula]:
    """The goal holds if none of these is satisfiable."""
    _, core, size = _reduce(goal)
    return {name: formula(size) for name, formula in core.formulas.items()}


def refutations(goal: Goal, proof: Json) -> Iterator[Refutation]:
    for name, formula in formulas(goal).items():
        yield Refutation(name, formula, field(field(proof, "refutations", dict), name, str))


def _reduce(goal: Goal) -> tuple[AllSizes, Core, int]:
    """Of n shattered points in a product of d copies, at least ⌈n/d⌉ are in one copy."""
    cls = goal.cls
    if not isinstance(cls, AllSizes):
        raise Rejected("the rule all-sizes applies only to a family at all sizes")
    other = f"the rule all-sizes does not apply to the {goal.dimension.title} of this family"
    require(goal.dimension.name == cls.scope.dimension, other)
    core = CORES[cls.statement["family"]]
    return cls, core, min(-(-goal.size // cls.copies), core.most)
