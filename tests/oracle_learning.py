"""Littlestone, star, teaching and RTD by brute force, straight from their definitions."""

from functools import cache
from itertools import combinations


def point_sets(words):
    width = len(next(iter(words)))
    return (S for size in range(width + 1) for S in combinations(range(width), size))


def littlestone(rows, undefined=None):
    @cache
    def depth(words):
        best = 0
        for x in range(len(rows[0])):
            labels = {w[x] for w in words} - {undefined}
            sides = [frozenset(w for w in words if w[x] == y) for y in labels]
            for left, right in combinations(sides, 2):
                best = max(best, 1 + min(depth(left), depth(right)))
        return best

    return depth(frozenset(map(tuple, rows)))


def star(rows):
    def is_star(centre, S):
        differences = {tuple(x for x in S if row[x] != centre[x]) for row in rows}
        return all((x,) in differences for x in S)

    return max(len(S) for S in point_sets(rows) for centre in rows if is_star(centre, S))


def examples_needed(h, words):
    for S in point_sets(words):
        if all(any(g[x] != h[x] for x in S) for g in words - {h}):
            return len(S)
    raise AssertionError("all points together teach any word")


def teaching(rows):
    words = set(map(tuple, rows))
    return max(examples_needed(h, words) for h in words)


def rtd(rows):
    words, worst = set(map(tuple, rows)), 0
    while words:
        needed = {h: examples_needed(h, words) for h in words}
        easiest = min(needed.values())
        words, worst = {h for h in words if needed[h] > easiest}, max(worst, easiest)
    return worst


ORACLES = {"littlestone": littlestone, "star": star, "teaching": teaching, "rtd": rtd}
