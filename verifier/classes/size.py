"""The size of a class. A certificate states it as a lemma whose parameter is the class."""

from collections.abc import Callable

from verifier.classes.base import ConceptClass
from verifier.core.lemma import Finding, Lemma
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.core.words import Words

SIZE = "size"


def size_lemma(build_class: Callable[[Json], ConceptClass]) -> Lemma:
    def count(of: Json) -> Finding:
        cls = build_class(of)
        size = len(Words(cls.table))
        proves = f"the number of different words of {cls.describe()} is exactly {size}"
        return Finding(True, proves, {SIZE: size, "digest": cls.digest}, cls.assumes)

    return Lemma(count, (Parameter("of", "the class's statement", "graph", required=True),))
