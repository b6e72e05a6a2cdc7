"""The VC dimension of a narrow binary .npy table, with no certificate: project it, axis by axis."""

import sys

import numpy as np

table = np.load(sys.argv[1])
width = table.shape[1]
given = np.zeros(2**width, bool)
given[table @ (1 << np.arange(width))] = True


def fills(cube: np.ndarray, first: int, drops: int) -> bool:
    if drops == 0:
        return cube.all()
    pairs = ((i, cube.reshape(-1, 2, 1 << i)) for i in range(first, len(cube).bit_length() - 1))
    return any(fills((pair[:, 0] | pair[:, 1]).ravel(), i, drops - 1) for i, pair in pairs)


print(next(width - drops for drops in range(width + 1) if fills(given, 0, drops)))
