"""Bounds such as `log2(q)` or `vc + 1`. They are evaluated exactly, and run no code."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from verifier import registry
from verifier.audit.checks import parameters_of
from verifier.classes.size import SIZE
from verifier.core.values import Json
from verifier.errors import InputError

MAX_LENGTH = 200
MAX_EXPONENT = 4096
MAX_BITS = 10_000  # of a number's numerator, denominator or magnitude
PRECISIONS = (1024, 2 * MAX_BITS)  # in bits

Real = Any  # of sympy's
Measure = Callable[[Json], int]  # the value of the dimension with this statement


class BadFormula(InputError):
    """The fault is the formula's own, and not that of a dimension which it names."""


def value(formula: str, parameters: Json, measure: Measure | None = None) -> Real:
    try:
        if len(formula) > MAX_LENGTH:
            raise BadFormula(f"it has more than {MAX_LENGTH} characters")
        text = formula.strip()
        for name in registry.DIMENSIONS:  # or Python would read dual-vc as a difference
            if "-" in name and name.partition("-")[0] not in parameters:
                text = re.sub(rf"\b{name}\b", name.replace("-", "_"), text)
        return _Evaluation(parameters, measure).of(ast.parse(text, mode="eval").body)
    except (SyntaxError, BadFormula) as error:
        raise InputError(f"the formula {formula!r:.60}: {error.args[0]}") from None


class _Evaluation:
    def __init__(self, parameters: Json, measure: Measure | None) -> None:
        self.parameters, self.measure = parameters, measure

    def of(self, node: ast.expr) -> Real:
        from sympy import Rational

        match node:
            case ast.Constant(int(number) | float(number)) if abs(number) < float("inf"):
                return Rational(int(number) if isinstance(number, int) else repr(number))
            case ast.Name(name) if type(self.parameters.get(name)) in (int, float):
                return self.of(ast.Constant(self.parameters[name]))
            case ast.Name(name):
                return self._dimension(name, [])
            case ast.UnaryOp(ast.USub(), operand):
                return -self.of(operand)
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return _apply(OPERATORS[type(op)], [self.of(left), self.of(right)])
            case ast.Call(ast.Name(name), arguments, []):
                values = [self.of(argument) for argument in arguments]
                if name in FUNCTIONS:
                    return _apply(FUNCTIONS[name], values)
                return self._dimension(name, values)
        raise BadFormula(f"it may use numbers, + - * / // ** and {', '.join(FUNCTIONS)}")

    def _dimension(self, name: str, values: list[Real]) -> Real:
        from sympy import Integer

        dimension = name.replace("_", "-")
        if self.measure is None or dimension not in (*registry.DIMENSIONS, SIZE):
            raise BadFormula(f"{name} is no numeric parameter, function or dimension")
        parameters = parameters_of(dimension)
        if len(values) > len(parameters):
            raise BadFormula(f"{name} has too many arguments")
        statement: Json = {"name": dimension}
        for parameter, number in zip(parameters, values, strict=False):
            given = int(number) if number.is_Integer else str(number)
            statement[parameter.name] = bool(number) if parameter.kind == "flag" else given
        return Integer(self.measure(statement))


def floor(x: Real) -> int:
    """By interval arithmetic; and by algebra where that does not part x from an integer."""
    from mpmath.ctx_iv import MPIntervalContext
    from mpmath.libmp import to_int

    if x.is_Rational:
        return int(x.p // x.q)
    intervals = MPIntervalContext()
    for precision in PRECISIONS:
        intervals.prec = precision
        try:
            low, high = (int(to_int(end, "f")) for end in _enclosure(x, intervals)._mpi_)
        except (ValueError, AttributeError):  # the interval is unbounded, or not real
            continue
        if low == high or (low + 1 == high and _is_zero(x - high)):
            return high
    raise BadFormula(f"{x!s:.60} is undefined, or too close to an integer to be rounded exactly")


def _is_zero(x: Real) -> bool:
    """True only if it is so. Logarithms are split along the factors that are quick to find."""
    from sympy import factorrat, log, simplify

    split = {
        term: sum(power * log(p) for p, power in factorrat(term.args[0], limit=1000).items())
        for term in x.atoms(log)
        if term.args[0].is_Rational
    }
    return bool(simplify(x.xreplace(split)) == 0)


def ceil(x: Real) -> int:
    return -floor(-x)


def _enclosure(x: Real, intervals: Any) -> Any:
    if x.is_Rational:
        return intervals.mpf(x.p) / x.q
    parts = [_enclosure(part, intervals) for part in x.args]
    match type(x).__name__:
        case "Add":
            return sum(parts)
        case "Mul":
            return intervals.fprod(parts)
        case "Pow":
            return parts[0] ** parts[1]
        case "log":
            return intervals.log(*parts)
        case "exp" | "Exp1":
            return intervals.exp(*parts or [1])
    raise BadFormula(f"{x!s:.60} cannot be evaluated exactly")


def _apply(function: Callable[..., Real], operands: list[Real]) -> Real:
    from sympy import Rational, sympify

    try:
        result = sympify(function(*operands), strict=True)
    except TypeError:
        raise BadFormula("a function has the wrong number of arguments") from None
    if not result.is_real:
        raise BadFormula("its value is undefined")
    numbers = [floor(result), *(n for part in result.atoms(Rational) for n in (part.p, part.q))]
    if max(map(abs, numbers)).bit_length() > MAX_BITS:
        raise BadFormula("its value is too large")
    return result


def _power(base: Real, exponent: Real) -> Real:
    if abs(floor(exponent)) > MAX_EXPONENT:
        raise BadFormula(f"an exponent is at most {MAX_EXPONENT:,}")
    if floor(exponent) * floor(base).bit_length() > 2 * MAX_BITS:
        raise BadFormula("its value is too large")
    return base**exponent


def _log(x: Real, *base: Real) -> Real:
    from sympy import log

    return log(x, *base)


def _binomial(n: Real, k: Real) -> Real:
    from sympy import binomial

    if not (n.is_Integer and k.is_Integer and 0 <= n < 2**64 and min(k, n - k) <= MAX_EXPONENT):
        raise BadFormula(f"binomial takes integers n ≥ 0 and k, and k is at most {MAX_EXPONENT:,}")
    return binomial(n, k)


def _least(first: Real, *others: Real) -> Real:
    for other in others:
        first = other if floor(other - first) < 0 else first
    return first


OPERATORS: dict[type, Callable[..., Real]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda x, y: floor(_apply(operator.truediv, [x, y])),
    ast.Pow: _power,
}
FUNCTIONS: dict[str, Callable[..., Real]] = {
    "floor": floor,
    "ceil": ceil,
    "min": _least,
    "max": lambda *xs: -_least(*(-x for x in xs)),
    "log": _log,
    "log2": lambda x: _log(x, 2),
    "sqrt": lambda x: x ** value("1/2", {}),
    "binomial": _binomial,
}
