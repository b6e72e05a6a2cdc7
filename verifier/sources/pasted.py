"""One grammar for values pasted from Python, NumPy, SymPy, Sage, R, MATLAB, Mathematica or LaTeX.

    file  = items                    item  = [name (= | : | := | <-)] value
    value = word | string | group    group = [call] bracket items bracket

Commas, semicolons and line ends part the items; where there are none, spaces do. Nothing is run.
"""

import re
from typing import Any

from verifier.errors import InputError
from verifier.runtime.deadline import checkpoint
from verifier.sources.file import MAX_VALUE_BYTES, expect, limit_size
from verifier.sources.objects.values import MAX_DEPTH

EMPTY_SETS = {
    "∅",
    "Ø",
    "ø",
    "⌀",
    "{}",
    "[]",
    "()",
    "set()",
    "EmptySet",
    "S.EmptySet",
    "φ",
    "ϕ",
    "Φ",
}
_WRAPPERS = r"(?:as)?array|tensor|\w*(?:[Mm]atrix(?:Form)?|View)|(?:u?int|float)\d+|str_|Decimal"
_COLLECTIONS = r"(?:frozen|Finite)?[Ss]et|list|tuple|c|rbind|Fraction|Rational"
_CALL = rf"(?<![\w.])(?:\w+\.)*+({_WRAPPERS}|{_COLLECTIONS})"
_IS = r"\s{0,80}(?::=|<-(?!>)|[:=])\s*"
_OPENING = rf"(?:{_CALL})?[\[({{]|[∅Øφ]|EmptySet"
_START = re.compile(rf"\s*+(?:[^][(){{}}:=,;\n]{{1,60}}{_IS})?(?:{_OPENING})")
_FLAT = r"\w++(?:, ?\w++)*+"  # the usual group is one token, for speed
_TOKEN = re.compile(
    rf"(\[{_FLAT}\]|\{{{_FLAT}\}}|\((?<!\w\(){_FLAT}\)|"
    r"""[][(){}]|"[^"\n]*"|'(?<![\w')]')[^'\n]*')"""
)
_CLOSING = {"[": "]", "(": ")", "{": "}"}
_CHANGED_BY = {"int": r"\.0*[1-9]", "bool": r"\.0*[1-9]|\b(?:[2-9]|1\d|nan|None)|-1"}
_HOLE = "\0"  # where a string or a group stood
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


class Braced(tuple[Any, ...]):
    """A group in braces."""


class NotPasted(Exception):
    """The text is lines of words, although it starts with a bracket."""


def parse(text: str, quoted: set[str]) -> Any:
    """Groups as tuples, or as dictionaries if their items have names. Strings join `quoted`."""
    text = re.sub(r"(?m)^( *\w+)\((\w+)\)(?= *[:=])", r"\1_\2", text) if ")" in text[:99] else text
    if not _START.match(text):
        raise NotPasted
    limit_size(len(text), MAX_VALUE_BYTES, "a pasted value")
    text = text.translate(_CURLY_QUOTES).rstrip().removesuffix(".")
    if "." in text or "float(" in text:
        text = re.sub(r"\b(?:(?:np|math)\.nan|pd\.NA)\b|float\(.nan.\)", "nan", text)
        text = re.sub(r"\bnp\.(True|False)_", r"\1", text)
    if cast := re.search(r"dtype ?= ?\W?(?:\w+\.)?u?(bool|int)", text):
        changed = re.search(_CHANGED_BY[cast[1]], text)
        expect(not changed, f"dtype={cast[1]} changes some of the values; paste the array it gives")
    matrix = re.fullmatch(rf"(\s*(?:\w+{_IS})?)\[\s*([^][(){{}}]*+)\];?", text)
    if matrix and re.search(r";|[^,\s] *\n *\S", matrix[2]):  # MATLAB's rows
        text = matrix[1] + "[[" + "],[".join(re.findall(r"[^;\s][^;\n]*", matrix[2])) + "]]"
    parts = _TOKEN.split(text)
    mixed = ("'" in text or '"' in text) and re.search(r"\b\d", re.sub(r"'.*?'|\".*?\"", "", text))
    stack: list[tuple[str, str, list[str], list[Any]]] = []
    runs, values = [parts[0]], list[Any]()
    for token, run in zip(parts[1::2], parts[2::2], strict=True):
        if token in _CLOSING:
            call = re.search(rf"{_CALL}\Z", runs[-1][-60:]) if runs[-1][-1:].isalnum() else None
            runs[-1] = runs[-1].removesuffix(call[0] if call else "")
            stack.append((token, call[1] if call else "", runs, values))
            if len(stack) > MAX_DEPTH:
                raise RecursionError
            runs, values = [], []
        elif len(token) > 1 and token[0] in _CLOSING:
            words = token[1:-1].replace(" ", "").split(",")
            values.append(Braced(words) if token[0] == "{" else tuple(words))
        elif len(token) > 1:
            word = token[1:-1].strip()
            values.append(repr(word) if mixed and word.isdigit() else word)  # 1 is not '1'
            quoted.add(values[-1])
        elif not stack or _CLOSING[stack[-1][0]] != token:
            raise NotPasted
        else:
            opening, name, outer_runs, outer_values = stack.pop()
            group = _items(_HOLE.join(runs), values, bool(name))
            runs, values = outer_runs, outer_values
            braced = opening == "{" and isinstance(group, tuple)
            values.append(_called(name, group) if name else Braced(group) if braced else group)
        runs.append(run)
        checkpoint()
    if stack:
        raise InputError(f"a {stack[-1][0]!r} is never closed; is the file cut short?")
    return _statements(_HOLE.join(runs), values)


