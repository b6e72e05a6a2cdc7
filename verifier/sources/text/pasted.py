"""One grammar for values pasted from Python, NumPy, SymPy, Sage, R, MATLAB, Mathematica or LaTeX.

    file  = items                    item  = [name (= | : | := | <-)] value
    value = word | string | group    group = [call] bracket items bracket

Commas, semicolons and line ends part the items; where there are none, spaces do. Nothing is run.
"""

import re
from collections import Counter
from typing import Any

from verifier.errors import InputError
from verifier.runtime.deadline import checkpoint
from verifier.sources.file import MAX_VALUE_BYTES
from verifier.sources.objects.values import MAX_DEPTH, hashable
from verifier.sources.refusals import expect, limit_size
from verifier.sources.text.words import ELLIPSIS, LEFT_OUT

EMPTY_SETS = {*"∅Øø⌀φϕΦ", "{}", "[]", "()", "set()", "EmptySet", "S.EmptySet"}
_WRAPPER = re.compile(r"(?:as)?array|tensor|\w*(?:[Mm]atrix(?:Form)?|View)|(?:u?int|float)\d+|str_")
_COLLECTION = re.compile(r"(?:frozen|Finite)?[Ss]et|list|tuple|c|rbind")
_CONSTANTS = {"np.True_": "True", "np.False_": "False", "np.nan": "nan", "math.nan": "nan"}
_CONSTANTS["pd.NA"] = "nan"
_IS = r"(?::=|<-(?!>)|[:=])\s*"
_NAMED = rf"[^\n:=,;<]{{1,60}}+{_IS}"
_START = re.compile(rf"\s*+(?:{_NAMED})?(?:[\w.]*+[\[({{]|[∅Øφ]|EmptySet)")
_STRING = re.compile(r"""("[^"\n]*"|'(?<![]\w')]')(?!\w+')[^'\n]*')""")  # 'a' is a word already
_GROUP = re.compile(r"(?<![\w.])([\w.]*+(?:\{[^][(){}]*+\}|\[[^][(){}]*+\]|\([^][(){}]*+\)))")
_HOLE = re.compile("\0\\d+\1")  # where a string or a group stood
_CHANGED_BY = {"int": r"\.0*[1-9]", "bool": r"\.0*[1-9]|\b(?:[2-9]|1\d|nan|None)|-1"}
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


class Braced(tuple[Any, ...]):
    """A group in braces."""

    __slots__ = ()


class NotAValue(InputError):
    """Something stands outside the brackets, so the text may be rows of words."""


def parse(text: str, records: bool) -> Any:
    """The value, or None if the text does not start as a value does.

    A group is a tuple, or a dictionary if its items have names. A string is in single quotes.
    Unless the value may hold `records`, such as {a:0}, a word may hold a colon, as GO:0001 does.
    """
    if not _START.match(text):
        return None
    limit_size(len(text), MAX_VALUE_BYTES, "a pasted value")
    text = text.translate(_CURLY_QUOTES).rstrip().removesuffix(".")
    if cast := re.search(r"dtype ?= ?\W?(?:\w+\.)?u?(bool|int)", text):
        changed = re.search(_CHANGED_BY[cast[1]], text)
        expect(not changed, f"dtype={cast[1]} changes some of the values; paste the array it gives")
    matrix = re.fullmatch(rf"(\s*(?:\w+ *{_IS})?)\[\s*([^][(){{}}]*+)\];?", text)
    if matrix and re.search(r";|[^,\s] *\n *\S", matrix[2]):  # MATLAB's rows
        text = matrix[1] + "[[" + "],[".join(re.findall(r"[^;\s][^;\n]*", matrix[2])) + "]]"
    return _Parser(records).whole(text)


