"""The Littlestone dimension of a binary .npy table, with no certificate: the mistake game."""

import sys
from functools import cache

import numpy as np

table = np.load(sys.argv[1])
packed = np.packbits(table.T, axis=1, bitorder="little")
columns = [int.from_bytes(column.tobytes(), "little") for column in packed]


@cache
def deep(space: int, depth: int) -> bool:
    if depth == 0:
        return True
    count, need = space.bit_count(), 1 << depth - 1
    return count >= 2 * need and any(
        need <= (space & ones).bit_count() <= count - need
        and deep(space & ones, depth - 1)
        and deep(space & ~ones, depth - 1)
        for ones in columns
    )


depth = 0
while deep((1 << len(table)) - 1, depth + 1):
    depth += 1
print(depth)
