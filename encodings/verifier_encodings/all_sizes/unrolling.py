"""The mechanism: unknown hypotheses at the nodes of a tree, and unknown points 0, 1, ….

same(u, v)      u and v are one object
agree(u, v, i)  the hypotheses u and v give point i the same label
gives(v, i, y)  the hypothesis v gives point i the public label y
"""

from collections.abc import Sequence
from itertools import combinations, product

from verifier_encodings.all_sizes import Formula
from verifier_encodings.masked import tree

Term = tuple[int, ...] | tuple[str, int]  # a node of the tree, or an object that a family adds


class Unrolling(Formula):
    """A pseudo-cube on `size` points, followed from one of its words for `depth` steps."""

    def __init__(self, size: int, depth: int) -> None:
        super().__init__()
        self.points, self.edges = range(size), list(tree(size, depth))
        self.nodes = [(), *(v for _, v, _ in self.edges)]
        for (u, v), i in product(combinations(self.nodes, 2), self.points):
            self.add(-self.same(u, v), self.agree(u, v, i))
        for (u, v, direction), i in product(self.edges, self.points):
            self.demand(-self.agree(u, v, i) if i == direction else self.agree(u, v, i))

    def same(self, u: Term, v: Term) -> int:
        return self.var("same", *sorted((u, v), key=repr))

    def agree(self, u: Term, v: Term, i: int) -> int:
        return self.var("agree", *sorted((u, v), key=repr), i)

    def gives(self, v: Term, i: int, y: int | str) -> int:
        return self.var("gives", v, i, y)

    def public_labels(self, labels: Sequence[int | str]) -> None:
        """At any point, a label other than these comes from one hypothesis alone."""
        for (u, v), i in product(combinations(self.nodes, 2), self.points):
            agree = self.agree(u, v, i)
            self.add(-agree, self.same(u, v), *(self.gives(u, i, y) for y in labels))
            for y in labels:
                a, b = self.gives(u, i, y), self.gives(v, i, y)
                self.add(-a, -b, agree)
                self.add(-agree, -a, b)
                self.add(-agree, a, -b)
