"""What a label, a member or a vertex may be, and when two spellings are the same."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from itertools import count, filterfalse

import numpy as np

from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.file import File, expect, sample
from verifier.sources.lines import Lines

SYNONYMS = {"true": "1", "false": "0", "⋆": UNDEFINED, "∗": UNDEFINED, "★": UNDEFINED}
DASHES = {"-", "--", "–", "—", ".", "·", "_"}  # among numbers, they stand for no value
NULLS = {"null", "none", "nan"}
_ABSENT = {
    "",
    "?",
    "⊥",
    "na",
    "n/a",
    "<na>",
    "undefined",
    "missing",
    "indeterminate",
    "#n/a",
    *NULLS,
}
_NUMBER = re.compile(
    r"[-+−]?(?:(?:\d{1,99}[.,]?\d{0,99}|\.\d{1,99})(?:e[-+]?\d{1,3})?|\d{1,99}/[1-9]\d{0,99})",
    re.A | re.I,
)
_USUAL = re.compile(r"[A-Za-z][A-Za-z0-9]*+|[1-9][0-9]*+|0")
_NAME_OR_NUMBER = re.compile(r"(?i)[-+−]?0\d.*|\d+e\d+|.*,.*")  # 007, 2e4 and 1,000
ELLIPSIS = re.compile(r"[,\s]*(?:(?:\. ?){2,}|[…⋯⋮⋱]|etc\.?)[,\s]*")
_MARKUP = re.compile(r"\\[A-Za-z\\{]|^\$.*\w.*\$$|\*\*\w|\w\*\*|^[*_`~]+\w+[*_`~]+$|</?\w+>|&\w+;")
_RANGE = re.compile(rf"[\d,]{ELLIPSIS.pattern}|{ELLIPSIS.pattern}[\d,]|\w\.\.+\w|\w…\w")
_PUNCTUATION = re.compile(r"[,;:=|&]$|^[,;:=|&•\"']\W*$|^[-=<]*(?:[-=]>|<-|--|[→←↔∪∩∖\\])[-=>]*$")
_LINK = re.compile(r" ?(?:<?-+>?|[–—→↔:~]) ?")
_MARKED = re.compile(r"^[{(_*]*(-?\d+)[})_*^†?!]+$")  # such as 1*, for a case of note
_PROSE = {"and", "or", "to", "through", "all", "of", "the", "none", "edges", "vertices", "sets"}
_MANY = 1000  # so many different words come from a program, and may well be odd names
LEFT_OUT = "stands for something left out; write all of the class out"
STRAY = "has a stray bracket or set; bracket each line whole or none, and quote such a name"


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def is_absent(word: str) -> bool:
    """Whether the word stands for no value, as NA and a spreadsheet's #DIV/0! do."""
    return word.lower() in _ABSENT or (word.startswith("#") and word.endswith(("!", "?")))


def value_of(word: str) -> str:
    """A number exactly, in one form: the shortest decimal, or else a fraction in lowest terms."""
    top, _, bottom = word.replace("−", "-").replace(",", ".").partition("/")
    exact = Context(prec=999, traps=[Inexact])
    try:
        number = exact.normalize(exact.divide(Decimal(top), Decimal(bottom or 1)))
        return format(number, "f") if number else "0"
    except Inexact:
        return str(Fraction(int(top), int(bottom)))


def label(word: str) -> str:
    """The one spelling of labels that are surely the same: 0.5, 1/2 and .50 give 0.5."""
    if word.isdigit() or not is_number(word) or _NAME_OR_NUMBER.fullmatch(word):
        return unicodedata.normalize("NFC", word)
    return value_of(word)


def member(word: str) -> str:
    """As `label`, for whole numbers alone: 1.10 and 1.1 may well be two vertices."""
    if word.isalnum() and word.isascii():
        return word
    return word if is_number(word) and not re.fullmatch(r"-?\d+", label(word)) else label(word)


def likeness(word: str) -> str:
    """The one spelling of words that a reader could take for the same."""
    if _USUAL.fullmatch(word):
        return word.lower()
    folded = " ".join(unicodedata.normalize("NFKC", word).casefold().split())
    bare = re.sub("[\u200b-\u200f\u2060\ufeff]|^['\"](.*)['\"]$", r"\1", folded)
    bare = bare.rstrip(".") or folded
    if bare[:1] == "{":
        return "{" + ",".join(sorted(bare[1:-1].replace(" ", "").split(",")))
    bare = re.sub(r"(?<=^[^\W\d])_(?=\d+$)", "", bare)
    return value_of(bare) if is_number(bare) else bare


def is_unbalanced(word: str) -> bool:
    return sum(map(word.count, "([{")) != sum(map(word.count, ")]}"))


