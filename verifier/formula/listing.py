"""The integer solutions of a condition that bounds its variables."""

from collections.abc import Iterable, Iterator
from math import prod

import numpy as np

from verifier.core.values import Array
from verifier.errors import TooLarge
from verifier.formula.circuit import Circuit, Literal
from verifier.formula.polynomial import Polynomial, Symbol
from verifier.runtime.deadline import checkpoint

MAX_MEMBERS = 1_000_000
MAX_STEPS = 1_000_000  # of narrowing, where trying a box of numbers counts as BOX_STEPS
BOX, BOX_STEPS = 1 << 15, 200
FUEL = 4096  # the parts of a condition share it, so that a tangled one costs little

Box = dict[tuple[Symbol, int], int]  # (v, 1): n says that v ≤ n, and (v, −1): n that −v ≤ n


class IntegerSolutions:
    """Narrowing a box drops no solution; each number that is left in it is then tried."""

    def __init__(self, circuit: Circuit, condition: Literal, variables: list[Symbol]) -> None:
        self.circuit, self.condition, self.variables = circuit, condition, variables
        self.steps = 0

    def members(self) -> list[tuple[int, ...]]:
        """In lexicographic order."""
        found: list[tuple[int, ...]] = []
        for ranges in self._small_boxes():
            checkpoint()
            self._spend(BOX_STEPS)
            count, columns = prod(map(len, ranges)), []
            axes = exact(
                [np.array(r, object) for r in ranges], self.circuit.atoms([self.condition])
            )
            for i, axis in enumerate(axes):
                columns.append(np.resize(axis.repeat(prod(map(len, axes[i + 1 :]))), count))
            values = dict(zip(self.variables, columns, strict=True))
            holds = np.broadcast_to(self.circuit.hold([self.condition], values)[0], count)
            found += zip(*(column[holds].tolist() for column in columns), strict=True)
            if len(found) > MAX_MEMBERS:
                raise TooLarge(f"it has more than {MAX_MEMBERS:,} points or hypotheses")
        return found

    def _small_boxes(self) -> Iterator[list[range]]:
        waiting: list[Box] = [{}]
        while waiting:
            if (box := self._narrow(self.condition, waiting.pop(), FUEL)) is None:
                continue
            for v in self.variables:
                if (v, 1) not in box or (v, -1) not in box:
                    raise TooLarge(f"`where` gives no bounds on {v.name}")
            widths = [box[v, 1] + box[v, -1] + 1 for v in self.variables]
            if prod(widths) <= BOX:
                yield [range(-box[v, -1], box[v, 1] + 1) for v in self.variables]
            else:
                v = next(v for v, width in zip(self.variables, widths, strict=True) if width > 1)
                middle = (box[v, 1] - box[v, -1]) // 2
                waiting += [box | {(v, -1): -middle - 1}, box | {(v, 1): middle}]

    def _narrow(self, literal: Literal, box: Box, fuel: int) -> Box | None:
        """A box that holds each solution of the literal in this box; None if there is none."""
        self._spend(1)
        gate = self.circuit.gates[abs(literal)]
        if isinstance(gate, Polynomial):
            return _narrow_linear(self.circuit.inequality(literal)[0], box)
        if not fuel:
            return box
        if literal < 0:
            boxes = [self._narrow(-part, box, fuel // len(gate)) for part in gate]
            left = [each for each in boxes if each is not None]
            sides = [side for side in left[0] if all(side in each for each in left)] if left else []
            return {side: max(each[side] for each in left) for side in sides} if left else None
        for _ in gate:
            before = box
            for part in gate:
                if (narrowed := self._narrow(part, box, fuel // len(gate))) is None:
                    return None
                box = narrowed
            if box == before:
                break
        return box

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLarge("its points or hypotheses take too long to list")


def _narrow_linear(p: Polynomial, box: Box) -> Box | None:
    """By p ≥ 0, no term is below minus the greatest sum of the others."""
    if any(len(m) > 1 or m[0].quotient for m in p.terms if m):
        return box
    terms = {(m[0], 1 if c > 0 else -1): max(c, -c) for m, c in p.terms.items() if m}
    greatest = {side: c * box[side] for side, c in terms.items() if side in box}
    total, narrowed = p.constant + sum(greatest.values()), dict(box)
    for (v, sign), c in terms.items():
        if len(greatest) - ((v, sign) in greatest) == len(terms) - 1:
            bound = (total - greatest.get((v, sign), 0)) // c
            narrowed[v, -sign] = min(bound, box.get((v, -sign), bound))
            if (v, sign) in box and box[v, sign] + narrowed[v, -sign] < 0:
                return None
    return narrowed


def exact(columns: list[Array], polynomials: Iterable[Polynomial]) -> list[Array]:
    """Columns of Python's integers as machine integers, if the polynomials cannot overflow."""
    largest = max(np.abs(column).max(initial=0) for column in columns)
    small = max([largest, *(p.magnitude(largest) for p in polynomials)]) < 2**62
    return [column.astype(np.int64) for column in columns] if small else columns
