"""How much the kernel would have to compute for a table, counted by a dry run of its checker.

The kernel keeps all that it computes, so steps measure both time and memory. The functions are
named after the library's. A wrong count costs time, and decides nothing.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import combinations
from operator import or_
from typing import TypeVar

from verifier.errors import TooLarge
from verifier.lean.listing import Listing

MAX_STEPS = 200_000  # about 25 s and 2 GB
STEPS_PER_ENTRY = 6  # to read a number of the table, and put it in a set

Split = list[int]
State = TypeVar("State")
Narrow = Callable[[int, State, Split, list[Split]], tuple[State, list[Split]]]


def limit(listing: Listing) -> None:
    """Raise `TooLarge` as soon as the count passes the limit."""
    run, table, size = DryRun(), listing.table, (listing.searched or 0) + 1
    entries = len(table.rows) if table.binary else table.height * table.width
    run.spend(STEPS_PER_ENTRY * (entries + 3 * table.width))
    columns = list(listing.columns())
    if witness := listing.witness:
        words = len(witness.hypotheses)
        run.spend(3 * words * sum(len(rows) + 1 for x in witness.points for rows in columns[x]))
        if listing.dimension == "ds":
            run.spend(words * words * len(witness.points))
    if listing.upper is not None:
        everyone = (1 << table.height) - 1
        splits = []
        for lists in columns:
            parts = [sum(1 << row for row in rows) for rows in lists]
            parts = [everyone ^ parts[0], *parts] if table.binary else parts
            splits += run.splits_of(listing.question, size, parts)
        if all(len(split) == 2 for split in splits):
            run.sweep(run.narrow_sides, size, [everyone], splits)
        else:
            run.sweep(run.narrow_peeling, size, (list[Split](), everyone), splits)


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class DryRun:
    steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLarge(f"Lean's kernel would take more than {MAX_STEPS:,} steps on its table")

    def has_bits(self, need: int, rows: int) -> bool:
        self.spend(2 + min(need, rows.bit_count()))
        return rows.bit_count() >= need

    def splits_of(self, question: str, size: int, parts: Split) -> list[Split]:
        heavy = [part for part in parts if self.has_bits(1 << size - 1, part)]
        if question == "agreements":
            splits = ([_union(parts) ^ part, part] for part in heavy)
            return [split for split in splits if self.has_bits(1 << size - 1, split[0])]
        if question == "pairs":
            self.spend(len(heavy) ** 2)
            return [list(pair) for pair in combinations(heavy, 2)]
        return [heavy] if len(heavy) > 1 else []

    def sweep(self, narrow: Narrow[State], missing: int, state: State, left: list[Split]) -> None:
        for i in range(len(left) - missing + 1 if missing else 0):
            self.spend(missing)
            self.sweep(narrow, missing - 1, *narrow(missing - 1, state, left[i], left[i + 1 :]))

    def narrow_sides(
        self, missing: int, cells: list[int], y: Split, left: list[Split]
    ) -> tuple[list[int], list[Split]]:
        need, halves = 1 << max(missing - 1, 0), list[int]()
        for cell in cells:
            halves[:0] = cell & y[1], cell & y[0]
            for half in halves[:2]:
                left = [z for z in left if all(self.has_bits(need, half & s) for s in z[::-1])]
                if len(left) < missing:
                    return [], []
        return halves, left

    def narrow_peeling(
        self, missing: int, state: tuple[list[Split], int], y: Split, later: list[Split]
    ) -> tuple[tuple[list[Split], int], list[Split]]:
        chosen = [y, *state[0]]
        rows, need = self.peel(1 << missing, chosen, state[1]), 1 << max(missing - 1, 0)
        return (chosen, rows), [z for z in later if self.peel(need, [z, *chosen], rows)]

    def peel(self, need: int, chosen: list[Split], rows: int) -> int:
        before = -1
        while rows != before:
            before = rows
            for i, split in enumerate(chosen):
                rows = self.with_neighbour(need, split, chosen[:i] + chosen[i + 1 :], rows)
        return rows

    def with_neighbour(self, need: int, split: Split, others: list[Split], cell: int) -> int:
        self.spend(4)
        if not others:
            heavy = [part for part in split if self.has_bits(need, cell & part)]
            return cell & _union(heavy) if len(heavy) > 1 else 0
        cells = (cell & part for part in others[0] if cell)
        return _union(self.with_neighbour(need, split, others[1:], each) for each in cells)
