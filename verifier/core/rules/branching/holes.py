"""Sweeping a narrow binary table from the top down, on the words that its rows miss.

A set of columns is shattered exactly if no word on it is missed. Dropping a column leaves a word
missed exactly if both of its extensions were.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from verifier.core.goal import Span
from verifier.core.table import Table
from verifier.core.values import Array

MAX_WIDTH = 24


def cost(width: int, size: int) -> int:
    """In the units of `Explored.work`."""
    return comb(width + 1, size + 1) * _step(width)


def _step(width: int) -> int:
    return 200 + (1 << width) // 32


class Holes(NamedTuple):
    """Sets of words are bitsets. Free column x is digit number x of a word, from the highest."""

    missed: int
    zero_at: list[int]  # by free column: the words that have a 0 there
    digit: list[int]  # by free column: what a 1 there adds to a word
    missing: int  # the number of free columns in a solution

    @classmethod
    def of(cls, table: Table, fixed: int, missing: int) -> "Holes":
        """The table starts with the `fixed` columns, which become the lowest digits."""
        width, words = table.width, np.zeros(table.height, np.int32)
        for x in range(width):
            digit = 1 << (x if x < fixed else width - 1 - (x - fixed))
            words[table.rows[table.starts[x] : table.starts[x + 1]]] += digit
        missed = np.ones(1 << width, bool)
        missed[words] = False
        bitset = int.from_bytes(np.packbits(missed, bitorder="little").tobytes(), "little")
        digits, zero_at = [1 << (width - 1 - x) for x in range(width - fixed)], []
        for digit in digits:
            zeros, period = (1 << digit) - 1, 2 * digit
            while period < 1 << width:
                zeros, period = zeros | zeros << period, 2 * period
            zero_at.append(zeros)
        return cls(bitset, zero_at, digits, missing)

    def first_solution(self, span: Span, stop: Array) -> tuple[list[int], int]:
        width, drops = len(self.digit), 0

        def without(missed: int, x: int) -> int:
            nonlocal drops
            drops += 1
            return missed & (missed >> self.digit[x]) & self.zero_at[x]

        def kept(missed: int, first: int, spare: int) -> list[int] | None:
            """The columns from `first` on, less `spare` of them, on which no word is missed."""
            if not missed:
                return list(range(first + spare, width))
            if spare and not stop[0]:
                for x in range(first, width - spare + 1):
                    if (rest := kept(without(missed, x), x + 1, spare - 1)) is not None:
                        return [*range(first, x), *rest]
            return None

        missed, solution = self.missed, []
        for x in range(min(span[1], width - self.missing + 1)):
            rest = kept(missed, x + 1, width - x - self.missing) if x >= span[0] else None
            if rest is not None:
                solution = [x, *rest]
                break
            missed = without(missed, x)
        return solution, drops * _step(self.digit[0].bit_length())
