"""Drawings made of four shapes. SVG needs no library; PNG and PDF need matplotlib."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from math import cos, pi, sin
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from verifier.wording import printable

XY = tuple[float, float]  # in pixels, with y downwards

INK, GREY, FAINT, PAPER = "#1d2430", "#667085", "#d5dae2", "#ffffff"
# Okabe and Ito's colours, which colour-blind readers can tell apart, and a light tint of each.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
TINTS = ("#cce3f0", "#f7dfcc", "#ccece3", "#f5e4ed", "#faeccc", "#ddf0fb")
FONT_SIZE = 12
LINE_HEIGHT = 17
CHARACTER_WIDTH = 0.61 * FONT_SIZE  # the font is monospaced, so that text can be measured
MARGIN = 16
# How matplotlib begins a PDF. It tells an earlier plot from, say, the paper.
PDF_MARK = "1 0 obj\n<< /Type /Catalog /Pages 2 0 R >>\nendobj\n8 0 obj\n<< /Font 3 0 R"


class Line(NamedTuple):
    points: list[XY]
    colour: str = INK
    width: float = 1
    dashed: bool = False


class Dot(NamedTuple):
    at: XY
    radius: float
    fill: str
    outline: str = "none"


class Box(NamedTuple):
    at: XY
    size: XY
    fill: str


class Text(NamedTuple):
    at: XY
    text: str
    anchor: str = "middle"  # or start, or end
    colour: str = INK


Shape = Line | Dot | Box | Text


@dataclass
class Drawing:
    width: float
    height: float
    caption: str
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes


# From a class of one kind and the points of its witness, to pictures of them.
Diagram = Callable[[Any, Sequence[Any]], Iterable[Drawing]]


def towards(start: XY, distance: float, turns: float) -> XY:
    """`turns` is the direction, as a fraction of a clockwise turn from straight up."""
    return start[0] + distance * sin(2 * pi * turns), start[1] - distance * cos(2 * pi * turns)


def text_width(text: str) -> float:
    return len(printable(text)) * CHARACTER_WIDTH


def shortened(text: str, length: int = 30) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def sheet(title: str, drawings: Iterable[Drawing]) -> Drawing:
    """The drawings one below another, under a title and each above its caption."""
    drawings = list(drawings)
    width = max([480, *(drawing.width for drawing in drawings)])
    page = Drawing(width + 2 * MARGIN, MARGIN, title)

    def paragraph(text: str, colour: str) -> None:
        for line in textwrap.wrap(printable(text), int(width / CHARACTER_WIDTH)):
            page.add(Text((MARGIN, page.height + LINE_HEIGHT / 2), line, "start", colour))
            page.height += LINE_HEIGHT
        page.height += MARGIN

    paragraph(title, INK)
    for drawing in drawings:
        left = (page.width - drawing.width) / 2
        page.add(*(_moved(shape, left, page.height) for shape in drawing.shapes))
        page.height += drawing.height + MARGIN / 2
        paragraph(drawing.caption, GREY)
    return page


def _moved(shape: Shape, right: float, down: float) -> Shape:
    if isinstance(shape, Line):
        return shape._replace(points=[(x + right, y + down) for x, y in shape.points])
    return shape._replace(at=(shape.at[0] + right, shape.at[1] + down))


def svg(drawing: Drawing) -> str:
    width, height = round(drawing.width), round(drawing.height)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    root.attrib |= {
        "viewBox": f"0 0 {width} {height}",
        "width": str(width),
        "height": str(height),
        "font-family": "'DejaVu Sans Mono', Menlo, Consolas, monospace",
        "font-size": str(FONT_SIZE),
    }

    def put(tag: str, **attributes: float | str) -> Element:
        texts = {k: v if isinstance(v, str) else f"{v:.5g}" for k, v in attributes.items()}
        return SubElement(root, tag, {key.replace("_", "-"): text for key, text in texts.items()})

    put("title").text = printable(drawing.caption)
    put("rect", width=width, height=height, fill=PAPER)
    for shape in drawing.shapes:
        match shape:
            case Line(points, colour, thickness, dashed):
                put(
                    "polyline",
                    points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
                    fill="none",
                    stroke=colour,
                    stroke_width=thickness,
                    stroke_dasharray="6 4" if dashed else "none",
                )
            case Dot((x, y), radius, fill, outline):
                put("circle", cx=x, cy=y, r=radius, fill=fill, stroke=outline)
            case Box((x, y), (across, down), fill):
                put("rect", x=x, y=y, width=across, height=down, fill=fill)
            case Text((x, y), text, anchor, colour):
                label = put("text", x=x, y=y, dy="0.35em", text_anchor=anchor, fill=colour)
                label.text = printable(text)
    return tostring(root, encoding="unicode")


def png(drawing: Drawing) -> bytes:
    return _rendered(drawing, format="png", dpi=144)


def pdf(drawing: Drawing) -> bytes:
    """With TrueType fonts, as publishers ask, and no date, so that the bytes repeat."""
    from matplotlib import rc_context

    with rc_context({"pdf.fonttype": 42}):
        return _rendered(drawing, format="pdf", metadata={"CreationDate": None})


def _rendered(drawing: Drawing, **options: Any) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.patches import Circle, Rectangle

    figure = Figure(figsize=(drawing.width / 72, drawing.height / 72))  # a pixel is then a point
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    font: dict[str, Any] = {"family": "monospace", "size": FONT_SIZE, "parse_math": False}
    for layer, shape in enumerate(drawing.shapes):
        match shape:
            case Line(points, colour, width, dashed):
                style = "--" if dashed else "-"
                axes.plot(*zip(*points, strict=True), c=colour, lw=width, ls=style, zorder=layer)
            case Dot(at, radius, fill, outline):
                axes.add_patch(Circle(at, radius, fc=fill, ec=outline, zorder=layer))
            case Box(at, size, fill):
                axes.add_patch(Rectangle(at, *size, fc=fill, zorder=layer))
            case Text(at, text, anchor, colour):
                side = {"start": "left", "middle": "center", "end": "right"}[anchor]
                axes.text(
                    *at, printable(text), ha=side, va="center", c=colour, zorder=layer, **font
                )
    content = BytesIO()
    figure.savefig(content, **options)
    return content.getvalue()
