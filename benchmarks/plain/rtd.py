"""RTD of a binary .npy table, with no certificate: peel the one-inclusion graph, if that works."""

import sys

import numpy as np


def bitsets(matrix: np.ndarray) -> list[int]:
    packed = np.packbits(matrix, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


table = np.load(sys.argv[1])
columns, row = bitsets(table.T), {word: i for i, word in enumerate(bitsets(table))}
edges = {word: {x for x in range(len(columns)) if word ^ 1 << x in row} for word in row}
left, budget = sum(1 << i for i in row.values()), 0
while edges:
    due, before = [word for word in edges if len(edges[word]) <= budget], len(edges)
    if not due:
        budget += 1
        continue
    while due:
        if (word := due.pop()) not in edges:
            continue
        agreeing = left
        for x in edges[word]:
            agreeing &= columns[x] if word >> x & 1 else ~columns[x]
        for _ in range(budget - len(edges[word])):
            if agreeing != 1 << row[word]:
                sides = (c if word >> x & 1 else ~c for x, c in enumerate(columns))
                agreeing = min((agreeing & side for side in sides), key=int.bit_count)
        if agreeing == 1 << row[word]:
            left ^= agreeing
            for x in edges.pop(word):
                edges[word ^ 1 << x].discard(x)
                if len(edges[word ^ 1 << x]) <= budget:
                    due.append(word ^ 1 << x)
    if len(edges) == before:
        sys.exit("the degrees do not settle it")
print(budget)
