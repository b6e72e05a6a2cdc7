"""An author's sentences, with $mathematics$, in each format of report.

Only what `mathematics` knows is typeset. Anything else, in dollars or not, is shown as it was
typed, so an audit file cannot put a script into a page or an `\\input` into a LaTeX document.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from verifier.audit.mathematics import CHARACTERS, spelt
from verifier.drawing.canvas import shortened
from verifier.wording import printable

SPACING = {"/": "0em"} | dict.fromkeys(("log", "ln", "exp", "dim", "deg"), "0.15em")  # as in TeX
# As in pandoc, so that "$5 or $6" is no formula.
FORMULA = re.compile(r"\$(?! )([^$]{1,1000})(?<! )\$(?!\d)")
MAX_LATEX = 5000  # characters of one text; far more would pass TeX's longest line

LATEX = {character: f"\\ensuremath{{{name}}}" for name, character in CHARACTERS.items()}
LATEX |= {character: f"\\{character}" for character in "#$%&_{}"}
LATEX |= {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "-": "-{}",  # or two would become a dash
    "−": r"\ensuremath{-}",
    "·": r"\ensuremath{\cdot}",
    **{character: character for character in "–—‘’“”…ßæÆœŒøØłŁ²³½"},
}
ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")


@cache
def _mathml(formula: str) -> str:
    try:
        tree = convert_to_element(formula)
    except Exception:  # the library's errors have no base of their own
        return html.escape(f"${formula}$")
    # The library's own serializer unescapes its output, which turns \text{<b>} into a tag.
    for element in tree.iter():
        element.text = html.unescape(element.text or "")
        if element.text in SPACING:
            element.tag = "mo"
            element.attrib |= dict.fromkeys(("lspace", "rspace"), SPACING[element.text])
    return tostring(tree, encoding="unicode", short_empty_elements=False)


def _typeset(prose: str, text: Callable[[str], str], formula: Callable[[str], str]) -> str:
    parts = FORMULA.split(printable(" ".join(prose.split())))
    return "".join(
        (formula(part) if spelt(part) else text(f"${part}$")) if odd % 2 else text(part)
        for odd, part in enumerate(parts)
    )


def to_plain(prose: str) -> str:
    return _typeset(prose, str, lambda formula: spelt(formula) or "")


def to_html(prose: str) -> Markup:
    return Markup(_typeset(prose, html.escape, _mathml))


def markdown_to_html(paragraph: str) -> Markup:
    """Of the tool's own documents. Code and mathematics are set, and a link keeps its text."""
    page = to_html(re.sub(r"\[([^\]]*)\]\([^) ]*\)|\*\*", r"\1", paragraph))
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(page)))


def markdown_text(text: str) -> str:
    """Escaping a colon and the dot of www. keeps web addresses from becoming links."""
    return re.sub(r"[\\`*_\[\]<>|&~$#!]|:(?=\S)|(?<=www)\.", r"\\\g<0>", printable(text))


def to_markdown(prose: str) -> str:
    """GitHub and GitLab typeset $`…`$, and other readers show it as code."""
    return _typeset(prose, markdown_text, lambda f: "$`" + f.replace("|", r"\vert ") + "`$")


def latex_text(text: str) -> str:
    """A character that pdflatex lacks is shown by its code point."""

    def character(c: str) -> str:
        plain = c.isascii() or (c <= "ž" and ACCENTED.fullmatch(unicodedata.normalize("NFD", c)))
        return LATEX.get(c, c if plain else f"[U+{ord(c):04X}]")

    return "".join(
        map(character, unicodedata.normalize("NFC", shortened(printable(text), MAX_LATEX)))
    )


def breakable_latex(text: str) -> str:
    """For a narrow column: a line may end inside a name such as FILE.py:long_name."""
    return re.sub(r"[:_](?=[a-z])", r"\g<0>\\allowbreak ", latex_text(text))


def to_latex(prose: str) -> str:
    return _typeset(
        shortened(printable(" ".join(prose.split())), MAX_LATEX), latex_text, "${}$".format
    )


def as_latex(prose: str) -> str:
    """The author's own LaTeX, as typed. The line ends, lest a comment in it hide what follows."""
    return re.sub(r"\n\s*\n", r"\\endgraf ", prose.strip()) + "%\n"
