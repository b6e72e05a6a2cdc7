"""Numbers as people write them, read exactly."""

import re
from fractions import Fraction

_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?|\d+/0*[1-9]\d*)", re.ASCII)
MAX_CHARACTERS = 3_000


def rational(written: object) -> Fraction | None:
    """The number that 3, "-0.25", "1e-3" or "2/3" stands for. None if it is no number."""
    if isinstance(written, int | Fraction):
        return Fraction(written)
    if isinstance(written, str) and len(written) <= MAX_CHARACTERS and _NUMBER.fullmatch(written):
        return Fraction(written)
    return None


def spelt(number: int | Fraction) -> int | str:
    """As a certificate holds it: an integer, or a fraction in lowest terms such as "-3/4"."""
    return number.numerator if number.denominator == 1 else str(number)
