"""A witness on a line or in the plane, under the shape of each hypothesis. Floats only draw."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import cast

import numpy as np

from verifier.core.values import Array, Hypothesis, Point
from verifier.drawing.canvas import (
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
)
from verifier.formula.definition import FormulaClass

MAX_PANELS = 64
SQUARE, STRIP, GAP = (132, 132), (480, 30), 10  # in pixels
BLANK = -1  # the colour of the label 0, of no label, and of what is outside the domain


def shapes(
    cls: FormulaClass, points: Sequence[Point], hypotheses: Sequence[Hypothesis]
) -> Iterator[Drawing]:
    """A panel for each hypothesis, if points have one or two coordinates."""
    formula, shown = cls.formula, hypotheses[:MAX_PANELS]
    if len(formula.point) > 2:
        return
    plane = len(formula.point) == 2
    width, height = SQUARE if plane else STRIP
    places = np.array([_floats(x[len(formula.sizes) :]) for x in points])
    reach = 0.8 * np.ptp(places, axis=0).max() + formula.point[0].integer or 1
    corner, pixel = (places.min(axis=0) + places.max(axis=0)) / 2 - reach, 2 * reach / width
    across = corner[0] + pixel * (np.arange(width) + 0.5)
    down = corner[-1] + pixel * (np.arange(height)[::-1, None] + 0.5)
    grid = [np.round(axis) if formula.point[0].integer else axis for axis in (across, down)]
    dots = [(x[0], height - x[1] if plane else height - 9) for x in (places - corner) / pixel]

    words = [[float(cast(Fraction, cls.label(h, x))) for x in points] for h in shown]
    labels = sorted({y for word in words for y in word} - {0})
    columns = min(len(shown), 4 if len(shown) <= 16 else 8) if plane else 1
    caption = "Each panel is a hypothesis, in the order of the table, and the points are numbered "
    caption += "as its columns. A colour is a label; 0 is white."
    if len(shown) < len(hypotheses):
        caption += f" These are the first {len(shown)} of {len(hypotheses):,}."
    rows = -(-len(shown) // columns)
    drawing = Drawing(columns * (width + GAP) - GAP, rows * (height + GAP), caption)
    for number, (h, word) in enumerate(zip(shown, words, strict=True)):
        left, top = number % columns * (width + GAP), number // columns * (height + GAP)
        colours = np.broadcast_to(_colours(cls, h, grid, labels), (height, width))
        drawing.add(*_boxes(colours, (left, top)))
        frame = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
        drawing.add(Line([(left + x, top + y) for x, y in frame], FAINT))
        for i, ((x, y), label) in enumerate(zip(dots, word, strict=True), 1):
            fill = COLOURS[labels.index(label) % len(COLOURS)] if label else PAPER
            drawing.add(Dot((left + x, top + y), 4, fill, INK))
            drawing.add(Text((left + x, top + y - 12), str(i), colour=GREY))
    yield drawing


def _floats(member: Sequence[int | str]) -> list[float]:
    return [float(Fraction(coordinate)) for coordinate in member]


def _colours(cls: FormulaClass, h: Hypothesis, grid: list[Array], labels: list[float]) -> Array:
    """At each pixel, the place of its label among the witness's labels."""
    formula = cls.formula
    values = dict(zip(formula.sizes + formula.hypothesis, _floats(h), strict=True))
    values |= dict(zip(formula.point, grid, strict=False))  # type: ignore[arg-type]
    inside, *guards = formula.circuit.hold([formula.is_point, *formula.label.values()], values)
    colours = np.array(BLANK)
    for y, holds in zip(formula.label, guards, strict=True):
        given = np.nan if y is None else np.asarray(y.at(values), float)
        for colour, label in enumerate(labels):
            colours = np.where(inside & holds & np.isclose(given, label), colour, colours)
    return colours


def _boxes(colours: Array, corner: XY) -> Iterator[Box]:
    """Runs of one colour, in bands of equal rows. Bands overlap a little, to leave no seam."""
    top = 0
    for row, band in groupby(colours.tolist()):
        left, rows = 0, len(list(band))
        for colour, run in groupby(row):
            length = len(list(run))
            if colour != BLANK:
                at = corner[0] + left, corner[1] + top
                yield Box(at, (length, rows + 0.5), TINTS[colour % len(TINTS)])
            left += length
        top += rows
