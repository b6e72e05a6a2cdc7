"""What surrounds the data in a text file: comments, brackets and rules.

Lines are emptied and never removed, so that messages give the file's own line numbers.
"""

import re

from verifier.core.parameter import Parameter
from verifier.errors import InputError
from verifier.wording import counted

SKIP = Parameter("skip", "the number of lines at the top to pass over", default=0)
COMMENTS = Parameter("comments", "whether # always starts a comment, or never does", "flag")

_MARK = r"#(?!N/A|[A-Z/0]+[!?])"  # not a spreadsheet's #N/A or #DIV/0!
_PREAMBLE = re.compile(rf"(?:[ \t]*+(?:(?:\"?{_MARK}|%|//|```).*)?\n)*+")
_SURE_COMMENTS = {
    "#": r"(?m)^[ \t]*+#(?:[ \t#].*|[-=]*)$|[ \t]#[ \t][^,;\t\n]*+$",
    "%": r"(?m)^[ \t]*+%[ %].*",
    "//": r"(?m)^[ \t]*+//.*",
    "```": r"(?m)^```.*",
}


def preamble(text: str) -> str:
    """The comments at the top."""
    found = _PREAMBLE.match(text)
    return found[0] if found else ""


def uncommented(text: str, skip: int, comments: bool | None, notes: list[str]) -> str:
    if skip:
        notes.append(f"{counted(skip, 'line')} at the top skipped")
        *skipped, rest = (text + "\n").split("\n", min(skip, len(text) + 1))
        text = "\n" * len(skipped) + rest
    if comments is False:
        return text
    text = text if text.endswith("\n") else text + "\n"
    top = preamble(text)
    found = sum(1 for line in top.split("\n") if line.strip())
    text = "\n" * top.count("\n") + text[len(top) :] if found else text
    for mark, pattern in (_SURE_COMMENTS | ({"#": "#.*"} if comments else {})).items():
        if mark[0] in text:
            text, more = re.subn(pattern, "", text)
            found += more
    if "#" in text and (doubt := re.search(rf"{_MARK}(?<![^\s,;]#).{{0,30}}", text)):
        line = text.count("\n", 0, doubt.start()) + 1
        raise InputError(
            f"line {line}: {doubt[0]!r} could be a comment or data; "
            "pass --comments or --no-comments"
        )
    if found:
        if text.isspace():
            raise InputError("the class is empty: every line is a comment (see --no-comments)")
        notes.append(f"{counted(found, 'comment')} skipped")
    return text


def unwrapped(text: str) -> str:
    """Rows without the brackets of Python and NumPy, or the rules of Markdown and LaTeX."""
    if re.match(r"\s*\|", text):
        return re.sub(r"(?m)^(?=.*---)[-|: \t]++$", "", text)
    if "&" in text and "\\\\" in text:
        return re.sub(
            r"\\\\|\\(?:hline|toprule|midrule|bottomrule)|\\(?:begin|end)\{.*|\$", "", text
        )
    if not re.match(r"\s*[\[({]", text):
        return text
    nested = re.match(r"\s*[\[({]\s*[\[({]", text)
    rows = re.sub(r"(?<=[\])}]),? ?(?=[\[({])", "\n", text) if nested else text
    lines = [line.lstrip(" \t[({").rstrip(" \t,;") for line in rows.split("\n")]
    bare = "\n".join(line.rstrip(" \t])}") for line in lines)
    whole = all(line[-1] in "])}" for line in lines if line)
    return bare if whole and not any(bracket in bare for bracket in "[](){}") else text
