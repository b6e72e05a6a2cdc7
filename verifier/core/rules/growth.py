"""The rule `growth`: by counting, by Sauer's lemma, or else by a search of the sets of M points."""

from collections.abc import Iterator

import numpy as np

from verifier.core.definition import Definition
from verifier.core.derived import limit_table, numbered
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.growth import Growth
from verifier.core.dimensions.vc import VC
from verifier.core.goal import Argument, Goal, Proof, exhaust
from verifier.core.rules.derived import VCProof
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.core.words import Words
from verifier.errors import require

MAX_ENTRIES = 20_000_000


class Projections:
    def __init__(self, cls: Definition, growth: Growth) -> None:
        limit_table(cls, growth.title, MAX_ENTRIES)
        self.cls, self.size, self.words = cls, growth.size, Words(cls.table)
        self.columns = numbered(self.words.codes).T.copy()
        self.labels = int(self.columns.max()) + 1
        self.most = self._words_on(self.size)
        limit_entries(len(self.columns) * self.most * self.labels)

    def _words_on(self, points: int) -> int:
        """At most."""
        return int(min(len(self.words), self.labels ** min(points, len(self.words).bit_length())))

    def search(self, count: int) -> Iterator[Members | None]:
        """None at each step, and a witness for each set that has `count` words or more."""
        stack = [self._branches([], np.zeros(len(self.words), np.int64), count)]
        while stack:
            if (branch := next(stack[-1], None)) is None:
                stack.pop()
            elif len(branch[0]) == self.size:
                yield self._witness(branch[0])
            else:
                stack.append(self._branches(*branch, count))
                yield None

    def _branches(
        self, chosen: list[int], cell: Array, count: int
    ) -> Iterator[tuple[list[int], Array]]:
        """A cell is the words that agree so far. It gives no more than its size, or its room."""
        later = self.size - len(chosen) - 1
        first = chosen[-1] + 1 if chosen else 0
        cells = cell * self.labels + self.columns[first : len(self.columns) - later]
        span = (int(cell.max()) + 1) * self.labels
        keys = cells + span * np.arange(len(cells))[:, None]
        sizes = np.bincount(keys.ravel(), minlength=span * len(cells)).reshape(-1, span)
        bounds = np.minimum(sizes, self._words_on(later)).sum(axis=1)
        for x in np.argsort(-bounds, kind="stable")[: np.count_nonzero(bounds >= count)].tolist():
            yield [*chosen, first + x], (np.cumsum(sizes[x] > 0) - 1)[cells[x]]

    def _witness(self, columns: list[int]) -> Members:
        rows = self.words.first[np.unique(self.columns[columns], axis=1, return_index=True)[1]]
        points = [self.cls.points[x] for x in columns]
        return Members(points, [self.cls.hypotheses[h] for h in sorted(rows.tolist())])


class MostWords(Proof, tag="growth"):
    shattered: Members | None = None  # with two labels: a largest shattered set, or one of M points
    vc: VCProof | None = None  # that it is a largest

    def sauer(self, dimension: Dimension) -> int | None:
        if self.shattered is None or not isinstance(dimension, Growth):
            return None
        return dimension.sauer(len(self.shattered.points))

    def figures(self, dimension: Dimension) -> dict[str, int | None]:
        return {"sauer": self.sauer(dimension)}

    def check(self, goal: Goal) -> Argument:
        growth = goal.about(Growth)
        projections, sauer = Projections(goal.cls, growth), self.sauer(growth)
        if self.shattered is None:
            require(self.vc is None, "a bound on the VC dimension goes with a shattered set")
            return Argument(_exhausted(projections, goal.size))
        VC().admit(goal.cls)
        vc = VC().check_witness(goal.cls, self.shattered)
        require((self.vc is None) == (vc >= growth.size), "a VC dimension below M needs a proof")
        about_vc = goal._replace(dimension=VC(), size=vc + 1)
        assumes = () if self.vc is None else self.vc.check(about_vc).assumes
        bound = f"Sauer's bound for VC dimension {vc}{'' if self.vc else ' or more'} is {sauer:,}"
        if growth.sauer(vc) < goal.size:
            return Argument(bound, assumes)
        reason = _exhausted(projections, goal.size)
        return Argument(f"{reason}; {bound}, so the class is not maximum", assumes)


def _exhausted(projections: Projections, count: int) -> str:
    if len(projections.words) < count:
        return f"the class has only {len(projections.words):,} different hypotheses"
    if projections.most < count:
        return f"no point shows more than {projections.labels} labels"
    exhaust(projections.search(count), "some points show more words")
    return f"the checker ruled out {count:,} words on each set of {projections.size} points"
