"""Axis-parallel rectangles on an n × n grid, as a rule."""

from itertools import combinations_with_replacement, product


def rectangles(n=4):
    sides = list(combinations_with_replacement(range(n), 2))
    hypotheses = product(sides, sides)
    points = product(range(n), repeat=2)

    def label(rectangle, point):
        return all(low <= x <= high for (low, high), x in zip(rectangle, point, strict=True))

    return hypotheses, points, label