def _statements(text: str, values: list[Any]) -> Any:
    """What stands outside all brackets: values, which all have names or all have none."""
    text = re.sub(r"(?m)[:=](?= *$(?!\s*\0))", ":∅", re.sub(r",? and\s+(?=[\0∅])", ",", text))
    bare = re.sub(rf"[^\0:=,;\n]{{1,60}}{_IS}", " ", text) if re.search("[:=<]", text) else text
    if words := [word for word in re.findall(r"[^\s\0,;]+", bare) if word not in EMPTY_SETS]:
        raise NotPasted(words[0])
    items = _items(text, values, False)
    return items[0] if isinstance(items, tuple) and len(items) == 1 else items


def _items(text: str, values: list[Any], called: bool) -> Any:
    named = ":" in text or "=" in text or "<-" in text
    if not (values or named or ";" in text or "\n" in text):  # the usual case, quickly
        return tuple(map(str.strip, text.rstrip(", ").split("," if "," in text else None)))
    text = re.sub(_IS, "=", text) if named else text
    parting = r"[,;]\s*|\n\s*(?![\s,;])" if named or re.search("[,;]", text) else r"\s+"
    words = re.split(rf"{parting}|(?<=\0) *(?=\0)", text.strip().rstrip(",;").strip())
    words = list(map(str.strip, words))
    if words == [_HOLE] * len(values):
        return tuple(values)
    holes, items = iter(values), []
    for word in words if words != [""] else ():
        sides = word.split("=")
        if len(sides) > 2 or any(_HOLE in side and side != _HOLE for side in sides):
            raise InputError(f"{word.replace(_HOLE, '(…)')!r:.60} is not a value; quote a name")
        item = [next(holes) if side == _HOLE else side for side in sides]
        if not (called and len(item) == 2 and item[0] in ("dtype", "shape")):
            items.append(item)
    if all(len(item) == 1 for item in items):
        return tuple(item[0] for item in items)
    if bare := [item[0] for item in items if len(item) == 1]:
        raise InputError(f"{bare[0]!r:.60} has no name before `:` or `=`, though others do")
    return unique_keys([(key, value) for key, value in items])


def _called(name: str, arguments: Any) -> Any:
    if isinstance(arguments, dict):
        return arguments
    if name in ("Fraction", "Rational"):
        return "/".join(map(str, arguments))
    if re.fullmatch(_WRAPPERS, name):
        if len(arguments) != 1:
            raise InputError(f"{name}(…) is read with one argument only: the rows")
        return arguments[0]
    whole = len(arguments) == 1 and isinstance(arguments[0], tuple) and name != "FiniteSet"
    group = arguments[0] if whole else arguments
    return Braced(group) if name.lower().endswith("set") else group


def unique_keys(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    record: dict[Any, Any] = {}
    for key, value in pairs:
        if isinstance(key, dict) or key in record:
            raise InputError(f"the name {key!r:.60} appears twice")
        record[key] = value
    return record
