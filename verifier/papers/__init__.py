"""Papers, each an application of the tool. One joins by a line in `verifier.registry`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.goal import Proof
from verifier.core.lemma import Lemma

if TYPE_CHECKING:
    from verifier.drawing.canvas import Diagram
    from verifier.engines.base import Engine


class Theorem(NamedTuple):
    """Lean text that states a whole claim, and proves it. No name from a user may go into it."""

    module: str  # what it imports
    statement: str
    proof: str
    definitions: str = ""  # what the statement needs beyond the module


class LeanLibrary(NamedTuple):
    """`folder` holds NAME.lean and NAME/. `restate` gives None where no theorem covers a claim."""

    name: str
    folder: Path
    restate: Callable[[Bounds], Theorem | None]


class Paper(NamedTuple):
    """The parts behind functions load on first use, so that checking loads no engine."""

    audit_file: Path
    families: Mapping[str, type[ConceptClass]] = {}
    all_sizes: Mapping[str, type[ConceptClass]] = {}  # by family: the class that `all` states
    rules: Callable[[], Sequence[type[Proof]]] = list
    lemmas: Callable[[], Mapping[str, Lemma]] = dict
    engines: Callable[[], Sequence[type["Engine"]]] = list  # asked before the general ones
    diagrams: Callable[[], Mapping[str, "Diagram"]] = dict  # by family
    lean: LeanLibrary | None = None
