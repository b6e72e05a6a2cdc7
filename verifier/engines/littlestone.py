"""The Littlestone dimension: the mistake game on version spaces, which are bitsets of words."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.littlestone import Littlestone
from verifier.core.rules.littlestone import MistakeBound, Splits
from verifier.core.values import Array
from verifier.core.words import Words
from verifier.engines.base import Engine, members_at
from verifier.runtime.deadline import checkpoint

Position = tuple[int, int]  # a version space, and the depth of the tree that is sought in it


class LittlestoneSearch(Engine):
    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, Littlestone)

    def by_counting(self) -> Upper:
        return Upper(len(self.cls.hypotheses).bit_length() - 1, MistakeBound([]))

    def decide(self, size: int) -> Lower | Upper:
        if size > self.by_counting().bound:
            return Upper(size - 1, MistakeBound([]))
        game = self._game
        if not game.deep(game.everyone, size, np.arange(len(game.splits.points)), ()):
            return Upper(size - 1, MistakeBound(game.lemmas(size)))
        points, leaves = game.tree(size)
        return Lower(size, members_at(self.cls, points, game.words.first[leaves].tolist()))

    @cached_property
    def _game(self) -> "MistakeGame":
        return MistakeGame(Words(self.cls.table))


class MistakeGame:
    def __init__(self, words: Words) -> None:
        self.words, self.everyone = words, (1 << len(words)) - 1
        self.splits = Splits(words)
        self.won: dict[Position, tuple[int, int, int]] = {}  # the root's point and its two sides
        # The points that lead to the position, and the lost positions that its loss rests on.
        self.lost: dict[Position, tuple[tuple[int, ...], list[Position]]] = {}

    def deep(self, space: int, depth: int, live: Array, path: tuple[int, ...]) -> bool:
        """Whether the space has a complete tree of this depth. Only `live` examples split it."""
        if space.bit_count() >> depth == 0 or (space, depth) in self.lost:
            return False
        if depth <= self.splits.free or (space, depth) in self.won:
            return True
        checkpoint()
        sizes, grounds = self.splits.sizes(space, live), []
        heavy = sizes >= 1 << depth - 1
        below = live[(sizes > self.splits.free) & (sizes < space.bit_count())]
        for x, examples in self._evenest_first(live[heavy], sizes[heavy]):
            parts = sorted([space & self.splits.side(e) for e in examples], key=int.bit_count)
            good: list[int] = []
            for tried, part in enumerate(parts):
                if len(good) + len(parts) - tried < 2:
                    break
                if self.deep(part, depth - 1, below, (*path, x)):
                    good.append(part)
                else:
                    grounds.append((part, depth - 1))
                if len(good) == 2:
                    self.won[space, depth] = x, good[0], good[1]
                    return True
        self.lost[space, depth] = path, grounds
        return False

    def _evenest_first(self, examples: Array, sizes: Array) -> Iterator[tuple[int, list[int]]]:
        """Each point that has two or more of these examples, with them."""
        points = self.splits.points[examples]
        (pairs,) = (points[1:] == points[:-1]).nonzero()
        pairs = pairs[(-np.minimum(sizes[pairs], sizes[pairs + 1])).argsort(kind="stable")]
        for first in pairs:
            x = points.item(first)
            if first == 0 or points.item(first - 1) != x:
                yield x, examples[first : points.searchsorted(x, "right")].tolist()

    def tree(self, depth: int) -> tuple[list[int], list[int]]:
        """The points level by level, and the words at the leaves."""
        points, level = [], [self.everyone]
        for left in range(depth, 0, -1):
            moves = [
                self.won[space, left] if left > self.splits.free else self._pair(space)
                for space in level
            ]
            points += [x for x, _, _ in moves]
            level = [side for _, *sides in moves for side in sides]
        return points, [space.bit_length() - 1 for space in level]

    def _pair(self, space: int) -> tuple[int, int, int]:
        """Any two words make a tree of depth 1."""
        g, h = (space & -space).bit_length() - 1, space.bit_length() - 1
        x = int((self.words.codes[g] != self.words.codes[h]).argmax())
        return x, 1 << g, 1 << h

    def lemmas(self, depth: int) -> list[list[int]]:
        """The lost positions that the loss of the whole game rests on, shallowest first."""
        lemmas: list[list[int]] = []
        level = [(self.everyone, depth)] if (self.everyone, depth) in self.lost else []
        while level:
            lemmas += ([k, space.bit_length() - 1, *self.lost[space, k][0]] for space, k in level)
            level = list(dict.fromkeys(p for position in level for p in self.lost[position][1]))
        return lemmas[::-1]