def require_understood(lines: Lines, codes: Array, file: File, members: bool = False) -> None:
    """Refuse words that are the file's punctuation or markup, or that hold several fields."""
    words = [] if file.spelling == "exact" else lines.spelled(lines.used(codes))
    odd = [word for word in words if word and not word.isalnum() and not is_number(word)]
    if members and lines.guessed:  # 1,2 is no decimal here
        odd += [word for word in words if "," in word and word not in lines.quoted]
    if members and lines.guessed and (marks := [word for word in words if word[-1:] == "."]):
        expect(not any(map(is_number, marks)), f"{sample(marks)} looks like the number in a list")
    known = set(words if odd else ())
    judged = members or None in (file.header, file.row_names)
    opening = "([{∅" if lines.guessed in " ," and judged else "[{∅" if members else ""
    pairs = {w: _LINK.split(w) for w in odd} if members and len(words) < _MANY else {}
    known |= {ends[0] for ends in pairs.values() if ends[1:]} & {e[-1] for e in pairs.values()}
    for word in odd:
        expect(len(word) <= _MANY, f"{word!r:.40} is too long for one word; see --separator")
        parts = [p for p in re.split(r"[\s,;|]+", word) if p]
        ends = pairs.get(word, [])
        short = (all(re.fullmatch(form, end) for end in ends) for form in (r"\d+", r"[^\W\d]\d*"))
        if _RANGE.search(word):
            cause = LEFT_OUT
        elif _MARKUP.search(word) or "\r" in word:
            cause = "is markup, or runs over the end of its line; write it plainly"
        elif (lines.guessed or lines.typed) and len(parts) > 1 and _all_known(parts, known):
            cause = "looks like several fields; use one separator throughout, or see --separator"
        elif word in lines.quoted or not (lines.guessed or lines.typed):
            continue
        elif is_unbalanced(word) or (word[0] in opening and len(word) + members > 1):
            cause = STRAY
        elif _PUNCTUATION.search(word) or (
            members and re.search(r"^[ -/:-@^`~–—]+$|^<\w|\w>$", word)
        ):
            cause = "is or ends in punctuation; remove it, or quote it if it is a name"
        elif len(ends) == 2 and (any(short) or known.issuperset(ends)):
            cause = "looks like an edge or a range; write it out, or quote it if it is a name"
        else:
            continue
        hint = " (--spelling exact takes each word as it is)" if len(words) >= _MANY else ""
        raise InputError(f"{word!r:.40} {cause}{hint}")


def _all_known(parts: list[str], known: set[str]) -> bool:
    return all(is_number(part) or part in known for part in parts)


def unified(
    lines: Lines, codes: Array, file: File, spell: Callable[[str], str]
) -> tuple[Array, list[str]]:
    """These fields as positions in a list of names: integers first, in order."""
    used = lines.used(codes)
    if len(used) == lines.naturals > 0 and (used[0], used[-1]) == (1, lines.naturals):
        return codes - 1, lines.words[1 : lines.naturals + 1]
    names = words = lines.spelled(used)
    if file.spelling != "exact" and not _are_plain(words):
        require_understood(lines, used, file, spell is member)
        names = _joined(list(map(spell, words)), file)
    distinct = sorted(dict.fromkeys(names))
    if len(distinct) < len(words) and len(distinct) < len(set(words)):
        last = dict(zip(names, words, strict=True))
        pair = next([w, last[n]] for w, n in zip(words, names, strict=True) if last[n] != w)
        file.notes.append(f"spellings such as {sample(sorted(pair))} count as one")
    integers = sorted(filter(str.isdigit, distinct), key=len)
    distinct = [*integers, *filterfalse(str.isdigit, distinct)]
    numbers = np.zeros(len(lines.words), np.int32)
    numbers[used] = list(map(dict(zip(distinct, count())).__getitem__, names))
    return numbers[codes], distinct


def _are_plain(words: list[str]) -> bool:
    """Whether no word has a second spelling. This is quick, and only for the usual words."""
    text = " ".join(words)
    usual = re.fullmatch(rf"(?:(?:{_USUAL.pattern})(?: |\Z))*+", text)
    return bool(usual) and len(set(text.lower().split())) == len(words) == text.count(" ") + 1


def _joined(names: list[str], file: File) -> list[str]:
    keys = [likeness(_MARKED.sub(r"\1", name)) for name in names]
    if len(set(keys)) == len(set(names)):
        return names
    shortest = dict(sorted(zip(keys, names, strict=True), key=lambda pair: len(pair[1]))[::-1])
    if file.spelling is None:
        pair = next((shortest[k], n) for k, n in zip(keys, names, strict=True) if shortest[k] != n)
        raise InputError(
            f"{pair[0]!r:.40} and {pair[1]!r:.40} differ only in spelling; pass "
            "--spelling loose if they are the same, or --spelling exact if they are not"
        )
    return list(map(shortest.__getitem__, keys))


def members(lines: Lines, codes: Array, file: File) -> tuple[Array, list[str]]:
    """As `unified`, for points and vertices: none is absent, or a lone word among symbols."""
    numbers, names = unified(lines, codes, file, member)
    if file.spelling != "exact" and names and not names[-1].isdigit():
        expect("" not in names, "a member is empty; is there a comma too many?")
        texts = [name for name in names if name[:1].isalpha() or not is_number(name)]
        absent = {"NaN", "N/A", "#N/A", *({"null", "None"} - lines.quoted if lines.typed else ())}
        odd = sorted(absent.intersection(texts))
        odd += filter(is_absent, texts if len(texts) == 1 < len(names) else ())
        if 1 < len(texts) < 99:  # a, b and x1 are symbols, as numbers are
            texts = [word for word in texts if not re.fullmatch(r"\w(?:_?\d+)?'*|[({].*", word)]
        prose = sorted(_PROSE.intersection(texts).difference(lines.quoted if lines.typed else ()))
        if prose and len(texts) < 2 * (len(names) - len(texts)) < _MANY:
            raise InputError(f"{prose[0]!r} is prose among symbols; write the data alone, in full")
        if len(texts) <= 3 < 2 * (len(names) - len(texts)):
            lone = (word for word in texts if np.count_nonzero(numbers == names.index(word)) == 1)
            odd += [word for word in lone if not (lines.typed and word in lines.quoted)]
        cause = "looks like a missing value or a stray word; if it is a name, pass --spelling exact"
        expect(not odd, f"{sample(odd[:1])} {cause}")
    return numbers, names
