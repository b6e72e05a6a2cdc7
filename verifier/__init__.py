"""Certified dimensions of hypothesis classes.

>>> import verifier
>>> verifier.dimension("vc", verifier.family("kn", N=7)).value
2
"""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from verifier.api import check, dimension, load, profile, read
    from verifier.classes.base import ConceptClass
    from verifier.errors import InputError, Rejected, TooLarge
    from verifier.report.result import Profile, Result
    from verifier.sources import family
    from verifier.sources.objects import (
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
else:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that importing the checker imports no engine."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from verifier import api, errors, sources
        from verifier.sources import objects

        return next(
            vars(home)[name] for home in (api, errors, sources, objects) if name in vars(home)
        )

    def __dir__() -> list[str]:
        return __all__
