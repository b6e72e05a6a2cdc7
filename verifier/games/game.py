"""Learning against a monotone adversary, played out in full.

A world is a target with a marginal. It is drawn uniformly, then n clean examples are drawn from
it, and the adversary adds correctly labelled ones. The learner sees the result as a multiset: the
transcript. `Outcome` goes through every clean sample up to order, and every move on it.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple, TypeVar

from verifier.classes.base import ConceptClass
from verifier.core.values import UNDEFINED, Hypothesis, Label, Point
from verifier.games.declaring import Disproved
from verifier.games.exact import total

T = TypeVar("T")
World = Any
Example = tuple[Point, Label]
Sample = Counter[Example]
Transcript = frozenset[tuple[Example, int]]  # each example with its multiplicity

# What can be broken in any adversary, for negative controls.
CHEATS = {
    "mislabel": "the adversary mislabels one insertion",
    "drop": "the adversary deletes a clean example",
}
OVERSPEND = {"overspend": "the adversary adds one example more than its budget"}
IDLE = {"idle": "the adversary adds nothing"}


class Move(NamedTuple):
    transcript: Transcript
    twins: frozenset[World]  # the worlds that must give this move with one and the same chance


def move(examples: Sample, twins: Iterable[World]) -> Move:
    return Move(frozenset(examples.items()), frozenset(twins))


def samples(weights: Mapping[T, int], n: int) -> Iterator[tuple[Counter[T], int]]:
    """Each multiset of n independent draws, with its chance times (sum of the weights)^n."""
    for draws in combinations_with_replacement(weights, n):
        sample = Counter(draws)
        orders = factorial(n) // prod(map(factorial, sample.values()))
        yield sample, orders * prod(weights[x] ** count for x, count in sample.items())


def sample_count(support: int, n: int) -> int:
    return comb(support + n - 1, n)


def version_space(cls: ConceptClass, examples: Iterable[Example]) -> list[Hypothesis]:
    kept = list(cls.hypotheses)
    for x, y in examples:
        kept = [h for h in kept if cls.label(h, x) == y]
    return kept


class Game(ABC):
    """A family of worlds with an adversary. A subclass calls `limit_steps` before it lists much."""

    cls: ConceptClass
    n: int
    worlds: Sequence[World]
    budget: int | None = None  # the most examples that the adversary may add
    # If `worlds` holds one world that stands for all: the written lemma that says so. The learner
    # is then also told the twins, which can only lower its risk.
    symmetry: tuple[str, ...] = ()

    @abstractmethod
    def marginal(self, world: World) -> Mapping[Point, int]:
        """Positive weights, in proportion to the masses."""

    @abstractmethod
    def moves(self, world: World, sample: Sample) -> Sequence[Move]:
        """The adversary's equally likely answers to a clean sample."""

    def target(self, world: World) -> Hypothesis:
        return world


