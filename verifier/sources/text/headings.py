"""How names and headings are told from data."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from verifier.sources.text.lines import Lines
from verifier.sources.text.words import MANY, SYMBOL, is_number

NAMES = re.compile(r"(?i)name|id|index|row|hypothes[ei]s|concept|set|point|unnamed: 0")
REMARKS = re.compile(r"(?i)(?:note|remark|comment|description|total|sum|count|mean|average)s?|[Σ∑]")
TOTALS = re.compile(r"(?i)\b(?:totals?|sum|all)\b")  # as part of a name
GROUND = re.compile(
    r"[XUVΩ𝒳]|(?i:domain|universe|(?:ground|base)[ _]?set|points|elements|vertices|nodes)"
)
HEADINGS = re.compile(
    r"(?i)[uvij]|(?:from|to|source|target|src|dst|dest|head|tail|node|vertex|id|name|sets?|members?"
    r"|elements?|points?|items?)[ _]?(?:node|id|nodeid|[12ab])?"
)


def distinct(words: Sequence[str]) -> bool:
    return len(set(words)) == len(words)


def counts_up(words: Sequence[str]) -> bool:
    """Whether these are three or more consecutive integers, as in an index."""
    numeric = len(words) > 2 and all(word.isdecimal() and len(word) < 19 for word in words)
    return numeric and all(int(b) == int(a) + 1 for a, b in pairwise(words))


def numbers_columns(words: Sequence[str]) -> bool:
    """Whether these are 0, 1 and so on, as pandas heads columns that have no names."""
    return len(words) > 1 and list(words) == list(map(str, range(len(words))))


def is_header(first: Sequence[str], lines: Lines) -> bool | None:
    """Whether these words of the first line head a list of sets or edges. None where they may."""
    if numbers_columns(first):
        worded = len(lines) > 1 and not any(map(is_number, lines.words_in(lines[1:MANY].flat())))
        return None if lines.ruled or worded else False
    if all(map(is_number, first)):
        return False
    others = lines.words_in(lines[1:].flat())
    if not others.isdisjoint(first):
        return False
    if all(map(HEADINGS.fullmatch, first)) and max(map(len, first)) > 1:
        return None if resembles(first, others) else True
    if not others or (resembles(first, others) and not lines.ruled):
        return None if others and all(map(HEADINGS.fullmatch, first)) else False  # u v
    return True if lines.ruled else None


def resembles(words: Sequence[str], others: Collection[str]) -> bool:
    """Whether the words are letters or numbered, in a form that others have too: a, b or v1, v2."""
    forms = set(map(form, words))
    return all((len(f) == 1 or "0" in f) and f in map(form, others) for f in forms)


def usual_form(names: Sequence[str]) -> str | None:
    """The form of at least half of these names, if they are symbols such as x1, x2 or a, b."""
    forms = Counter(form(name) for name in names if name[:1].isalpha() and SYMBOL.fullmatch(name))
    usual, count = max(forms.items(), key=lambda pair: pair[1], default=(None, 0))
    return usual if count > 1 and 2 * count >= len(names) and distinct(names) else None


def form(word: str) -> str:
    if len(word) == 1 and word.isalpha():
        return "A" if word.isupper() else "a"
    return re.sub(r"\d+", "0", word)
