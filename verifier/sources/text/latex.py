"""LaTeX as plain text. A command that is not listed here stays, and is refused as a word."""

import re
import unicodedata

from verifier.errors import InputError
from verifier.sources.refusals import expect

_COMMANDS = {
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
_SYMBOLS = {name: symbol for symbol, names in _COMMANDS.items() for name in names.split()}
_REWRITES = {
    r"(?<![\\\w])\{\\color\{[\w!]+\} ?([^{}]*)\}": r"\1",
    r"\\(?:(?:cell|row)?color|h?phantom|[hv]space|cline|cmidrule)[][()\w]*\{[^{}]*\}": "",
    r"\\(?:math(?:bf|rm|tt|sf|it|cal|scr)|text(?:bf|it|tt|rm|sf)?|emph|bm|boldsymbol|underline"
    r"|boxed|textcolor\{[\w!]+\}|multicolumn\{1\}\{[|\w]+\}) ?\{([^{}]*)\}": r"\1",
    r"\{\\(?:bf|it|cal) ([^{}]*)\}|\\math(?:bf|cal) (\w)": r"\1\2",
    r"_\{([\w,]+)\}": r"_\1",
    r"\\[Ss]et(?=\{)": "",
    r"(?<!\d)\\[dt]?frac(?:\{(-?\d+)\}|(\d))(?:\{(\d+)\}|(\d))": r"\1\2/\3\4",
    r"\$([^$]+)\$": r"\1",
}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*+\}"
_TABLE = re.compile(
    rf"\\begin\{{((tabular|array|longtable)|[pbBvV]?(?:small)?matrix\*?)\}}(?:\[\w\])?"
    rf"(?(2){_GROUP})(?s:(.*?))\\end\{{\1\}}"
)
_FRAME = re.compile(
    r"\\(?:begin|end)\{(?:table|center|equation|align|aligned|gather|multline|itemize|enumerate"
    r"|document)\*?\}(?:\[[!\w]+\])?"
    rf"|\\(?:caption|label|documentclass|usepackage)(?:\[.*?\])?{_GROUP}|(?<!\\)%.*"
)
_ROW_END = re.compile(r"\\(?:\\|tabularnewline|cr\b)(?:\[[-\d.]+\w\w\])?")


def plain(text: str) -> str:
    """Less fonts, colours and spacing, and with a character for each symbol."""
    if "\\" not in text and "$" not in text:
        return text
    for pattern, replacement in [*_REWRITES.items()] * 2:  # one font may hold another
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\\([A-Za-z]+|.)", _symbol, re.sub(r"([^\s\\]|[,=] +)\\ ", r"\1 ", text))


def _symbol(command: re.Match[str]) -> str:
    try:
        greek = f"GREEK {'CAPITAL' if command[1].istitle() else 'SMALL'} LETTER {command[1]}"
        return _SYMBOLS[command[1]] if command[1] in _SYMBOLS else unicodedata.lookup(greek)
    except KeyError:
        return command[0]


def rows(text: str) -> tuple[str, bool]:
    """A row to a line, if this is LaTeX; and whether it was a matrix, which has no names."""
    if "\\" not in text or not re.search(r"\\(?:\\|begin|item|cr\b|\{|lbrace)", text):
        return text, False
    text = _FRAME.sub("", text)
    text = re.sub(r"(?s)\\k?bordermatrix\{(.*)\}", r"\\begin{tabular}{}\1\\end{tabular}", text)
    is_matrix = False
    if table := _TABLE.search(text):
        before, after = text[: table.start()], text[table.end() :]
        outside = re.sub(r"^\s*\w+\s*:?=|[\s$.,()[\]]", "", plain(before + after))
        expect(not outside, f"{outside!r:.60} stands outside the LaTeX table; give the table alone")
        bracketed = re.search(r"(?<!\\)[(\[]\s*$", before) and "|" not in table[0]
        is_matrix = "matrix" in table[1] or bool(bracketed)
        text = "\n" * before.count("\n") + re.sub(r"(?<![\\\w])\{([-+*])\}", r"\1", table[3])
    if stray := re.search(r"\\(?:begin|end)\{.{0,30}", text):
        raise InputError(f"{stray[0]} is unmatched, or is not a table that is read")
    parts = _ROW_END.split(text)
    if not (table or re.search(r"&(?! *:?=)", text)):  # formulas, perhaps aligned at their =
        return re.sub(r"&(?= *:?=)", "", plain(_lines(parts))), False
    ruled = [bool(re.match(r"\s*\\(?:hline|c?midrule)", row)) for row in parts[1:3]]
    parts = [re.sub(r"-(?<![^\s&]-)--?", "-", plain(row)) for row in parts]  # LaTeX's dashes
    parts = [row.removesuffix(row.lstrip()) + " ".join(row.split()) for row in parts]  # if wrapped
    if ruled in ([True, False], [True]):
        parts.insert(1, "--")
    return _lines(parts), is_matrix


def _lines(parts: list[str]) -> str:
    return "".join(re.sub(r"^ *\n", "", row) + "\n" for row in parts)
