"""The dimensions: what each one means, and what counts as a witness. Trusted."""

from pkgutil import resolve_name

from verifier.dimensions.base import Dimension
from verifier.errors import InputError
from verifier.model.parameter import bind
from verifier.model.values import Json

DIMENSIONS = {
    "vc": "vc:VC",
    "partial-vc": "vc:PartialVC",
    "ds": "ds:DS",
    "list-ds": "ds:ListDS",
    "natarajan": "natarajan:Natarajan",
    "graph": "graph:Graph",
    "littlestone": "littlestone:Littlestone",
    "star": "star:Star",
    "teaching": "teaching:Teaching",
    "rtd": "teaching:RecursiveTeaching",
}


def dimension_type(name: str) -> type[Dimension]:
    if name not in DIMENSIONS:
        raise InputError(f"there is no dimension {name!r:.60}; known: {', '.join(DIMENSIONS)}")
    found: type[Dimension] = resolve_name(f"{__name__}.{DIMENSIONS[name]}")
    return found


def build(statement: Json) -> Dimension:
    """The dimension that a statement such as {"name": "list-ds", "list_size": 2} describes."""
    name = str(statement.get("name"))
    kind = dimension_type(name)
    given = {key: value for key, value in statement.items() if key != "name"}
    return kind(**bind(kind.parameters, given, name))
