"""The finite field GF(q), for every prime power q.

Element number i is the polynomial whose coefficients are the base-p digits of i, modulo the
lexicographically first monic irreducible polynomial. For a prime q that is the residue i.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError, TooLarge

MAX_ORDER = 1024


@dataclass(frozen=True, eq=False)
class Field:
    """The tables of the operations: `add[a, b]`, `sub[a, b]` and `mul[a, b]`."""

    q: int
    add: Array
    sub: Array
    mul: Array

    @property
    def generator(self) -> int:
        """The first element whose powers are all the non-zero elements."""

        def order(a: int) -> int:
            power, exponent = a, 1
            while power != 1:
                power, exponent = self.mul[power, a], exponent + 1
            return exponent

        return next(a for a in range(1, self.q) if order(a) == self.q - 1)


@cache
def galois_field(q: int) -> Field:
    from sympy import ZZ, factorint
    from sympy.polys.galoistools import gf_irreducible_p, gf_rem

    if q > MAX_ORDER:
        raise TooLarge(f"q = {q} is too large: fields have at most {MAX_ORDER} elements here")
    factors = factorint(q) if q > 1 else {}
    if len(factors) != 1:
        raise InputError(f"q = {q} is not a prime power, so no field has {q} elements")
    ((p, degree),) = ((int(base), int(exponent)) for base, exponent in factors.items())
    monic = ([1, *rest] for rest in product(range(p), repeat=degree))
    modulus = next(f for f in monic if gf_irreducible_p(f, p, ZZ))

    def monomial(n: int) -> list[int]:
        """The digits of x^n, lowest first."""
        remainder = [int(c) for c in gf_rem([1] + [0] * n, modulus, p, ZZ)]
        return remainder[::-1] + [0] * (degree - len(remainder))

    weights = p ** np.arange(degree)
    digits = np.arange(q)[:, None] // weights % p
    products = np.array([[monomial(i + j) for j in range(degree)] for i in range(degree)])
    return Field(
        q,
        add=(digits[:, None] + digits) % p @ weights,
        sub=(digits[:, None] - digits) % p @ weights,
        mul=digits @ np.tensordot(digits, products, 1) % p @ weights,
    )
