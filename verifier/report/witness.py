"""A checked witness for people: a table whose first row is its header."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import cast

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.values import Array, Hypothesis, Label

MAX_SHOWN_POINTS = 24
MAX_SHOWN_BITS = 2_000

Rows = list[list[str]]


def class_of(bounds: Bounds) -> ConceptClass:
    """The checker sees a definition alone, but every registered class has names too."""
    return cast(ConceptClass, bounds.cls)


def witness_rows(bounds: Bounds, enough: int | None = None) -> Rows:
    """Hypotheses after the first `enough` may be left out."""
    cls, witness = class_of(bounds), bounds.witness
    if isinstance(bounds.dimension, ShatteringDimension) and isinstance(witness, Members):
        return label_rows(cls, Members(witness.points, witness.hypotheses[:enough]))
    from verifier.core.dimensions import hollow_star, levels, littlestone, scheme, teaching

    match witness:
        case Members() if isinstance(bounds.dimension, littlestone.Littlestone):
            return _paths(cls, witness)
        case levels.Levels():
            return [*label_rows(cls, witness), ["level", *map(_decimal, witness.levels)]]
        case Members() if isinstance(bounds.dimension, hollow_star.HollowStar):
            return [*label_rows(cls, witness), ["missing", *_missing_word(cls, witness)]]
        case scheme.NoScheme():
            by = "counting" if witness.lrat is None else "an LRAT proof"
            return [["examples", "ruled out by"], [str(witness.examples), by]]
        case Members():
            return label_rows(cls, witness)
        case teaching.HardSubclass():
            return _differences(cls, witness.hypotheses, witness.codes(cls))
    return []


def label_rows(cls: ConceptClass, members: Members) -> Rows:
    words, name = cls.words(members.hypotheses, members.points), cache(partial(_label, cls))
    rows = [
        [cls.hypothesis_name(h), *map(name, word)]
        for h, word in zip(members.hypotheses, words, strict=True)
    ]
    return [["hypothesis", *map(cls.point_name, members.points)], *rows]


def _label(cls: ConceptClass, y: Label) -> str:
    """A formula may give a number with more digits than Python prints."""
    if isinstance(y, int | Fraction) and max(abs(y.numerator), y.denominator) >> MAX_SHOWN_BITS:
        return f"about {Decimal(y.numerator) / y.denominator:.6g}"
    return cls.label_name(y)


def _decimal(level: int | str) -> str:
    """As a decimal if it has a short one, since the labels are likely to be decimals."""
    number = Fraction(level)
    decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if decimal == number else str(level)


def _missing_word(cls: ConceptClass, star: Members) -> list[str]:
    flips = map(cls.label, star.hypotheses, star.points)
    return [
        next((cls.label_name(y) for y in cls.alphabet or () if y != flip), "the other label")
        for flip in flips
    ]


def _paths(cls: ConceptClass, tree: Members) -> Rows:
    depth = len(tree.points).bit_length()
    rows = [["hypothesis", *(f"round {level + 1}" for level in range(depth))]]
    for leaf, h in enumerate(tree.hypotheses, len(tree.hypotheses)):
        path = [tree.points[(leaf >> up) - 1] for up in range(depth, 0, -1)]
        steps = [f"{cls.point_name(x)} ↦ {cls.label_name(cls.label(h, x))}" for x in path]
        rows.append([cls.hypothesis_name(h), *steps])
    return rows


def _differences(cls: ConceptClass, hypotheses: Sequence[Hypothesis], codes: Array) -> Rows:
    """The labels where the hypotheses disagree; on many points, only where they do."""
    differs = codes != codes[0]
    points = [cls.points[x] for x in np.flatnonzero(differs.any(axis=0)).tolist()]
    if len(points) <= MAX_SHOWN_POINTS:
        return label_rows(cls, Members(points, hypotheses))
    rows = [["hypothesis", "differs from the first at"]]
    for h, places in zip(hypotheses, map(np.flatnonzero, differs), strict=True):
        names = ", ".join(cls.point_name(cls.points[x]) for x in places[:MAX_SHOWN_POINTS])
        if len(places) > MAX_SHOWN_POINTS:
            names += f" and {len(places) - MAX_SHOWN_POINTS:,} more"
        rows.append([cls.hypothesis_name(h), names])
    return rows
