"""Pictures of a checked witness: its table, and a diagram where its class or its shape has one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from math import cos, pi, sin
from typing import Any

from verifier.checker import Bounds
from verifier.dimensions.base import ShatteringDimension, members
from verifier.dimensions.ds import DS
from verifier.model.concept_class import braces
from verifier.model.values import Point
from verifier.report.canvas import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    PAPER,
    TINTS,
    XY,
    Box,
    Dot,
    Drawing,
    Line,
    Text,
    shortened,
    text_width,
)
from verifier.report.text import witness_table

MAX_COLUMNS = 24
MAX_VERTICES = 16  # in a diagram; a larger witness has its table alone
MAX_WORDS = 64
MAX_MARKERS = 600
ROW = 24


def pictures(bounds: Bounds) -> list[Drawing]:
    """The most telling picture comes first."""
    if bounds.witness is None or not bounds.lower:
        return []
    return [*_diagrams(bounds), _table(bounds)]


def _diagrams(bounds: Bounds) -> Iterator[Drawing]:
    cls, statement = bounds.cls, bounds.cls.statement
    if not isinstance(bounds.dimension, ShatteringDimension):
        return
    points, hypotheses = members(cls, bounds.witness or {})
    if isinstance(bounds.dimension, DS) and len(points) >= 2 and len(hypotheses) <= MAX_WORDS:
        words = [tuple(cls.label_name(cls.label(h, x)) for x in points) for h in hypotheses]
        yield _pseudo_cube(words, [cls.point_name(x) for x in points])
    if statement["family"] in DIAGRAMS and "all" not in statement.values():
        yield from DIAGRAMS[statement["family"]](cls, points)


def _table(bounds: Bounds) -> Drawing:
    """Within a column, equal labels have equal tints."""
    caption, rows, rest = witness_table(bounds)
    columns = list(zip(*rows, strict=True))
    if len(columns) > MAX_COLUMNS:
        rest += f" The certificate has {len(columns) - MAX_COLUMNS:,} more columns."
    columns = columns[:MAX_COLUMNS]
    widths = [max(text_width(shortened(cell)) for cell in column) + 18 for column in columns]
    drawing = Drawing(sum(widths), ROW * len(rows), f"{caption} {rest}".strip())
    for left, width, column in zip(accumulate([0.0, *widths]), widths, columns, strict=False):
        labels = sorted(set(column[1:]))
        for row, cell in enumerate(column):
            if row and left:
                tint = TINTS[labels.index(cell) % len(TINTS)]
                drawing.add(Box((left + 1, row * ROW + 1), (width - 2, ROW - 2), tint))
            drawing.add(Text((left + width / 2, (row + 0.5) * ROW), shortened(cell)))
    return drawing


def _towards(start: XY, distance: float, turns: float) -> XY:
    """`turns` is the direction, as a fraction of a clockwise turn from straight up."""
    return start[0] + distance * sin(2 * pi * turns), start[1] - distance * cos(2 * pi * turns)


def _pseudo_cube(words: Sequence[tuple[str, ...]], names: Sequence[str]) -> Drawing:
    """A dot per word, joined to its neighbours in a colour per direction."""
    caption = f"A pseudo-cube of {len(words)} words on {len(names)} points. A line joins words "
    caption += "that differ only at the point of its colour."
    stacked = len(words) <= 8  # there is then room for a line of text per point
    labels = [[*map(shortened, word if stacked else [" ".join(word)])] for word in words]
    radius = max(90, 6 * len(words))
    side = max(text_width(line) for label in labels for line in label) + 16
    width = max(2 * (radius + side), *(text_width(shortened(name, 44)) + 50 for name in names))
    centre = (width / 2, radius + 32)
    drawing = Drawing(width, 2 * centre[1] + ROW * len(names), caption)
    lines: dict[tuple[int, tuple[str, ...]], list[int]] = defaultdict(list)
    for number, word in enumerate(words):
        for i in range(len(names)):
            lines[i, word[:i] + word[i + 1 :]].append(number)
    edges = [(i, pair) for (i, _), line in lines.items() for pair in combinations(line, 2)]
    turns = {n: (k + 0.5) / len(words) for k, n in enumerate(_walk([pair for _, pair in edges]))}
    for i, pair in edges:
        ends = [_towards(centre, radius, turns[number]) for number in pair]
        drawing.add(Line(ends, COLOURS[i % len(COLOURS)], 2))
    for number, turn in turns.items():
        anchor = "start" if turn < 0.5 else "end"
        drawing.add(Dot(_towards(centre, radius, turn), 5, INK))
        x, y = _towards(centre, radius + 16, turn)
        for i, text in enumerate(labels[number]):
            down = 14 * i - 7 * (len(labels[number]) - 1)
            drawing.add(Text((x, y + down), text, anchor, COLOURS[i] if stacked else INK))
    for i, name in enumerate(names):
        y = 2 * centre[1] + ROW * (i + 0.5)
        drawing.add(Line([(8, y), (32, y)], COLOURS[i % len(COLOURS)], 3))
        drawing.add(Text((40, y), shortened(name, 44), "start"))
    return drawing


def _walk(edges: Sequence[tuple[int, int]]) -> list[int]:
    """The vertices in depth-first order, which lays a cycle out as a polygon."""
    import networkx as nx

    return list(nx.dfs_preorder_nodes(nx.Graph(edges)))


def _complete_graph(cls: Any, points: Sequence[Point]) -> Iterator[Drawing]:
    if cls.N > MAX_VERTICES:
        return
    names = " and ".join(map(braces, points))
    drawing = Drawing(260, 260, f"The complete graph on {cls.N} vertices. Shattered: {names}.")
    places = [_towards((130, 130), 110, v / cls.N) for v in range(cls.N)]
    drawing.add(*(Line(list(ends), FAINT) for ends in combinations(places, 2)))
    for (u, w), colour in zip(points, COLOURS, strict=False):
        drawing.add(Line([places[u], places[w]], colour, 4))
    for v, place in enumerate(places):
        drawing.add(Dot(place, 12, PAPER, INK), Text(place, str(v)))
    yield drawing


def _portal(cls: Any, points: Sequence[Point]) -> Iterator[Drawing]:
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


def _flower(cls: Any, points: Sequence[Point]) -> Iterator[Drawing]:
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
    return _towards(hub, 86 * sin(pi * part), petal / petals + (part - 0.5) * spread)


DIAGRAMS: dict[str, Callable[[Any, Sequence[Point]], Iterator[Drawing]]] = {
    "kn": _complete_graph,
    "portal": _portal,
    "flower": _flower,
}
