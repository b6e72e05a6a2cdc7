"""One size at a time: a witness or a proof for a class given by a formula."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec import to_builtins
from msgspec.structs import replace

from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.hollow_star import Flips
from verifier.core.dimensions.levels import LevelDimension
from verifier.core.rationals import spelt
from verifier.engines.formula import sampling
from verifier.engines.formula.refutation import refute
from verifier.engines.formula.smt import BRIEF, Script, Solution
from verifier.engines.formula.solver import GaveUp
from verifier.errors import Rejected, TooLarge
from verifier.formula import patterns
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.definition import Absence, FormulaClass
from verifier.formula.patterns import Mixture
from verifier.formula.polynomial import ZERO, Polynomial, Symbol
from verifier.formula.question import Question
from verifier.runtime.isolation import isolated

LONG = 30_000_000  # the effort for a question that may have no end
SHORT = LONG // 4  # for one that may settle nothing
MAX_LEAVES = 200
MAX_WORDS = 16
MAX_MIXTURES = 300
MARGINS = (1, Fraction(1, 20))

Answer = Lower | Upper | None
Attempt = Callable[[], Answer]


class Steps:
    """For a dimension whose question has a solution exactly if there is a witness."""

    def __init__(self, cls: FormulaClass, dimension: Dimension) -> None:
        self.cls, self.dimension, self.formula = cls, dimension, cls.formula
        self.linear = self.formula.linear
        self.earlier: list[sampling.Coordinates] = []

    def decide(self, size: int) -> Answer:
        """None if nothing settles it."""
        return _first(self._attempts(size))

    def bound(self, size: int) -> Upper | None:
        """With no search for a witness."""
        with suppress(TooLarge):
            if isinstance(answer := _first(self._refutations(size, SHORT)), Upper):
                return answer
        return None

    def _attempts(self, size: int) -> Iterator[Attempt]:
        yield partial(self._witness, patterns.ask(self.formula, self.dimension, size), BRIEF)
        yield from self._refutations(size, 0 if self.linear and not self.formula.rounds else LONG)

    def _refutations(self, size: int, effort: int) -> Iterator[Attempt]:
        yield partial(self._proof, size, effort)

    def _solution(self, question: Question, effort: int) -> Solution | None:
        if not self.linear:
            return isolated(sampling.search, question, self.earlier)
        solution = Script(question.circuit, question.demands).solve(effort)
        return None if solution is None else self._tidied(question, solution)

    def _witness(self, question: Question, effort: int) -> Answer:
        solution = self._solution(question, effort)
        return None if solution is None else self._lower(self._members(question, solution))

    def _proof(
        self, size: int, effort: int, depth: int = 0, mixtures: Sequence[Mixture] = ()
    ) -> Answer:
        ask = partial(patterns.ask, self.formula, self.dimension, size, depth, mixtures)
        solves = self.linear and patterns.is_exact(self.formula, self.dimension.name)
        if not solves and _is_soon_solved(ask()):
            return None
        answer = refute(ask, effort)
        if isinstance(answer, Arithmetic):
            return Upper(size - 1, replace(answer, depth=depth, mixtures=tuple(mixtures)))
        if not solves:
            return None
        return self._lower(self._members(question := ask(), self._tidied(question, answer)))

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

    def _members(self, question: Question, solution: Solution) -> Members:
        """The solution's points, and a hypothesis for each of its words."""
        sizes = self.formula.sizes

        def member(unknowns: list[Symbol]) -> tuple[int | str, ...]:
            return tuple(spelt(solution[v]) for v in sizes + unknowns)

        self.earlier = [[solution[v] for v in sizes + unknowns] for unknowns in question.points]
        points = [member(unknowns) for unknowns in question.points]
        by_word: dict[object, object] = {}
        for h in map(member, question.hypotheses.values()):
            by_word.setdefault(tuple(self.cls.label(h, x) for x in points), h)
        return Members(points, list(by_word.values()))

    def _lower(self, witness: Members) -> Lower:
        """Only what the dimension's own check accepts."""
        if isinstance(self.dimension, LevelDimension):
            witness = self.dimension.witness(self.cls, witness.points, witness.hypotheses)
        try:
            return Lower(self.dimension.check_witness(self.cls, witness), witness)
        except Rejected:
            raise GaveUp from None


