"""The ways in which a file is refused."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from verifier.errors import InputError, TooLarge


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise InputError(complaint)


def either(doubt: str, flag: str) -> InputError:
    return InputError(f"{doubt}; pass --{flag} or --no-{flag}")


def limit_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooLarge(f"{what} has at most {limit:,} bytes, unzipped")


def sample(words: Sequence[str], most: int = 4) -> str:
    """The first few words, each in quotes."""
    return ", ".join([repr(word[:30]) for word in words[:most]] + (["…"] if words[most:] else []))


@contextmanager
def library(what: str) -> Iterator[None]:
    """A library's parser fails in many ways, and each means that the file is bad."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (MemoryError, InputError, RecursionError):
        raise
    except Exception as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else str(error)
        raise InputError(f"this cannot be read as {what}: {cause[:200]}") from None
