"""Phrases for notes and messages."""

from collections.abc import Sequence
from itertools import islice


def sample(words: Sequence[str], most: int = 4) -> str:
    """The first few words, each in quotes."""
    shown = [repr(word[:30]) for word in islice(words, most)]
    return ", ".join(shown + ["…"] * (len(words) > most))
