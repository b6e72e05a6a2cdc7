"""A class that the user's own code builds. It goes into the certificate as data."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from verifier.core.values import Json
from verifier.errors import InputError
from verifier.sources.base import PARAM, Reader, Reading, Several
from verifier.sources.objects.anything import interpreted
from verifier.sources.objects.rows import ASTERISK


def read(file: str, param: Json, asterisk: str | None) -> Reading:
    script, _, name = file.rpartition(":")
    if not script or not name.isidentifier():
        raise InputError("name the file and the class or function in it, as in rules.py:intervals")
    if not Path(script).is_file():
        raise InputError(f"there is no file {script}")
    with as_script(script):
        defined = runpy.run_path(script, run_name="user_class")
        if name not in defined:
            raise InputError(f"the file defines no {name!r}")
        value = defined[name]
        if param and not callable(value):
            raise InputError(f"{name} is not a function, so it takes no --param")
        cls, form = interpreted(value(**param) if callable(value) else value, asterisk)
    return Reading(cls, (f"{name} gave {form}; the certificate holds the class, not the code",))


@contextmanager
def as_script(script: str) -> Iterator[None]:
    """The code may import its neighbours and print. However it fails, that is one message."""
    path, arguments = sys.path, sys.argv
    sys.path, sys.argv = [str(Path(script).resolve().parent), *path], [script]
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Several as error:  # a file that the code reads does not make the code a sweep
        raise InputError(error) from None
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
    (PARAM, ASTERISK),
    "vc python rules.py:rectangles --param n=4",
    "FILE.py:NAME",
)
