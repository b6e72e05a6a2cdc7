"""A group whose commands are built on demand, so that a run imports only what it uses."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import click


class LazyGroup(click.Group):
    def __init__(
        self,
        *args: Any,
        names: Sequence[Collection[str]],
        load: Callable[[str], click.Command],
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.names, self.load = names, load
        self.otherwise: Callable[[str], click.Command | None] = lambda _: None  # for other names

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for part in self.names for name in part]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if any(cmd_name in part for part in self.names):
            return self.load(cmd_name)
        if command := self.otherwise(cmd_name):
            return command
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            known = ", ".join(self.list_commands(ctx))
            ctx.fail(f"`{ctx.command_path}` does not know {cmd_name!r}; it takes one of: {known}")
        return None


class LazyEpilog(click.Command):
    """A command whose closing words are made only for its help page."""

    def __init__(self, *args: Any, closing: Callable[[], str | None], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.closing = closing

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.epilog = self.closing()
        super().format_epilog(ctx, formatter)
