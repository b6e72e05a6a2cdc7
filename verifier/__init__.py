"""Certified dimensions of hypothesis classes.

>>> import verifier
>>> verifier.dimension("vc", verifier.family("kn", N=7)).value
2
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verifier.api import check, dimension, load, profile, read
    from verifier.builders import (
        OWN,
        disjoint_union,
        dual,
        from_function,
        from_graph,
        from_rows,
        from_sets,
        product,
        restrict,
    )
    from verifier.errors import InputError, Rejected, TooLarge
    from verifier.model.concept_class import ConceptClass
    from verifier.proving.profile import Profile
    from verifier.proving.result import Result
    from verifier.readers import family

__all__ = [
    "OWN",
    "ConceptClass",
    "InputError",
    "Profile",
    "Rejected",
    "Result",
    "TooLarge",
    "check",
    "dimension",
    "disjoint_union",
    "dual",
    "family",
    "from_function",
    "from_graph",
    "from_rows",
    "from_sets",
    "load",
    "product",
    "profile",
    "read",
    "restrict",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that importing the checker imports no engine."""
        for module in ("errors", "api", "readers", "builders") if name in __all__ else ():
            if hasattr(home := import_module(f"{__name__}.{module}"), name):
                return getattr(home, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
