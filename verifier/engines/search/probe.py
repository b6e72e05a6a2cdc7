"""Quick looks for a solution, so that the checker is seldom sent a bound that is false."""

from math import inf, log
from typing import NamedTuple

import numpy as np

from verifier.core.questions import Columns, Solution
from verifier.core.rules.branching.branches import explore
from verifier.core.rules.branching.sweep import Sweep
from verifier.core.values import Array

GREEDY_COLUMNS = 256


def thinnest_first(question: Columns, columns: Array) -> Array:
    """The order for a sweep: the branches of thin columns die early."""
    table = question.table
    thickness = table.lengths[columns]
    if table.binary:
        thickness = np.minimum(thickness, table.height - thickness)
    return columns[np.argsort(thickness, kind="stable")]


def greedy(question: Columns, order: Array) -> Solution:
    """In a question of sides: take each of the thickest columns that splits every cell so far."""
    table, taken = question.table, []
    cell, sizes = np.zeros(table.height, np.int32), np.array([table.height])
    for x in order[::-1][:GREEDY_COLUMNS].tolist():
        entries, cells = slice(table.starts[x], table.starts[x + 1]), len(sizes)
        listed = 2 * cell[table.rows[entries]] + table.codes[entries]
        halves = np.bincount(listed[listed >= 0], minlength=2 * cells)
        if table.binary:
            halves[::2] = sizes - halves[1::2]
        if halves.all():
            side = table.column(x)
            cell, sizes = np.where((cell < 0) | (side < 0), -1, 2 * cell + side), halves
            taken.append(x)
    return Solution(question, np.array(taken))


class Probe(NamedTuple):
    solution: Solution | None
    rest: float  # an estimate of the work that the whole sweep takes; 0 if it is done


def probe(sweep: Sweep, budget: int, stop: Array) -> Probe:
    """The first few units of the checker's sweep."""
    spent = [0]
    for unit in sweep.units:
        if spent[-1] > budget or stop[0]:  # work grows like a power of the number of units
            half = spent[len(spent) // 2]
            power = log(spent[-1] / half, 2) if half else inf
            return Probe(None, spent[-1] * (len(sweep.units) / len(spent)) ** min(power, 20))
        outcome = explore(sweep.branches, unit, stop)
        if outcome.solution:
            return Probe(sweep.solution(outcome.solution), 0)
        spent.append(spent[-1] + outcome.work)
    return Probe(None, 0)
