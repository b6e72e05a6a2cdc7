"""Users' files as classes."""

from pathlib import Path
from typing import Any

from verifier import registry
from verifier.classes.base import ConceptClass
from verifier.core.parameter import bind
from verifier.core.values import Json, plain
from verifier.errors import InputError, TooLarge
from verifier.sources.base import Reader, Reading
from verifier.sources.objects import from_graph

READERS = ("table", "sets", "network", "python")


def reader(name: str) -> Reader:
    """Readers load on first use."""
    from verifier.sources import network, python, sets, table

    return {"table": table, "sets": sets, "network": network, "python": python}[name].READER  # type: ignore[no-any-return]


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
    return registry.build_class(_statement(name, values))


def _statement(name: str, values: Json) -> Json:
    given = {key: plain(value) for key, value in values.items() if value is not None}
    for parameter in registry.family_type(name).parameters:
        value = given.get(parameter.name)
        if parameter.kind == "size" and isinstance(value, list | tuple):
            blocks = [_statement(name, given | {parameter.name: size}) for size in value]
            return {"family": "union", "blocks": blocks}
        if parameter.kind == "graph" and not isinstance(value, dict | None):
            given[parameter.name] = graph(value)
    return {"family": name} | given
