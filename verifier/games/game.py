"""Learning against a monotone adversary.

A world is a target with a marginal. It is drawn uniformly, then n clean examples are drawn from
it, and the adversary adds correctly labelled ones. The learner sees the result as a multiset: the
transcript. `Play` goes through every clean sample up to order, and every move on it.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple, TypeVar

from verifier.classes.base import ConceptClass
from verifier.core.values import Hypothesis, Label, Point
from verifier.runtime.deadline import checkpoint

T = TypeVar("T")
World = Any
Example = tuple[Point, Label]
Sample = Counter[Example]
Transcript = frozenset[tuple[Example, int]]  # each example with its multiplicity
Learner = Callable[[Any, Sample], Iterable[Hypothesis]]  # in a class: all that it may output


class Move(NamedTuple):
    transcript: Transcript
    twins: frozenset[World]  # the worlds that must give this move with one and the same chance


def move(examples: Sample, twins: Iterable[World]) -> Move:
    return Move(frozenset(examples.items()), frozenset(twins))


def samples(weights: Mapping[T, int], n: int) -> Iterator[tuple[Counter[T], int]]:
    """Each multiset of n independent draws, with its chance times (sum of the weights)^n."""
    drawn_weights = combinations_with_replacement(weights.values(), n)
    for draws, factors in zip(
        combinations_with_replacement(weights, n), drawn_weights, strict=True
    ):
        checkpoint()
        sample = Counter(draws)
        yield sample, factorial(n) // prod(map(factorial, sample.values())) * prod(factors)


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

    def moves(self, world: World, sample: Sample) -> Sequence[Move]:
        """The adversary's equally likely answers to a clean sample. By default it adds nothing."""
        return [move(sample, {world})]

    def target(self, world: World) -> Hypothesis:
        return world
