"""A portal between its public sets."""

from collections.abc import Iterator, Sequence

from verifier.core.values import Point
from verifier.drawing.canvas import (
    COLOURS,
    FAINT,
    INK,
    Dot,
    Drawing,
    Line,
    Text,
    shortened,
)
from verifier.papers.clean_data.portal.definition import Portals

MAX_VERTICES = 16  # a larger witness has its table alone


def diagram(cls: Portals, points: Sequence[Point]) -> Iterator[Drawing]:
    """The first portal e = uw of the witness, between the other edges at its two ends."""
    _, u, w = points[0]
    most = max(cls.G.degree[u], cls.G.degree[w]) - 1
    if most > MAX_VERTICES:
        return
    caption = f"The {cls.point_name(points[0])} and its two public sets. "
    caption += "Every other vertex has a private label there."
    drawing = Drawing(400, 36 * most + 70, caption)
    middle = 18 * most + 40
    ends = {u: (160.0, middle), w: (240.0, middle)}
    drawing.add(Line(list(ends.values()), INK, 4), Text((200, middle - 16), "portal"))
    for label, (end, far, outward) in enumerate([(u, w, -1), (w, u, 1)]):
        others = [v for v in cls.public_set(end, far) if v != end]
        colour, x = COLOURS[label], 200 + 105 * outward
        drawing.add(Text((200 + 100 * outward, 12), f"public label {label}", colour=colour))
        places = {v: (x, middle + 18 * (2 * i + 1 - len(others))) for i, v in enumerate(others)}
        drawing.add(*(Line([ends[end], place], FAINT, 1.5) for place in places.values()))
        for v, (_, y) in places.items():
            name = shortened(cls.names[v], 11)
            drawing.add(Dot((x, y), 7, colour))
            drawing.add(Text((x + 12 * outward, y), name, "start" if label else "end"))
        drawing.add(Dot(ends[end], 9, colour))
    yield drawing
