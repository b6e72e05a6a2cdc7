"""The one sweep against brute force, in each of its representations, compiled and not."""

from contextlib import suppress
from functools import partial
from itertools import combinations, cycle
from operator import attrgetter

import numpy as np
import pytest

from oracle import list_ds
from verifier.core.goal import Counterexample
from verifier.core.questions import Columns
from verifier.core.rules.branching import holes, repeats, sides
from verifier.core.rules.branching.branches import explore
from verifier.core.rules.branching.sweep import Sweep
from verifier.core.table import Table
from verifier.errors import Rejected
from verifier.runtime.kernels import Kernel
from verifier.runtime.workers import Workers

GO, STOP = np.zeros(1, np.int64), np.ones(1, np.int64)


@pytest.fixture(params=[False, True], ids=["plain", "compiled"])
def compiled(request, monkeypatch):
    choice = Kernel.compiled if request.param else attrgetter("plain")
    monkeypatch.setattr(Kernel, "for_work", lambda kernel, _: choice(kernel))
    return request.param


@pytest.fixture(params=["sparse", "dense", "mixed"])
def layout(request, monkeypatch):
    ratio = {"sparse": 0, "dense": 10**6, "mixed": 3}[request.param]
    monkeypatch.setattr(holes, "MAX_WIDTH", 0)
    if request.param != "mixed":  # repeated rows then fill many words
        monkeypatch.setattr(
            "verifier.core.rules.branching.sweep.distinct_rows", lambda table: table
        )
    monkeypatch.setattr(sides, "SPARSE_COLUMN", ratio)
    monkeypatch.setattr(sides, "SPARSE_TABLE", 0)


def question_of(matrix, neighbours=0):
    """An entry of −1 is on neither side, or is a private label."""
    table = Table.of_labels(matrix) if neighbours else Table.of_matrix(matrix)
    return Columns(table, np.arange(table.width), neighbours)


def solves(matrix, columns, neighbours=0):
    words = {word for word in map(tuple, matrix[:, columns].tolist()) if min(word) >= 0}
    if neighbours:
        return bool(words) and list_ds(list(words), neighbours) == len(columns)
    return len(words) == 2 ** len(columns)


def assert_each_branch(matrix, size, fixed, neighbours=0):
    """Returns which answers occurred."""
    chosen, order = list(range(fixed)), np.arange(fixed, matrix.shape[1])
    swept, answers = Sweep(question_of(matrix, neighbours), chosen, order, size), []
    for place, x in enumerate(swept.order):
        rests = combinations(swept.order[place + 1 :], size - fixed - 1)
        expected = any(solves(matrix, [*chosen, x, *rest], neighbours) for rest in rests)
        outcome = explore(swept.branches, (place, place + 1), GO)
        assert (bool(outcome.solution), outcome.closed is None) == (expected, expected)
        if expected:
            assert solves(matrix, swept.solution(outcome.solution).columns, neighbours)
        answers.append(expected)
    for first in range(len(answers)):  # a unit may hold many branches
        outcome = explore(swept.branches, (first, min(first + 3, len(answers))), GO)
        assert bool(outcome.solution) == any(answers[first : first + 3])
    return set(answers)


def skewed(rng, labels, size, width):
    """About as many rows as a solution takes, with sparse and dense columns."""
    height = int(rng.integers(2**size, 6 * len(labels) ** size))
    weights = rng.random((width, len(labels))) + 0.1
    return np.column_stack([rng.choice(labels, height, p=w / w.sum()) for w in weights])


def random_cases(seeds, labels, largest, width=10):
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        size = 2 + seed % (largest - 1)
        yield skewed(rng, labels, size, width), size, int(rng.integers(0, size - 1))


@pytest.mark.parametrize(("labels", "largest"), [([0, 1], 5), ([-1, 0, 1], 4)])
def test_sides_of_random_tables(labels, largest, layout, compiled):
    cases = random_cases(24 if compiled else 8, labels, largest)
    assert set().union(*(assert_each_branch(*case) for case in cases)) == {False, True}


def test_holes_of_random_tables():
    answers = set()
    for matrix, size, fixed in random_cases(60, [0, 1], 6):
        assert type(Sweep(question_of(matrix), [], np.arange(10), size).branches) is holes.Holes
        answers |= assert_each_branch(matrix, size, fixed)
    assert answers == {False, True}


@pytest.mark.parametrize(
    ("labels", "neighbours"), [([0, 1, 2], 1), ([-1, 0, 1, 2], 1), ([0, 1, 2], 2)]
)
def test_pseudo_cubes_of_random_tables(labels, neighbours, compiled):
    answers = set()
    for matrix, size, fixed in random_cases(30 if compiled else 6, labels, 4, width=7):
        height = min(len(matrix), 3**size * neighbours**2)
        answers |= assert_each_branch(matrix[:height], size, fixed, neighbours)
    assert answers == {False, True}


def planted(rng, core, width, height, blank=0):
    """A wide table whose only solution is `core`, which needs each of its rows.

    The other columns are copies of the core's with an entry changed, so that they nearly do too.
    Rows are repeated, so that counting alone does not tell.
    """
    count, size = core.shape
    matrix = core[:, np.arange(width) % size]
    for x in range(size, width):
        # All copies of a column move a row towards one end of it, so none makes up for another.
        movable = np.flatnonzero(core[:, x % size] != blank)
        matrix[rng.choice(movable), x] = blank
    rare = rng.integers(count)
    again = rng.choice(np.delete(np.arange(count), rare), height - count)
    rows, columns = rng.permutation([*range(count), *again]), rng.permutation(width)
    return matrix[rows][:, columns], np.flatnonzero(columns < size), rows == rare


