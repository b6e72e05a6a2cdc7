"""From an expression, which is parsed and never executed, to a value by cases in a circuit."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from operator import add, mul, sub
from typing import TypeVar

from verifier.errors import InputError, TooLarge
from verifier.formula.algebra import MAX_DIGITS, MAX_STEPS, Algebra, Excess, Fault, Operation
from verifier.formula.circuit import FALSE, TRUE, Cases, Literal
from verifier.formula.polynomial import ONE, ZERO, Polynomial

MAX_LENGTH = 10_000
MAX_DEPTH = 120

T = TypeVar("T")
Value = Cases | list["Value"]
Scope = Mapping[str, Value]

OPERATIONS: dict[type, Operation] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul}
DIVISIONS: dict[type, Operation] = {
    ast.Div: lambda p, q: p.divide(q, floor=False),
    ast.FloorDiv: lambda p, q: p.divide(q, floor=True),
    ast.Mod: lambda p, q: p - q * p.divide(q, floor=True),
}
FOREIGN = (
    "is outside the language, which has numbers, + - * / // % **, comparisons, `in`, and, or, not, "
    "if … else, abs, min, max, all, any, sum and range"
)


def parse(text: str, place: str) -> tuple[str, ast.expr]:
    """The text on one line, and its tree."""
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"{place} has more than {MAX_LENGTH:,} characters")
    line = " ".join(text.split())
    if "#" in line or not line.isprintable() or not line:
        raise InputError(f"{place} must be an expression, with no comment or hidden character")
    if quote := re.search("['\"]", line):  # even unreached, it would go into the result's sentence
        raise InputError(f"{place}, column {quote.start() + 1}: quoted text {FOREIGN}")
    too_deep = TooLarge(f"{place} is nested more than {MAX_DEPTH} deep")
    try:
        tree = ast.parse(line, mode="eval").body
    except SyntaxError as error:
        column = error.offset or len(line)
        near = line[max(column - 20, 0) : column + 20]
        raise InputError(f"{place}, column {column}, in `{near}`: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    level: list[ast.AST] = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise too_deep
    return line, tree


class Translator(Algebra):
    """It writes a formula's expressions into one circuit, with Python's meaning but exactly.

    `given` is always the condition under which Python would reach a node.
    """

    def __init__(self) -> None:
        super().__init__()
        self._text = self._place = ""
        self.names: set[str] = set()  # those that were read
        self.zero_divisors: dict[Literal, str] = {}  # when a division by zero happens, and where

    def read(self, text: str, place: str) -> ast.expr:
        """The next expression."""
        self._place = place
        self._text, tree = parse(text, place)
        self.names |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        return tree

    def place_of(self, node: ast.expr) -> str:
        column = len(self._text.encode()[: node.col_offset].decode()) + 1
        return f"{self._place}, column {column}: `{self._source(node):.60}`"

    def _source(self, node: ast.expr) -> str:
        return self._text.encode()[node.col_offset : node.end_col_offset].decode()

    def _as(self, kind: Callable[[Value], T], node: ast.expr, scope: Scope, given: Literal) -> T:
        """The node's value as a `kind`. A fault is reported at the innermost node."""
        try:
            self.spend(1)
            return kind(self._value(node, scope, given))
        except Fault as fault:
            error = TooLarge if isinstance(fault, Excess) else InputError
            raise error(f"{self.place_of(node)} {fault}") from None

    def single(self, node: ast.expr, scope: Scope, given: Literal = TRUE) -> Cases:
        return self._as(_single, node, scope, given)

    def condition(self, node: ast.expr, scope: Scope, given: Literal = TRUE) -> Literal:
        return self._as(lambda value: self.truth(_single(value)), node, scope, given)

    def integer(self, node: ast.expr, scope: Scope) -> int:
        return self._as(_integer, node, scope, TRUE)

    def _singles(self, node: ast.expr, scope: Scope, given: Literal) -> list[Cases]:
        return self._as(lambda value: [*map(_single, _list(value))], node, scope, given)

    def _value(self, node: ast.expr, scope: Scope, given: Literal) -> Value:
        match node:
            case ast.Constant(None):
                return {None: TRUE}
            case ast.Constant(int(number)):
                return self.number(int(number))
            case ast.Constant(float()):
                return self.number(_decimal(self._source(node)))
            case ast.Name(name):
                if name not in scope:
                    raise Fault(f"is unknown; declare it, or give it a value with --param {name}=…")
                return scope[name]
            case ast.Subscript(vector, index):
                items, at = self._as(_list, vector, scope, given), self.integer(index, scope)
                if not -len(items) <= at < len(items):
                    raise Fault(f"asks for entry {at} of {len(items)}, which count from 0")
                return items[at]
            case ast.Tuple(parts) | ast.List(parts):
                return [self.single(part, scope, given) for part in parts]
            case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops):
                return [self.single(item, inner, given) for inner in self._scopes(loops, scope)]
            case ast.UnaryOp(ast.Not(), operand):
                return self.of_truth(-self.condition(operand, scope, given))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                operation = sub if isinstance(sign, ast.USub) else add
                return self.combine(operation, {ZERO: TRUE}, self.single(operand, scope, given))
            case ast.BinOp():
                return self._arithmetic(node, scope, given)
            case ast.BoolOp():
                return self.of_truth(self._connective(node, scope, given))
            case ast.Compare():
                return self.of_truth(self.circuit.all(self._comparisons(node, scope, given)))
            case ast.IfExp(test, yes, no):
                holds = self.condition(test, scope, given)
                return self.select(
                    (when, self.single(branch, scope, self.circuit.all([given, when])))
                    for when, branch in ((holds, yes), (-holds, no))
                    if when != FALSE
                )
            case ast.Call(ast.Name(function), arguments, []) if function not in scope:
                return self._call(function, arguments, scope, given)
        raise Fault(FOREIGN)

    def _arithmetic(self, node: ast.BinOp, scope: Scope, given: Literal) -> Cases:
        left, operator = self.single(node.left, scope, given), type(node.op)
        if operator is ast.Pow:
            power: Cases = {ONE: TRUE}
            if (exponent := self.integer(node.right, scope)) < 0:
                raise Fault("has a negative exponent; divide instead")
            for _ in range(exponent):
                power = self.combine(mul, power, left)
            return power
        right = self.single(node.right, scope, given)
        if operator in OPERATIONS:
            return self.combine(OPERATIONS[operator], left, right)
        if operator not in DIVISIONS:
            raise Fault(FOREIGN)
        zero = self.circuit.all([given, self.equal(right, {ZERO: TRUE})])
        if zero == TRUE:
            raise Fault("divides by zero")
        if zero != FALSE:
            self.zero_divisors[zero] = self.place_of(node)
        return self.combine(DIVISIONS[operator], left, right)

    def _connective(self, node: ast.BoolOp, scope: Scope, given: Literal) -> Literal:
        """`or` is `and` with each operand negated, and the result too."""
        sign, parts = 1 if isinstance(node.op, ast.And) else -1, [TRUE]
        for operand in node.values:
            if parts[-1] != FALSE:
                given = self.circuit.all([given, parts[-1]])
                parts.append(sign * self.condition(operand, scope, given))
        return sign * self.circuit.all(parts)

    def _comparisons(self, node: ast.Compare, scope: Scope, given: Literal) -> Iterator[Literal]:
        left = self.single(node.left, scope, given)
        for operator, other in zip(node.ops, node.comparators, strict=True):
            if isinstance(operator, ast.In | ast.NotIn) and len(node.ops) == 1:
                items = self._singles(other, scope, given)
                found = self.circuit.any([self.equal(left, item) for item in items])
                yield found if isinstance(operator, ast.In) else -found
                return
            right = self.single(other, scope, given)
            match operator:
                case ast.GtE() | ast.Lt():
                    holds = self.at_least(left, right)
                case ast.LtE() | ast.Gt():
                    holds = self.at_least(right, left)
                case ast.Eq() | ast.NotEq():
                    holds = self.equal(left, right)
                case _:
                    raise Fault(FOREIGN)
            yield -holds if isinstance(operator, ast.Lt | ast.Gt | ast.NotEq) else holds
            left = right

    def _call(self, name: str, arguments: list[ast.expr], scope: Scope, given: Literal) -> Value:
        match name, arguments:
            case "range", [_, *more] if len(more) <= 2:
                ends = [self.integer(end, scope) for end in arguments]
                if ends[2:] == [0]:
                    raise Fault("has a step of zero")
                self.spend(len(numbers := range(*ends)[: MAX_STEPS + 1]))
                return [self.number(number) for number in numbers]
            case "abs", [argument]:
                x = self.single(argument, scope, given)
                return self.larger(x, self.combine(sub, {ZERO: TRUE}, x))
            case "all" | "any", [argument]:
                join = self.circuit.all if name == "all" else self.circuit.any
                return self.of_truth(join(map(self.truth, self._singles(argument, scope, given))))
            case "sum", [argument]:
                terms = self._singles(argument, scope, given)
                return reduce(lambda a, b: self.combine(add, a, b), terms, self.number(0))
            case "min" | "max", [first, *more]:
                listed = [self.single(each, scope, given) for each in arguments if more]
                if not (items := listed or self._singles(first, scope, given)):
                    raise Fault("has nothing to choose from")
                return reduce(self.smaller if name == "min" else self.larger, items)
        raise Fault(FOREIGN)

    def _scopes(self, loops: list[ast.comprehension], scope: Scope) -> Iterator[Scope]:
        loop, *inner_loops = loops
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise Fault("must loop with one name")
        for item in self._as(_list, loop.iter, scope, TRUE):
            self.spend(1)
            inner = {**scope, loop.target.id: item}
            if all(self.integer(test, inner) for test in loop.ifs):
                yield from self._scopes(inner_loops, inner) if inner_loops else [inner]


def _decimal(text: str) -> Fraction:
    if len(text.lower().partition("e")[2]) > 4 or len(text) > MAX_DIGITS:
        raise Excess(f"has more than {MAX_DIGITS} digits")
    return Fraction(Decimal(text))


def _single(value: Value) -> Cases:
    if isinstance(value, list):
        raise Fault("has a list where one value is needed; index it, or loop over it")
    return value


def _list(value: Value) -> list[Value]:
    if not isinstance(value, list):
        raise Fault("is not a list or a range")
    return value


def _integer(value: Value) -> int:
    match list(_single(value)):
        case [Polynomial(is_constant=True, constant=int(number))]:
            return number
    raise Fault("fixes the formula's shape, so it must be a known integer; a size needs --param")
