"""A line chart. Floats place the marks and decide nothing."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil, floor, log10

from verifier.drawing.canvas import COLOURS, FAINT, GREY, INK, XY, Dot, Drawing, Line, Text

LEFT, RIGHT, TOP, BOTTOM = 52.0, 386.0, 28.0, 228.0
LEGEND_ROW = 18


def chart(
    axes: tuple[str, str],
    curves: Mapping[str, Sequence[XY]],
    references: Mapping[str, Sequence[XY]],
    caption: str,
) -> Drawing:
    """Measured `curves` in colour, and dashed `references` to hold them against."""
    xs, ys = zip(*(p for c in [*curves.values(), *references.values()] for p in c), strict=True)
    across, up = _ticks(min(xs), max(xs)), _ticks(min(0, *ys), max(ys))

    def place(x: float, y: float) -> XY:
        return (
            LEFT + (RIGHT - LEFT) * (x - across[0]) / (across[-1] - across[0]),
            BOTTOM + (TOP - BOTTOM) * (y - up[0]) / (up[-1] - up[0]),
        )

    drawing = Drawing(400, BOTTOM + 46, caption)
    for y in up:
        height = place(across[0], y)[1]
        drawing.add(Line([(LEFT, height), (RIGHT, height)], FAINT))
        drawing.add(Text((LEFT - 6, height), f"{y:g}", "end", GREY))
    drawing.add(*(Text((place(x, 0)[0], BOTTOM + 14), f"{x:g}", colour=GREY) for x in across))
    drawing.add(Text(((LEFT + RIGHT) / 2, BOTTOM + 32), axes[0]), Text((4, 10), axes[1], "start"))

    def draw(name: str, curve: Sequence[XY], colour: str, dashed: bool) -> None:
        places, legend = [place(*p) for p in sorted(curve)], drawing.height + LEGEND_ROW / 2
        for line in (places, [(LEFT, legend), (LEFT + 26, legend)]):
            drawing.add(Line(line, colour, 1.8, dashed))
        drawing.add(*(Dot(at, 3, colour) for at in places if not dashed))
        drawing.add(Text((LEFT + 34, legend), name, "start"))
        drawing.height += LEGEND_ROW

    for (name, curve), colour in zip(curves.items(), cycle(COLOURS)):
        draw(name, curve, colour, dashed=False)
    for name, curve in references.items():
        draw(name, curve, INK, dashed=True)
    return drawing


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that span the range."""
    span = (high - low) or 1
    unit = 10.0 ** floor(log10(span / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if span / (unit * size) <= 6)
    first = floor(low / step)
    return [step * k for k in range(first, max(ceil(high / step), first + 1) + 1)]
