"""The SOURCE of a command line: a subcommand for each family and each kind of file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import click

from verifier import registry, sources
from verifier.cli.lazy import LazyEpilog, LazyGroup
from verifier.cli.options import Series, option_for
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.sources.base import Reading, Several


@dataclass(frozen=True)
class Source:
    name: str
    values: Json
    file: str | None = None
    rows: Sequence[tuple[Json, Callable[[], Reading]]] = ()  # of a file that is a sweep
    row: Callable[[], Reading] | None = None  # one of those

    def load(self) -> Reading:
        if self.row is not None:
            return self.row()
        if self.file is None:
            return Reading(sources.family(self.name, **self.values))
        return sources.read(self.name, self.file, **self.values)

    @property
    def swept(self) -> list[str]:
        if self.rows:
            return list(self.rows[0][0])
        return [key for key, value in self.values.items() if isinstance(value, Series)]

    def instances(self) -> Iterator["Source"]:
        if self.rows:
            yield from (Source(self.name, values, self.file, row=row) for values, row in self.rows)
            return
        for sizes in product(*(self.values[key].values for key in self.swept)):
            yield replace(self, values=self.values | dict(zip(self.swept, sizes, strict=True)))


def source_group(
    name: str,
    description: str,
    example: str,
    options: Sequence[click.Parameter],
    action: Callable[..., str | None],
    leading: Sequence[click.Parameter] = (),
) -> LazyGroup:
    """`verify NAME SOURCE ...` calls `action(source, **options)`.

    The `leading` options may stand before the source as well as after it.
    """

    def command(source: str) -> click.Command:
        arguments: list[click.Parameter] = []
        if source in sources.READERS:
            reader = sources.reader(source)
            summary, parameters, usage = reader.summary, reader.parameters, reader.example
            parameters += reader.views
            arguments = [click.Argument(["file"], metavar=reader.argument, shell_complete=_files)]
        else:
            family = registry.family_type(source)
            summary, parameters, usage = family.__doc__ or "", family.parameters, family.example
            parameters += sources.VIEWS

        # Any number that a family takes can be swept.
        sweepable = [
            replace(p, kind="size") if p.kind == "int" and not arguments else p for p in parameters
        ]

        def callback(file: str | None = None, **given: Any) -> str | None:
            values = {parameter.name: given.pop(parameter.name) for parameter in parameters}
            group = click.get_current_context().parent
            early = {k: v for k, v in (group.params if group else {}).items() if v is not None}
            try:
                return action(Source(source, values, file), **given | early)
            except Several as several:
                return action(Source(source, values, file, several.rows), **given | early)

        return LazyEpilog(
            source,
            callback=callback,
            params=[*arguments, *map(option_for, sweepable), *leading, *options],
            help=f"{summary}\n\n\b\nExample: verify {usage}",
            closing=lambda: _about_sizes(name, source, parameters),
        )

    return LazyGroup(
        name,
        names=[sources.READERS, registry.FAMILIES],
        load=command,
        params=list(leading),
        help=f"{description}\n\n\b\nExample: verify {example}",
        subcommand_metavar="SOURCE [OPTIONS]",
    )


def _about_sizes(command: str, source: str, parameters: Sequence[Parameter]) -> str | None:
    if not any(parameter.kind == "size" for parameter in parameters):
        return None
    kind = registry.ALL_SIZES.get(source)
    works = kind and (command not in registry.DIMENSIONS or kind.has_bound_on(command))
    every = "`all`, " if works else ""
    return f"A size may also be {every}a disjoint union 3+5, or a sweep 3..12 or 2,3,5."


def _files(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]
