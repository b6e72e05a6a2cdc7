"""Users' files as classes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from verifier import families
from verifier.builders import from_graph
from verifier.errors import InputError, TooLarge
from verifier.model.concept_class import ConceptClass
from verifier.model.parameter import Parameter, bind
from verifier.model.values import Json, plain

READERS = {
    "table": "table:READER",
    "sets": "sets:READER",
    "network": "network:READER",
    "python": "python:READER",
}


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


def reader(name: str) -> Reader:
    found: Reader = resolve_name(f"{__name__}.{READERS[name]}")
    return found


def read(kind: str, file: str | Path, **options: Any) -> Reading:
    """The class in a file of one of the kinds in `READERS`."""
    found = reader(kind)
    flags = bind(found.parameters, options, kind)
    try:
        return found.read(str(file), **flags)
    except RecursionError:
        raise TooLarge(f"{file}: a value is nested too deeply") from None
    except InputError as error:
        error.args = (f"{'standard input' if file == '-' else file}: {error}",)
        raise


def graph(source: Any) -> Json:
    """The value of a family's or a lemma's graph parameter, from a file or a networkx graph."""
    try:
        is_file = isinstance(source, str | Path)
        network = (read("network", source).cls if is_file else from_graph(source)).statement
    except InputError as error:
        if " --" in str(error):
            error.args = (f"{error} (--graph takes no such flag, so edit the file instead)",)
        raise
    return {key: network[key] for key in ("vertices", "adjacent")}


def family(name: str, **values: Any) -> ConceptClass:
    """A family's class. A list of sizes gives their disjoint union; a graph may be a file."""
    return families.build(_statement(name, values))


def _statement(name: str, values: Json) -> Json:
    given = {key: plain(value) for key, value in values.items() if value is not None}
    for parameter in families.family(name).parameters:
        value = given.get(parameter.name)
        if parameter.kind == "size" and isinstance(value, list | tuple):
            blocks = [_statement(name, given | {parameter.name: size}) for size in value]
            return {"family": "union", "blocks": blocks}
        if parameter.kind == "graph" and not isinstance(value, dict | None):
            given[parameter.name] = graph(value)
    return {"family": name} | given
