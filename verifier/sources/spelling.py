"""When two spellings are the same label, point or vertex."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal

import numpy as np

from verifier.core.parameter import Parameter
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.wording import sample

SPELLING = Parameter(
    "spelling",
    "exact keeps 1 and 1.0 apart; loose also joins a with A, and 01 with 1",
    "choice",
    choices=("exact", "loose"),
)
_ABSENT = {"", "?", "⊥", "na", "n/a", "nan", "<na>", "null", "none", "undefined", "#n/a"}

_NUMBER = re.compile(r"[-+−]?(?:\d{1,99}[.,]?\d{0,99}|\.\d{1,99})(?:e[-+]?\d{1,2})?", re.A | re.I)
# As programs and spreadsheets write a number. 007 and 2e4 may well be names.
_WRITTEN = re.compile(
    r"[-+−]?(?:0|[1-9]\d{0,98})(?:\.\d{0,99}(?:e\d)?)?(?:e[-+]\d\d?)?", re.A | re.I
)


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def _value(word: str) -> str:
    """A number in its shortest positional form."""
    number = Decimal(word.replace("−", "-").replace(",", "."))
    return format(number.normalize(Context(prec=400)), "f") if number else "0"


def plain(word: str) -> str:
    """The one spelling of words that are surely the same: 1, +1, 1.0 and 1e+00 give 1."""
    if not word.isdigit() and _WRITTEN.fullmatch(word) and is_number(word):
        return word if "." in (value := _value(word)) else value
    return unicodedata.normalize("NFC", word)


def likeness(word: str) -> str:
    """The one spelling of words that a reader could take for the same."""
    if word.isalnum() and word.isascii() and (word[0] > "9" or (word[0] > "0" and word.isdigit())):
        return word.lower()
    folded = " ".join(unicodedata.normalize("NFKC", word).casefold().split())
    bare = folded.strip("'\"\u200b\ufeff").rstrip(".") or folded
    return _value(bare) if is_number(bare) else bare


def is_absent(word: str) -> bool:
    """Whether the word stands for no value, as NA and a spreadsheet's #DIV/0! do."""
    return word.lower() in _ABSENT or (word.startswith("#") and word.endswith(("!", "?")))


def unified(
    words: Sequence[str], spelling: str | None, notes: list[str]
) -> tuple[Array, list[str]]:
    """The number of each word, and the names that they stand for: integers first, in order."""
    names = list(words) if spelling == "exact" else list(map(plain, words))
    if spelling != "exact":
        first: dict[str, str] = {}
        shortest = {name: first.setdefault(likeness(name), name) for name in sorted(names, key=len)}
        joined = list(map(shortest.__getitem__, names))
        if joined != names and spelling is None:
            pair = next(pair for pair in zip(joined, names, strict=True) if pair[0] != pair[1])
            raise InputError(
                f"{pair[0]!r:.40} and {pair[1]!r:.40} differ only in spelling; pass "
                "--spelling loose if they are the same, or --spelling exact if they are not"
            )
        names = joined
    distinct = sorted(set(names))
    if len(distinct) < len(set(words)):
        typed: dict[str, set[str]] = {}
        for word, name in zip(words, names, strict=True):
            typed.setdefault(name, set()).add(word)
        group = next(sorted(group) for group in typed.values() if len(group) > 1)
        notes.append(
            f"spellings such as {sample(group)} count as one (--spelling exact parts them)"
        )
    distinct.sort(key=lambda name: len(name) if name.isdigit() else np.inf)
    number = {name: i for i, name in enumerate(distinct)}
    return np.fromiter(map(number.__getitem__, names), np.int32, len(names)), distinct
