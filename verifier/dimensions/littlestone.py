"""The Littlestone dimension. A witness lists a tree's points level by level, and its leaves."""

from verifier.dimensions.base import members
from verifier.dimensions.words import TotalDimension
from verifier.errors import require
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json


class Littlestone(TotalDimension):
    """The depth of the deepest complete tree of points whose every path one hypothesis realises."""

    name = "littlestone"
    title = "Littlestone dimension"
    caption = "each row is a path of a complete tree, and its hypothesis gives the whole path"

    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        """Node i has the children 2i and 2i + 1, and the root is node 1."""
        points, leaves = members(cls, witness)
        depth = len(points).bit_length()
        require(len(leaves) == len(points) + 1 == 2**depth, "the witness is not a complete tree")
        for node, x in enumerate(points, 1):
            below = 2 ** (depth + 1 - node.bit_length())
            first = node * below - len(leaves)
            labels = [cls.label(h, x) for h in leaves[first : first + below]]
            left, right = set(labels[: below // 2]), set(labels[below // 2 :])
            require(len(left) == len(right) == 1, "a hypothesis leaves its path in the tree")
            require(left != right, "both edges below a point of the tree have the same label")
        return depth

    def show_witness(self, cls: ConceptClass, witness: Json) -> tuple[str, list[list[str]]]:
        points, leaves = members(cls, witness)
        depth = len(points).bit_length()
        rows = [["hypothesis", *(f"round {level + 1}" for level in range(depth))]]
        for leaf, h in enumerate(leaves, len(leaves)):
            path = [points[(leaf >> up) - 1] for up in range(depth, 0, -1)]
            steps = [f"{cls.point_name(x)} ↦ {cls.label_name(cls.label(h, x))}" for x in path]
            rows.append([cls.hypothesis_name(h), *steps])
        return self.caption, rows
