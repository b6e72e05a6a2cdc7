"""Which engine takes a question: the first that accepts it.

Those of a paper are asked about classes that cannot be listed, or that bring their own encoding.
"""

from collections.abc import Iterator

from verifier.classes.base import ConceptClass
from verifier.core.dimensions.base import Dimension
from verifier.engines.base import Engine
from verifier.errors import InputError
from verifier.registry import PAPERS

CHOICES = ("auto", "search", "sat")


def _engines(cls: ConceptClass, dimension: Dimension) -> Iterator[type[Engine]]:
    """In order of preference. Each is imported only if the ones before it decline."""
    if cls.statement["family"] == "formula" or cls.own_encoding(dimension.name) or not cls.listable:
        yield from (engine for paper in PAPERS for engine in paper.engines())
        from verifier.engines import all_sizes

        yield all_sizes.NestedSat
        from verifier.engines import formula

        yield formula.FormulaSolver
    from verifier.engines import search

    yield search.Search  # on a table, search has been quicker than SAT
    from verifier.engines import littlestone, star, teaching

    yield from (littlestone.LittlestoneSearch, star.StarSearch)
    yield from (teaching.TeachingSearch, teaching.RecursiveTeachingSearch)
    from verifier.engines import derived, growth, levels, pattern, sat, scheme

    yield from (sat.Sat, levels.LevelSearch, derived.DerivedSearch, derived.DerivedSat)
    yield from (pattern.PatternSearch, pattern.PatternSat, scheme.SchemeSat, growth.GrowthSearch)


def choose(choice: str, cls: ConceptClass, dimension: Dimension) -> type[Engine]:
    if choice not in CHOICES:
        raise InputError(f"the engine must be one of {', '.join(CHOICES)}, not {choice!r:.60}")
    other = None
    for engine in _engines(cls, dimension):
        if (cls.listable if engine.needs_table else True) and engine.accepts(cls, dimension):
            if choice in ("auto", engine.method):
                return engine
            other = other or engine
    question = f"the {dimension.title} of {cls.describe()}"
    if other:
        raise InputError(
            f"--engine {choice} does not serve {question}; use --engine {other.method}"
        )
    len(cls.points), len(cls.hypotheses)  # a class that cannot be listed says why
    raise InputError(f"no engine serves {question}")
