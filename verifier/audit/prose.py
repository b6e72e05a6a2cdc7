"""An author's sentences, with $mathematics$, in each format of report.

Only the commands listed here are typeset. Anything else, in dollars or not, is shown as it was
typed, so an audit file cannot put a script into a page or an `\\input` into a LaTeX document.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup

from verifier.wording import printable

SYMBOLS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell
    le leq ge geq ne neq approx asymp sim equiv lesssim gtrsim ll gg in notin ni subset subseteq
    supset supseteq cup cap sqcup setminus emptyset times cdot circ oplus otimes pm star ast mid
    to mapsto rightarrow leftarrow Rightarrow Leftrightarrow infty forall exists neg wedge vee bot
    lfloor rfloor lceil rceil langle rangle sum prod bigcup bigcap ldots cdots
"""
OTHER_COMMANDS = """
    frac tfrac binom sqrt hat bar tilde overline left right dots quad bmod pmod
    mathbb mathcal mathrm mathbf text operatorname log ln exp min max sup inf lim dim deg Pr
"""
CHARACTERS = {
    f"\\{name}": chr(int(convert_symbol(f"\\{name}") or "", 16)) for name in SYMBOLS.split()
}
COMMANDS = {*CHARACTERS, *(f"\\{name}" for name in [*OTHER_COMMANDS.split(), *"{},; "])}
COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)")
SPACING = {"/": "0em"} | dict.fromkeys(("log", "ln", "exp", "dim", "deg"), "0.15em")  # as in TeX
# As in pandoc, so that "$5 or $6" is no formula.
FORMULA = re.compile(r"\$(?! )([^$]{1,1000})(?<! )\$(?!\d)")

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
def _mathml(formula: str) -> str | None:
    """None unless the formula is well formed and made of the listed commands."""
    rest = COMMAND.sub(lambda command: " " if command[0] in COMMANDS else "\\", formula)
    if "^^" in rest or not re.fullmatch(r"[A-Za-z0-9 +\-=<>()\[\]|/,.;:!'*^_{}]*", rest):
        return None  # TeX reads ^^5c as a backslash
    braces = re.sub("[^{}]", "", rest)
    while "{}" in braces:
        braces = braces.replace("{}", "")
    if braces:
        return None
    try:
        tree = convert_to_element(formula)
    except Exception:  # the library's errors have no base of their own
        return None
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
        (formula(part) if _mathml(part) else text(f"${part}$")) if odd % 2 else text(part)
        for odd, part in enumerate(parts)
    )


def to_plain(prose: str) -> str:
    def spelt(formula: str) -> str:
        return COMMAND.sub(lambda name: CHARACTERS.get(name[0], name[0][1:]), formula)

    return _typeset(prose, str, spelt)


def to_html(prose: str) -> Markup:
    return Markup(_typeset(prose, html.escape, lambda formula: _mathml(formula) or ""))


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

    return "".join(map(character, unicodedata.normalize("NFC", printable(text))))


def to_latex(prose: str) -> str:
    return _typeset(prose, latex_text, "${}$".format)
