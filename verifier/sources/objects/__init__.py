"""Python objects as classes. Each result is stated as data, so its certificate stands alone."""

from verifier.sources.objects.anything import as_class
from verifier.sources.objects.combine import OWN, disjoint_union, dual, product, restrict
from verifier.sources.objects.graphs import from_graph
from verifier.sources.objects.rows import from_function, from_rows
from verifier.sources.objects.sets import from_sets

__all__ = [
    "OWN",
    "as_class",
    "disjoint_union",
    "dual",
    "from_function",
    "from_graph",
    "from_rows",
    "from_sets",
    "product",
    "restrict",
]
