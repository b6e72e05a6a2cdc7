"""One size at a time: a witness or a proof for a class given by a formula."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec.structs import replace

from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.engines.formula import sampling
from verifier.engines.formula.refutation import refute
from verifier.engines.formula.smt import BRIEF, Script, Solution
from verifier.engines.formula.solver import GaveUp
from verifier.errors import Rejected, TooLarge
from verifier.formula import patterns
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.definition import FormulaClass
from verifier.formula.formula import spelt
from verifier.formula.polynomial import ZERO, Polynomial, Symbol
from verifier.formula.question import Question
from verifier.runtime.isolation import isolated

LONG = 30_000_000  # the effort for a question that may have no end, or may settle nothing
MAX_LEAVES = 200
MAX_WORDS = 16
MARGINS = (1, Fraction(1, 20))

Answer = Lower | Upper | None
Attempt = Callable[[], Answer]


class Steps:
    def __init__(self, cls: FormulaClass, dimension: Dimension) -> None:
        self.cls, self.dimension, self.formula = cls, dimension, cls.formula
        self.linear = self.formula.linear
        self.effort = 0 if self.linear and not self.formula.rounds else LONG
        self.exact = patterns.pattern_of(self.formula, dimension.name) is not None
        self.earlier: list[sampling.Coordinates] = []

    def decide(self, size: int) -> Answer:
        """None if nothing settles it."""
        return _first(self._attempts(size))

    def bound(self, size: int) -> Answer:
        """With no search for a witness."""
        with suppress(TooLarge):
            return _first(self._refutations(size, LONG // 4))
        return None

    def _attempts(self, size: int) -> Iterator[Attempt]:
        name = self.dimension.name if self.exact else "natarajan"  # a box is a pseudo-cube
        question = patterns.ask(self.formula, name, size)
        yield partial(self._witness, question, BRIEF if self.exact else LONG)
        yield from self._refutations(size, self.effort if self.exact else LONG)
        if self.linear and not self.exact:
            for words in range(2**size + 2, MAX_WORDS + 1, 2):
                yield partial(self._witness, self._closed(size, words), LONG // 4)

    def _refutations(self, size: int, effort: int) -> Iterator[Attempt]:
        depths = range(min(size, 2), patterns.MAX_DEPTH + 1)
        for depth in [0] if self.exact else depths:
            if not depth or patterns.leaves(size, depth) <= MAX_LEAVES:
                yield partial(self._proof, size, depth, effort)

    def _witness(self, question: Question, effort: int) -> Answer:
        if not self.linear:
            return self._lower(question, isolated(sampling.search, question, self.earlier))
        solution = Script(question.circuit, question.demands).solve(effort)
        return None if solution is None else self._lower(question, self._tidied(question, solution))

    def _proof(self, size: int, depth: int, effort: int) -> Answer:
        ask = partial(patterns.ask, self.formula, self.dimension.name, size, depth)
        solves = self.linear and self.exact  # whether a solution is a witness
        if not solves:  # most such questions have one, which is found sooner than a process starts
            with suppress(GaveUp):
                if Script((q := ask()).circuit, q.demands, relaxed=True).solve(BRIEF) is not None:
                    return None
        answer = refute(ask, effort)
        if isinstance(answer, Arithmetic):
            return Upper(size - 1, replace(answer, depth=depth))
        return self._lower(q := ask(), self._tidied(q, answer)) if solves else None

    def _closed(self, size: int, words: int) -> Question:
        """So many words, or fewer with repeats, each with a neighbour in every direction."""
        question = Question(self.formula, size)
        circuit = question.circuit
        for g, x in product(range(words), range(size)):
            pairs = (sorted((g, h)) for h in range(words) if h != g)
            options = [circuit.all(patterns.neighbours(question, a, b, x)) for a, b in pairs]
            question.demand(circuit.any(options))
        for x in range(size):  # the first word's neighbours come next
            question.demand(*patterns.neighbours(question, 0, x + 1, x))
        question.sort_points()
        return question

    def _tidied(self, question: Question, solution: Solution) -> Solution:
        """A solution at smaller sizes, or with no point on a boundary, if one is soon found."""
        circuit, sizes = question.circuit, self.formula.sizes
        total, low = sum(map(Polynomial.of, sizes), ZERO), 0
        spaced = {v for point in question.points for v in point}
        with suppress(GaveUp):
            while low < (high := total.at(solution)):
                cap = circuit.nonnegative(Polynomial.of(middle := (low + high) // 2) - total)
                smaller = Script(circuit, [*question.demands, cap]).solve(BRIEF)
                solution, low = (solution, middle + 1) if smaller is None else (smaller, low)
            for margin in () if sizes or self.formula.point[0].integer else MARGINS:
                roomy = Script(circuit, question.demands, margin=margin, spaced=spaced).solve(BRIEF)
                if roomy is not None:
                    return roomy
        return solution

    def _lower(self, question: Question, solution: Solution) -> Lower:
        """Only what the dimension's own check accepts."""
        sizes = self.formula.sizes

        def member(unknowns: list[Symbol]) -> tuple[int | str, ...]:
            return tuple(spelt(solution[v]) for v in sizes + unknowns)

        points = [member(unknowns) for unknowns in question.points]
        by_word: dict[object, object] = {}
        for h in map(member, question.hypotheses.values()):
            by_word.setdefault(tuple(self.cls.label(h, x) for x in points), h)
        witness = Members(points, list(by_word.values()))
        try:
            size = self.dimension.check_witness(self.cls, witness)
        except Rejected:
            raise GaveUp from None
        self.earlier = [[solution[v] for v in sizes + unknowns] for unknowns in question.points]
        return Lower(size, witness)


def _first(attempts: Iterator[Attempt]) -> Answer:
    for attempt in attempts:
        with suppress(GaveUp):
            if answer := attempt():
                return answer
    return None
