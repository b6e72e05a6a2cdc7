"""Certified dimensions of hypothesis classes.

>>> import verifier
>>> verifier.dimension("vc", verifier.family("intervals", n=7)).value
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
    "from_rule",
    "from_sets",
    "load",
    "product",
    "profile",
    "read",
    "read_all",
    "restrict",
    "show",
]

if TYPE_CHECKING:
    from verifier.api import check, dimension, load, profile, read, read_all, show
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
    from verifier.sources.rule import from_rule
else:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that importing the checker imports no engine."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from verifier.runtime.deadline import within

        # In a job, since Ctrl-C in the middle of NumPy's import would break it for good.
        return globals().setdefault(name, within(None, lambda: _public(name)))

    def _public(name: str) -> object:
        from verifier import api, errors, sources
        from verifier.sources import objects

        if name != "from_rule":
            return (vars(objects) | vars(sources) | vars(errors) | vars(api))[name]
        from verifier.sources import rule

        return rule.from_rule

    def __dir__() -> list[str]:
        return __all__
