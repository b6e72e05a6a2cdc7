"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from time import time

from verifier.errors import InputError

DRAFTS = f".{'[0-9a-f]' * 12}.draft"
STALE_SECONDS = 60  # a draft lives only while it is written, so an older one is from a killed run

_drafts: set[Path] = set()


def require_writable(path: Path, what: str, mark: str = "") -> None:
    """Fail before the work rather than after it. Only an earlier `what` may be replaced.

    That is a file with `mark` in its first lines.
    """
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")
    if path.exists():
        if not path.is_file():
            raise InputError(f"{path} is not a regular file, so a {what} cannot go there")
        with path.open("rb") as file:
            start = file.read(1024)
        if start and mark.encode() not in start:
            raise InputError(f"{path} exists and is not a {what}; it will not be replaced")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A fresh name beside `path`. Whatever still has that name is removed at the end."""
    draft = path.resolve().with_name(f".{os.urandom(6).hex()}.draft")
    _remove_stale_drafts(draft.parent)
    _drafts.add(draft)
    try:
        yield draft
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)


def discard_drafts() -> None:
    """For a process that leaves while a stopped job may still be writing."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


@cache
def _remove_stale_drafts(folder: Path) -> None:
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):
            if draft.stat().st_mtime < time() - STALE_SECONDS:
                draft.unlink()


def write_through(path: Path, content: str | bytes) -> None:
    with path.open("wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


def publish(draft: Path, path: Path) -> Path:
    """Give a finished draft its name. A symbolic link stays, and its target is replaced."""
    draft.replace(path.resolve())
    return path


def write_atomically(path: Path, content: str | bytes) -> None:
    with draft_of(path) as draft:
        write_through(draft, content)
        publish(draft, path)
