"""The complete graph, with the shattered edges."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from verifier.core.values import Point
from verifier.drawing.canvas import (
    COLOURS,
    FAINT,
    INK,
    PAPER,
    Dot,
    Drawing,
    Line,
    Text,
    towards,
)
from verifier.papers.clean_data.kn.definition import CompleteGraph
from verifier.wording import braces

MAX_VERTICES = 16  # a larger witness has its table alone


def diagram(cls: CompleteGraph, points: Sequence[Point]) -> Iterator[Drawing]:
    if cls.N > MAX_VERTICES:
        return
    names = " and ".join(map(braces, points))
    drawing = Drawing(260, 260, f"The complete graph on {cls.N} vertices. Shattered: {names}.")
    places = [towards((130, 130), 110, v / cls.N) for v in range(cls.N)]
    drawing.add(*(Line(list(ends), FAINT) for ends in combinations(places, 2)))
    for (u, w), colour in zip(points, COLOURS, strict=False):
        drawing.add(Line([places[u], places[w]], colour, 4))
    for v, place in enumerate(places):
        drawing.add(Dot(place, 12, PAPER, INK), Text(place, str(v)))
    yield drawing
