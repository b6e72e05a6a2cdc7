"""What the cells of a table say: a label, no label, or too much for one cell."""

import re
from dataclasses import replace

import numpy as np

from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.refusals import either, expect, sample
from verifier.sources.text.lines import Lines
from verifier.sources.text.spelling import label, unified
from verifier.sources.text.words import DASHES, NULLS, SYNONYMS, is_absent, is_number

_DECIMAL_COMMA = re.compile(r"-?\d+,(?!\d{3}$)\d+|-?0,\d+")
_THOUSANDS = r"-?[1-9]\d{0,2}([%s]\d{3})+"
_NULL = "\0"  # no text has it
_WHOLE = {*SYNONYMS, *NULLS, "yes", "no"}  # words that are never a row of letters


def labels_of(
    cells: Array, lines: Lines, file: File, missing: str | None
) -> tuple[Array, list[str | None]]:
    """The cells as positions in the labels, among which None is undefined."""
    unclear = (missing or "").lower() in {*NULLS, "undefined"}
    expect(not unclear, f"--missing {missing} would be a label; pass --missing '*' for undefined")
    words, exact, meanings = list(lines.words), file.spelling == "exact", {}
    spelled = lines.spelled(used := lines.used(cells))
    enough = 2 if missing is None else 1  # numbers, among which a dash is no label
    numeric = sum(map(is_number, spelled[:9])) >= enough and "+" not in spelled
    for code, word in zip(used.tolist(), spelled, strict=True):
        null = lines.typed and word.lower() in NULLS and word not in lines.quoted
        absent = not exact and (is_absent(word) or (numeric and word in DASHES))
        if null or absent or not word:
            if missing is None and not null:
                raise _unfilled(word, cells == code)
            meanings[word] = UNDEFINED if missing is None else missing
            words[code] = _NULL if meanings[word] == UNDEFINED else meanings[word]
        elif word.lower() in SYNONYMS and not exact:
            words[code] = meanings[word] = SYNONYMS[word.lower()]
        elif lines.guessed == ";" and _DECIMAL_COMMA.fullmatch(word) and not exact:
            words[code] = word.replace(",", ".")
    commas = words != lines.words and any(map(_DECIMAL_COMMA.fullmatch, spelled))
    odd = list(filter(re.compile(_THOUSANDS % (",." if commas else ",")).fullmatch, spelled))
    expect(exact or not odd, f"{sample(odd)} could be thousands or decimals; write it plainly")
    file.notes += (f"{old!r} is read as {new!r}" for old, new in meanings.items())
    lines = replace(lines, words=words, quoted={*lines.quoted, *meanings.values(), _NULL})
    codes, labels = unified(lines, cells, file, label)
    return codes, [None if word == _NULL else word for word in labels]


def _unfilled(word: str, at: Array) -> InputError:
    if word in DASHES and at[:, 0].all():
        return InputError(f"each row starts with {word}; remove it if it is a bullet")
    row, column = np.argwhere(at)[0] + 1
    return InputError(
        f"the cell in data row {row}, column {column} is {word or 'empty'}; "
        "pass --missing '*' if such cells are undefined, or their label, such as --missing 0"
    )


def require_whole_labels(cells: Array, lines: Lines) -> None:
    """Refuse bare words that are more likely to be rows, or parts of rows, than labels."""
    words = lines.spelled(cells[-100:, :100].ravel())
    long = [w for w in words if re.fullmatch(r"[\w*]{2,}", w) and w.lower() not in _WHOLE]
    even = len(long) == len(words) and len(set(map(len, long))) == 1
    if cells.shape[1] == 1:
        odd = max(long, key=lambda word: word.strip("01*"), default="")
        if even or 2 * sum(not word.isalpha() for word in long) > len(words):
            raise InputError(
                f"{odd!r:.40} could be one label or several; pass --separator none if each "
                "character is a label, or --separator space if each word is"
            )
    elif even and (len(cells) == 1 or any(re.fullmatch("0[01*]+", word) for word in long)):
        doubt = f"each of {sample(long)} could be a hypothesis, or a label (see also --separator)"
        raise either(doubt, "juxtaposed")


def require_single_labels(column: list[str]) -> None:
    """Refuse the only column beside the names, if each of its cells seems to hold a whole row."""
    words = [word for word in column if word.lower() not in _WHOLE]
    if any(re.search(r"[\[({]|\w[,;] ?\w", word) for word in words):
        raise InputError(f"{sample(words)} looks like a whole row in one cell; give each label one")
    if len(words) > 1 and len(sizes := set(map(len, words))) == 1 < max(sizes):
        raise InputError(
            f"each of {sample(words)} could be a row or one label; pass --juxtaposed (and "
            "--row-names, if rows have names) or --no-juxtaposed"
        )
