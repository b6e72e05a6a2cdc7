"""Rows of text as fields: which separator parts them, and what is quoted."""

import csv
import io
import re
from dataclasses import replace

from verifier.errors import InputError
from verifier.sources.text.lines import Lines
from verifier.sources.text.tokens import tokenised

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_NAMES = ("tab", "semicolon", "bar", "ampersand", "comma", "space")
SEPARATORS = dict(zip(_NAMES, "\t;|&, ", strict=True))


def split(text: str, separator: str | None) -> Lines:
    """The fields of each line, stripped. A `separator` of None is found from the text."""
    if declared := re.match(r'(?i)(\n*)"?sep=(.)"?\2*(?=\n)', text):  # as Excel writes it
        text, separator = declared[1] + text[declared.end() :], separator or declared[2]
    marks = SEPARATORS | {"none": "", "\\t": "\t"}
    mark = _guess(text) if separator is None else marks.get(separator.lower(), separator)
    if len(mark) > 1 or mark in ("\n", "\r", '"'):
        raise InputError(f"--separator takes one character or its name, not {separator!r:.60}")
    name = next((f"{name}s" for name in SEPARATORS if SEPARATORS[name] == mark), repr(mark))
    form = f"text, separated by {name}" if mark else "text, a character to a field"
    guessed, quoted = mark if separator is None else "", set[str]()
    for stop in ";," if mark in " \t" else ";" if mark == "," else "":
        if stop in text:  # it ends the row, as in MATLAB
            text = re.sub(rf"(?m){stop}(?<!{stop}.){stop}*+ *+$", "", text)
    if not mark:
        text, mark = " ".join(text.removesuffix("\n")) + "\n", " "
    elif '"' in text:
        quoted = {w.replace('""', '"').strip() for w in set(_QUOTED.findall(text))}
        text, mark = _unquoted(text.replace("\t", " ") if mark == " " else text, mark), "\0"
    elif not mark.isascii():
        text, mark = text.replace(mark, "\0"), "\0"
    codes, sizes, words, naturals = tokenised(text, mark)
    lines = Lines.of(codes, sizes, words, naturals=naturals, form=form, guessed=guessed)
    return replace(lines, quoted=quoted).respelled(str.strip)


def _guess(text: str) -> str:
    """The separator inside the most lines, of those at the two ends of the text."""
    start = first.start() if (first := re.search(r"\S", text)) else 0
    lines = text[start : start + 65_000].split("\n")[:200]
    lines += text[max(start, len(text) - 65_000) :].split("\n")[1:][-200:]
    enclosed = r'"[^"]*"|[\[({][^][(){}]*[\])}]'
    lines = [re.sub(enclosed, "_", line).strip(" ").rstrip(",;") for line in lines]
    scores = {mark: sum(mark in line for line in lines) for mark in "\t;|&,"}
    spaced = [bool(re.fullmatch(r"[^;|&,\t]+", line)) and " " in line for line in lines]
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:  # a single column, or separators that only end lines
        return " "
    # Tabs that stand in for spaces, rather than between names that hold spaces.
    loose = best == "\t" and not any("\t" in line and re.search(r"\S \S", line) for line in lines)
    return " " if sum(spaced[1:]) > (0 if loose else scores[best]) else best


def _unquoted(text: str, mark: str) -> str:
    """The text less its quotes, and with a null character between fields."""
    rows = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
    done, lines = 0, []
    try:
        for row in rows:
            lines.append("\0".join(row).replace("\n", "\r") + "\n" * (rows.line_num - done))
            done = rows.line_num
    except csv.Error as error:
        raise InputError(f"line {done + 1}: the quotes do not enclose a field ({error})") from None
    return "".join(lines)
