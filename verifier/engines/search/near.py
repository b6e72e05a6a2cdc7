"""The columns that lie near a first column."""

from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.runtime.kernels import helper


@helper
def overlapping(
    by_column: Lists, by_row: Lists, x: int, need: int, most: int, tally: Array, out: Array
) -> int:
    """Put in `out` the columns after x that share `need` to `most` listed rows with it.

    Returns how many there are. `tally` is zero before and after.
    """
    row_starts, columns, _ = by_row
    rows = by_column[1][by_column[0][x] : by_column[0][x + 1]]
    count = 0
    for row in rows:
        for e in range(row_starts[row + 1] - 1, row_starts[row] - 1, -1):
            y = columns[e]
            if y <= x:
                break
            out[count] = y
            count += tally[y] == 0
            tally[y] += 1
    kept = 0
    for y in out[:count]:
        out[kept] = y
        kept += need <= tally[y] <= most
        tally[y] = 0
    return kept
