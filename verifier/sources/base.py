"""What every reader of files provides."""

from collections.abc import Callable
from dataclasses import dataclass

from verifier.classes.base import ConceptClass
from verifier.core.parameter import Parameter


@dataclass(frozen=True)
class Reading:
    cls: ConceptClass
    notes: tuple[str, ...] = ()  # how the file was read


@dataclass(frozen=True)
class Reader:
    """`read` takes the file's name (`-` is standard input), and the parameters by name."""

    summary: str
    read: Callable[..., Reading]
    parameters: tuple[Parameter, ...]
    example: str  # a dimension, the source and its options, for the help page
    argument: str = "FILE"
