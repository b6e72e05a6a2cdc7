"""The engines for patterns of labels."""

from functools import cached_property

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.pattern import PatternDimension
from verifier.core.rules.pattern import NoPattern, PatternLrat, Patterns
from verifier.engines.base import Engine
from verifier.engines.sat.solving import solve

GUESS_STEPS = 2_000


class PatternSearch(Engine):
    dimension: PatternDimension

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, PatternDimension)

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(self.cls, self.dimension)

    def by_counting(self) -> Upper:
        return Upper(self.patterns.most, NoPattern())

    def decide(self, size: int) -> Lower | Upper:
        steps = self.patterns.search(size) if size <= self.patterns.most else ()
        return self.probe(steps, GUESS_STEPS) or Upper(size - 1, NoPattern())


class PatternSat(PatternSearch):
    method = "sat"

    def decide(self, size: int) -> Lower | Upper:
        if size > self.patterns.most:
            return self.by_counting()
        model = solve(self.patterns.formula(size))
        if isinstance(model, str):
            return Upper(size - 1, PatternLrat(model))
        picks, rows = ({n[1]: n[2] for n in sorted(model) if n[0] == k} for k in ("pick", "row"))
        points = self.patterns.examples[0]
        pairs = [(points[picks[j]], rows[j]) for j in rows if ("used", j) in model]
        centre = sorted(name[1] for name in model if name[0] == "centre")[:1]
        return Lower(len(pairs), self.patterns.witness(pairs, centre))
