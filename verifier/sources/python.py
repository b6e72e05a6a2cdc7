"""A class that the user's own code builds. It goes into the certificate as data."""

import ast
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from verifier.core.parameter import Parameter
from verifier.errors import InputError
from verifier.sources.base import Reader, Reading
from verifier.sources.objects.anything import interpreted


def read(file: str, param: Sequence[str] | None) -> Reading:
    script, _, name = file.rpartition(":")
    if not script or not name.isidentifier():
        raise InputError("name the file and the class or function in it, as in rules.py:intervals")
    if not Path(script).is_file():
        raise InputError(f"there is no file {script}")
    arguments = dict(map(_argument, param or ()))
    with _as_script(script):
        defined = runpy.run_path(script, run_name="user_class")
        if name not in defined:
            raise InputError(f"the file defines no {name!r}")
        value = defined[name]
        if arguments and not callable(value):
            raise InputError(f"{name} is not a function, so it takes no --param")
        cls, form = interpreted(value(**arguments) if callable(value) else value)
    given = ", ".join(f"{key}={argument!r}" for key, argument in arguments.items())
    call = f"{name}({given})" if callable(value) else name
    return Reading(cls, (f"{call} gave {form}; the certificate holds the class, not the code",))


def _argument(text: str) -> tuple[str, Any]:
    """A value is a Python literal, or else text."""
    key, equals, value = map(str.strip, text.partition("="))
    if not equals or not key.isidentifier():
        raise InputError(f"--param takes KEY=VALUE, not {text!r:.60}")
    try:
        return key, ast.literal_eval(value.capitalize() if value in ("true", "false") else value)
    except (ValueError, SyntaxError, TypeError):
        return key, value


@contextmanager
def _as_script(script: str) -> Iterator[None]:
    """The code may import its neighbours and print. However it fails, that is one message."""
    path, arguments = sys.path, sys.argv
    sys.path, sys.argv = [str(Path(script).resolve().parent), *path], [script]
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (InputError, MemoryError):
        raise
    except (Exception, SystemExit) as error:  # exit(0) must not pass for `verified`
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == script]
        raise InputError(f"{''.join(lines[-1:])}{type(error).__name__}: {error}") from error
    finally:
        sys.path, sys.argv = path, arguments


READER = Reader(
    "A class that your own Python code builds: rows, sets, a graph, or a rule.",
    read,
    (Parameter("param", "an argument KEY=VALUE for the function; repeat it for more", "texts"),),
    "vc python rules.py:rectangles --param n=4",
    "FILE.py:NAME",
)
