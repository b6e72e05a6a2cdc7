"""The engines. They search and are not trusted: the checker decides."""

from pkgutil import resolve_name

from verifier.dimensions.base import Dimension
from verifier.engines.base import Engine
from verifier.errors import InputError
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
    if "all" in cls.statement.values() and cls.statement["family"] in FAMILIES:
        return "all_sizes:AllSizes"
    if cls.statement.get("blocks", [cls.statement])[0]["family"] == "flower":
        return "flower:FlowerSearch"
    if choice == "sat":
        return SAT
    return BY_DIMENSION.get(dimension.name, SEARCH)
