"""What the names in a certificate mean: a line for each class, dimension, rule and paper."""

from verifier.catalog import (
    boolean,
    first_cantor,
    graphs,
    halfspaces,
    hexagon,
    line,
    powerset,
    rotations,
    squares,
    torus,
)
from verifier.classes import all_sizes, matrix, network, sets, size, union
from verifier.classes.base import ConceptClass
from verifier.core.certificate import Vocabulary
from verifier.core.dimensions import (
    compression,
    ds,
    dual_vc,
    eluder,
    fat,
    graph,
    growth,
    hollow_star,
    littlestone,
    natarajan,
    nctd,
    pseudo,
    star,
    teaching,
    threshold,
    vc,
)
from verifier.core.dimensions.base import Dimension
from verifier.core.goal import Proof
from verifier.core.lemma import Lemma
from verifier.core.parameter import bind
from verifier.core.rules.branching import Branching
from verifier.core.rules.counting import FewLabels, Pigeonhole
from verifier.core.rules.derived import OnDerived
from verifier.core.rules.growth import MostWords
from verifier.core.rules.levels import NoLevels
from verifier.core.rules.littlestone import MistakeBound
from verifier.core.rules.pattern import NoPattern, PatternLrat
from verifier.core.rules.sat import Lrat
from verifier.core.rules.scheme import Scheme
from verifier.core.rules.star import PrefixBounds
from verifier.core.rules.teaching import TeachingOrder, TeachingSets
from verifier.core.rules.through_ds import ThroughDS
from verifier.core.values import Json
from verifier.errors import InputError
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.definition import FormulaClass
from verifier.formula.dudley import Dudley
from verifier.papers import clean_data

PAPERS = [clean_data.PAPER]  # `verify audit` takes the first by default

FAMILIES: dict[str, type[ConceptClass]] = {
    **{name: kind for paper in PAPERS for name, kind in paper.families.items()},
    "hexagon": hexagon.Hexagon,
    "torus": torus.Torus,
    "first-cantor": first_cantor.FirstCantor,
    "warmuth": rotations.Warmuth,
    "chen-cheng-tang": rotations.ChenChengTang,
    "intervals": line.Intervals,
    "thresholds": line.Thresholds,
    "halfspaces": halfspaces.Halfspaces,
    "parities": boolean.Parities,
    "monomials": boolean.Monomials,
    "squares": squares.SquareTranslates,
    "johnson": graphs.Johnson,
    "path": graphs.PathGraph,
    "powerset": powerset.PowerSet,
}
# By family: the class that is meant where a size is `all`.
ALL_SIZES: dict[str, type[all_sizes.AllSizes | line.AllOnLine]] = {
    **{name: kind for paper in PAPERS for name, kind in paper.all_sizes.items()},
    "intervals": line.AllIntervals,
    "thresholds": line.AllThresholds,
}
# Classes whose statement holds the user's own data.
DATA: dict[str, type[ConceptClass]] = {
    "table": matrix.Matrix,
    "sets": sets.SetSystem,
    "network": network.Network,
    "formula": FormulaClass,
}

_DIMENSIONS: list[type[Dimension]] = [
    vc.VC,
    vc.PartialVC,
    ds.DS,
    ds.ListDS,
    natarajan.Natarajan,
    graph.GraphDimension,
    littlestone.Littlestone,
    star.StarNumber,
    teaching.Teaching,
    teaching.RecursiveTeaching,
    threshold.Threshold,
    dual_vc.DualVC,
    eluder.Eluder,
    hollow_star.HollowStar,
    pseudo.Pseudo,
    fat.Fat,
    nctd.NonClashing,
    compression.Compression,
    growth.Growth,
]
DIMENSIONS = {kind.name: kind for kind in _DIMENSIONS}

_RULES: list[type[Proof]] = [
    Pigeonhole,
    FewLabels,
    Branching,
    ThroughDS,
    Lrat,
    all_sizes.RefutedLaws,
    Arithmetic,
    Dudley,
    MistakeBound,
    PrefixBounds,
    TeachingSets,
    TeachingOrder,
    OnDerived,
    NoLevels,
    NoPattern,
    PatternLrat,
    Scheme,
    MostWords,
    *(rule for paper in PAPERS for rule in paper.rules),
]
RULES = {str(rule.__struct_config__.tag): rule for rule in _RULES}


def family_type(name: str) -> type[ConceptClass]:
    if name not in FAMILIES:
        raise InputError(f"there is no family {name!r:.60}; `verify list` shows them")
    return FAMILIES[name]


def build_class(statement: Json) -> ConceptClass:
    """The class that a statement such as {"family": "path", "n": 7} describes."""
    name = str(statement.get("family"))
    if name in DATA:
        return DATA[name].from_statement(statement)
    if name == "union":
        return union.Union.of_statements(statement, family_type)
    kind = family_type(name)
    if "all" not in statement.values():
        return kind.from_statement(statement)
    if name not in ALL_SIZES:
        raise InputError(f"{name} has no proof for all sizes; these have: {', '.join(ALL_SIZES)}")
    return ALL_SIZES[name].from_statement(statement)


def build_dimension(statement: Json) -> Dimension:
    """The dimension that a statement such as {"name": "list-ds", "list_size": 2} describes."""
    given = dict(statement)
    name = str(given.pop("name", None))
    if name not in DIMENSIONS:
        raise InputError(f"there is no dimension {name!r:.60}; known: {', '.join(DIMENSIONS)}")
    return DIMENSIONS[name](**bind(DIMENSIONS[name].parameters, given, name))


def lemma(name: str) -> Lemma:
    if name == size.SIZE:
        return size.size_lemma(build_class)
    for paper in PAPERS:
        if found := paper.lemmas().get(name):
            return found
    raise InputError(f"there is no lemma {name!r:.60}")


VOCABULARY = Vocabulary(build_class, build_dimension, RULES, lemma)
