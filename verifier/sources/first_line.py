"""Whether the first line of a list of edges or of sets is a header."""

import re
from collections.abc import Collection, Sequence

from verifier.sources.spelling import is_number

_COLUMN = re.compile(
    r"(?i)[uvij]|(?:from|to|source|target|src|dst|dest|head|tail|node|vertex|id|name|sets?|members?"
    r"|elements?|points?|items?)[ _]?(?:node|id|nodeid|[12ab])?"
)


def is_header(first: Sequence[str], others: Collection[str]) -> bool | None:
    """From its names and those in all other lines. None where it may be either."""
    if any(word in others for word in first) or all(map(is_number, first)):
        return False
    if all(map(_COLUMN.fullmatch, first)):
        return (
            True if others and max(map(len, first)) > 1 and not resembles(first, others) else None
        )
    return False if not others or resembles(first, others) else None


def resembles(words: Sequence[str], others: Collection[str]) -> bool:
    """Whether the words are letters or numbered, in a form that others have too: a, b or v1, v2."""
    forms = set(map(_form, others))
    return all(form in forms and (len(form) == 1 or "0" in form) for form in map(_form, words))


def _form(word: str) -> str:
    if len(word) == 1 and word.isalpha():
        return "A" if word.isupper() else "a"
    return re.sub(r"\d+", "0", word if len(word) > 3 else re.sub("[a-z]", "a", word))