class _Parser:
    """Strings, and then groups from the inside out, are set aside. Each leaves a numbered hole."""

    def __init__(self, records: bool) -> None:
        self.names_end = re.compile(_IS if records else rf"(?!:[^\Wφ]|:/){_IS}")
        self.aside: dict[str, str] = {}

    def whole(self, text: str) -> Any:
        text = self._set_aside(_STRING, text)
        for _ in range(MAX_DEPTH + 1):
            before = len(self.aside)
            text = self._set_aside(_GROUP, text) if re.search("[])}]", text) else text
            if len(self.aside) == before:
                break
        else:
            raise RecursionError
        if opened := re.search(r"[\[({]", text):
            raise NotAValue(f"a {opened[0]!r} is never closed; is the file cut short?")
        text = re.sub(r",? and\s+(?=[\0∅])", ",", text) if " and" in text else text
        text = re.sub(r"(?m)[:=](?= *$(?!\s*\0))", ":∅", text)
        outside = _HOLE.sub(" ", re.sub(_NAMED, " ", text) if re.search("[:=<]", text) else text)
        if strays := [word for word in re.findall(r"[^\s,;]+", outside) if word not in EMPTY_SETS]:
            cause = "stands outside the brackets; give a value, and not an expression"
            raise NotAValue(f"{strays[0]!r:.40} {LEFT_OUT if ELLIPSIS.match(strays[0]) else cause}")
        items = self._items(text)
        return items[0] if isinstance(items, tuple) and len(items) == 1 else items

    def _set_aside(self, pattern: re.Pattern[str], text: str) -> str:
        parts = pattern.split(text)
        holes = [f"\0{len(self.aside) + i}\1" for i in range(len(parts) // 2)]
        self.aside.update(zip(holes, parts[1::2], strict=True))
        parts[1::2] = holes
        return "".join(parts)

    def _source(self, text: str) -> str:
        return _HOLE.sub(lambda hole: self._source(self.aside[hole[0]]), text)

    def _items(self, text: str, called: bool = False) -> Any:
        if not re.search("[\0:=<;\n.]", text):  # words alone
            return tuple(map(str.strip, text.rstrip(", ").split("," if "," in text else None)))
        text = self.names_end.sub("=", text).strip().rstrip(",;").strip()
        parting = r"[,;]\s*|\n\s*(?![\s,;])" if re.search("[,;=]", text) else r"\s+"
        words = re.sub(rf"{parting}|(?<=\x01) *(?=\0)", "\2", text).split("\2") if text else []
        if "=" not in text:
            return tuple(map(self._value, words))
        items = [word.split("=") for word in words]
        items = [item for item in items if not (called and item[0].strip() in ("dtype", "shape"))]
        if all(len(item) == 1 for item in items):
            return tuple(self._value(item[0]) for item in items)
        if odd := [self._source("=".join(item)) for item in items if len(item) != 2]:
            raise NotAValue(f"{odd[0]!r:.60} is not a name, `:` or `=`, and a value, as others are")
        return unique_keys([(self._name(name.strip()), self._value(v)) for name, v in items])

    def _name(self, text: str) -> Any:
        source = self._source(text) if "\0" in text else text
        if source[:1] in "'\"":
            return source[1:-1].strip()
        name = source if source[0].isalnum() else self._value(text)  # N(1) is no call here
        return hashable(name)

    def _value(self, word: str) -> Any:
        if (text := self.aside.get(word := word.strip())) is None:
            if "\0" in word:
                raise InputError(f"{self._source(word)!r:.60} is not a value; quote a name")
            return _CONSTANTS.get(word, word)
        checkpoint()
        if text[-1] in "'\"":
            return f"'{text[1:-1].strip()}'"
        call, _, inside = text[:-1].partition("[({"["])}".index(text[-1])])
        items = self._items(inside, bool(call))
        if isinstance(items, dict) or not call:
            return Braced(items) if text[-1] == "}" and isinstance(items, tuple) else items
        return _called(call.rpartition(".")[2], items)


def _called(name: str, arguments: tuple[Any, ...]) -> Any:
    if name in ("Fraction", "Rational", "Decimal", "float"):
        return "/".join(str(argument).strip("'") for argument in arguments)
    if _WRAPPER.fullmatch(name):
        expect(len(arguments) == 1, f"{name}(…) is read with one argument only: the rows")
        return arguments[0]
    if not _COLLECTION.fullmatch(name):
        raise NotAValue(f"{name:.40}(…) is an expression, and nothing is run; paste its value")
    whole = len(arguments) == 1 and isinstance(arguments[0], tuple) and name != "FiniteSet"
    group = arguments[0] if whole else arguments
    return Braced(group) if name.lower().endswith("set") else group


def unique_keys(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    if len(record := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the name {twice!r:.60} appears twice")
    return record
