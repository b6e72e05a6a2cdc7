"""Quick looks for a solution, so that the checker is seldom sent a bound that is false."""

from math import ceil, log
from typing import NamedTuple

import numpy as np

from verifier.core.questions import Columns, Solution
from verifier.core.rules.branching.branches import explore
from verifier.core.rules.branching.sweep import Sweep
from verifier.core.values import Array

GREEDY_COLUMNS = 256
STRIDE = 1.5


def thinnest_first(question: Columns, columns: Array) -> Array:
    """The order for a sweep: the branches of thin columns die early."""
    return columns[np.argsort(question.table.rarer_counts()[columns], kind="stable")]


def greedy(question: Columns, columns: Array) -> Solution:
    """In a question of sides: take each of the thickest columns that splits every cell so far."""
    table, taken = question.table, []
    cell, sizes = np.zeros(table.height, np.int64), np.array([table.height])
    thickest = columns[np.argsort(-table.rarer_counts()[columns], kind="stable")]
    for x in thickest[:GREEDY_COLUMNS].tolist():
        entries, cells = slice(table.starts[x], table.starts[x + 1]), len(sizes)
        listed = 2 * cell[table.rows[entries]] + table.codes[entries]
        halves = np.bincount(listed[listed >= 0], minlength=2 * cells)
        if table.binary:
            halves[::2] = sizes - halves[1::2]
        if halves.all():
            cell = 2 * cell if table.binary else np.full(table.height, -1)
            cell[table.rows[entries]], sizes = np.maximum(listed, -1), halves
            taken.append(x)
    return Solution(question, np.array(taken))


class Probe(NamedTuple):
    solution: Solution | None
    work: float  # an estimate for the whole sweep; 0 if the probe went through all of it


def probe(sweep: Sweep, budget: int, stop: Array) -> Probe:
    """The first units of the checker's sweep, and then ever later ones while they are cheap."""
    works: dict[int, int] = {}  # by the unit's number, from 1
    number, count, spent, power = 1, len(sweep.units), 0, 0.0
    while number <= count and not stop[0]:
        outcome = explore(sweep.branches, sweep.units[number - 1], stop)
        if outcome.solution:
            return Probe(sweep.solution(outcome.solution), 0)
        works[number], spent = outcome.work + 1, spent + outcome.work
        if spent > budget:  # a unit's work grows like a power of its number
            earlier = max((n for n in works if 2 * n <= number), default=0)
            power = log(works[number] / works[earlier], number / earlier) if earlier else sweep.size
            power = min(max(power, 0), sweep.size)
            if works[number] * STRIDE**power > 4 * budget:
                break
        number = ceil(number * STRIDE) if spent > budget else number + 1
    if len(works) == count:
        return Probe(None, 0)
    numbers, last = np.arange(1, count + 1), max(works, default=1)
    known = np.interp(numbers, [0, *works], [0, *works.values()])
    return Probe(None, float(known @ np.maximum(numbers / last, 1) ** power))
