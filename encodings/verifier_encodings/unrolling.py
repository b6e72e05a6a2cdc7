"""Formulas over an unknown structure of bounded size, each of which speaks of every scale at once.

The mechanism is a tree: unknown hypotheses at its nodes, and unknown points 0, 1, ….

same(u, v)      u and v are one object
agree(u, v, i)  the hypotheses u and v give point i the same label
gives(v, i, y)  the hypothesis v gives point i the public label y
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product

from verifier_encodings.cnf import CNF

Path = tuple[int, ...]
Edge = tuple[Path, Path, int]  # two hypotheses whose labels differ at this point and no other
Term = Path | tuple[str, int]  # a node of the tree, or an object that a family adds


def tree(size: int, depth: int) -> Iterator[Edge]:
    """A node is the directions that lead to it. Its parent is its neighbour in the last of them."""
    for length in range(1, depth + 1):
        for path in product(range(size), repeat=length):
            if all(a != b for a, b in pairwise(path)):
                yield path[:-1], path, path[-1]


class Laws(CNF):
    """Its laws hold in every instance. Its demands, unit clauses, ask for a counterexample."""

    def __init__(self) -> None:
        super().__init__()
        self.demands: list[int] = []

    def demand(self, literal: int) -> None:
        self.demands.append(literal)
        self.add(literal)


class Unrolling(Laws):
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
