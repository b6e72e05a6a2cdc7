"""What a kind of source provides, and the flags that several kinds share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from verifier.classes.base import ConceptClass
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.errors import InputError

MAX_SWEEP = 1000


@dataclass(frozen=True)
class Reading:
    cls: ConceptClass
    notes: tuple[str, ...] = ()  # how the file was read


class Several(InputError):
    """The source is a sweep. Each row has the values that tell it apart, and a way to read it.

    It is raised since a file of many graphs shows that only once it is being read.
    """

    def __init__(self, rows: Sequence[tuple[Json, Callable[[], Reading]]]) -> None:
        super().__init__(f"the source gives {len(rows):,} classes, and one is needed here")
        self.rows = rows


@dataclass(frozen=True)
class Reader:
    """`read` takes the file's name (`-` is standard input), and the parameters by name.

    It gets `PARAM` as a dictionary of values.
    """

    summary: str
    read: Callable[..., Reading]
    parameters: tuple[Parameter, ...]
    example: str  # a dimension, the source and its options, for the help page
    argument: str = "FILE"
    views: tuple[Parameter, ...] = ()  # flags that are applied to the class after `read`


def span(text: str) -> range | None:
    """The numbers of a range such as 2..6. None for any other text."""
    if not (ends := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})", text)):
        return None
    if not 0 <= int(ends[2]) - int(ends[1]) < MAX_SWEEP:
        raise InputError(f"the range {text} must hold 1 to {MAX_SWEEP} sizes")
    return range(int(ends[1]), int(ends[2]) + 1)


def choice(name: str, help: str, *choices: str) -> Parameter:
    return Parameter(name, help, "choice", choices=choices)


TRANSPOSE = Parameter("transpose", "exchange hypotheses and points", "flag")
PARAM = Parameter(
    "param", "an argument KEY=VALUE, or a sweep KEY=2..6; repeat it for more", "texts"
)
JUXTAPOSED = Parameter("juxtaposed", "whether each word, such as 124, is a hypothesis", "flag")
TEXT_FLAGS = (
    Parameter("header", "whether the first row holds names, not data", "flag"),
    Parameter("row_names", "whether the first column holds names, not data", "flag"),
    Parameter("separator", "comma, semicolon, tab, space, none, or a character", "text"),
    choice("spelling", "exact takes words as typed; loose joins a with A", "exact", "loose"),
    Parameter("comments", "whether # always starts a comment, or never does", "flag"),
    Parameter("skip", "the number of lines at the top to pass over", default=0),
    Parameter("encoding", "the text's encoding, such as utf-16 or cp1252 [utf-8]", "text"),
    Parameter("sheet", "the sheet of a workbook, by name", "text"),
)
