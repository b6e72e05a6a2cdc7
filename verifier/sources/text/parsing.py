"""A file in no named format, as lines: an array, JSON, a pasted value, or rows of text."""

import re
from collections.abc import Callable
from dataclasses import replace

from verifier.classes.data import EMPTY
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.refusals import expect
from verifier.sources.text import latex, markup, pasted
from verifier.sources.text.fields import split
from verifier.sources.text.lines import Lines
from verifier.sources.text.serialised import array_lines, flat_lists, json_in
from verifier.sources.text.values import PASTED, value_lines
from verifier.sources.text.words import ELLIPSIS, LEFT_OUT, STRAY

_NAME = r"(?!\d+\s+\w)(?:[^][(){}:=,;|&\t\n\"]|[\[({][^][(){}\n]*[\])}]){1,80}+"
# A name with no colon, as in `h -> 0 1` and `A {1, 2}`.
_BARE_NAME = r"(\w+)(?: *(?:->|→|↦) *|[ \t]+(?=(?:[{\[][^][{}\n]*[]}]|\([-+*\d, ]*\)|∅)[,;. ]*$))"
# What a notebook, MATLAB, Julia or a person writes before a value.
_CAPTION = re.compile(r"\s*+(?:Out\[\d+\][:=]|(?:[\w ]+|\d+[-×].*(?:\}|Matrix))[:=] *\n(?=\s*\S))")
# Brackets side by side on one line of several: they hold labels or members, not rows.
_SIDE_BY_SIDE = re.compile(r"(?![\[({]{2})[\[({].*[\])}][ \t,;]+[\[({].*[\])}] *\n\s*[\[({]")
# Several rows on the only line, as in `1 2; 2 3`.
_ONE_LINE = re.compile(r"\s*+(?=.*\w[ ,]+\w)(?=.*[;|/] *\w)(?:\w\d*+\b|[ ,;|]|(?<= )/)++\s*")
_BLOCKS = re.compile(r"\n[^|\n]*\|(?: +[-+*?\d]+){2,}\s*\Z")  # a last row such as h1 | 0 1 1
_NESTED = re.compile(r"\s*+.{0,80}?[\[({]\s*(?:c\(|[\[({])")
_SPARSE = re.compile(r"\s*+(?:<.*sparse|\(\d+, \d+\)\t\S+\n)", re.I)


def parsed(file: File, kind: str, prepared: Callable[[str], str] = str) -> Lines:
    """`kind` is the source, and `prepared` rewrites the notation that only that source has."""
    lines = array_lines(file) if file.is_array else _text_lines(file, kind, prepared)

    def plain(word: str) -> str:  # names pass through here too
        if not word[:1].isalnum() or "\\" in word or "$" in word:
            word = latex.plain(word).strip()
            expect(word[:1].isalnum() or not ELLIPSIS.fullmatch(word), f"{word!r:.40} {LEFT_OUT}")
            expect(not _is_cut(word, lines), f"{word!r:.40} {STRAY}")
        return word

    lines = lines if file.spelling == "exact" else lines.respelled(plain)
    expect(len(lines) and (lines.typed or lines.codes.any()), EMPTY)
    return lines


def _text_lines(file: File, kind: str, prepared: Callable[[str], str]) -> Lines:
    declared = file.suffix in ("json", "jsonl", "ndjson")
    text = file.text if declared else markup.uncommented(file)
    if (lists := flat_lists(text, kind)) is not None and (lists.form == "JSON" or not declared):
        return lists
    if (value := json_in(text, declared)) is not None:
        return value_lines(value, kind, "JSON")
    if file.row_names is None and _SPARSE.match(text):
        raise InputError("a printed sparse matrix omits its zeros; save it with scipy.io.mmwrite")
    text = text if file.spelling == "exact" else markup.plain_characters(text)
    text, is_matrix = latex.rows(text)
    text = prepared(text if file.row_names else markup.unlisted(text, signs=kind == "table"))
    caption = None if file.header else _CAPTION.match(text)
    if caption and not re.search(":|=(?<!dtype=)", text[caption.end() :]):
        text = "\n" * caption[0].count("\n") + text[caption.end() :]
        is_matrix |= kind == "table" and bool(re.search(r"=|Matrix", caption[0]))
    if kind != "network":
        text = markup.on_every_line(_BARE_NAME, r"\1: ", text)
    try:
        lines = _pasted(text, file, kind) or _rows(text, file, kind)
    except pasted.NotAValue:  # then brackets may enclose names, but only whole ones
        lines = _rows(text, file, kind)
        meant = _NESTED.match(text) or (kind == "sets" and re.search(r"[\[{]\w", text))
        cut = any(_is_cut(word, lines) for word in lines.words)
        if cut or (meant and not (file.row_names or file.separator)):
            raise
    if is_matrix:
        return replace(lines[(lines.sizes > 1) | (lines.trimmed().sizes > 0)], typed=True)
    return lines


def _is_cut(word: str, lines: Lines) -> bool:
    """Whether the word is the start of something in brackets, which a separator has cut."""
    if not (lines.guessed and word.startswith(tuple("([{"))) or word in lines.quoted:
        return False
    return sum(map(word.count, "([{")) != sum(map(word.count, ")]}"))


def _pasted(text: str, file: File, kind: str) -> Lines | None:
    top = text[:65_000].lstrip()
    if (kind == "table" or top[:1] == "(") and _SIDE_BY_SIDE.match(top[:2000]):
        return None
    headed = bool(file.header) and kind != "table" and not re.match(r".*[\[({∅]", top)
    text = text.lstrip().partition("\n")[2] if headed else text
    text = latex.plain(text) if re.search(r"[$\\]", top) else text
    if (value := pasted.parse(text, records=kind == "table")) is None:
        return None
    file.header = False if headed else file.header
    return value_lines(value, kind, PASTED)


def _rows(text: str, file: File, kind: str) -> Lines:
    text, ruled = markup.unruled(text, file)
    if kind == "table" and "|" in text and _BLOCKS.search(text[-65_000:]):
        text = text.replace("|", " ")
    if not file.separator and _ONE_LINE.fullmatch(text):
        text = re.sub("[;|]| / ", "\n", text).rstrip() + "\n"
    # Only a set's name needs no space after it: a table's row may be called t=1.
    tight = r"|[:=](?=[^:=]*\Z)" if kind == "sets" and re.search("[ ,;{]", text) else ""
    name, names = re.compile(rf"({_NAME})(?::?[:=](?=\s|\Z){tight})"), list[str]()
    first = text[:65_000].lstrip().partition("\n")[0]
    ends = re.findall(r"\S.*", text[-65_000:])[-2:]
    spaced = all(name.match(line) and re.search(r"[:=](\s|$)", line) for line in ends)
    named = ends and (spaced or (name.match(first) and name.match(ends[-1])))
    if file.row_names is not False and (named or (tight and re.match(r"\w+: ", first))):
        found = [(name.match(line), line) for line in text.removesuffix("\n").split("\n")]
        names = [latex.plain(match[1]).strip() if match else "" for match, _ in found]
        text = "".join(f"{line[match.end() if match else 0 :]}\n" for match, line in found)
    return replace(split(text, file.separator).respelled(str, names), ruled=ruled)
