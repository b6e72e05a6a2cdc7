"""A game played out in full, and the risks of learners in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from math import lcm

from verifier.core.values import UNDEFINED, Hypothesis, Label, Point
from verifier.games.declaring import Disproved
from verifier.games.exact import total
from verifier.games.game import (
    Example,
    Game,
    Learner,
    Move,
    T,
    Transcript,
    World,
    sample_count,
    samples,
)
from verifier.runtime.deadline import checkpoint

Loss = Callable[[Hypothesis, World], Fraction | int]


def _whole(chances: dict[T, Fraction]) -> tuple[dict[T, int], Fraction]:
    """The chances as multiples of one unit, since integers add much faster."""
    scale = lcm(*(chance.denominator for chance in chances.values()))
    whole = {key: c.numerator * (scale // c.denominator) for key, c in chances.items()}
    return whole, Fraction(1, scale)


class Play:
    """A game whose every move has been checked. Raises `Disproved` at the first bad one."""

    def __init__(self, game: Game) -> None:
        self.game, self.label, self.is_point = (
            game,
            cache(game.cls.label),
            cache(game.cls.has_point),
        )
        self.law, self.masses, self.error = (
            cache(self._law),
            cache(self._masses),
            cache(self._error),
        )
        self._examples: Callable[[Transcript], dict[Example, int]] = cache(dict)
        self._labelled: dict[World, set[Example]] = defaultdict(set)  # found to be right there
        self.samples = self.most_added = 0
        # For each thing that the learner may see: the chance of seeing it, by world.
        self.views: dict[Move, dict[World, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        self.twin_counts: dict[int, Fraction] = defaultdict(Fraction)  # the chance of so many
        for world in game.worlds:
            if not game.cls.has_hypothesis(game.target(world)):
                raise self._flaw(world, "the target is not in the class")
            self.samples += sample_count(len(game.marginal(world)), game.n)
            for made, chance in self.law(world).items():
                self._check(world, made, chance)
                self.twin_counts[len(made.twins)] += chance / len(game.worlds)
                told = made.twins if game.symmetry else frozenset()
                view, among = self.views[Move(made.transcript, told)], told or {world}
                for each in among:
                    view[each] += chance / (len(among) * len(game.worlds))

    def _law(self, world: World) -> dict[Move, Fraction]:
        """The chance of each move in this world. Each must keep the whole clean sample."""
        game, target = self.game, self.game.target(world)
        weights = {(x, self.label(target, x)): w for x, w in game.marginal(world).items()}
        tally: Counter[tuple[Move, int]] = Counter()
        for sample, weight in samples(weights, game.n):
            moves = game.moves(world, sample)
            for made in moves:
                held = self._examples(made.transcript)
                for example, count in sample.items():
                    if held.get(example, 0) < count:
                        raise self._flaw(world, "a clean example is lost", sample=sample.items())
                tally[made, len(moves)] += weight
        law: dict[Move, Fraction] = defaultdict(Fraction)
        for (made, options), weight in tally.items():
            law[made] += Fraction(weight, options * sum(weights.values()) ** game.n)
        return dict(law)

    def _check(self, world: World, made: Move, chance: Fraction) -> None:
        checkpoint()
        seen, budget = made.transcript, self.game.budget
        added = sum(count for _, count in seen) - self.game.n
        self.most_added = max(self.most_added, added)
        if budget is not None and added > budget:
            problem = f"the adversary adds {added} examples on a budget of {budget}"
            raise self._flaw(world, problem, transcript=seen)
        if world not in made.twins:
            raise self._flaw(world, "the adversary's twin worlds leave out the true one")
        for twin in sorted(made.twins):
            self._check_labels(twin, set(self._examples(seen)) - self._labelled[twin])
            if (other := self.law(twin).get(made, 0)) != chance:
                problem = (
                    f"a transcript has chance {chance}, but {other} under {self._name(twin)}, "
                    "which should be indistinguishable"
                )
                raise self._flaw(world, problem, transcript=seen)

    def _check_labels(self, world: World, examples: set[Example]) -> None:
        cls, target = self.game.cls, self.game.target(world)
        wrong = [
            (x, y)
            for x, y in examples
            if not self.is_point(x) or y == UNDEFINED or self.label(target, x) != y
        ]
        if wrong:
            x, y = min(wrong, key=repr)
            truth = cls.label_name(self.label(target, x)) if self.is_point(x) else "no label"
            problem = f"a transcript gives {y} at {cls.point_name(x)}, where the target has {truth}"
            raise self._flaw(world, problem)
        self._labelled[world] |= examples

    def _name(self, world: World) -> str:
        return self.game.cls.hypothesis_name(self.game.target(world))

    def _flaw(
        self, world: World, problem: str, **multisets: Iterable[tuple[Example, int]]
    ) -> Disproved:
        cls, name = self.game.cls, self._name(world)
        listed = {
            key: sorted(f"{count} × ({cls.point_name(x)}, {y})" for (x, y), count in examples)
            for key, examples in multisets.items()
        }
        where = f"in {cls.describe()}, at n = {self.game.n} with the target {name}"
        return Disproved(f"{where}, {problem}", target=name, **listed)

    def _masses(self, world: World) -> dict[Point, Fraction]:
        weights = self.game.marginal(world)
        return {x: Fraction(weight, sum(weights.values())) for x, weight in weights.items()}

    def _error(self, h: Hypothesis, world: World) -> Fraction:
        target, masses = self.game.target(world), self.masses(world)
        return total(m for x, m in masses.items() if self.label(h, x) != self.label(target, x))

    @property
    def counts(self) -> dict[str, int]:
        """What was gone through, as evidence."""
        return {
            "worlds": len(self.game.worlds),
            "clean_samples": self.samples,
            "transcripts": len(self.views),
            "most_added": self.most_added,
        }

    def insist_on_twins(self, count: int) -> None:
        """An adversary that names no other world passes every other check by doing nothing."""
        if others := self.twin_counts.keys() - {count}:
            problem = f"a move confuses {min(others)} of the worlds, and should confuse {count}"
            raise Disproved(f"in {self.game.cls.describe()}, {problem}", twins=min(others))

    def best_risk(self) -> Fraction:
        """The least expected error of any learner: it gives each point its likeliest label."""
        risk = Fraction(0)
        for view in self.views.values():
            if len(view) == 1:  # the learner knows the world
                continue
            votes: dict[Point, Counter[Label]] = defaultdict(Counter)
            weights, unit = _whole(view)
            masses, mass_unit = _whole({(w, x): m for w in view for x, m in self.masses(w).items()})
            for (world, x), mass in masses.items():
                votes[x][self.label(self.game.target(world), x)] += weights[world] * mass
            risk += unit * mass_unit * sum(v.total() - max(v.values()) for v in votes.values())
        return risk

    def risk(
        self,
        learner: Learner,
        choose: Callable[[Iterable[Fraction | int]], Fraction | int] = min,
        loss: Loss | None = None,
    ) -> Fraction:
        """The learner's expected error, or other loss, under its best choice among its outputs.

        With `max` it is that under the worst. A randomized choice lies between the two.
        """
        loss, risk = loss or self.error, Fraction(0)
        for made, view in self.views.items():
            checkpoint()
            outputs = learner(self.game.cls, Counter(self._examples(made.transcript)))
            weights, unit = _whole(view)
            risk += unit * choose(sum(c * loss(h, w) for w, c in weights.items()) for h in outputs)
        return risk

    def unseen_mass(self) -> Fraction:
        """The expected mass of the points that are not in the transcript."""
        mass = Fraction(0)
        for made, view in self.views.items():
            seen = {x for (x, _), _ in made.transcript}
            for world, chance in view.items():
                mass += chance * total(m for x, m in self.masses(world).items() if x not in seen)
        return mass
