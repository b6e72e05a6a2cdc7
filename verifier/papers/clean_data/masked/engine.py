"""Masked tables by their rule, which is quicker than even a small table."""

from itertools import product

from verifier.classes.base import ConceptClass
from verifier.classes.union import in_block
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.engines.base import Undecided
from verifier.engines.sat import Sat
from verifier.engines.sat.solving import solve
from verifier.papers.clean_data.masked.definition import MaskedTables
from verifier_encodings.clean_data.masked_tree import neighbours


class MaskedSat(Sat):
    needs_table = False

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        masked = isinstance(concepts.blocks[0], MaskedTables)
        return masked and concepts.own_encoding(dimension.name) is not None

    def decide(self, size: int) -> Lower | Upper:
        """A model of the tree is no witness: its masks and its leaves are free."""
        for smaller in range(2, size + 1):
            if isinstance(answer := self.ask(smaller), Upper):
                return answer
        for number, block in enumerate(self.cls.blocks):
            if isinstance(block, MaskedTables) and (box := _box(block, size)):
                return Lower(size, in_block(self.cls, number, box))
        raise Undecided(f"{size} points carry an unrolled tree but no box, which settles nothing")


def _box(block: MaskedTables, size: int) -> Members | None:
    """The tree's formula on the edges of a cube instead, with the masks that tags really have."""
    corners, columns = list(product((0, 1), repeat=size)), range(len(block.halfsets))
    edges = [(u, (*u[:i], 1, *u[i + 1 :]), i) for u in corners for i in range(size) if not u[i]]
    cnf = neighbours(edges, size, len(columns))
    for i in range(size):
        cnf.exactly_one([cnf.var("tag", i, t) for t in range(block.r)])
        for t, (c, halfset) in product(range(block.r), enumerate(block.halfsets)):
            cnf.add(-cnf.var("tag", i, t), (-1 if t in halfset else 1) * cnf.var("shown", i, c))
    model = solve(cnf)
    if isinstance(model, str):
        return None

    def entry(i: int, c: int) -> str:
        return "01"[("value", i, c) in model] if ("shown", i, c) in model else "*"

    tags = sorted(name[1:] for name in model if name[0] == "tag")
    return Members(
        [(t, "".join(entry(i, c) for c in columns)) for i, t in tags],
        ["".join("01"[("bit", v, c) in model] for c in columns) for v in corners],
    )
