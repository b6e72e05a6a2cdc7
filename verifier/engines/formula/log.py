"""The arithmetic conflicts in z3's proof log."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from verifier.engines.formula.smt import Script
from verifier.formula.circuit import Literal
from verifier.formula.polynomial import ZERO, Polynomial
from verifier.runtime.deadline import checkpoint

_TOKEN = re.compile(r"[()]|[^\s()]+")


def conflicts(lines: Iterable[str], script: Script) -> Iterator[frozenset[Literal]]:
    """Literals that z3 says cannot all hold. An inequality of its own making gets a new gate."""
    circuit = script.circuit
    known: dict[str, Any] = {name: Polynomial([(m, 1)]) for m, name in script.unknowns.items()}

    def apply(operator: str, parts: list[Any]) -> Any:
        if operator in ("farkas", "bound", "cut"):
            return frozenset(part for part in parts if isinstance(part, int))
        if None in parts:
            return None
        match operator, parts:
            case "+" | "*", _:
                return reduce(add if operator == "+" else mul, parts)
            case "-", [p]:
                return ZERO - p
            case "/", [p, q]:
                return p.divide(q, floor=False)
            case "to_real", [p]:
                return p
            case ">=", [p, q]:
                return circuit.nonnegative(p - q)
            case "<=", [p, q]:
                return circuit.nonnegative(q - p)
            case "not", [literal]:
                return -literal
        return None

    def read(token: str, tokens: Iterator[str]) -> Any:
        if token == "(":
            return apply(next(tokens), [read(each, tokens) for each in iter(tokens.__next__, ")")])
        if token[0].isdigit() and token not in known:
            known[token] = Polynomial.of(Fraction(token))
        return known.get(token)

    for line in lines:
        if line.startswith("(define-const ") and line.endswith(")\n"):
            checkpoint()
            _, _, name, _, first, *rest = _TOKEN.findall(line)
            value = known[name] = read(first, iter(rest))
            if isinstance(value, frozenset):
                yield value
