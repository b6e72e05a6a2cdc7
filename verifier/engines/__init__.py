"""The engines. They search and are not trusted: the checker decides."""

from pkgutil import resolve_name

from verifier.dimensions.base import Dimension
from verifier.engines.base import Engine
from verifier.errors import InputError, TooLarge
from verifier.families import FAMILIES
from verifier.model.concept_class import ConceptClass

CHOICES = ("auto", "search", "sat")
SEARCH, SAT = "search:Search", "sat:Sat"
# Dimensions that are not about shattered sets have a search of their own.
BY_DIMENSION = {
    "littlestone": "littlestone:LittlestoneSearch",
    "star": "star:StarSearch",
    "teaching": "teaching:TeachingSearch",
    "rtd": "teaching:RecursiveTeachingSearch",
}


def choose(choice: str, cls: ConceptClass, dimension: Dimension) -> type[Engine]:
    if choice not in CHOICES:
        raise InputError(f"the engine must be one of {', '.join(CHOICES)}, not {choice!r:.60}")
    engine: type[Engine] = resolve_name(f"{__name__}.{_name(choice, cls, dimension)}")
    return engine


def _name(choice: str, cls: ConceptClass, dimension: Dimension) -> str:
    family = cls.statement.get("blocks", [cls.statement])[0]["family"]
    if "all" in cls.statement.values() and family in FAMILIES:
        _serves(choice, "sat", "a claim about all sizes")
        return "all_sizes:AllSizes"
    if family == "flower":
        _serves(choice, "search", "the flower")
        return "flower:FlowerSearch"
    if choice == "auto" and family != "masked":  # on a table, search has been the quicker
        return BY_DIMENSION.get(dimension.name, SEARCH)

    from verifier_encodings.claims import DIMENSIONS, unrolled_blocks

    if dimension.name not in DIMENSIONS:
        _serves(choice, "search", f"the {dimension.title}")
    elif unrolled_blocks(cls, dimension):  # the rule is quicker than even a small table
        if choice != "search":
            return SAT
        try:
            len(cls.points)
        except TooLarge:
            _serves(choice, "sat", "masked tables too large to list")
    return SAT if choice == "sat" else BY_DIMENSION.get(dimension.name, SEARCH)


def _serves(choice: str, only: str, what: str) -> None:
    if choice not in ("auto", only):
        raise InputError(f"--engine {choice} does not serve {what}; use --engine {only}")
