"""What surrounds the data in plain text: comments, list marks, rules and Markdown.

Only what is listed here is removed. Any other markup stays, and is refused as a word.
"""

import re

from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.refusals import either, expect
from verifier.wording import counted

_HASH = r"#(?!N/A|[A-Z/0]+[!?])"  # not a spreadsheet's #N/A or #DIV/0!
_PROMPT = r">>>? |sage: |In ?\[\d+\]:|import numpy|from sympy "
_PREAMBLE = re.compile(rf"(?:[ \t]*+(?:(?:\"?{_HASH}|%|//|```|{_PROMPT}).*)?\n)*+")
_COMMENTS = {
    "#": r"(?m)^[ \t]*+#(?:[ \t#].*|[-=]*)$|[ \t]#[ \t][^,;\t\n]*+$|(?<=[])},;]) +# .*",
    "%": r"(?m)^[ \t]*+%[ %].*|(?<=[])};\\]) *%.*| % .*",
    "/": r"(?m)^[ \t]*+//.*| // (?!(?<=\} // )(?!\w+Form$)[A-Z]\w+$).*",  # not {…} // Transpose
    "`": r"(?m)^```.*",
    "x": r"\[\d+ rows x \d+ columns\]",  # under a printed DataFrame
}
_LOOK_ALIKES = str.maketrans("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠⟨⟩│┃║−⋆∗★✔✘", "[[[]]]((()))()|||-***✓✗")
_LOOK_ALIKES |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width forms
_BULLET = "[•◦●○▪■‣⁃·➢\uf0a7\uf0b7\uf0d8]"  # the last three are Word's
_COUNTER = r"(?:\d+|[a-z]|[ivx]+|[IVX]+)"
_RULE = r"(?=.*(?:--|==|:-|-:))[-=+|: \t]*+$"
_UNDERLINED = re.compile(rf"(?m)\s*+(?:{_RULE}\n)?.*\n{_RULE}")


def uncommented(file: File) -> str:
    if file.comments is False:
        return file.text
    top = preamble(file.text)
    text, found = "\n" * top.count("\n") + file.text[len(top) :], len(re.findall(r"\S.*", top))
    for mark, pattern in (_COMMENTS | ({"#": "#.*"} if file.comments else {})).items():
        if mark in text:
            text, more = re.subn(pattern, "", text)
            found += more
    if "#" in text and (doubt := re.search(rf"{_HASH}(?<![^\s,;]#).{{0,30}}", text)):
        line = text.count("\n", 0, doubt.start()) + 1
        raise either(f"line {line}: {doubt[0]!r} could be a comment or data", "comments")
    if found:
        expect(not text.isspace(), "the class is empty: each line is a comment (see --no-comments)")
        file.notes.append(f"{counted(found, 'comment')} skipped")
    return text


def preamble(text: str) -> str:
    """The comments at the top."""
    return found[0] if (found := _PREAMBLE.match(text)) else ""


def plain_characters(text: str) -> str:
    """With the usual character for each bracket, rule or sign that is drawn in another way."""
    text = text.replace(". . .", "…") if "." in text else text  # one character is found faster
    text = re.sub(r"(?m)^\[ {3,}\]$", "", text) if "[   " in text[:999] else text  # SymPy's spacers
    if "`" in text or "__" in text or ("|" in text and "**" in text):  # Markdown's code and bold
        text = re.sub(r"(?<![^\s|])(\*\*(?=.*\|)|__|`)([^|*`\n]+)\1(?![^\s|,.])", r"\2", text)
    if text.isascii():
        return text
    text = re.sub(r"–(?<!\w–)", "-", text)  # a minus sign, unless it joins two words
    return re.sub("[─━═┌-╋╒-╰]", "=", re.sub("[⎢⎜] *[⎥⎟]", "", text)).translate(_LOOK_ALIKES)


def on_every_line(pattern: str, replacement: str, text: str) -> str:
    """The replacement is made at the start of every line that is not blank, or else of none."""
    if not re.match(rf"(?m)\s*+{pattern}", text):
        return text
    changed, count = re.subn(rf"(?m)^[ \t]*+{pattern}", replacement, text)
    return changed if changed.strip() and count == len(re.findall(r"\S.*", text)) else text


def unlisted(text: str, signs: bool) -> str:
    """Less the number or bullet that starts every line. With `signs`, - and * may be labels."""
    sign = r"[-*](?= +(?:[$\\[({∅]|\w+ ?[:=]|[01]{2,}$))" if signs else "[-*]"
    number = rf"{_COUNTER}\.(?!.*\d\.(?!\d)\s*\S)|\(?{_COUNTER}\)"  # not NumPy's 0. 1. 1.
    if re.match(r"\s*+\d+\.[ \t]+\d+\.\s", text):
        return text
    if re.match(r"\s*+(?:\d+\)|\d+\. +\S|1\.\n2\. +\S)", text):  # an empty item is the empty set
        text = re.sub(r"(?m)^ *\d+[.)] *$", r"\g<0> ∅", text)
    return on_every_line(rf"(?:{number}|{_BULLET}(?!.*{_BULLET})|{sign})(?:[ \t]++|$)", "", text)


def unruled(text: str, file: File) -> tuple[str, bool]:
    """Less rules and outer bars; and whether the first line is underlined."""
    barred = "|" in text
    signs = "+" in text and not barred and "&" not in text  # then --- is a row
    if signs or not (barred or "-" in text or "=" in text) or not re.search(r"[\w|]", text):
        return text, False
    text = _with_long_rule(text, file) if barred else text
    underlined = _UNDERLINED.match(text) is not None
    if any(mark in text for mark in ("--", "==", ":-", "-:")):
        text = re.sub(rf"(?m)^{_RULE}", "", text)
    return on_every_line(r"\|(?=.*\|)", "", text) if barred else text, underlined


def _with_long_rule(text: str, file: File) -> str:
    """A second line |-|-| is Markdown's rule, unless it looks like the rows of signs around it."""
    if not (top := re.match(r"(\s*\S.*\n)((?:\|? ?- ?\|)+(?: ?-)?) *\n", text)):
        return text
    first, rest = top[1], text[top.end() :]
    signs = re.search(r"(?m)(?:^|\|) *[-+] *(?:\||$)", first + rest)
    if signs and re.sub(r"[^|\s]", "-", rest.partition("\n")[0]).strip() == top[2].strip():
        if file.header is False or file.separator:
            return text
        if file.suffix != "md":
            raise InputError(
                "the second line could be a rule or labels; write a rule as ---, or else pass "
                "--separator bar"
            )
    return f"{first}--\n{rest}"
