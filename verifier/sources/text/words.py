"""What a word may be.

A bare word is data only if it is a number, a sign or a name, and is not made of other data. The
rest is refused, so markup that nothing here knows never becomes a label, a member or a vertex.
"""

import re
from collections.abc import Set

from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.text.lines import Lines

SYNONYMS = {"true": "1", "false": "0", "⋆": UNDEFINED, "∗": UNDEFINED, "★": UNDEFINED}
DASHES = {"-", "--", "–", "—", ".", "·", "_"}  # among numbers, they stand for no value
NULLS = {"null", "none", "nan"}
_ABSENT = {"", "?", "⊥", "na", "n/a", "<na>", "#n/a", "undefined", "missing", "indeterminate"}
_NUMBER = re.compile(
    r"[-+−]?(?:(?:\d{1,99}[.,]?\d{0,99}|\.\d{1,99})(?:e[-+]?\d{1,3})?|\d{1,99}/[1-9]\d{0,99})",
    re.A | re.I,
)
SYMBOL = re.compile(r"-?\d+|∞|[^\W\d](?:_?\d+|_\w)?'*")  # 7, a, x1, x_i, a'
_LETTER = r"[\w\u0300-\u1fff\u200b-\u200f]"  # with the marks that join one
_SIGN = r"[∞⊥⊤±↑↓\u25a0-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]\ufe0f?"  # shapes and emoji
_NAME = rf"[@.#¬]?\w(?:{_LETTER}|{_SIGN}|[-–.,'’/:+@&?=%#~!^ ]|\([^()]*\))*+(?<![,:=&])[*†^]*"
_MEMBER = re.compile(rf"(?!\w\.$){_NAME}|{_SIGN}")
_LABEL = re.compile(rf"[<>≤≥]?=?(?!.*=|\D\d*:\d$){_NAME}|{_SIGN}|[-+*#.<>/\x80-\uffff]|--|\+\+")
USUAL_NAME = re.compile(r"[A-Za-z]{2}(?:\w|(?:[-./:@ ]|://)\w)*+", re.A)  # for speed: most names
_BRACKETED = re.compile(r"[\[({].*[])}]")
# Names whose parts look like data: v-1, 10.0.0.1, a date.
_ONE_THING = re.compile(r"[^\W\d][-.^]\d+|\d+(?:\.\d+){2,}|\d{4}-\d\d-\d\d")
# These are refused even in quotes, which a spreadsheet puts around all text.
ELLIPSIS = re.compile(r"(?:^|[\w,] ?)(?:\. ?\.[. ]*|[…⋯⋮⋱]|\betc\.?)(?:$|[,\w])")
_MARKUP = re.compile(r"\\[A-Za-z\\{]|^\$.*\w.*\$$|\*\*\w|\w\*\*|^[*_`~]+\w+[*_`~]+$|</?\w+>|&\w+;")
MANY = 1000  # so many different words come from a program, and may well be odd names
LEFT_OUT = "stands for something left out; write all of the class out"
STRAY = "has a stray bracket; give a value alone, bracket each line or none, or quote the name"


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def is_absent(word: str) -> bool:
    """Whether the word stands for no value, as NA and a spreadsheet's #DIV/0! do."""
    folded = word.lower()
    return folded in _ABSENT or folded in NULLS or (word[0] == "#" and word.endswith(("!", "?")))


def require_understood(lines: Lines, codes: Array, file: File, members: bool = False) -> None:
    """Refuse the first of these labels, or of these `members`, that is not a word of data."""
    words = [] if file.spelling == "exact" else lines.spelled(lines.used(codes))
    odd = [word for word in words if not word.isalnum() and not is_absent(word)]
    known, typed_by_hand = set(words if odd else ()), len(words) < MANY
    if members and typed_by_hand:  # Bob is a vertex in Ann-Bob and Bob-Cy
        links = [ends for word in odd if len(ends := re.findall(r"\w+", word)) == 2]
        known |= {first for first, _ in links} & {last for _, last in links}
    # Between spaces or commas, (0,1) may be a row; but not once the layout is given.
    given = not members and file.has_layout
    tuples, grammar = given or lines.guessed not in " ,", _MEMBER if members else _LABEL
    for word in odd:
        if members and not typed_by_hand and " " not in word and USUAL_NAME.fullmatch(word):
            continue
        if is_number(word) and not (members and lines.guessed and re.search(r",|\.$", word)):
            continue
        if len(word) > MANY:
            cause = "is too long for one word; see --separator"
        elif ELLIPSIS.search(word):
            cause = LEFT_OUT
        elif _MARKUP.search(word) or "\r" in word:
            cause = "is markup, or runs over the end of its line; write it plainly"
        elif lines.inferred and _is_several(word, r"[^\s,;|]+", known):
            cause = "looks like several fields; use one separator throughout, or see --separator"
        elif not lines.inferred or word in lines.quoted or (tuples and _BRACKETED.fullmatch(word)):
            continue
        elif is_number(word):
            cause = "looks like the number in a list, or ends in punctuation; remove that"
        elif members and word == "∅":
            cause = "stands as a member; write the empty set as ∅ alone, and not as {∅}"
        elif not grammar.fullmatch(word):
            plain = "is punctuation, or holds some; remove it, or quote it if it is a name"
            cause = STRAY if re.search("[][(){}]", word) else plain
        elif members and typed_by_hand and _is_several(word, r"\w+", known):
            cause = "looks like an edge, a range or a formula; write it out, or quote a name"
        else:
            continue
        hint = "" if typed_by_hand else " (--spelling exact takes each word as it is)"
        raise InputError(f"{word!r:.40} {cause}{hint}")


def _is_several(word: str, part: str, known: Set[str]) -> bool:
    """Whether the word's parts could each be a word of this file."""
    parts = re.findall(part, word)
    apart = all(is_number(part) or SYMBOL.fullmatch(part) or part in known for part in parts)
    return len(parts) > 1 and apart and not _ONE_THING.fullmatch(word)
