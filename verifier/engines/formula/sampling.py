"""Witnesses for formulas that are not linear: guess the points, then solve for each hypothesis."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import count, takewhile
from math import hypot
from random import Random

from verifier.engines.formula.smt import Script, Solution
from verifier.engines.formula.solver import GaveUp
from verifier.formula.circuit import FALSE, Circuit, Literal
from verifier.formula.polynomial import Number, Polynomial, Symbol, simplest
from verifier.formula.question import Question

EFFORT = 300_000  # for one hypothesis
BUDGET = 600  # of calls of the solver, beyond a few for each hypothesis

Coordinates = list[Number]

# Small sets in general position, on a curve, on the axes, round the middle, and far apart.
LAYOUTS: list[Callable[[Random, int], list[int]]] = [
    lambda random, n: [random.randint(-4, 4) for _ in range(n)],
    lambda random, n: [t ** (i + 1) for t in [random.randint(-5, 5)] for i in range(n)],
    lambda random, n: [
        random.choice((-1, 1)) * (i == j) for j in [random.randint(0, n)] for i in range(n)
    ],
    lambda random, n: _near_sphere([random.gauss() for _ in range(n)]),
    lambda random, n: [random.randint(-30, 30) for _ in range(n)],
]


def _near_sphere(direction: list[float]) -> list[int]:
    return [round(12 * part / hypot(*direction)) for part in direction]


def search(question: Question, earlier: list[Coordinates]) -> Solution:
    """`earlier` are the points of a smaller witness, each after its sizes."""
    return _Search(question).run(earlier)


class _Search:
    def __init__(self, question: Question) -> None:
        self.question, self.formula, self.random = question, question.formula, Random(0)
        self.calls = BUDGET + 4 * len(question.hypotheses)
        self.unknowns = list(question.hypotheses.values())
        self.unknowns[0] = self.unknowns[0] + question.levels
        owner = {v: h for h, variables in enumerate(self.unknowns) for v in variables}
        self.demands: dict[int, list[Literal]] = {h: [] for h in range(-1, len(self.unknowns))}
        for demand in question.demands:  # each goes to its last hypothesis, or to −1 with none
            variables = (v for p in question.circuit.atoms([demand]) for v in p.variables)
            self.demands[max((owner.get(v, -1) for v in variables), default=-1)].append(demand)

    def run(self, earlier: list[Coordinates]) -> Solution:
        sizes, start_at = len(self.formula.sizes), cache(self._start)
        for trial in takewhile(lambda _: self.calls > 0, count()):
            self.calls -= 1
            kept = earlier if trial % 3 == 2 else []
            least = kept[0][:sizes] if kept else [2 ** (trial % 7)] * sizes
            if (start := start_at(*least) or start_at(*[0] * sizes)) is None:
                break
            points = self._points([x[sizes:] for x in kept], start, trial)
            values = {size: start[size] for size in self.formula.sizes}
            for unknowns, x in zip(self.question.points, points, strict=False):
                values |= dict(zip(unknowns, x, strict=True))
            if len(points) == self.question.size and self._complete(values):
                return values
        raise GaveUp

    def _start(self, *least: Number) -> Solution | None:
        """Sizes of at least these, and a point of the domain there."""
        formula, circuit = self.formula, self.formula.circuit
        demands = [formula.is_point, formula.is_hypothesis]
        for size, number in zip(formula.sizes, least, strict=True):
            demands.append(circuit.nonnegative(Polynomial.of(size) - Polynomial.of(number)))
        return self._solve(circuit, demands, {}, formula.sizes + formula.point + formula.hypothesis)

    def _points(self, kept: list[Coordinates], start: Solution, trial: int) -> list[Coordinates]:
        formula, layout, points = self.formula, LAYOUTS[trial % len(LAYOUTS)], list(kept)
        scales = (1,) if formula.point[0].integer else (1, 1, Fraction(1, 5), Fraction(1, 30))
        scale = scales[trial // len(LAYOUTS) % len(scales)]
        for attempt in range(40 * self.question.size):
            if len(points) == self.question.size:
                break
            steps = zip(formula.point, layout(self.random, len(formula.point)), strict=True)
            values = start | {v: simplest(start[v] + scale * step) for v, step in steps}
            if not formula.circuit.hold([formula.is_point], values)[0]:
                if attempt % 8:
                    continue
                free = self.random.choice(formula.point)  # the domain may be a surface
                del values[free]
                values |= self._solve(formula.circuit, [formula.is_point], values, [free]) or {}
            if (
                len(values) == len(start)
                and (x := [values[v] for v in formula.point]) not in points
            ):
                points.append(x)
        return sorted(points) if self.question.sorted else points

    def _complete(self, values: Solution) -> bool:
        """Add the hypotheses to the values, one at a time."""
        circuit = self.question.circuit
        if not all(circuit.hold(self.demands[-1], values)):
            return False
        for h, unknowns in enumerate(self.unknowns):
            if (found := self._solve(circuit, self.demands[h], values, unknowns)) is None:
                return False
            values |= found
        return True

    def _solve(
        self, source: Circuit, demands: list[Literal], known: Solution, unknowns: list[Symbol]
    ) -> Solution | None:
        """Rational values of the unknowns that meet the demands, with room to spare if possible."""
        circuit, used = Circuit(), {v for p in source.atoms(demands) for v in p.variables}
        demands = circuit.copy(
            source, demands, {v: Polynomial.of(known[v]) for v in used & {*known}}
        )
        if FALSE in demands:
            return None
        self.calls -= 1
        for margin in (0,) if all(v.integer for v in unknowns) else (1, 0):
            try:
                script = Script(circuit, demands, margin=margin, spaced=unknowns)
                solution = script.solve_alone(EFFORT)
            except GaveUp:
                self.calls -= BUDGET // 20
                continue
            if solution is not None and all(circuit.hold(demands, solution)):
                return {v: solution[v] for v in unknowns}
        return None
