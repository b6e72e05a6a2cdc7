"""The halfsets, by which masked tables and the flower are indexed."""

from collections.abc import Collection, Iterable
from itertools import combinations

from verifier.errors import InputError, TooLarge

MAX_SCALE = 12


def halfsets(r: int) -> list[tuple[int, ...]]:
    """The subsets of [r] of size r/2, in lexicographic order."""
    if r % 2:
        raise InputError(f"r = {r} is odd; the scale r must be even")
    if r > MAX_SCALE:
        raise TooLarge(
            f"r = {r} is too large: one block has a scale of at most {MAX_SCALE}; "
            "`--r all` covers every scale at once"
        )
    return list(combinations(range(r), r // 2))


def first_avoiding(halfsets: Iterable[tuple[int, ...]], tags: Collection[int]) -> int:
    """The number of the first halfset that holds none of the tags."""
    return [set(halfset).isdisjoint(tags) for halfset in halfsets].index(True)
