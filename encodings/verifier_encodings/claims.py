"""The one formula for each claim that no set of some size is shattered."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from verifier.dimensions.base import Dimension
from verifier.errors import InputError, TooLarge
from verifier.families.masked import MaskedTables
from verifier.families.union import Union
from verifier.model.concept_class import ConceptClass
from verifier.model.table import Table
from verifier_encodings import listed, masked
from verifier_encodings.cnf import CNF, limit_literals

DIMENSIONS = ("vc", "partial-vc", "ds", "natarajan", "graph")
MAX_SIZE = 24  # keeps even the estimate of a formula's size cheap


@dataclass(frozen=True)
class Formula:
    """Satisfiable if some set of the size is shattered; for a listed class, only then."""

    encoding: str
    cnf: CNF
    origin: Sequence[int] = ()  # the number of the point behind each set that may be picked


def formula(cls: ConceptClass, dimension: Dimension, size: int) -> Formula:
    if dimension.name not in DIMENSIONS or size < 2:
        raise InputError(f"no SAT formula says that the {dimension.title} is below {size}")
    if size > MAX_SIZE:
        raise TooLarge(f"a SAT formula is about at most {MAX_SIZE} points")
    if blocks := unrolled_blocks(cls, dimension):
        columns = max(len(block.halfsets) for block in blocks)
        return Formula("masked-tree", masked.unrolled(size, columns))
    return listed_formula(cls.table, dimension.name, size)


def unrolled_blocks(cls: ConceptClass, dimension: Dimension) -> Sequence[MaskedTables]:
    """The class's blocks, if the tree of masked tables bounds this dimension.

    A box is a pseudo-cube. In a union, two hypotheses agree only within their own block, so the
    hypotheses and the points of a pseudo-cube on two or more points all lie in one block.
    """
    blocks = cls.blocks if type(cls) is Union else [cls]
    found = [block for block in blocks if type(block) is MaskedTables]
    return found if len(found) == len(blocks) and dimension.name in ("ds", "natarajan") else []


def listed_formula(table: Table, dimension: str, size: int) -> Formula:
    at_points, height = fibres(table, defined=dimension == "partial-vc"), table.height
    if dimension == "ds":
        return Formula(
            "pseudo-cube", listed.pseudo_cube(at_points, height, size), range(table.width)
        )
    if dimension == "vc":  # the other label's fibre is the complement, which shatters alike
        at_points = [[min(at, key=len)] if len(at) == 2 else [] for at in at_points]
    origin = [x for x, at in enumerate(at_points) for _ in at]
    if dimension in ("vc", "graph"):
        sets = [fibre for at in at_points for fibre in at]
        return Formula("cube", listed.cube(sets, height, size), origin)
    return Formula("box", listed.box(at_points, height, size), origin)


def fibres(table: Table, defined: bool) -> listed.Fibres:
    """Each point's fibres by their first hypotheses, however the table codes or omits labels."""
    limit_literals(table.height * table.width if table.binary else len(table.rows))
    table = table.in_full() if table.binary else table
    bounds, owners = table.groups
    found: list[list[list[int]]] = [[] for _ in range(table.width)]
    for (start, end), x in zip(pairwise(bounds.tolist()), owners.tolist(), strict=True):
        if end - start > 1 and not (defined and table.codes[start] == table.star):
            found[x].append(sorted(table.rows[start:end].tolist()))
    return [sorted(at) for at in found]
