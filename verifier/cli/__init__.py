"""The `verify` command."""

import json
import sys
from collections.abc import Sequence

import click

from verifier.cli.lazy import LazyGroup
from verifier.cli.options import EXIT_CODES
from verifier.errors import Rejected, explain
from verifier.registry import DIMENSIONS
from verifier.wording import printable

INTERRUPTED = 130

COMMANDS = ("profile", "show", "check", "export", "audit", "list", "pseudo-cube")


def _command(name: str) -> click.Command:
    """Each command returns its status, and is imported only when it is named."""
    command: click.Command
    match name:
        case "pseudo-cube":
            from verifier.cli.dimension import pseudo_cube as command
        case "profile":
            from verifier.cli.profile import profile as command
        case "show":
            from verifier.cli.show import show as command
        case "check":
            from verifier.cli.check import check as command
        case "export":
            from verifier.cli.export import export as command
        case "audit":
            from verifier.cli.audit import audit as command
        case "list":
            from verifier.cli.listing import listing as command
        case _:
            from verifier.cli.dimension import dimension_group

            command = dimension_group(name)
    return command


@click.group(
    cls=LazyGroup,
    names=[COMMANDS, DIMENSIONS],
    load=_command,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="verify-dimensions", prog_name="verify")
def verify() -> None:
    """Certify the dimension of a hypothesis class.

    \b
    Example: verify vc intervals --n 7

    Exit codes: 0 verified, 1 refuted or rejected, 2 bad input, 3 undecided, 130 interrupted.

    \b
    Shell completion: eval "$(_VERIFY_COMPLETE=bash_source verify)"
    (or fish_source; or zsh_source, after compinit)
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code.

    By default click takes the process's own, and only then expands wildcards on Windows.
    """
    as_json = "--json" in (sys.argv if arguments is None else arguments)
    try:
        status = verify.main(arguments, "verify", standalone_mode=False)
        return status if isinstance(status, int) else EXIT_CODES[status or "verified"]
    except (click.Abort, KeyboardInterrupt):
        click.echo("interrupted", err=True)
        return INTERRUPTED
    except Rejected as reason:
        record = {"status": "rejected", "message": str(reason)}
        click.echo(json.dumps(record) if as_json else printable(f"rejected: {reason}"))
        return EXIT_CODES["rejected"]
    except click.exceptions.NoArgsIsHelpError as request:
        request.show()
    except Exception as error:  # a crash would exit with 1, which means "refuted"
        message = (
            error.format_message() if isinstance(error, click.ClickException) else explain(error)
        )
        click.echo(f"error: {message}", err=True)
        if as_json:
            click.echo(json.dumps({"status": "error", "message": message}))
    return EXIT_CODES["error"]