class PseudoCubeSteps(Steps):
    """A box is a pseudo-cube, and a tree bounds them all. Between lie those of few words."""

    def _attempts(self, size: int) -> Iterator[Attempt]:
        patterns.box(question := Question(self.formula, size))
        yield partial(self._witness, question, LONG)
        yield from self._refutations(size, LONG)
        for words in range(2**size + 2, MAX_WORDS + 1, 2) if self.linear else ():
            yield partial(self._witness, self._closed(size, words), SHORT)

    def _refutations(self, size: int, effort: int) -> Iterator[Attempt]:
        for depth in range(min(size, 2), patterns.MAX_DEPTH + 1):
            if patterns.leaves(size, depth) <= MAX_LEAVES:
                yield partial(self._proof, size, effort, depth)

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


class HollowStarSteps(Steps):
    """A hypothesis that gives a word is often a mixture of those that give its flips."""

    def _attempts(self, size: int) -> Iterator[Attempt]:
        yield partial(self._hollow_star, size)
        yield from self._refutations(size, SHORT)

    def _refutations(self, size: int, effort: int) -> Iterator[Attempt]:
        yield partial(self._proof, size, effort)
        if mixtures := self._mixtures(size):
            yield partial(self._proof, size, effort, 0, mixtures)

    def _mixtures(self, size: int) -> list[Mixture]:
        """All of them, or those that keep each coordinate in its place, if they are few enough."""
        width = len(self.formula.hypothesis)
        for step in (1, width) if self.linear else ():
            choices = [range(place % step, size * width, step) for place in range(width)]
            if len(choices[0]) ** width <= MAX_MIXTURES:
                return list(product(*choices))
        return []

    def _hollow_star(self, size: int) -> Answer:
        """It tries one word after another, until one is shown to be missing."""
        patterns.flips(question := Question(self.formula, size))
        mixtures = self._mixtures(size)
        question.demand(*(patterns.misses(question, mixture) for mixture in mixtures))
        for mixture in mixtures:
            del question.hypotheses[mixture]
        for _ in range(MAX_WORDS if self.linear else 1):
            if (solution := self._solution(question, BRIEF)) is None:
                break
            star = self._members(question, solution)
            flips = {
                x: self.cls.label(h, x) for x, h in zip(star.points, star.hypotheses, strict=True)
            }
            ask = partial(self.cls.avoiding, flips)
            if not _is_soon_solved(ask()) and isinstance(proof := refute(ask, SHORT), Arithmetic):
                absence = to_builtins(Absence(proof.conflicts, proof.lrat, proof.splits))
                return self._lower(Flips(star.points, star.hypotheses, absence))
            same = [question.gives(x, x, y) for x, y in enumerate(flips.values())]  # type: ignore[arg-type]
            question.demand(-question.circuit.all(same))
        return None


def steps_for(cls: FormulaClass, dimension: Dimension) -> Steps:
    if patterns.is_exact(cls.formula, dimension.name):
        return Steps(cls, dimension)
    return (PseudoCubeSteps if dimension.name == "ds" else HollowStarSteps)(cls, dimension)


def _is_soon_solved(question: Question) -> bool:
    """Whether even its relaxation has a solution that is found sooner than a process starts."""
    with suppress(GaveUp):
        return Script(question.circuit, question.demands, relaxed=True).solve(BRIEF) is not None
    return False


def _first(attempts: Iterator[Attempt]) -> Answer:
    for attempt in attempts:
        with suppress(GaveUp):
            if answer := attempt():
                return answer
    return None
