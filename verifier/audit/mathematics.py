"""The part of TeX's mathematics that reports typeset: a small grammar that always compiles."""

import re
from functools import cache

from latex2mathml.symbols_parser import convert_symbol


def _commands(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


LETTERS = _commands("""
    alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell
    infty star ast circ bot top prime pm emptyset partial
""")
SIGNS = _commands("""
    le leq ge geq ne neq approx asymp sim equiv lesssim gtrsim ll gg in notin ni subset subseteq
    supset supseteq cup cap sqcup setminus times cdot oplus otimes mid to mapsto rightarrow
    leftarrow Rightarrow Leftrightarrow forall exists neg wedge vee sum prod bigcup bigcap
    ldots cdots
""")
FENCES = _commands("lfloor rfloor lceil rceil langle rangle")
OPERATORS = _commands("log ln exp min max sup inf lim dim deg gcd Pr")
FONTS = _commands("mathbb mathcal mathrm mathbf mathsf")
ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\tilde": "\u0303", r"\overline": "\u0305"}

CHARACTERS = {name: chr(int(convert_symbol(name) or "", 16)) for name in LETTERS + SIGNS + FENCES}
SYMBOLS = CHARACTERS | {r"\{": "{", r"\}": "}", r"\dots": "…", r"\bmod": " mod "}
SYMBOLS |= dict.fromkeys((r"\,", r"\;", "\\ ", r"\quad"), " ")
DELIMITERS = {*"()[]|/.", r"\{", r"\}", *FENCES}
ORDINARY = r"[A-Za-z0-9+\-=<>()\[\]|/,.;:!*]"
MAX_DEPTH = 12


class _Unknown(Exception):
    """The formula leaves the grammar."""


@cache
def spelt(formula: str) -> str | None:
    """The formula as plain text, or None if it is not of the grammar."""
    try:
        text = _Parser(formula).sequence("")
    except _Unknown:
        return None
    # A NUL stands where two words must not touch.
    return " ".join(re.sub(r"(?<=\w)\0+(?=\w)", " ", text).replace("\0", "").split())


class _Parser:
    def __init__(self, formula: str) -> None:
        self.tokens = ["", *reversed(re.findall(r"(?s)\\[A-Za-z]+|\\?.", formula))]
        self.depth = 0

    def take(self, spaces: bool = False) -> str:
        while not spaces and self.tokens and self.tokens[-1] == " ":
            self.tokens.pop()
        _need(self.tokens)
        return self.tokens.pop()

    def sequence(self, closing: str) -> str:
        """An atom takes one subscript, and one superscript, which may start with primes."""
        self.depth += 1
        _need(self.depth <= MAX_DEPTH)
        text, previous, accented = "", "", False
        scripts: set[str] = set()
        while (token := self.take(spaces=True)) != closing:
            if token in ("_", "^", "'"):
                place = "_" if token == "_" else "^"
                _need(place not in scripts or (place == "^" and previous == "'"))
                # TeX drops the braces of {\hat x^2}, and a script after them would be a second.
                _need(not (accented and closing == "}"))
                scripts.add(place)
                text += "′" if token == "'" else f"{token}{_grouped(self.script())}\0"
            elif token == " ":
                text += " "
            else:
                accented = not text.strip() and token in (*ACCENTS, "{", *FONTS)
                text, scripts = text + self.atom(token), set()
            previous = token
        self.depth -= 1
        return text

    def script(self) -> str:
        token = self.take()
        return self.atom(token) if token in (*FONTS, r"\text") else self.argument(token)

    def argument(self, token: str | None = None) -> str:
        token = self.take() if token is None else token
        _need(token == "{" or token in LETTERS or re.fullmatch(r"[A-Za-z0-9*+-]", token))
        return self.atom(token).strip()

    def atom(self, token: str) -> str:
        match token:
            case "{":
                return self.sequence("}")
            case r"\frac" | r"\tfrac" | r"\dfrac":
                return f"({_grouped(self.argument())}/{_grouped(self.argument())})"
            case r"\binom":
                return f"\0C({self.argument()}, {self.argument()})"
            case r"\sqrt":
                return f"√{_grouped(self.argument())}\0"
            case r"\pmod":
                return f" (mod {self.argument()})"
            case r"\left":
                return self.delimiter() + self.sequence(r"\right") + self.delimiter()
            case r"\text" | r"\operatorname":
                return f"\0{self.words()}\0"
            case _ if token in FONTS:
                return self.argument()
            case _ if token in ACCENTS:
                inner = self.argument()
                return inner + ACCENTS[token] if len(inner) == 1 else f"\0{token[1:]}({inner})"
            case _ if token in OPERATORS:
                return f"\0{token[1:]}\0"
        _need(token in SYMBOLS or re.fullmatch(ORDINARY, token))
        return SYMBOLS.get(token, token)

    def delimiter(self) -> str:
        token = self.take()
        _need(token in DELIMITERS)
        return "" if token == "." else SYMBOLS.get(token, token)

    def words(self) -> str:
        _need(self.take() == "{")
        text = ""
        while (token := self.take(spaces=True)) != "}":
            _need(re.fullmatch(r"[A-Za-z0-9 ,.;:()-]", token))
            text += token
        return text


def _need(condition: object) -> None:
    if not condition:
        raise _Unknown


def _grouped(text: str) -> str:
    return text if re.fullmatch(r".|\d+", text.strip("\0")) else f"({text})"
