"""A file in no named format, as lines: an array, JSON, a pasted value, or rows of text."""

import re
from dataclasses import replace

from verifier.classes.data import EMPTY
from verifier.errors import InputError
from verifier.sources import markup, pasted
from verifier.sources.file import File, expect
from verifier.sources.lines import Lines, split
from verifier.sources.spelling import ELLIPSIS, LEFT_OUT, STRAY, is_unbalanced
from verifier.sources.structured import array_lines, json_in, natural_lists, value_lines

_NAME = r"(?!\d+\s+\w)(?:[^][(){}:=,;|&\t\n\"]|[\[({][^][(){}\n]*[\])}]){1,80}+"
# Brackets side by side on one line of several: they hold labels or members, not rows.
_SIDE_BY_SIDE = re.compile(r"(?![\[({]{2}).*[\])}][ \t,;]+[\[({].*[\])}] *\n\s*[\[({]")
# What a notebook, MATLAB, Julia or a person writes before a value.
_CAPTION = re.compile(r"\s*+(?:Out\[\d+\][:=]|(?:[\w ]+|\d+×\d+ \w*Matrix.*)[:=] *\n(?=\s*\S))")
# A name with no colon, as in `A {1, 2}` and `h -> 0 1`.
_ASSIGNED = re.compile(
    r"(?m)^ *(\w+)(?: *(?:->|→|↦) *|[ \t]+(?=(?:[{\[][^][{}\n]*[]}]|\([-+*\d, ]*\)|∅)[,;. ]*$))"
)
# Several rows on the only line, as in `1 2; 2 3`.
_ONE_LINE = re.compile(r"\s*+(?=.*\w[ ,]+\w)(?=.*[;|/] *\w)(?:\w\d*+\b|[ ,;|]|(?<= )/)++\s*")
_EMPTY_IN_WORDS = r"(?im)(^|[:=] ) *\(?(?:(?:the )?empty ?(?:set)?|(?-i:none))\)? *$"
_SPARSE = re.compile(r"\s*+(?:<.*sparse|\(\d+, \d+\)\t\S+\n)", re.I)
# A value in a call that is not read, or with something done to it.
_EXPRESSION = re.compile(
    r"[-\w.= ]*\w\w[\[(](?:[\[({]|c\().*[])]|.*[])](?:\.T|\.\w+\([^()]*\)|')", re.S
)
_EDGE = r"(\w+) *(<->|--?>|-{1,3}|[–—→↔]) *(\w+)"


def parsed(file: File, kind: str) -> Lines:
    """`kind` is the source, on which a few forms depend."""
    lines = array_lines(file) if file.is_array else _text_lines(file, kind)
    expect(len(lines) and (lines.typed or lines.codes.any()), EMPTY)

    def plain(word: str) -> str:
        if not word.isalnum():
            word = markup.plain_latex(word).strip()
            expect(not ELLIPSIS.fullmatch(word), f"{word!r:.40} {LEFT_OUT}")
            cut = lines.guessed and word[:1] in "[({" and word not in lines.quoted
            expect(not (cut and is_unbalanced(word)), f"{word!r:.40} {STRAY}; see also --skip")
        return word

    return lines if file.spelling == "exact" else lines.respelled(plain)


def _text_lines(file: File, kind: str) -> Lines:
    declared = file.suffix in ("json", "jsonl", "ndjson")
    text = file.text if declared else markup.uncommented(file)
    if (lists := natural_lists(text)) is not None:
        return lists
    if (value := json_in(text, declared)) is not None:
        return value_lines(value, kind, "JSON")
    if file.row_names is None and _SPARSE.match(text):
        raise InputError("a printed sparse matrix omits its zeros; save it with scipy.io.mmwrite")
    text = text if file.spelling == "exact" else markup.plain_characters(text)
    text, is_matrix = markup.unlatexed(text)
    text = _edges_apart(text) if kind == "network" else text
    text = text if file.row_names else markup.unlisted(text, signs=kind == "table")
    caption = None if file.header else _CAPTION.match(text)
    if caption and not re.search(":|=(?<!dtype=)", text[caption.end() :]):
        text = "\n" * caption[0].count("\n") + text[caption.end() :]
        is_matrix |= kind == "table" and bool(re.search(r"=|Matrix", caption[0]))
    if kind != "network" and _ASSIGNED.match(text.lstrip()):
        colons, count = _ASSIGNED.subn(r"\1: ", text)
        text = colons if count == len(re.findall(r"\S.*", text)) else text
    if kind == "sets" and ("mpty" in text or "none" in text):
        text = re.sub(_EMPTY_IN_WORDS, r"\1∅", text)
    lines = _pasted(text, file, kind) or _rows(text, file, kind)
    return (
        replace(lines[(lines.sizes > 1) | (lines.trimmed().sizes > 0)], typed=True)
        if is_matrix
        else lines
    )


