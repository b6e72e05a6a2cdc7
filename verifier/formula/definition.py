"""The class that a formula defines."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

import msgspec
import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core import lrat
from verifier.core.definition import MAX_EVALUATIONS, Definition
from verifier.core.record import Record, parse
from verifier.core.table import Table, limit_entries
from verifier.core.values import UNDEFINED, Array, Hypothesis, Json, Label, Point
from verifier.errors import Rejected, TooLarge, require
from verifier.formula.circuit import Literal
from verifier.formula.conflicts import Conflict, Split, justified_cnf
from verifier.formula.formula import Formula, Statement, number_of
from verifier.formula.listing import IntegerSolutions, exact
from verifier.formula.patterns import MONOTONE
from verifier.formula.polynomial import Number, Symbol, simplest
from verifier.formula.question import Question
from verifier.runtime.deadline import checkpoint
from verifier.wording import bounds_in_words

FAMILY = "formula"
CELLS_AT_ONCE = 1 << 16


class Absence(Record):
    """A refutation of the question whether some hypothesis gives a word."""

    conflicts: list[Conflict]
    lrat: str
    splits: tuple[Split, ...] = ()


class FormulaClass(ConceptClass):
    """A point or a hypothesis is the tuple of its coordinates, after the sizes that have no value.

    Each choice of those sizes is a class of its own, and a bound is on the greatest dimension.
    """

    def __init__(self, stated: Statement) -> None:
        self.formula = Formula(stated)
        self.across_sizes = "greatest" if self.formula.sizes else None
        self.statement = {"family": FAMILY} | msgspec.to_builtins(stated)

    @classmethod
    def from_statement(cls, statement: Json) -> "FormulaClass":
        fields = {key: value for key, value in statement.items() if key != "family"}
        return cls(parse(fields, Statement, "the class"))

    def _values(self, member: Any, own: list[Symbol]) -> dict[Symbol, Any]:
        return dict(zip(self.formula.sizes + own, map(number_of, member), strict=True))

    def _has(self, member: Any, own: list[Symbol], domain: Literal) -> bool:
        if type(member) is not tuple or len(member) != len(self.formula.sizes) + len(own):
            return False
        values = self._values(member, own)
        typed = all(type(n) is int if v.integer else n is not None for v, n in values.items())
        return typed and bool(self.formula.circuit.hold([domain], values)[0])

    def has_point(self, x: Point) -> bool:
        return self._has(x, self.formula.point, self.formula.is_point)

    def has_hypothesis(self, h: Hypothesis) -> bool:
        return self._has(h, self.formula.hypothesis, self.formula.is_hypothesis)

    def label(self, h: Hypothesis, x: Point) -> Label:
        formula, sizes = self.formula, len(self.formula.sizes)
        require(h[:sizes] == x[:sizes], "the witness mixes classes of different sizes")
        values = self._values(h, formula.hypothesis) | self._values(x, formula.point)
        holding = formula.circuit.hold(formula.label.values(), values)
        (y,) = (y for y, holds in zip(formula.label, holding, strict=True) if holds)
        return UNDEFINED if y is None else simplest(y.at(values))

    def avoiding(self, labels: Mapping[Point, Label]) -> Question:
        """Is there a hypothesis that gives none of these labels? The points share their sizes."""
        question = Question(self.formula, len(labels))
        for x, (point, y) in enumerate(labels.items()):
            question.known |= self._values(point, question.points[x])
            question.demand(-question.gives(0, x, cast(Number, y)))
        return question

    def check_absence(self, avoided: Mapping[Point, Label], proof: Json) -> None:
        absence = parse(proof, Absence, "the witness's absence")
        cnf = justified_cnf(self.avoiding(avoided), absence.splits, absence.conflicts)
        lrat.check(cnf, absence.lrat)

    @cached_property
    def _members(self) -> tuple[list[Point], list[Hypothesis]] | str:
        """Or else, why they cannot be listed."""
        formula = self.formula
        if formula.statement.over == "reals":
            return "it is over the reals"
        if formula.sizes:
            return f"the size {formula.sizes[0].name} has no value"
        try:
            points = IntegerSolutions(formula.circuit, formula.is_point, formula.point).members()
            hypotheses = IntegerSolutions(
                formula.circuit, formula.is_hypothesis, formula.hypothesis
            ).members()
        except TooLarge as reason:
            return str(reason)
        return (points, hypotheses) if points and hypotheses else "its domain is empty"

    def _listed(self, which: int) -> Sequence[Any]:
        if isinstance(self._members, str):
            raise TooLarge(f"the class cannot be listed: {self._members}")
        return self._members[which]

    @cached_property
    def points(self) -> Sequence[Point]:
        return self._listed(0)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self._listed(1)

    @cached_property
    def _cells(self) -> tuple[Array, list[Label]]:
        """The place of each entry's label among those that occur, which rise, with `*` last."""
        formula, shape = self.formula, (len(self.hypotheses), len(self.points))
        limit_entries(shape[0] * shape[1], MAX_EVALUATIONS)
        columns = [*np.array(self.hypotheses, object).T, *np.array(self.points, object).T]
        columns = exact(columns, formula.label_polynomials)
        values = dict(zip(formula.hypothesis + formula.point, columns, strict=True))
        cells, codes = np.empty(shape, np.int32), dict[Label, int]()
        for first in range(0, shape[0], step := max(CELLS_AT_ONCE // shape[1], 1)):
            checkpoint()
            part = cells[first : first + step]
            at = values | {v: values[v][first : first + step, None] for v in formula.hypothesis}
            holding = formula.circuit.hold(formula.label.values(), at)
            for y, holds in zip(formula.label, holding, strict=True):
                if not (where := np.broadcast_to(holds, part.shape)).any():
                    continue
                if y is None or y.is_constant:
                    part[where] = codes.setdefault(
                        UNDEFINED if y is None else y.constant, len(codes)
                    )
                else:
                    given = np.broadcast_to(y.at(at), part.shape)[where]
                    labels, places = np.unique(given, return_inverse=True)
                    known = [codes.setdefault(simplest(z), len(codes)) for z in labels.tolist()]
                    part[where] = np.array(known)[places]
        rising = sorted(codes, key=lambda y: (y == UNDEFINED, y))
        return np.argsort([codes[y] for y in rising]).astype(np.int32)[cells], rising

    @cached_property
    def table(self) -> Table:
        cells, labels = self._cells
        if UNDEFINED in labels:
            return Table.of_labels(cells, labels.index(UNDEFINED))
        return Table.of_matrix(cells)

    @cached_property
    def _labels(self) -> list[Label] | None:
        """They include all that occur. Those of a table are exact; None is not known."""
        formula = self.formula
        if not formula.two_labels or None in formula.label:
            with suppress(TooLarge):
                return self._cells[1]
        if formula.two_labels:
            return [UNDEFINED if y is None else y.constant for y in formula.label]
        return None

    @cached_property
    def partial(self) -> bool:  # type: ignore[override]
        return None in self.formula.label and (self._labels is None or UNDEFINED in self._labels)

    @cached_property
    def alphabet(self) -> frozenset[Label] | None:  # type: ignore[override]
        defined = frozenset(self._labels or ()) - {UNDEFINED}
        return defined if self._labels and len(defined) <= 2 else None

    def describe(self) -> str:
        stated = self.formula.statement
        given = [f"{name} = {value}" for name, value in stated.parameters.items()]
        text = f"label `{_one_line(stated.label)}` over the {stated.over}, "
        text += f"for points {_tuple(stated.point)} and hypotheses {_tuple(stated.hypothesis)}"
        if stated.where:
            text += " with " + " and ".join(f"`{_one_line(each)}`" for each in stated.where)
        if given:
            text += ", where " + " and ".join(given)
        return f"the class {stated.name!r} ({text})" if stated.name else f"the class ({text})"

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        if not self.formula.sizes:
            return super().conclusion(title, lower, upper)
        sizes = ", ".join(size.name for size in self.formula.sizes)
        bounds = bounds_in_words(lower, upper)
        return f"over all {sizes}, the greatest {title} of {self.describe()} is {bounds}"

    def witness_remark(self, dimension: str, lower: int, points: Sequence[Point]) -> str:
        if not (self.formula.sizes and points and lower):
            return ""
        stays = self.formula.grows and dimension in MONOTONE
        lead, relation = ("for every", "≥") if stays else ("at", "=")
        sizes = zip(self.formula.sizes, points[0], strict=False)
        reached = " and ".join(f"{size.name} {relation} {value}" for size, value in sizes)
        return f"; the dimension reaches {lower} {lead} {reached}"

    def point_name(self, x: Point) -> str:
        return _tuple(x[len(self.formula.sizes) :])

    def hypothesis_name(self, h: Hypothesis) -> str:
        coordinates = zip(self.formula.hypothesis, h[len(self.formula.sizes) :], strict=True)
        return " ".join(f"{variable.name}={value}" for variable, value in coordinates)


def formula_of(cls: Definition) -> Formula:
    if not isinstance(cls, FormulaClass):
        raise Rejected("the proof's rule applies only to a class given by a formula")
    return cls.formula


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _tuple(parts: Iterable[Any]) -> str:
    texts = [_one_line(str(part)) for part in parts]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"
