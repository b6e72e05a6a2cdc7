"""The teaching dimension and RTD: a greedy teaching set where that suffices, else a search."""

from functools import cached_property

import numpy as np

from verifier.dimensions.words import Words, elements
from verifier.engines.base import Engine, Proof, Witness
from verifier.engines.hitting import HittingSets, Step, greedy
from verifier.model.values import Array


class Teacher(Engine):
    """What both searches share. Words are numbers, as `Words` gives them."""

    def decide(self, size: int) -> Witness | Proof:
        rule = self.dimension.name
        if size > min(len(self.cls.points), len(self.cls.hypotheses) - 1):
            return Proof(size, {"rule": rule, "lessons": []})
        if len(self.words) == 1:
            return Proof(1, {"rule": rule, "lessons": [[0]]})
        return self.obstacle(size - 1) or Proof(
            size, {"rule": rule, "lessons": [[h, *sorted(xs)] for h, xs in self.lessons.items()]}
        )

    def obstacle(self, budget: int) -> Witness | None:
        """Fill `lessons` with sets of at most `budget` points, or show that it cannot be done."""
        raise NotImplementedError

    @cached_property
    def words(self) -> Words:
        return Words.of(self.cls.table)

    @cached_property
    def lessons(self) -> dict[int, list[int]]:
        return {}

    @cached_property
    def rarity(self) -> tuple[Array, Array]:
        """For each word: the fewest words that share one of its labels, and at which point."""
        fewest, where = np.full(len(self.words), len(self.words)), np.zeros(len(self.words), int)
        for x, column in enumerate(self.words.codes.T):
            labels = column - column.min()
            sharing = np.bincount(labels)[labels]
            where[sharing < fewest] = x
            fewest = np.minimum(fewest, sharing)
        return fewest, where

    def teach(self, h: int, among: Array, budget: int) -> list[int] | HittingSets:
        """A teaching set within the budget, or else the search that found none."""
        codes, rivals = self.words.codes, among[among != h]
        points = greedy(codes, h, rivals, int(self.rarity[1][h]), budget)
        if points is None:
            search = HittingSets(codes, h, rivals)
            points = search.find(budget)
            if points is None:
                return search
        return points

    def witness(self, size: int, subclass: list[int], trees: list[list[Step]]) -> Witness:
        place = {h: i for i, h in enumerate(subclass)}
        renamed = [
            [place[step] if isinstance(step, int) else [place[g] for g in step] for step in tree]
            for tree in trees
        ]
        hypotheses = [self.cls.hypotheses[self.words.first[h]] for h in subclass]
        return Witness(size, {"size": size, "hypotheses": hypotheses, "trees": renamed})


class TeachingSearch(Teacher):
    def obstacle(self, budget: int) -> Witness | None:
        """Words with no rare label go first: they tend to be the hardest."""
        everyone = np.arange(len(self.words))
        for done, h in enumerate(np.argsort(-self.rarity[0], kind="stable").tolist()):
            if h in self.lessons and len(self.lessons[h]) <= budget:
                continue
            self.workers.progress(f"teaching with {budget}", done, len(everyone))
            search = self.teach(h, everyone, budget)
            if isinstance(search, HittingSets):
                if (evident := search.evident()) > budget + 1:
                    search.find(budget := evident - 1)
                rivals = sorted(search.names[g] for g in elements(search.used))
                return self.witness(budget + 1, [h, *rivals], [search.tree])
            self.lessons[h] = search
        return None


class RecursiveTeachingSearch(Teacher):
    def obstacle(self, budget: int) -> Witness | None:
        """Remove words that are easy to teach, in any order, until all that are left are hard."""
        if any(len(points) > budget for points in self.lessons.values()):
            self.lessons.clear()
        order = np.argsort(self.rarity[0], kind="stable")
        left = order[~np.isin(order, list(self.lessons))]
        trees: dict[int, tuple[list[Step], set[int]]] = {}  # with the rivals that each rests on
        while stale := [h for h in left.tolist() if h not in trees or self._broken(trees[h][1])]:
            for h in stale:
                self.workers.progress(f"teaching with {budget}", len(self.lessons), len(order))
                search = self.teach(h, left, budget)
                if isinstance(search, HittingSets):
                    trees[h] = search.tree, {search.names[g] for g in elements(search.used)}
                else:
                    self.lessons[h], left = search, left[left != h]
        if not len(left):
            return None
        core, reached = {int(left[0])}, [int(left[0])]
        while reached:
            new = trees[reached.pop()][1] - core
            core |= new
            reached += new
        return self.witness(budget + 1, sorted(core), [trees[h][0] for h in sorted(core)])

    def _broken(self, rivals: set[int]) -> bool:
        return not self.lessons.keys().isdisjoint(rivals)
