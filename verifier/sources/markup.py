"""What surrounds the data: comments, list marks, rules, Markdown and LaTeX.

Only what is listed here is removed. Any other markup stays, and is refused as a word.
"""

import re
import unicodedata

from verifier.errors import InputError
from verifier.sources.file import File, either, expect
from verifier.wording import counted

_HASH = r"#(?!N/A|[A-Z/0]+[!?])"  # not a spreadsheet's #N/A or #DIV/0!
_PROMPT = r">>>? |sage: |In ?\[\d+\]:|import numpy|from sympy "
_PREAMBLE = re.compile(rf"(?:[ \t]*+(?:(?:\"?{_HASH}|%|//|```|{_PROMPT}).*)?\n)*+")
_COMMENTS = {
    "#": r"(?m)^[ \t]*+#(?:[ \t#].*|[-=]*)$|[ \t]#[ \t][^,;\t\n]*+$|(?<=[])},;]) +# .*",
    "%": r"(?m)^[ \t]*+%[ %].*|(?<=[])};\\]) *%.*| % .*",
    "/": r"(?m)^[ \t]*+//.*| // .*",
    "`": r"(?m)^```.*",
}
_SYMBOLS = {
    "∅": "emptyset varnothing O",
    "*": "star ast bigstar textasteriskcentered *",
    "…": "dots ldots cdots vdots ddots dotsc",
    "{": "{ lbrace",
    "}": "} rbrace",
    "✓": "checkmark cmark",
    "×": "times xmark",
    "⊥": "bot perp",
    "∞": "infty",
    "•": "bullet item",
    "_": "_",
    " ": "qquad quad hline toprule midrule bottomrule addlinespace centering small footnotesize",
    "": "left right big bigl bigr Big Bigl Bigr bf , ; : ! [ ] ( )",
}
_SYMBOL = {name: symbol for symbol, names in _SYMBOLS.items() for name in names.split()}
_LOOK_ALIKES = str.maketrans("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠⟨⟩│┃║−⋆∗★✔✘", "[[[]]]((()))()|||-***✓✗")
_LOOK_ALIKES |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width forms
_BULLET = "[•◦●○▪■‣⁃·➢\uf0a7\uf0b7\uf0d8]"  # the last three are Word's
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*+\}"
_REWRITES = {
    r"\\(?:(?:cell|row)?color|h?phantom|[hv]space|cline|cmidrule)[][()\w]*\{[^{}]*\}": "",
    r"\\(?:math(?:bf|rm|tt|sf|it|cal|scr)|text(?:bf|it|tt|rm|sf)?|emph|bm|boldsymbol|underline"
    r"|boxed|textcolor\{[\w!]+\}|multicolumn\{1\}\{[|\w]+\}) ?\{([^{}]*)\}": r"\1",
    r"\{\\(?:bf|it|cal) ([^{}]*)\}|\\math(?:bf|cal) (\w)": r"\1\2",
    r"_\{([\w,]+)\}": r"_\1",
    r"\\[Ss]et(?=\{)": "",
    r"\\[dt]?frac(?:\{(-?\d+)\}|(\d))(?:\{(\d+)\}|(\d))": r"\1\2/\3\4",
    r"\$([^$]+)\$": r"\1",
}
_TABLE = re.compile(
    rf"\\begin\{{((tabular|array|longtable)|[pbBvV]?(?:small)?matrix)\}}(?(2)(?:\[\w\])?{_GROUP})"
    r"(?s:(.*?))\\end\{\1\}"
)
_FRAME = re.compile(
    r"\\(?:begin|end)\{(?:table|center|equation|align|gather|itemize|enumerate|document)\*?\}"
    r"(?:\[[!\w]+\])?|\\(?:caption|label|documentclass|usepackage)(?:\[.*?\])?" + _GROUP
)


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
    if text.isascii():
        return text
    text = re.sub(r"–(?<!\w–)", "-", text)  # a minus sign, unless it joins two words
    return re.sub("[─━═┌-╋╒-╰]", "=", re.sub("[⎢⎜] *[⎥⎟]", "", text)).translate(_LOOK_ALIKES)


def unlisted(text: str, signs: bool) -> str:
    """Less the number or bullet that starts every line. With `signs`, - and * may be labels."""
    sign = r"[-*](?= +(?:[$\\[({∅]|\w+ ?[:=]|[01]{2,}$))" if signs else "[-*]"
    number, bullet = r"(?:\d+|[a-z])[.)]|\((?:\d+|[a-z])\)", rf"{_BULLET}(?!.*{_BULLET})"
    mark = re.compile(rf"(?m)^[ \t]*+(?:{number}|{bullet}|{sign})(?:[ \t]++|$)")
    first = re.match(r"\s*+(.*)", text)
    if not (first and mark.match(first[1])) or re.search(r"\d\.[ \t].*\d\.(?!\d)", text):  # 0. 1.
        return text
    bare, marks = mark.subn("", re.sub(r"(?m)^ *\d+\) *$", r"\g<0> ∅", text))
    return bare if bare.strip() and marks == len(re.findall(r"\S.*", text)) else text


