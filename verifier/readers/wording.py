"""Phrases for notes and messages."""

from collections.abc import Sequence
from itertools import islice
from typing import Any


def counted(number: Any, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sample(words: Sequence[str], most: int = 4) -> str:
    """The first few words, each in quotes."""
    shown = [repr(word[:30]) for word in islice(words, most)]
    return ", ".join(shown + ["…"] * (len(words) > most))
