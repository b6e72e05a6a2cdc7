"""The search that a one-off script does: level by level, in plain Python, with no certificate.

Usage: levelwise.py DIMENSION TABLE.csv
"""

import csv
import sys
from collections import Counter
from itertools import combinations, product
from operator import eq, itemgetter


def partial_vc(words, k):
    return sum("*" not in word for word in words) == 2**k


def ds(words, k):
    while words:
        lines = Counter((i, w[:i], w[i + 1 :]) for w in words for i in range(k))
        kept = {w for w in words if all(lines[i, w[:i], w[i + 1 :]] > 1 for i in range(k))}
        if kept == words:
            return True
        words = kept
    return False


def natarajan(words, _):
    pairs = [combinations(set(labels), 2) for labels in zip(*words, strict=True)]
    return any(all(word in words for word in product(*box)) for box in product(*pairs))


def graph(words, k):
    return any(len({tuple(map(eq, f, word)) for word in words}) == 2**k for f in words)


def dimension(rows, shattered):
    """A set is tried only if all of its subsets on the level below are shattered."""
    level, k = {()}, 0
    while level:
        k += 1
        grown = {(*s, x) for s in level for x in range(max(s, default=-1) + 1, len(rows[0]))}
        level = {
            points
            for points in grown
            if all(subset in level for subset in combinations(points, k - 1))
            and shattered({tuple(word) for word in map(itemgetter(*points), rows)}, k)
        }
    return k - 1


if __name__ == "__main__":
    tests = {"partial-vc": partial_vc, "ds": ds, "natarajan": natarajan, "graph": graph}
    with open(sys.argv[2], newline="") as file:
        print(dimension(list(csv.reader(file)), tests[sys.argv[1]]))
