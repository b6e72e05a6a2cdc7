"""Graphs."""

import numpy as np

from verifier.families.network import Network
from verifier.model.parameter import Parameter
from verifier.readers import Reader, Reading


def read(file: str, neighborhoods: str) -> Reading:
    names, ends = np.unique(np.loadtxt(file, np.int64, ndmin=2), return_inverse=True)
    return Reading(Network(ends, list(map(str, names.tolist())), neighborhoods == "closed"))


READER = Reader(
    "The neighbourhoods of a graph.",
    read,
    (
        Parameter(
            "neighborhoods",
            "whether a vertex is in its own neighbourhood",
            "choice",
            default="closed",
            choices=("closed", "open"),
        ),
    ),
    "vc network edges.txt",
)
