"""What it takes to put "some set of this size is shattered" to a SAT solver."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from verifier.core.table import Table
from verifier_encodings.cnf import CNF, limit_literals


class Encoding(NamedTuple):
    """`formula(size)` is satisfiable if some set of that size, two or more, is shattered."""

    name: str
    formula: Callable[[int], CNF]
    assumes: tuple[str, ...] = ()  # the written lemmas that show it


def fibres(table: Table) -> list[list[list[int]]]:
    """Each point's fibres by their first hypotheses, however the table codes or omits labels."""
    limit_literals(table.height * table.width if table.binary else len(table.rows))
    table = table.in_full() if table.binary else table
    bounds, owners = table.groups
    found: list[list[list[int]]] = [[] for _ in range(table.width)]
    for (start, end), x in zip(pairwise(bounds.tolist()), owners.tolist(), strict=True):
        if end - start > 1 and table.codes[start] != table.undefined:
            found[x].append(sorted(table.rows[start:end].tolist()))
    return [sorted(at) for at in found]
