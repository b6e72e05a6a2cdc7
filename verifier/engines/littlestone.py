"""The Littlestone dimension: the mistake game on version spaces, which are bitsets of words."""

from functools import cached_property

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.littlestone import Littlestone
from verifier.core.rules.littlestone import MistakeBound
from verifier.core.words import Words
from verifier.engines.base import Engine, members_at

Split = tuple[int, list[int]]  # a point, and the words that give each of its labels
Position = tuple[int, int]  # a version space, and the depth of the tree that is sought in it


class LittlestoneSearch(Engine):
    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, Littlestone)

    def decide(self, size: int) -> Lower | Upper:
        if len(self.cls.hypotheses) >> size == 0:
            return Upper(size - 1, MistakeBound([]))
        game = self._game
        if not game.deep(game.everyone, size, game.splits, ()):
            return Upper(size - 1, MistakeBound(game.lemmas(size)))
        points, leaves = game.tree(size)
        return Lower(size, members_at(self.cls, points, [game.words.first[h] for h in leaves]))

    @cached_property
    def _game(self) -> "MistakeGame":
        return MistakeGame(Words.of(self.cls.table))


class MistakeGame:
    def __init__(self, words: Words) -> None:
        self.words, self.everyone = words, (1 << len(words)) - 1
        self.free = words.free_depth
        self.splits: list[Split] = list(enumerate(words.sides(least=1 << self.free)))
        self.won: dict[Position, tuple[int, int, int]] = {}  # the root's point and its two sides
        # The points that lead to the position, and the lost positions that its loss rests on.
        self.lost: dict[Position, tuple[tuple[int, ...], list[Position]]] = {}

    def deep(self, space: int, depth: int, splits: list[Split], path: tuple[int, ...]) -> bool:
        """Whether the space has a complete tree of this depth. The evenest splits go first."""
        if space.bit_count() >> depth == 0 or (space, depth) in self.lost:
            return False
        if depth <= self.free or (space, depth) in self.won:
            return True
        need, live, options = 1 << depth - 1, [], []
        for x, sides in splits:
            parts = [part for side in sides if (part := side & space).bit_count() > self.free]
            if len(parts) > 1:
                live.append((x, parts))
                parts.sort(key=int.bit_count)
                if (second := parts[-2].bit_count()) >= need:
                    options.append((-second, x, parts))
        grounds = []
        for _, x, parts in sorted(options):
            good: list[int] = []
            untried = len(parts)
            for part in parts:
                if len(good) + untried < 2:
                    break
                untried -= 1
                if self.deep(part, depth - 1, live, (*path, x)):
                    good.append(part)
                elif part.bit_count() >= need:
                    grounds.append((part, depth - 1))
                if len(good) == 2:
                    self.won[space, depth] = x, good[0], good[1]
                    return True
        self.lost[space, depth] = path, grounds
        return False

    def tree(self, depth: int) -> tuple[list[int], list[int]]:
        """The points level by level, and the words at the leaves."""
        points, level = [], [self.everyone]
        for left in range(depth, 0, -1):
            moves = [
                self.won[space, left] if left > self.free else self._pair(space) for space in level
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
