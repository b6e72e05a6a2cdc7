"""The pictures that a check asks for."""

from collections.abc import Sequence
from fractions import Fraction

from verifier.audit import formula
from verifier.audit.checks import Check, LemmaCheck
from verifier.audit.instance import Instance
from verifier.audit.scope import scope_of
from verifier.core.values import Json
from verifier.drawing.canvas import XY, Drawing
from verifier.drawing.chart import chart
from verifier.errors import InputError


def figures(check: Check, instances: Sequence[Instance]) -> list[Drawing]:
    decided = [instance for instance in instances if instance.evidence]
    if isinstance(check, LemmaCheck) and check.chart and decided:
        return [_chart(check.chart, decided)]
    return [picture for instance in decided for picture in instance.evidence[-1].pictures][-1:]


def _chart(wanted: Json, instances: Sequence[Instance]) -> Drawing:
    """One number against another. If x is a parameter, each setting of the others has a curve."""
    x, y, rate = wanted["x"], wanted["y"], wanted.get("rate")
    curves: dict[str, list[XY]] = {}
    rates: dict[str, list[XY]] = {}
    for instance in instances:
        numbers, others = instance.record["evidence"] | instance.parameters, {**instance.parameters}
        try:
            across, up = (float(Fraction(numbers[name])) for name in (x, y))
        except (KeyError, TypeError, ValueError):
            raise InputError("a chart's x and y each name a number in the evidence") from None
        name = scope_of([others]) if others.pop(x, None) is not None and others else f"exact {y}"
        curves.setdefault(name, []).append((across, up))
        if rate:
            rates.setdefault(rate, []).append((across, float(formula.value(rate, {x: numbers[x]}))))
    return chart((x, y), curves, rates, wanted.get("caption", f"Exact {y} against {x}."))
