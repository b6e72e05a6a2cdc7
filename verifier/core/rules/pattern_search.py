"""Two exhaustive searches on bitsets, for the rule `pattern`.

Each takes sets one at a time. The elements in all of them so far are *open*, and each set must
drop some open ones: its *own*. A search yields None at each step, and so can be stopped, until it
yields the pairs of a set's number and one of its own elements.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Pairs = list[tuple[int, int]]
Steps = Iterator[Pairs | None]


class _Path(NamedTuple):
    taken: list[int]
    own: list[int]
    open: int
    candidates: list[int]

    def pairs(self, sets: Sequence[int]) -> Pairs:
        """The first set goes by its first number, and the others by their last."""
        number = {s: i for i, s in enumerate(sets)} | {self.taken[0]: sets.index(self.taken[0])}
        elements = (own.bit_length() - 1 for own in self.own)
        return list(zip(map(number.__getitem__, self.taken), elements, strict=True))


def staircase(sets: Sequence[int], count: int, size: int, strict: bool) -> Steps:
    """`size` or more pairs. Each set holds the later elements, and if `strict` no earlier one."""
    everything = (1 << count) - 1
    deepest: dict[int, int] = {}  # by open elements: the most sets that have left just those

    def branches(path: _Path) -> Iterator[_Path]:
        taken, own, opened, candidates = path
        later = size - len(taken) - 1
        if len(candidates) <= later:
            return
        roomy = [s for s in candidates if (s & opened).bit_count() >= later - 1]  # for two steps
        now = [s for s in roomy if (s & opened).bit_count() >= later]
        for s in sorted(now, key=lambda s: -(s & opened).bit_count()):
            left, new = s & opened, opened & ~s
            if strict:
                if all(cells := [cell & ~s for cell in own]) and _goes_on(roomy, left, later):
                    rest = [t for t in candidates if t & new != new and t & left != left]
                    yield _Path([*taken, s], [*cells, new], left, rest)
                continue
            if deepest.get(left, -1) < len(taken):
                deepest[left] = len(taken)
                if _goes_on(roomy, left, later):
                    rest = [t for t in candidates if t & left != left]
                    yield _Path([*taken, s], [*own, new], left, rest)
            if new.bit_count() == 1:  # losing one element costs at most the one pair that it gives
                return

    root = _Path([], [], everything, [s for s in dict.fromkeys(sets) if s != everything])
    stack = [iter([root])]
    while stack:
        if (path := next(stack[-1], None)) is None:
            stack.pop()
            continue
        if len(path.taken) >= size:
            while longer := next(branches(path), None):
                path = longer
                yield None
            yield path.pairs(sets)
            return
        stack.append(branches(path))
        yield None


def _goes_on(sets: list[int], opened: int, needed: int) -> bool:
    """If more are needed, some set must drop an open element and hold enough for the rest."""
    count = opened.bit_count()
    return needed <= 0 or any(needed <= (s & opened).bit_count() + 1 <= count for s in sets)


def hollow(sets: Sequence[int], count: int, size: int) -> Steps:
    """`size` or more sets that leave nothing open, each with an element that all the others hold.

    Sets 2x and 2x + 1 are complements, the two labels of a point, and are not taken together.
    """
    everything = (1 << count) - 1

    def branches(path: _Path) -> Iterator[_Path]:
        taken, own, opened, candidates = path
        later = size - len(taken) - 1
        # Some set must drop a chosen open element, which is chosen so that few do.
        chosen, holding, dropping = opened, [], []
        for s in sorted(candidates, key=lambda s: -(s & opened).bit_count()):
            if chosen & s:
                chosen &= s
                holding.append(s)
            else:
                dropping.append(s)
        for s in dropping:
            left = s & opened
            if len(holding) >= later:
                rest = [
                    t for t in holding if (t & left).bit_count() >= later - 1 and t & left != left
                ]
                cells = [*(cell & s for cell in own), opened & ~s]
                for cell in cells:
                    if len(rest) < later:
                        break
                    rest = [t for t in rest if t & cell]
                else:
                    if len(rest) >= later:
                        yield _Path([*taken, s], cells, left, rest)
            holding.append(s)

    root = [s for s in dict.fromkeys(sets) if s != everything and s.bit_count() >= size - 1]
    stack = [branches(_Path([], [], everything, root))]
    while stack:
        if (path := next(stack[-1], None)) is None:
            stack.pop()
        elif path.open:
            stack.append(branches(path))
            yield None
        elif len(path.taken) >= size:
            pairs = path.pairs(sets)
            if len({number // 2 for number, _ in pairs}) == len(pairs):
                yield pairs
                return
