"""Thresholds and intervals at every n, as formulas."""

from typing import ClassVar

from verifier.catalog.powerset import POINTS
from verifier.core.parameter import bind
from verifier.core.values import Json
from verifier.formula.definition import FormulaClass
from verifier.formula.formula import Statement
from verifier.formula.patterns import ANSWERED


class AllOnLine(FormulaClass):
    stated: ClassVar[Statement]

    @classmethod
    def from_statement(cls, statement: Json) -> "AllOnLine":
        family = statement["family"]
        others = {key: value for key, value in statement.items() if key != "family"}
        bind([POINTS], others | {"n": 1}, family)  # it has no parameter but n, which is `all`
        built = cls(cls.stated)
        built.statement = {"family": family, "n": "all"}
        return built

    @classmethod
    def has_bound_on(cls, dimension: str) -> bool:
        return dimension in ANSWERED

    def describe(self) -> str:
        return f"the {self.statement['family']} on n points"


class AllThresholds(AllOnLine):
    stated = Statement(
        over="integers",
        size=("n",),
        point=("x",),
        hypothesis=("a",),
        where=("0 <= x < n", "0 <= a <= n"),
        label="a <= x",
    )


class AllIntervals(AllOnLine):
    stated = Statement(
        over="integers",
        size=("n",),
        point=("x",),
        hypothesis=("a", "b"),
        where=("0 <= x < n", "0 <= a <= b <= n"),
        label="a <= x < b",
    )
