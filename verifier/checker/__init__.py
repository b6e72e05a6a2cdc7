"""The checker. It rebuilds the class from the certificate's statement, and trusts nothing else."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from verifier import dimensions, families, lemmas
from verifier.checker import certificate
from verifier.checker.goal import Argument, Goal
from verifier.dimensions.base import Dimension
from verifier.errors import InputError, Rejected, TooLarge, require
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json, field, only
from verifier.runtime.workers import Workers

# Each rule is a function (goal, proof) -> Argument that raises `Rejected` unless the goal holds.
RULES = {
    "pigeonhole": "counting:pigeonhole",
    "few-labels": "counting:few_labels",
    "branching": "branching:check",
    "through-ds": "through_ds:check",
    "lrat": "sat:check",
    "flower": "flower:check",
    "all-sizes": "all_sizes:check",
    "littlestone": "littlestone:check",
    "star": "star:check",
    "teaching": "teaching:check_teaching",
    "rtd": "teaching:check_recursive",
}
MAX_BOUND = 10**9


@dataclass(frozen=True)
class Bounds:
    """What an accepted certificate proves about a dimension."""

    cls: ConceptClass
    dimension: Dimension
    lower: int
    upper: int | None
    witness: Json | None
    reason: str | None  # why the upper bound holds
    assumes: tuple[str, ...]

    @property
    def proves(self) -> str:
        return self.cls.conclusion(self.dimension.title, self.lower, self.upper)


def check_file(path: Path, workers: Workers | None = None) -> Bounds | lemmas.Finding:
    return check(certificate.load(path), workers)


def check(body: Json, workers: Workers | None = None) -> Bounds | lemmas.Finding:
    """What the certificate proves. Raises `Rejected` unless all of it is right."""
    try:
        return lemmas.check(body) if "lemma" in body else _bounds(body, workers or Workers())
    except TooLarge:
        raise
    except InputError as error:
        raise Rejected(f"its statement is not valid: {error}") from None
    except RecursionError:
        raise Rejected("it is nested too deeply") from None


def _bounds(body: Json, workers: Workers) -> Bounds:
    only(body, "format", "version", "class", "dimension", "lower", "upper")
    cls = families.build(field(body, "class", dict))
    dimension = dimensions.build(field(body, "dimension", dict))
    dimension.admit(cls)
    lower, upper, witness, reason = 0, None, None, None
    assumes: tuple[str, ...] = ()
    if "lower" in body:
        lower, witness = field(body["lower"], "bound", int), field(body["lower"], "witness", dict)
        only(body["lower"], "bound", "witness")
        shown = dimension.check_witness(cls, witness)
        require(shown == lower, f"the witness shows {shown}, not the stated lower bound {lower}")
        assumes += cls.witness_assumes()
    if "upper" in body:
        upper, proof = field(body["upper"], "bound", int), field(body["upper"], "proof", dict)
        only(body["upper"], "bound", "proof")
        require(lower <= upper <= MAX_BOUND, "the upper bound is below the lower or out of range")
        argument = check_proof(Goal(cls, dimension, upper + 1, workers), proof)
        reason, assumes = argument.reason, assumes + argument.assumes
    return Bounds(cls, dimension, lower, upper, witness, reason, tuple(dict.fromkeys(assumes)))


def check_proof(goal: Goal, proof: Json) -> Argument:
    rule = field(proof, "rule", str)
    require(rule in RULES, f"there is no rule {rule!r:.60}")
    argument: Argument = resolve_name(f"{__name__}.{RULES[rule]}")(goal, proof)
    return argument
