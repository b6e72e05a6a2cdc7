"""Arithmetic in a claim's parameters, such as `floor(log2(n)) + 1`. Exact; it runs no code."""

import ast
import operator
from typing import Any

from verifier.core.values import Json
from verifier.errors import InputError

MAX_LENGTH = 200
MAX_EXPONENT = 64
MAX_MAGNITUDE = 10**30
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
}


def value(formula: str, parameters: Json) -> Any:
    """A real number of sympy's."""
    import sympy

    functions = {"floor": sympy.floor, "ceil": sympy.ceiling, "min": sympy.Min, "max": sympy.Max}
    functions |= {"log": sympy.log, "log2": lambda x: sympy.log(x, 2)}

    def walk(node: ast.expr) -> Any:
        match node:
            case ast.Constant(int(number)):
                result = sympy.Integer(number)
            case ast.Name(name):
                if type(parameters.get(name)) is not int:
                    raise ValueError(f"{name} is not an integer parameter")
                result = sympy.Integer(parameters[name])
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                operands = walk(left), walk(right)
                if isinstance(op, ast.Pow) and abs(operands[1]) > MAX_EXPONENT:
                    raise ValueError(f"an exponent is at most {MAX_EXPONENT}")
                result = OPERATORS[type(op)](*operands)
            case ast.Call(ast.Name(name), arguments, []) if name in functions:
                result = functions[name](*map(walk, arguments))
            case _:
                raise ValueError(f"it may use integers, + - * / // ** and {', '.join(functions)}")
        if not result.is_real or abs(result) > MAX_MAGNITUDE:
            raise ValueError("its value is undefined or too large")
        return result

    try:
        if len(formula) > MAX_LENGTH:
            raise ValueError(f"it has more than {MAX_LENGTH} characters")
        return walk(ast.parse(formula.strip(), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ZeroDivisionError) as error:
        raise InputError(f"the formula {formula!r:.60}: {error.args[0]}") from None


def integer(formula: str, parameters: Json) -> int:
    number = value(formula, parameters)
    if not number.is_Integer:
        raise InputError(f"the formula {formula!r:.60} gives {number}, which is not an integer")
    return int(number)
