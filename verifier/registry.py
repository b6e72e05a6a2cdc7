"""What the names in a certificate mean: a line for each class, dimension, rule and paper.

Each table is imported a part at a time, the commonest first.
"""

from collections.abc import Iterator, Mapping

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Vocabulary
from verifier.core.dimensions.base import Dimension
from verifier.core.goal import Proof
from verifier.core.lemma import Lemma
from verifier.core.parameter import bind
from verifier.core.values import Json
from verifier.errors import InputError
from verifier.papers import clean_data
from verifier.runtime.lazy import Lazy

PAPERS = [clean_data.PAPER]  # `verify audit` takes the first by default

DATA = ("table", "sets", "network")  # classes whose statement holds the user's own data


def _families() -> Iterator[Mapping[str, type[ConceptClass]]]:
    yield from (paper.families for paper in PAPERS)
    from verifier.catalog import first_cantor, hexagon, line, powerset, rotations, torus

    yield {
        "hexagon": hexagon.Hexagon,
        "torus": torus.Torus,
        "first-cantor": first_cantor.FirstCantor,
        "warmuth": rotations.Warmuth,
        "chen-cheng-tang": rotations.ChenChengTang,
        "intervals": line.Intervals,
        "thresholds": line.Thresholds,
        "powerset": powerset.PowerSet,
    }
    from verifier.catalog import boolean, graphs, halfspaces, squares

    yield {
        "halfspaces": halfspaces.Halfspaces,
        "parities": boolean.Parities,
        "monomials": boolean.Monomials,
        "squares": squares.SquareTranslates,
        "johnson": graphs.Johnson,
        "path": graphs.PathGraph,
    }


def _all_sizes() -> Iterator[Mapping[str, type[ConceptClass]]]:
    """By family: the class that is meant where a size is `all`."""
    yield from (paper.all_sizes for paper in PAPERS)
    from verifier.catalog import all_lines

    yield {"intervals": all_lines.AllIntervals, "thresholds": all_lines.AllThresholds}


def _dimensions() -> Iterator[Mapping[str, type[Dimension]]]:
    def named(*kinds: type[Dimension]) -> dict[str, type[Dimension]]:
        return {kind.name: kind for kind in kinds}

    from verifier.core.dimensions import natarajan, vc

    yield named(vc.VC, vc.PartialVC)
    from verifier.core.dimensions import ds, graph

    yield named(ds.DS, ds.ListDS, natarajan.Natarajan, graph.GraphDimension)
    from verifier.core.dimensions import littlestone, star, teaching

    yield named(littlestone.Littlestone, star.StarNumber)
    yield named(teaching.Teaching, teaching.RecursiveTeaching)
    from verifier.core.dimensions import dual_vc, eluder, hollow_star, threshold

    yield named(threshold.Threshold, dual_vc.DualVC, eluder.Eluder, hollow_star.HollowStar)
    from verifier.core.dimensions import compression, fat, growth, nctd, pseudo

    yield named(pseudo.Pseudo, fat.Fat, nctd.NonClashing, compression.Compression, growth.Growth)


def _rules() -> Iterator[Mapping[str, type[Proof]]]:
    def tagged(*rules: type[Proof]) -> dict[str, type[Proof]]:
        return {str(rule.__struct_config__.tag): rule for rule in rules}

    from verifier.core.rules import branching, counting

    yield tagged(counting.Pigeonhole, counting.FewLabels, branching.Branching)
    from verifier.core.rules import littlestone, star, teaching, through_ds

    yield tagged(through_ds.ThroughDS, littlestone.MistakeBound, star.PrefixBounds)
    yield tagged(teaching.TeachingSets, teaching.TeachingOrder)
    from verifier.classes import all_sizes
    from verifier.core.rules import sat

    yield tagged(sat.Lrat, all_sizes.RefutedLaws)
    from verifier.core.rules import derived, growth, levels, pattern, scheme

    yield tagged(derived.OnDerived, levels.NoLevels, pattern.NoPattern, pattern.PatternLrat)
    yield tagged(scheme.Scheme, growth.MostWords)
    yield from (tagged(*paper.rules()) for paper in PAPERS)
    from verifier.formula import arithmetic, dudley

    yield tagged(arithmetic.Arithmetic, dudley.Dudley)


FAMILIES, ALL_SIZES = Lazy(_families), Lazy(_all_sizes)
DIMENSIONS, RULES = Lazy(_dimensions), Lazy(_rules)


def family_type(name: str) -> type[ConceptClass]:
    if name not in FAMILIES:
        raise InputError(f"there is no family {name!r:.60}; `verify list` shows them")
    return FAMILIES[name]


def build_class(statement: Json) -> ConceptClass:
    """The class that a statement such as {"family": "path", "n": 7} describes."""
    name = str(statement.get("family"))
    kind: type[ConceptClass]
    match name:
        case "table":
            from verifier.classes.matrix import Matrix as kind
        case "sets":
            from verifier.classes.sets import SetSystem as kind
        case "network":
            from verifier.classes.network import Network as kind
        case "formula":
            from verifier.formula.definition import FormulaClass as kind
        case "union":
            from verifier.classes.union import Union

            return Union.of_statements(statement, family_type)
        case _:
            kind = _at_all_sizes(name) if "all" in statement.values() else family_type(name)
    return kind.from_statement(statement)


def _at_all_sizes(name: str) -> type[ConceptClass]:
    family_type(name)
    if name not in ALL_SIZES:
        raise InputError(f"{name} has no proof for all sizes; these have: {', '.join(ALL_SIZES)}")
    return ALL_SIZES[name]


def build_dimension(statement: Json) -> Dimension:
    """The dimension that a statement such as {"name": "list-ds", "list_size": 2} describes."""
    given = dict(statement)
    name = str(given.pop("name", None))
    if name not in DIMENSIONS:
        raise InputError(f"there is no dimension {name!r:.60}; known: {', '.join(DIMENSIONS)}")
    return DIMENSIONS[name](**bind(DIMENSIONS[name].parameters, given, name))


def lemma(name: str) -> Lemma:
    from verifier.classes import size

    if name == size.SIZE:
        return size.size_lemma(build_class)
    for paper in PAPERS:
        if found := paper.lemmas().get(name):
            return found
    raise InputError(f"there is no lemma {name!r:.60}")


VOCABULARY = Vocabulary(build_class, build_dimension, RULES, lemma)
