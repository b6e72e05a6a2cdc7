"""A formula as it is stated, and as conditions in a circuit."""

import ast
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal as Choice

from msgspec import field

from verifier.core.rationals import spelt
from verifier.core.record import Record
from verifier.errors import InputError, TooLarge
from verifier.formula.algebra import MAX_DIGITS
from verifier.formula.circuit import FALSE, TRUE, Cases, Literal
from verifier.formula.language import Translator, Value
from verifier.formula.polynomial import Number, Polynomial, Symbol, simplest

MAX_VARIABLES = 200
MAX_CONDITIONS = 200
_FRACTION = re.compile(rf"-?[1-9][0-9]{{0,{MAX_DIGITS}}}/[1-9][0-9]{{0,{MAX_DIGITS}}}")


class Statement(Record, kw_only=True):
    name: str = ""
    over: Choice["reals", "integers"]
    size: tuple[str, ...] = ()
    point: tuple[str, ...]
    hypothesis: tuple[str, ...]
    where: tuple[str, ...] = ()
    label: str
    parameters: dict[str, int | str] = field(default_factory=dict)


def number_of(written: object) -> Number | None:
    """An integer, or a fraction in lowest terms such as "-3/4". Each number has one spelling."""
    if type(written) is int:
        return written if abs(written) <= 10**MAX_DIGITS else None
    if type(written) is str and _FRACTION.fullmatch(written):
        return Fraction(written) if spelt(Fraction(written)) == written else None
    return None


class Formula:
    """`sizes` are those without a value. Each ranges over 0, 1, 2, … and gives its own class."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._translator = translator = Translator()
        self.circuit, self._scope = translator.circuit, dict[str, Value]()
        self._read_parameters()
        self.sizes = self._declare(
            "size", [n for n in statement.size if n not in statement.parameters], integer=True
        )
        self.point = self._declare("point", statement.point, statement.over == "integers")
        self.hypothesis = self._declare(
            "hypothesis", statement.hypothesis, statement.over == "integers"
        )
        for role in ("point", "hypothesis"):
            if not getattr(self, role):
                raise InputError(f"`{role}` must name at least one variable")
        if len(statement.where) > MAX_CONDITIONS:
            raise TooLarge(f"`where` has more than {MAX_CONDITIONS} conditions")
        self.conditions = [self._condition(i, text) for i, text in enumerate(statement.where, 1)]
        self.is_point = self._domain(self.point)
        self.is_hypothesis = self._domain(self.hypothesis)
        self.label: Cases = translator.single(
            translator.read(statement.label, "label"), self._scope
        )
        self.zero_divisors = translator.zero_divisors
        tested = self.label_polynomials + self.circuit.atoms(self.conditions)
        self.linear = all(p.linear for p in tested)
        self.rounds = any(symbol.quotient for p in tested for symbol in p.symbols)
        if idle := sorted(statement.parameters.keys() - translator.names - {*statement.size}):
            raise InputError(f"the formula has no parameter {idle[0]!r:.60}")

    def _read_parameters(self) -> None:
        for name, written in self.statement.parameters.items():
            if not name.isidentifier():
                raise InputError(f"the parameter {name!r:.60} must be a name")
            number = number_of(written)
            if number is None:
                raise InputError(f"the parameter {name!r:.60} must be an integer or a fraction")
            if name in self.statement.size and (type(number) is not int or number < 0):
                raise InputError(f"the size {name} must be one of 0, 1, 2, …, not {written}")
            self._scope[name] = {Polynomial.of(simplest(number)): TRUE}

    def _declare(self, role: str, entries: Iterable[str], integer: bool) -> list[Symbol]:
        translator, symbols = self._translator, list[Symbol]()

        def variables(node: ast.expr, name: str, shape: list[int]) -> Value:
            if shape:
                return [variables(node, f"{name}[{i}]", shape[1:]) for i in range(shape[0])]
            if len(symbols) == MAX_VARIABLES:
                raise TooLarge(f"{translator.place_of(node)} passes {MAX_VARIABLES} variables")
            symbols.append(Symbol(name, integer))
            return {Polynomial.of(symbols[-1]): TRUE}

        for entry in entries:
            node = whole = translator.read(entry, role)
            shape: list[int] = []
            while isinstance(node, ast.Subscript) and role != "size":
                shape.insert(0, translator.integer(node.slice, self._scope))
                node = node.value
            if not isinstance(node, ast.Name) or min(shape, default=1) < 1:
                raise self._fault(whole, "must be one name, or a name with a length of 1 or more")
            if node.id in self._scope:
                raise self._fault(node, "is declared twice, or is also a parameter")
            self._scope[node.id] = variables(whole, node.id, shape)
        return symbols

    def _condition(self, number: int, text: str) -> Literal:
        translator = self._translator
        tree = translator.read(text, f"condition {number} of `where`")
        holds = translator.condition(tree, self._scope)
        used = self.variables([holds])
        if used & {*self.point} and used & {*self.hypothesis}:
            raise self._fault(
                tree,
                "ties a point to a hypothesis; a condition is about one of them, "
                "so split it or move it into the label",
            )
        if holds == FALSE:
            raise self._fault(tree, "never holds, so the domain is empty")
        return holds

    def _fault(self, node: ast.expr, fault: str) -> InputError:
        return InputError(f"{self._translator.place_of(node)} {fault}")

    def _domain(self, own: list[Symbol]) -> Literal:
        allowed = {*self.sizes, *own}
        natural = [self.circuit.nonnegative(Polynomial.of(size)) for size in self.sizes]
        mine = [holds for holds in self.conditions if self.variables([holds]) <= allowed]
        return self.circuit.all(natural + mine)

    def variables(self, literals: Iterable[Literal]) -> set[Symbol]:
        return {variable for p in self.circuit.atoms(literals) for variable in p.variables}

    @property
    def two_labels(self) -> bool:
        """Whether, as it is written, the label is one of two constants or undefined."""
        defined = [value for value in self.label if value is not None]
        return len(defined) <= 2 and all(value.is_constant for value in defined)

    @property
    def grows(self) -> bool:
        """Whether larger sizes keep each point, each hypothesis and each label."""
        sizes = {*self.sizes}

        def trends(p: Polynomial) -> set[int]:
            """+1 if a larger size may make `p ≥ 0` true, and −1 if it may make it false."""
            found = set()
            for monomial, c in p.terms.items():
                if any(symbol.variables & sizes for symbol in monomial):
                    plain = len(monomial) == 1 and monomial[0] in sizes
                    found |= {1 if c > 0 else -1} if plain else {1, -1}
            return found

        domain = self.circuit.all([self.is_point, self.is_hypothesis])
        (trend,) = self.circuit.fold(
            [domain], trends, lambda parts: set().union(*parts), lambda t: {-way for way in t}
        )
        return -1 not in trend and not any(p.variables & sizes for p in self.label_polynomials)

    @property
    def label_polynomials(self) -> list[Polynomial]:
        """Those that the label tests, and those that it gives."""
        return self.circuit.atoms(self.label.values()) + [y for y in self.label if y is not None]
