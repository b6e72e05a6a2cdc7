"""Symmetries of a table that came with none, found by igraph's bliss where that is installed."""

import logging
import sys
from functools import cache
from importlib.util import find_spec

import numpy as np

from verifier.core.table import Table
from verifier.core.values import Array
from verifier.runtime.isolation import isolated

MAX_ENTRIES = 3_000_000
MAX_GENERATORS = 64


def row_symmetries(table: Table, candidates: Array) -> list[Array]:
    """Permutations of the rows. None are sought if degrees already tell the candidates apart."""
    if len(table.rows) > MAX_ENTRIES:
        return []
    bounds, owner = table.groups
    group = np.repeat(np.arange(len(owner)), np.diff(bounds))
    degrees = np.bincount(table.rows, minlength=table.height)
    profile = np.bincount(owner[group], degrees[table.rows] ** 2 % 1_000_003, table.width)
    if 2 * len(np.unique(profile[candidates])) > len(candidates):
        return []
    if find_spec("igraph") is None:
        _suggest_igraph()
        return []
    # The graph joins each row to its labels, and each label to its column.
    labels = table.height + np.arange(len(owner))
    edges = np.column_stack(
        [np.append(table.rows, table.height + len(owner) + owner), np.append(labels[group], labels)]
    )
    salt = np.random.RandomState(0).randint(1 << 30, size=max(len(owner), table.height))
    row_keys = np.bincount(table.rows, salt[group], table.height)
    column_keys = np.bincount(owner[group], salt[table.rows], table.width)
    colours = [
        3 * _twin_ranks(row_keys),
        np.ones(len(owner), int),
        3 * _twin_ranks(column_keys) + 2,
    ]
    return isolated(_bliss, edges, np.concatenate(colours), table.height)


@cache
def _suggest_igraph() -> None:
    logging.getLogger("verifier").warning(
        "This class looks symmetric; `pip install igraph` may make the search far quicker."
    )


def _twin_ranks(keys: Array) -> Array:
    """Twins get different colours: swapping them would add many generators and prune nothing."""
    order = np.argsort(keys, kind="stable")
    ranks = np.empty(len(keys), np.int64)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return ranks


def _bliss(edges: Array, colours: Array, height: int) -> list[Array]:
    sys.modules["matplotlib"] = None  # type: ignore[assignment]  # igraph would load it, slowly
    import igraph

    generators = igraph.Graph(len(colours), edges).automorphism_group(color=colours.tolist())
    return [np.array(generator[:height]) for generator in generators[-MAX_GENERATORS:]]
