"""A pattern of labels around a centre, in a listed class."""

from collections.abc import Callable, Sequence
from itertools import product

from verifier.core.values import Array
from verifier_encodings.cnf import CNF, limit_literals


def formula(
    points: Sequence[int],
    agrees: Array,
    size: int,
    slots: int,
    entry: Callable[[int, int], bool | None],
    centre: str,
) -> CNF:
    """From `size` to `slots` examples, and for the ith a word that meets row i of the pattern.

    Example e is at `points[e]`, and `agrees[e, h]` says whether word h gives it.
    used(j): there is a jth example. pick(j, e): it is e. agrees(j, h): h gives it, or it is unused.
    row(i, h): word h meets row i. centre(h): word h gives every example.
    """
    count, height = agrees.shape
    limit_literals(2 * slots * height * (count + slots))
    cnf, words = CNF(), range(height)
    for j in range(slots):
        used, picks = cnf.var("used", j), [cnf.var("pick", j, e) for e in range(count)]
        gives = [cnf.var("agrees", j, h) for h in words]
        if j < size:
            cnf.add(used)
        cnf.at_most_one(picks)
        cnf.add(-used, *picks)
        for pick, flags in zip(picks, agrees.tolist(), strict=True):
            for given, flag in zip(gives, flags, strict=True):
                cnf.add(-pick, given if flag else -given)
        for given in gives:
            cnf.add(used, given)
        cnf.add(-used, *(cnf.var("row", j, h) for h in words))
    for i, j in product(range(slots), repeat=2):
        if (wanted := entry(i, j)) is not None:
            for h in words:
                cnf.add(-cnf.var("row", i, h), (1 if wanted else -1) * cnf.var("agrees", j, h))
    if centre == "given":
        cnf.add(*(cnf.var("centre", h) for h in words))
        for h, j in product(words, range(slots)):
            cnf.add(-cnf.var("centre", h), cnf.var("agrees", j, h))
    if centre == "missing":
        for h in words:
            cnf.add(*(-cnf.var("agrees", j, h) for j in range(slots)))
        for j, e in product(range(1, slots), range(count)):  # order is free, so the points rise
            earlier = (cnf.var("pick", j - 1, f) for f in range(e) if points[f] < points[e])
            cnf.add(-cnf.var("pick", j, e), *earlier)
    return cnf