def plain_latex(text: str) -> str:
    """Less fonts, colours and spacing, and with a character for each symbol."""
    if "\\" not in text and "$" not in text:
        return text
    for pattern, plain in [*_REWRITES.items()] * 2:  # one font may hold another
        text = re.sub(pattern, plain, text)
    return re.sub(r"\\([A-Za-z]+|.)", _symbol, re.sub(r"([^\s\\]|[,=] +)\\ ", r"\1 ", text))


def _symbol(command: re.Match[str]) -> str:
    try:
        greek = f"GREEK {'CAPITAL' if command[1].istitle() else 'SMALL'} LETTER {command[1]}"
        return _SYMBOL[command[1]] if command[1] in _SYMBOL else unicodedata.lookup(greek)
    except KeyError:
        return command[0]


def unlatexed(text: str) -> tuple[str, bool]:
    """A row to a line, if this is LaTeX; and whether it was a matrix, which has no names."""
    if "\\" not in text or not re.search(r"\\\\|\\(?:begin|item|\{|lbrace)", text):
        return text, False
    text = _FRAME.sub("", re.sub(r"(?<!\\)%.*", "", text))
    if table := _TABLE.search(text):
        before, after = text[: table.start()], text[table.end() :]
        outside = re.sub(r"^\s*\w+\s*:?=|[\s$.,()[\]]", "", plain_latex(before + after))
        expect(not outside, f"{outside!r:.60} stands outside the LaTeX table; give the table alone")
        text = "\n" * before.count("\n") + table[3]
    if stray := re.search(r"\\(?:begin|end)\{.{0,30}", text):
        raise InputError(f"{stray[0]} is unmatched, or is not a table that is read")
    rows = re.split(r"\\(?:\\|tabularnewline|cr\b)(?:\[[-\d.]+\w\w\])?", text)
    if not (table or re.search(r"&(?! *:?=)", text)):
        return re.sub(r"&(?= *:?=)", "", plain_latex("".join(map(_ended, rows)))), False
    ruled = [bool(re.match(r"\s*\\(?:hline|c?midrule)", row)) for row in rows[1:3]]
    flat = [re.sub(r"(?<=\S)\s+", " ", plain_latex(row)) for row in rows]  # a row may be wrapped
    flat = [re.sub(r"(?<![^\s&])---?", "-", row) for row in flat]  # LaTeX's dashes
    if ruled in ([True, False], [True]):
        flat.insert(1, "--")
    return "".join(map(_ended, flat)), bool(table and not re.search("tabular|table|[|]", table[0]))


def _ended(row: str) -> str:
    return re.sub(r"^ *\n", "", row) + "\n"


def unruled(text: str, file: File) -> tuple[str, bool]:
    """Less rules, outer bars and Markdown's emphasis; and whether the first line is underlined."""
    if not any(mark in text for mark in "|-=") or not re.search(r"[\w|]", text):
        return text, False
    rule = r"[-=+|: \t]*+$"
    if "|" in text and (second := re.match(r"(\s*\S.*\n)((?:\|? ?- ?\|)+(?: ?-)?) *\n", text)):
        first, rest = second[1], text[second.end() :]
        signs = re.search(r"(?m)(?:^|\|) *[-+] *(?:\||$)", first + rest)
        alike = re.sub(r"[^|\s]", "-", rest.partition("\n")[0]).strip() == second[2].strip()
        data = signs and alike and (file.header is False or file.separator)
        if signs and alike and not (data or file.suffix == "md"):
            raise InputError(
                "the second line could be a rule or labels; write a rule as ---, or else pass "
                "--separator bar"
            )
        text = text if data else f"{first}--\n{rest}"
    if "|" not in text and "&" not in text and "+" in text:  # strings of signs
        return text, False
    ruled = re.match(rf"(?m)\s*+(?:{rule}\n)?.*\n(?=.*(?:--|==|:-|-:)){rule}", text) is not None
    if "--" in text or "==" in text or ":-" in text or "-:" in text:
        text = re.sub(rf"(?m)^(?=.*(?:--|==|:-|-:)){rule}", "", text)
    if re.match(r"\s*\|.*\|", text) and not re.search(r"(?m)^[ \t]*+[^|\n]", text):
        text = re.sub(r"(?m)^[ \t]*\|", "", text)
    if "|" in text:
        text = re.sub(r"(?<![^\s|])(\*\*|__|`)([^|*`\n]+)\1(?![^\s|])", r"\2", text)
    if re.search(r"\n[^|\n]*\|(?: +[-+*?\d]+){2,}\s*\Z", text[-65_000:]):  # h1 | 0 1 1
        text = text.replace("|", " ")
    return text, ruled