def solution_of(matrix, size, neighbours=0):
    question = question_of(matrix, neighbours)
    try:
        Sweep(question, [], np.arange(matrix.shape[1]), size).refute(Workers())
    except Counterexample as counterexample:
        return sorted(counterexample.found.columns.tolist())
    return None


def cube(size):
    return np.arange(2**size)[:, None] >> np.arange(size) & 1


@pytest.mark.parametrize("blank", [0, -1], ids=["total", "partial"])
def test_a_barely_shattered_set_in_a_wide_table(blank, layout, compiled):
    small = [(2, 70, 64), (3, 17, 129)]
    large = [(2, 700, 9), (3, 200, 128), (4, 65, 16), (5, 40, 700), (7, 24, 192), (9, 17, 2000)]
    for seed, (size, width, height) in enumerate(small + large if compiled else small):
        matrix, core, rare = planted(np.random.default_rng(seed), cube(size), width, height, blank)
        assert solution_of(matrix, size) == core.tolist(), seed
        assert solution_of(matrix[~rare], size) is None, seed


def test_a_bare_pseudo_cube_in_a_wide_table(compiled):
    hexagon = np.array([(a, b) for a in range(3) for b in range(3) if a != b])
    prism = np.array([(*word, c) for word in hexagon for c in range(2)])
    cases = [(hexagon, 70, 9), (prism, 140, 40), (prism, 64, 12)]
    for seed, (shape, width, height) in enumerate(cases * 3 if compiled else cases[:1]):
        matrix, core, rare = planted(np.random.default_rng(seed), shape, width, height, blank=-1)
        assert solution_of(matrix, shape.shape[1], 1) == core.tolist(), seed
        assert solution_of(matrix[~rare], shape.shape[1], 1) is None, seed


@pytest.mark.parametrize("gap", [62, 63, 64, 126])
def test_a_pseudo_cube_with_no_row_to_spare_at_the_edge_of_a_batch(gap, compiled):
    """Between its columns stand others that list every row, and yet carry no pseudo-cube."""
    fillers = np.arange(2 * gap)[:, None] + [0, 0, 0, 1]
    matrix = np.vstack([[0, 0, 1, 1], fillers[:gap], [0, 1, 0, 1], fillers[gap:]]).T
    assert solution_of(matrix, 2, 1) == [0, gap + 1]


def test_one_side_of_a_sparse_column_is_not_enough(layout, compiled):
    """Every pattern but that of all zeros, which a row that no column lists then supplies."""
    assert solution_of(np.tile(cube(4)[1:], (3, 1)), 4) is None
    assert solution_of(np.tile(cube(4), (3, 1))[:-16][::-1][:-1], 4) == [0, 1, 2, 3]


def test_only_equal_columns_and_rows_count_once(monkeypatch):
    matrix = np.array([[1, 1, 1, 0, 1], [0, 0, 0, 1, 0], [-1, 0, -1, -1, -1]])
    table, columns = Table.of_labels(np.tile(matrix, (2, 1))), np.array([4, 0, 1, 2, 3])
    once = repeats.distinct_rows(table)
    assert np.array_equal([once.column(x) for x in range(5)], matrix.T)
    assert repeats.distinct_columns(table, columns).tolist() == [1, 2, 3]
    monkeypatch.setattr(repeats, "_salt", lambda count: np.zeros(count, np.uint32))  # sums collide
    assert repeats.distinct_rows(table) is table
    assert repeats.distinct_columns(table, columns).tolist() == [1, 2, 3]


def test_a_call_that_is_dropped_can_be_made_again(layout, monkeypatch):
    """As when machine code takes over from the uncompiled kernel, with the same arguments."""

    class Impatient:
        def __init__(self, polls):
            self.polls = iter(range(polls))

        def __getitem__(self, _):
            return 0 * next(self.polls)

    def twice(kernel, *arguments):
        with suppress(StopIteration):
            kernel.plain(*arguments[:-1], Impatient(next(polls)))
        return kernel.plain(*arguments)

    polls = cycle([1, 2, 3, 5, 8])
    monkeypatch.setattr(Kernel, "for_work", lambda kernel, _: partial(twice, kernel))
    for labels, neighbours in ([0, 1], 0), ([0, 1, 2], 1):
        for matrix, size, fixed in random_cases(3, labels, 4, width=6):
            assert_each_branch(matrix[:40], size, fixed, neighbours)


@pytest.mark.parametrize("neighbours", [0, 1])
def test_a_stopped_branch_is_not_closed(neighbours):
    swept = Sweep(question_of(cube(3), neighbours), [], np.arange(3), 3)
    assert explore(swept.branches, (0, 1), STOP).closed is None


def test_a_branch_that_gets_no_outcome_is_rejected():
    class Forgetful(Workers):
        def map(self, task, shared, units):
            yield from super().map(task, shared, [units[1], *units[1:]])

    swept = Sweep(question_of(np.eye(8, dtype=int)), [], np.arange(8), 2)
    swept.refute(Workers())
    with pytest.raises(Rejected, match="a branch was not checked"):
        swept.refute(Forgetful())
