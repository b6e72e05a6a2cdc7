"""The classes that a certificate can state. Trusted: each file is a definition."""

from pkgutil import resolve_name

from verifier.errors import InputError
from verifier.model.concept_class import ConceptClass
from verifier.model.parameter import bind
from verifier.model.values import Json

# Modules load on first use, so that a small run does not pay for sympy or networkx.
FAMILIES = {
    "kn": "kn:CompleteGraph",
    "portal": "portal:Portals",
    "masked": "masked:MaskedTables",
    "flower": "flower:Flower",
    "cantor-rigid": "cantor:RigidCantor",
    "cantor": "cantor:Cantor",
    "hexagon": "hexagon:Hexagon",
    "torus": "torus:Torus",
    "first-cantor": "first_cantor:FirstCantor",
    "warmuth": "rotations:Warmuth",
    "chen-cheng-tang": "rotations:ChenChengTang",
    "intervals": "line:Intervals",
    "thresholds": "line:Thresholds",
    "halfspaces": "halfspaces:Halfspaces",
    "parities": "boolean:Parities",
    "monomials": "boolean:Monomials",
    "squares": "squares:SquareTranslates",
    "johnson": "graphs:Johnson",
    "path": "graphs:Path",
    "powerset": "powerset:PowerSet",
}
# Statements that hold data or other statements. Each names a function of the statement.
COMPOSITES = {
    "table": "matrix:Matrix.from_statement",
    "sets": "sets:SetSystem.from_statement",
    "network": "network:Network.from_statement",
    "union": "union:Union.from_statement",
}


def family(name: str) -> type[ConceptClass]:
    if name not in FAMILIES:
        raise InputError(f"there is no family {name!r:.60}; `verify list` shows them")
    found: type[ConceptClass] = resolve_name(f"{__name__}.{FAMILIES[name]}")
    return found


def build(statement: Json) -> ConceptClass:
    """The class that a statement such as {"family": "kn", "N": 7} describes."""
    name = str(statement.get("family"))
    given = {key: value for key, value in statement.items() if key != "family"}
    cls: ConceptClass
    if name in COMPOSITES:
        cls = resolve_name(f"{__name__}.{COMPOSITES[name]}")(statement)
    elif "all" in given.values():
        cls = resolve_name(f"{__name__}.all_sizes:build")(statement)
    else:
        values = bind(family(name).parameters, given, name)
        cls = family(name)(**values)
        cls.statement = {"family": name} | {k: v for k, v in values.items() if v is not None}
    return cls
