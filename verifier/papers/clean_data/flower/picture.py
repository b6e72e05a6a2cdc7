"""The flower as its cells see it."""

from collections.abc import Iterator, Sequence
from math import pi, sin

from verifier.core.values import Point
from verifier.drawing.canvas import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    XY,
    Dot,
    Drawing,
    Line,
    Text,
    towards,
)
from verifier.papers.clean_data.flower.definition import Flower
from verifier.wording import braces

MAX_MARKERS = 600  # a larger witness has its table alone


def diagram(cls: Flower, points: Sequence[Point]) -> Iterator[Drawing]:
    """The markers as each shattered point's cell sees them."""
    if cls.markers > MAX_MARKERS:
        return
    petals = len(cls.halfsets)
    caption = f"The flower of {petals} petals at each shattered point. Its tag hides the grey "
    caption += "petals. A marker is blue if the point's cell fixes it, and otherwise orange."
    drawing = Drawing(400, 210 * ((len(points) + 1) // 2), caption)
    for number, (tag, cell, pair) in enumerate(points):
        hub = (100.0 + 200 * (number % 2), 92.0 + 210 * (number // 2))
        images = dict(zip(map(int, cls.visible[tag]), cell, strict=True))
        for B in range(petals):
            markers = cls.petal(B).tolist()
            outline = [_on_petal(hub, B, petals, step / 48) for step in range(49)]
            drawing.add(Line(outline, FAINT))
            for c, marker in enumerate(markers[1:], 1):
                colour = COLOURS[images[marker] != marker] if marker in images else FAINT
                drawing.add(Dot(_on_petal(hub, B, petals, c / len(markers)), 2.8, colour))
        drawing.add(Dot(hub, 4, INK))
        drawing.add(Text((hub[0], hub[1] + 102), f"tag {tag}, colours {braces(pair)}", colour=GREY))
    yield drawing


def _on_petal(hub: XY, petal: int, petals: int, part: float) -> XY:
    """The place `part` of the way round a petal of a rose curve."""
    spread = min(0.95 / petals, 0.3)
    return towards(hub, 86 * sin(pi * part), petal / petals + (part - 0.5) * spread)
