"""What a sweep is, whichever way it holds the table."""

from typing import NamedTuple, Protocol

from verifier.core.goal import Span
from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.runtime.kernels import helper


class Branches(Protocol):
    """The branch of column x holds the sets of the fixed columns, x, and columns after x."""

    def first_solution(self, span: Span, stop: Array) -> tuple[list[int], int]:
        """The free columns of a solution in one of these branches, or none, and the work done.

        Once `stop[0]` is set, the answer means nothing.
        """


class Explored(NamedTuple):
    closed: Span | None  # the branches, if they were gone through and hold no solution
    solution: list[int]
    work: int


def explore(branches: Branches, span: Span, stop: Array) -> Explored:
    solution, work = branches.first_solution(span, stop)
    return Explored(None if solution or stop[0] else span, solution, work)


@helper
def count_shared(
    by_column: Lists, by_row: Lists, x: int, shared: Array, near: Array
) -> tuple[int, int]:
    """Put x in `near`, and then the later columns that list one of its rows.

    Returns their number, and the work. `shared` is zero before, and then holds how many such rows
    each of the later ones lists.
    """
    (starts, rows, _), (row_starts, columns, _) = by_column, by_row
    near[0], count, work = x, 1, 0
    for e in range(starts[x], starts[x + 1]):
        f = row_starts[rows[e] + 1] - 1
        while columns[f] > x:
            y = columns[f]
            near[count] = y
            count += shared[y] == 0
            shared[y] += 1
            f -= 1
        work += row_starts[rows[e] + 1] - f
    return count, work
