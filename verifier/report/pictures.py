"""Pictures of a checked witness: its table, and a diagram where its class or its shape has one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.ds import DS
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.drawing.canvas import (
    COLOURS,
    INK,
    TINTS,
    Box,
    Dot,
    Drawing,
    Line,
    Text,
    shortened,
    text_width,
    towards,
)
from verifier.drawing.shapes import shapes
from verifier.formula.definition import FormulaClass
from verifier.registry import PAPERS
from verifier.report.text import witness_table
from verifier.report.witness import class_of

MAX_COLUMNS = 24
MAX_WORDS = 64
ROW = 24


def pictures(bounds: Bounds) -> list[Drawing]:
    """The most telling picture comes first."""
    if bounds.witness is None or not bounds.lower:
        return []
    return [*_diagrams(bounds), _table(bounds)]


def _diagrams(bounds: Bounds) -> Iterator[Drawing]:
    cls, witness = class_of(bounds), bounds.witness
    if not (isinstance(bounds.dimension, ShatteringDimension) and isinstance(witness, Members)):
        return
    points, hypotheses = witness.points, witness.hypotheses
    if isinstance(bounds.dimension, DS) and len(points) >= 2 and len(hypotheses) <= MAX_WORDS:
        words = [tuple(cls.label_name(cls.label(h, x)) for x in points) for h in hypotheses]
        yield _pseudo_cube(words, [cls.point_name(x) for x in points])
    if isinstance(cls, FormulaClass):
        yield from shapes(cls, points, hypotheses)
    for paper in PAPERS:
        diagram = paper.diagrams().get(cls.statement["family"])
        if diagram and not cls.across_sizes:
            yield from diagram(cls, points)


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
        ends = [towards(centre, radius, turns[number]) for number in pair]
        drawing.add(Line(ends, COLOURS[i % len(COLOURS)], 2))
    for number, turn in turns.items():
        anchor = "start" if turn < 0.5 else "end"
        drawing.add(Dot(towards(centre, radius, turn), 5, INK))
        x, y = towards(centre, radius + 16, turn)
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
