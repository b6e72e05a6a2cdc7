"""Which engine takes a question: the first that accepts it."""

from verifier.classes.base import ConceptClass
from verifier.core.dimensions.base import Dimension
from verifier.engines.all_sizes import NestedSat
from verifier.engines.base import Engine
from verifier.engines.derived import DerivedSat, DerivedSearch
from verifier.engines.formula import FormulaSolver
from verifier.engines.growth import GrowthSearch
from verifier.engines.levels import LevelSearch
from verifier.engines.littlestone import LittlestoneSearch
from verifier.engines.pattern import PatternSat, PatternSearch
from verifier.engines.sat import Sat
from verifier.engines.scheme import SchemeSat
from verifier.engines.search import Search
from verifier.engines.star import StarSearch
from verifier.engines.teaching import RecursiveTeachingSearch, TeachingSearch
from verifier.errors import InputError
from verifier.registry import PAPERS

CHOICES = ("auto", "search", "sat")
ENGINES: list[type[Engine]] = [
    *(engine for paper in PAPERS for engine in paper.engines()),
    NestedSat,
    FormulaSolver,
    Search,  # on a table, search has been quicker than SAT
    Sat,
    LittlestoneSearch,
    StarSearch,
    TeachingSearch,
    RecursiveTeachingSearch,
    LevelSearch,
    DerivedSearch,
    DerivedSat,
    PatternSearch,
    PatternSat,
    SchemeSat,
    GrowthSearch,
]


def choose(choice: str, cls: ConceptClass, dimension: Dimension) -> type[Engine]:
    if choice not in CHOICES:
        raise InputError(f"the engine must be one of {', '.join(CHOICES)}, not {choice!r:.60}")
    other = None
    for engine in ENGINES:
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
