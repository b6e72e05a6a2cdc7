"""When two spellings are the same label, member or vertex."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from itertools import count, filterfalse

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.refusals import expect, sample
from verifier.sources.text.lines import Lines
from verifier.sources.text.words import SYMBOL, USUAL_NAME, is_absent, is_number, require_understood

_USUAL = re.compile(r"[A-Za-z][A-Za-z0-9]*+|[1-9][0-9]*+|0")
_NAME_OR_NUMBER = re.compile(r"(?i)[-+−]?0\d.*|\d+e\d+|.*,.*")  # 007, 2e4 and 1,000
_MARKED = re.compile(r"^[{(_*]*(-?\d+)[})_*^†?!]+$")  # such as 1*, for a case of note
_PROSE = {"and", "or", "to", "through", "all", "of", "the", "none", "edges", "vertices", "sets"}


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
    if _USUAL.fullmatch(word) or USUAL_NAME.fullmatch(word):
        return word.lower()
    folded = " ".join(unicodedata.normalize("NFKC", word).casefold().split())
    bare = re.sub("[\u200b-\u200f\u2060\ufeff\ufe0f]|^['\"](.*)['\"]$", r"\1", folded)
    bare = "-" if bare in ("–", "—") else bare.rstrip(".") or folded
    if bare[:1] == "{":
        return "{" + ",".join(sorted(bare[1:-1].replace(" ", "").split(",")))
    bare = re.sub(r"(?<=^[^\W\d])_(?=\d+$)", "", bare)
    return value_of(bare) if is_number(bare) else bare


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
    keys = [likeness(bare[1] if (bare := _MARKED.match(name)) else name) for name in names]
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
    """As `unified`, for points and vertices, which must all be of a kind."""
    numbers, names = unified(lines, codes, file, member)
    if file.spelling == "exact" or not names or names[-1].isdigit():
        return numbers, names
    expect("" not in names, "a member is empty; is there a comma too many?")
    texts = list(filterfalse(str.isdigit, names))
    literal = lines.quoted if lines.typed else frozenset()
    odd = {"NaN", "N/A", "#N/A", *({"null", "None"} - literal)} & {*texts}
    if len(texts) == 1 < len(names) and (is_absent(texts[0]) or _is_padding(texts[0], lines)):
        odd = set(texts)
    if len(texts) < 99:  # a few words among symbols, or one letter among numbers
        uses = dict(zip(texts, np.bincount(numbers)[-len(texts) :].tolist(), strict=True))
        rare = [word for word in texts if not (SYMBOL.fullmatch(word) or is_number(word))]
        rare = texts if len(texts) == 1 and not re.fullmatch(r"-\d+|∞", texts[0]) else rare
        if 2 * sum(map(uses.__getitem__, rare)) < len(numbers):
            prose = sorted(_PROSE.intersection(rare) - literal)
            expect(not prose, f"{sample(prose[:1])} is prose among symbols; write the data alone")
            odd |= {word for word in rare if uses[word] == 1 and len(rare) <= 3} - literal
    cause = "looks like a missing value, a slip or a stray word; if it is a name, pass"
    expect(not odd, f"{sample(sorted(odd)[:1])} {cause} --spelling exact")
    return numbers, names


def _is_padding(word: str, lines: Lines) -> bool:
    """Whether this is -1, and only ever fills the ends of lines, more than once."""
    if word != "-1" or word not in lines.words:
        return False
    at = lines.flat() == lines.words.index(word)
    followed = np.append(~at[1:], False)
    followed[np.cumsum(lines.sizes) - 1] = False
    return bool(at.sum() > 1 and not np.any(at & followed))
