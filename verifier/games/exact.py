"""Exact arithmetic that several lemmas share. Nothing here rounds without saying which way."""

import operator
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import ceil, comb, floor
from typing import Any

from verifier.core.lemma import Finding
from verifier.errors import TooLarge
from verifier.games.declaring import Disproved

SERIES_TERMS = 20
LONGEST_FRACTION = 24
RELATIONS = {
    "=": (operator.eq, "equals", "differs from"),
    ">=": (operator.ge, "is at least", "is below"),
    "<=": (operator.le, "is at most", "exceeds"),
}


def total(terms: Iterable[Fraction]) -> Fraction:
    return sum(terms, Fraction(0))


def binomial_chance(n: int, p: Fraction, hits: int) -> Fraction:
    return comb(n, hits) * p**hits * (1 - p) ** (n - hits)


def log_bounds(n: int) -> tuple[Fraction, Fraction]:
    """Multiples of 10^−12 below and above ln n, from ln x = 2·artanh((x − 1)/(x + 1))."""

    def series(x: Fraction) -> Fraction:
        y = (x - 1) / (x + 1)
        return 2 * total(y**j / j for j in range(1, 2 * SERIES_TERMS, 2))

    doublings = n.bit_length() - 1
    low = doublings * series(Fraction(2)) + series(Fraction(n, 2**doublings))
    # Each series has 0 ≤ y ≤ 1/3, so its tail is below 3^(−2·SERIES_TERMS).
    high = low + Fraction(doublings + 1, 9**SERIES_TERMS)
    return Fraction(floor(low * 10**12), 10**12), Fraction(ceil(high * 10**12), 10**12)


def agreed(answers: Iterable[int]) -> int:
    """The answer that both ends of an interval give."""
    value, *others = set(answers)
    if others:
        raise TooLarge("the bounds on a logarithm are too wide to decide this instance")
    return value


def shown(value: Fraction) -> str:
    """For a sentence: the fraction, or its first decimals if it is long."""
    if len(str(value)) <= LONGEST_FRACTION:
        return str(value)
    return f"{Decimal(int(value * 10**6)).scaleb(-6):f}…"


def identity(left: Any, right: Any, name: str) -> None:
    """Insist that two rational functions are the same."""
    from sympy import cancel, factor

    if (gap := cancel(left - right)) != 0:
        raise Disproved(f"{name} is not {right}", difference=str(factor(gap)))


def risk_finding(
    subject: str,
    n: int,
    risk: Fraction,
    relation: str,
    bound: Fraction,
    formula: str,
    assumes: tuple[str, ...] = (),
    **more: object,
) -> Finding:
    """Hold a risk against a bound. Every risk lemma gives evidence of this shape."""
    compare, meets, misses = RELATIONS[relation]
    holds = compare(risk, bound)
    verdict = f"{meets if holds else misses} {formula} = {shown(bound)}"
    if relation == ">=" and bound <= 0:
        verdict += ", a bound that says nothing"
    evidence = {"n": n, "risk": str(risk), "relation": relation, "bound": str(bound)} | more
    return Finding(holds, f"{subject} is {shown(risk)}, which {verdict}", evidence, assumes)
