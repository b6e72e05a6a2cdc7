"""Witnesses among masked tables, found without listing them."""

from itertools import product

from verifier.dimensions.base import Dimension
from verifier.engines.base import Witness
from verifier.engines.sat.solving import solve
from verifier.families.masked import MaskedTables
from verifier.model.concept_class import ConceptClass
from verifier_encodings.claims import unrolled_blocks
from verifier_encodings.masked import neighbours


def find_box(cls: ConceptClass, dimension: Dimension, size: int) -> Witness | None:
    """A box in the first block that has one."""
    for number, block in enumerate(unrolled_blocks(cls, dimension)):
        if found := _box(block, size):
            witness = Witness(size, found)
            return witness if block is cls else witness.in_block(number)
    return None


def _box(block: MaskedTables, size: int) -> dict[str, list[object]] | None:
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
    return {
        "points": [(t, "".join(entry(i, c) for c in columns)) for i, t in tags],
        "hypotheses": ["".join("01"[("bit", v, c) in model] for c in columns) for v in corners],
    }
