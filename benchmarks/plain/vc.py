"""The VC dimension of a binary .npy table, with no certificate: depth first, on big integers."""

import sys

import numpy as np

table = np.load(sys.argv[1])
everyone = (1 << len(table)) - 1
packed = np.packbits(table.T, axis=1, bitorder="little")
columns = [int.from_bytes(column.tobytes(), "little") for column in packed]


def deepest(cells: list[int], candidates: list[int], depth: int, best: int) -> int:
    best = max(best, depth)
    for cell in cells:
        candidates = [ones for ones in candidates if 0 != ones & cell != cell]
    for i, ones in enumerate(candidates):
        if depth + len(candidates) - i <= best or 2 ** (best + 1) > len(table):
            break
        halves = sorted((half for c in cells for half in (c & ones, c & ~ones)), key=int.bit_count)
        if halves[0].bit_count() >= 2 ** (best - depth):
            best = deepest(halves, candidates[i + 1 :], depth + 1, best)
    return best


print(deepest([everyone], list({c if c & 1 else everyone ^ c for c in columns}), 0, 0))