class Outcome:
    """A game whose every move has been checked. Raises `Disproved` at the first bad one."""

    def __init__(self, game: Game, fault: str | None = None) -> None:
        self.game, self.fault = game, fault
        self.label, self.is_point = cache(game.cls.label), cache(game.cls.has_point)
        self.law, self.masses = cache(self._law), cache(self._masses)
        self.error, self.check_labels = cache(self._error), cache(self._check_labels)
        self.samples = self.most_added = 0
        # For each thing that the learner may see: the chance of seeing it, by world.
        self.views: dict[Move, dict[World, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for world in game.worlds:
            if not game.cls.has_hypothesis(game.target(world)):
                raise self._flaw(world, "the target is not in the class")
            self.samples += sample_count(len(game.marginal(world)), game.n)
            for made, chance in self.law(world).items():
                self._check(world, made, chance)
                told = made.twins if game.symmetry else frozenset()
                view, among = self.views[Move(made.transcript, told)], told or {world}
                for each in among:
                    view[each] += chance / (len(among) * len(game.worlds))

    def _law(self, world: World) -> dict[Move, Fraction]:
        """The chance of each move in this world. Each must keep the whole clean sample."""
        game = self.game
        counts: Callable[[Transcript], dict[Example, int]] = cache(dict)
        target = game.target(world)
        weights = {(x, self.label(target, x)): w for x, w in game.marginal(world).items()}
        tally: Counter[tuple[Move, int]] = Counter()
        for sample, weight in samples(weights, game.n):
            moves = self._moves(world, sample)
            for made in moves:
                held = counts(made.transcript)
                if any(held.get(example, 0) < count for example, count in sample.items()):
                    raise self._flaw(world, "a clean example is lost", sample=sample.items())
                tally[made, len(moves)] += weight
        law: dict[Move, Fraction] = defaultdict(Fraction)
        for (made, options), weight in tally.items():
            law[made] += Fraction(weight, options * sum(weights.values()) ** game.n)
        return dict(law)

    def _moves(self, world: World, sample: Sample) -> Sequence[Move]:
        if self.fault == "idle":
            return [move(sample, {world})]
        moves = self.game.moves(world, sample)
        if self.fault in ("mislabel", "drop", "overspend"):
            return [self._cheat(sample, made) for made in moves]
        return moves

    def _cheat(self, sample: Sample, made: Move) -> Move:
        seen, clean = Counter(dict(made.transcript)), min(sample, key=repr)
        if self.fault == "drop":
            del seen[clean]
        elif self.fault == "overspend":
            seen[clean] += self.game.n + (self.game.budget or 0) + 1 - seen.total()
        elif added := seen - sample:
            x, y = min(added, key=repr)
            seen += Counter({(x, y): -1, (x, int(y == 0)): 1})
        return move(seen, made.twins)

    def _check(self, world: World, made: Move, chance: Fraction) -> None:
        seen, budget = made.transcript, self.game.budget
        added = sum(count for _, count in seen) - self.game.n
        self.most_added = max(self.most_added, added)
        if budget is not None and added > budget:
            problem = f"the adversary adds {added} examples on a budget of {budget}"
            raise self._flaw(world, problem, transcript=seen)
        if world not in made.twins:
            raise self._flaw(world, "the adversary's twin worlds leave out the true one")
        for twin in sorted(made.twins):
            self.check_labels(twin, seen)
            if (other := self.law(twin).get(made, 0)) != chance:
                problem = (
                    f"a transcript has chance {chance}, but {other} under {self._name(twin)}, "
                    "which should be indistinguishable"
                )
                raise self._flaw(world, problem, transcript=seen)

    def _check_labels(self, world: World, seen: Transcript) -> None:
        cls, target = self.game.cls, self.game.target(world)
        wrong = [
            (x, y)
            for (x, y), _ in seen
            if not self.is_point(x) or y == UNDEFINED or self.label(target, x) != y
        ]
        if wrong:
            x, y = min(wrong, key=repr)
            truth = cls.label_name(self.label(target, x)) if self.is_point(x) else "no label"
            problem = f"a transcript gives {y} at {cls.point_name(x)}, where the target has {truth}"
            raise self._flaw(world, problem)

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

    def best_risk(self) -> Fraction:
        """The least expected error of any learner: it gives each point its likeliest label."""
        risk = Fraction(0)
        for view in self.views.values():
            votes: dict[Point, dict[Label, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
            for world, chance in view.items():
                for x, mass in self.masses(world).items():
                    votes[x][self.label(self.game.target(world), x)] += chance * mass
            risk += total(total(vote.values()) - max(vote.values()) for vote in votes.values())
        return risk

    def risk_among(
        self,
        options: Callable[[Sample], Iterable[Hypothesis]],
        choose: Callable[[Iterable[Fraction]], Fraction] = min,
    ) -> Fraction:
        """The expected error of the best learner that outputs one of `options(transcript)`.

        With `max` it is that of the worst. A randomized learner lies between the two.
        """
        return total(
            choose(
                total(chance * self.error(h, world) for world, chance in view.items())
                for h in options(Counter(dict(made.transcript)))
            )
            for made, view in self.views.items()
        )

    def erm_risk(self, choose: Callable[[Iterable[Fraction]], Fraction] = min) -> Fraction:
        return self.risk_among(lambda seen: version_space(self.game.cls, seen), choose)

    def unseen_mass(self) -> Fraction:
        """The expected mass of the points that are not in the transcript."""
        mass = Fraction(0)
        for made, view in self.views.items():
            seen = {x for (x, _), _ in made.transcript}
            for world, chance in view.items():
                mass += chance * total(m for x, m in self.masses(world).items() if x not in seen)
        return mass
