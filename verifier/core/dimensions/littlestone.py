"""The Littlestone dimension. A witness lists a tree's points level by level, and its leaves."""

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.errors import require


class Littlestone(Dimension):
    """The depth of the deepest complete tree of points whose every path one hypothesis realises."""

    name = "littlestone"
    title = "Littlestone dimension"
    has_partial_form = True  # a path uses defined labels only
    witness_says = "each row is a path of a complete tree, and its hypothesis gives the whole path"

    def check_witness(self, cls: Definition, witness: Members) -> int:
        """Node i has the children 2i and 2i + 1, and the root is node 1."""
        witness.require_in(cls)
        points, leaves = witness.points, witness.hypotheses
        depth = len(points).bit_length()
        require(len(leaves) == len(points) + 1 == 2**depth, "the witness is not a complete tree")
        for node, x in enumerate(points, 1):
            below = 2 ** (depth + 1 - node.bit_length())
            first = node * below - len(leaves)
            labels = [cls.label(h, x) for h in leaves[first : first + below]]
            left, right = set(labels[: below // 2]), set(labels[below // 2 :])
            require(len(left) == len(right) == 1, "a hypothesis leaves its path in the tree")
            require(all(map(cls.is_defined, left | right)), "an edge of the tree has no label")
            require(left != right, "both edges below a point of the tree have the same label")
        return depth
