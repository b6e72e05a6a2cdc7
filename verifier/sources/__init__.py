"""Users' files as classes."""

import ast
import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from verifier import registry
from verifier.classes.base import ConceptClass
from verifier.core.parameter import bind
from verifier.core.values import Json, plain
from verifier.errors import InputError, TooLarge
from verifier.sources.base import TRANSPOSE, Reader, Reading, Several, span
from verifier.sources.objects import dual, from_graph
from verifier.sources.objects.combine import with_asterisk
from verifier.sources.objects.rows import ASTERISK

READERS = ("table", "sets", "network", "python", "rule")
VIEWS = (TRANSPOSE, ASTERISK)  # every source takes these, and a family does too


def reader(name: str) -> Reader:
    """Readers load on first use."""
    match name:
        case "table":
            from verifier.sources.table import READER
        case "sets":
            from verifier.sources.sets import READER
        case "network":
            from verifier.sources.network import READER
        case "python":
            from verifier.sources.python import READER
        case "rule":
            from verifier.sources.rule import READER
        case _:
            raise InputError(f"there is no kind of file {name!r:.60}; known: {', '.join(READERS)}")
    return replace(READER, views=tuple(view for view in VIEWS if view not in READER.parameters))


def read(kind: str, file: str | Path, **options: Any) -> Reading:
    """The class in a file of one of the `READERS`. Raises `Several` for a sweep."""
    found = reader(kind)
    flags = bind(found.parameters + found.views, options, kind)
    views = {view.name: flags.pop(view.name) for view in found.views}
    arguments = dict(map(_argument, flags.get("param") or ()))
    if swept := {key: value for key, value in arguments.items() if isinstance(value, range)}:
        rows = [dict(zip(swept, row, strict=True)) for row in itertools.product(*swept.values())]
        fixed = ([*flags["param"], *(f"{key}={n}" for key, n in row.items())] for row in rows)
        reads = (partial(read, kind, file, **options | {"param": param}) for param in fixed)
        raise Several(list(zip(rows, reads, strict=True)))
    flags |= {"param": arguments} if "param" in flags else {}
    step = partial(found.read, str(file), **flags)
    where = "standard input" if file == "-" else str(file)
    return _finished(step, where, arguments, views, bool(options.get("transpose")))


def _finished(
    step: Callable[[], Reading], where: str, values: Json, views: Json, transposed: bool
) -> Reading:
    """What `step` reads, with its views and its name. An error says where it arose."""
    try:
        made = step()
        cls = _viewed(made.cls, **views)
    except Several as graphs:
        rest = views, transposed
        rows = [(row, partial(_finished, one, where, row, *rest)) for row, one in graphs.rows]
        raise Several(rows) from None
    except RecursionError:
        raise TooLarge(f"{where}: a value is nested too deeply") from None
    except InputError as error:
        error.args = (f"{where}: {error}",)
        raise
    given = [f"{key}={value!r}" for key, value in values.items()]
    cls.name = ", ".join([Path(where).name, *given, *(["transposed"] if transposed else [])])
    return Reading(cls, made.notes)


def _argument(text: str) -> tuple[str, Any]:
    """A value is a range, a Python literal, or else text."""
    key, equals, value = map(str.strip, text.partition("="))
    if not equals or not key.isidentifier():
        raise InputError(f"--param takes KEY=VALUE, not {text!r:.60}")
    if values := span(value):
        return key, values
    try:
        return key, ast.literal_eval(value.capitalize() if value in ("true", "false") else value)
    except (ValueError, SyntaxError, TypeError):
        return key, value


def _viewed(cls: ConceptClass, transpose: Any = None, asterisk: Any = None) -> ConceptClass:
    cls = with_asterisk(cls, asterisk)
    return dual(cls) if TRANSPOSE.validate(transpose) else cls


def graph(source: Any) -> Json:
    """The value of a family's or a lemma's graph parameter, from a file or a networkx graph."""
    try:
        is_file = isinstance(source, str | Path)
        network = (read("network", source).cls if is_file else from_graph(source)).statement
    except InputError as error:
        hint = " (--graph takes no such flag, so edit the file instead)"
        kind = InputError if isinstance(error, Several) else type(error)  # it is not the sweep
        raise kind(f"{error}{hint if ' --' in str(error) else ''}") from None
    return {key: network[key] for key in ("vertices", "adjacent")}


def family(
    name: str, *, transpose: bool | None = None, asterisk: str | None = None, **values: Any
) -> ConceptClass:
    """A family's class. A list of sizes gives their disjoint union; a graph may be a file."""
    built = registry.build_class(_statement(name, values))
    if (cls := _viewed(built, transpose, asterisk)) is not built:
        cls.name = built.describe() + (", transposed" if transpose else "")
    return cls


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
