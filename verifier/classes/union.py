"""Disjoint unions of blocks of one family.

Points and hypotheses are pairs (block, member). Outside its block a hypothesis gives its family's
`outside` label, or else a label that no other hypothesis gives.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.dimensions.base import Members
from verifier.core.record import Record, parse
from verifier.core.table import Table, limit_entries, offsets
from verifier.core.values import Hypothesis, Json, Label, Point
from verifier.errors import InputError, TooLarge

MAX_BLOCKS = 100
MAX_MEMBERS = 2_000_000  # points and hypotheses


class _Statement(Record):
    family: str
    blocks: list[Json]


class Union(ConceptClass):
    def __init__(self, blocks: Sequence[ConceptClass]) -> None:
        self._blocks, self.elsewhere = blocks, blocks[0].outside
        self.statement = {"family": "union", "blocks": [block.statement for block in blocks]}
        self.partial, self.assumes = blocks[0].partial, blocks[0].assumes
        alphabets = [block.alphabet for block in blocks if block.alphabet is not None]
        if self.elsewhere is not None and len(alphabets) == len(blocks):
            labels = frozenset({self.elsewhere}).union(*alphabets)
            self.alphabet = frozenset(filter(self.is_defined, labels))

    @classmethod
    def of_statements(cls, statement: Json, family: Callable[[str], type[ConceptClass]]) -> "Union":
        blocks = parse(statement, _Statement, "the class").blocks
        names = {str(block.get("family")) for block in blocks}
        if len(names) != 1 or len(blocks) > MAX_BLOCKS:
            raise InputError(f"a union takes 1 to {MAX_BLOCKS} blocks, all of one family")
        if any("all" in block.values() for block in blocks):
            raise InputError("each block of a union has a definite size, not `all`")
        built, members = [], 0
        for block in map(family(names.pop()).from_statement, blocks):
            built.append(block)
            with suppress(TooLarge):  # a block that is never listed takes no room
                members += len(block.points) + len(block.hypotheses)
            limit_entries(members, MAX_MEMBERS)
        return cls(built)

    @property
    def blocks(self) -> Sequence[ConceptClass]:
        return self._blocks

    @cached_property
    def points(self) -> Sequence[Point]:
        return [(i, x) for i, block in enumerate(self.blocks) for x in block.points]

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return [(i, h) for i, block in enumerate(self.blocks) for h in block.hypotheses]

    def has_point(self, x: Point) -> bool:
        return self._in_a_block(x) and self.blocks[x[0]].has_point(x[1])

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return self._in_a_block(h) and self.blocks[h[0]].has_hypothesis(h[1])

    def _in_a_block(self, pair: object) -> bool:
        return isinstance(pair, tuple) and len(pair) == 2 and pair[0] in range(len(self.blocks))

    def label(self, h: Hypothesis, x: Point) -> Label:
        if h[0] == x[0]:
            inside = self.blocks[h[0]].label(h[1], x[1])
            return ("in", h[0], inside) if self.elsewhere is None else inside
        return ("name", *h) if self.elsewhere is None else self.elsewhere

    @cached_property
    def table(self) -> Table:
        """The blocks' tables along a diagonal, where what they leave unlisted is `elsewhere`."""
        if self.partial or (self.elsewhere is not None and self.alphabet != frozenset({0, 1})):
            return super().table
        tables: list[Table] = []
        for block in self.blocks:
            tables.append(block.table)
            limit_entries(sum(len(table.rows) for table in tables))
        binary = self.elsewhere is not None
        if any(table.binary != binary for table in tables):
            return super().table
        tops = offsets([table.height for table in tables]).tolist()
        return Table(
            tops[-1],
            offsets(np.concatenate([table.lengths for table in tables])),
            np.concatenate([table.rows + top for table, top in zip(tables, tops, strict=False)]),
            np.concatenate([table.codes for table in tables]),
            binary,
        )

    def describe(self) -> str:
        return f"the disjoint union of {' and '.join(block.describe() for block in self.blocks)}"

    def point_name(self, x: Point) -> str:
        return f"{self.blocks[x[0]].point_name(x[1])} of block {x[0]}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"{self.blocks[h[0]].hypothesis_name(h[1])} of block {h[0]}"

    def label_name(self, y: Label) -> str:
        match y:
            case ("in", int(i), inside):
                return self.blocks[i].label_name(inside)
            case ("name", int(i), h):
                return f"own({self.hypothesis_name((i, h))})"
        return str(y)


def in_block(cls: ConceptClass, number: int, members: Members) -> Members:
    """The members of one of the class's `blocks`, as members of the class."""
    if not isinstance(cls, Union):
        return members
    return Members([(number, x) for x in members.points], [(number, h) for h in members.hypotheses])