def _edges_apart(text: str) -> str:
    """Less networkx's attributes; and with spaces around the dash or arrow of a lone edge."""
    if "{" in text:
        text = re.sub(r"(?m)(?<![:=])(?:, |[ \t,;])\{(?:'[^'\n]*':[^{}\n]*)?\}(?=\)|$)", "", text)
    listed = rf"(?:Graph\[)?\{{(?:\s*{_EDGE},?)++\s*\}}\]?|(?:{_EDGE}, *){{2,}}+{_EDGE}"
    if re.fullmatch(rf"\s*+(?:{listed})\s*", text):  # as in Mathematica, or all on one line
        text = re.sub(r"Graph\[|[]{,}]", "\n", text)
    if re.match(r"\s*+N[\[(]", text):  # N(1) = {2, 3}
        text = re.sub(r"(?m)^ *N[\[(](\w+)[])](?= *[:=])", r"\1", text)
    if re.search(rf"(?m)^ *{_EDGE}[,; ]*\s*\Z", text[-200:]):
        text = re.sub(rf"(?m)^ *{_EDGE}[,; ]*$", r"\1 \2 \3", text)
    return text


def _pasted(text: str, file: File, kind: str) -> Lines | None:
    top, quoted = text[:65_000].lstrip(), set[str]()
    if (kind == "table" or top[:1] == "(") and top[:1] in "[({" and _SIDE_BY_SIDE.match(top[:2000]):
        return None
    headed = bool(file.header) and kind != "table" and not re.match(r".*[\[({∅]", top)
    text = text.lstrip().partition("\n")[2] if headed else text
    try:
        value = pasted.parse(markup.plain_latex(text) if re.search(r"[$\\]", top) else text, quoted)
        file.header = False if headed else file.header
        inner = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else ()
        nested = isinstance(inner, dict) and set(map(type, inner.values())) == {dict}  # H = {…}
        return value_lines(inner if nested else value, kind, "a pasted value", quoted)
    except pasted.NotPasted as bare:  # in a table, or by a flag, brackets may enclose names
        if not (file.row_names or file.separator) and _EXPRESSION.fullmatch(top.rstrip("; \n")):
            raise InputError("this is an expression, and nothing is run; paste its value") from None
        mixed = bare.args and kind == "sets" and re.match(r"(?:.*[:=] *)?[\[{]+\w", top)
        if mixed and not (file.row_names or file.separator):
            cause = LEFT_OUT if ELLIPSIS.match(bare.args[0]) else "stands outside the brackets"
            raise InputError(f"{bare.args[0]!r:.40} {cause}") from None
        return None


def _rows(text: str, file: File, kind: str) -> Lines:
    text, ruled = markup.unruled(text, file)
    if not file.separator and _ONE_LINE.fullmatch(text):
        text = re.sub("[;|]| / ", "\n", text).rstrip() + "\n"
    # Only a set's name needs no space after it: a table's row may be called t=1.
    tight = r"|[:=](?=[^:=]*\Z)" if kind == "sets" and re.search("[ ,;{]", text) else ""
    name, names = re.compile(rf"({_NAME})(?::?[:=](?=\s|\Z){tight})"), list[str]()
    first, last = text[:65_000].lstrip().partition("\n")[0], text[-65_000:].rstrip().split("\n")[-1]
    named = name.match(last) and (name.match(first) or re.search(r"[:=](\s|$)", last))
    if file.row_names is not False and (named or (tight and re.match(r"\w+: ", first))):
        found = [(name.match(line), line) for line in text.removesuffix("\n").split("\n")]
        names = [markup.plain_latex(match[1]).strip() if match else "" for match, _ in found]
        text = "".join(f"{line[match.end() if match else 0 :]}\n" for match, line in found)
    return replace(split(text, file.separator).respelled(str, names), ruled=ruled)
