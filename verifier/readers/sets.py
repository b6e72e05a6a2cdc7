"""Lists of sets: one on each line, or JSON."""

import re
from typing import Any

import numpy as np

from verifier.builders.sets import from_sets, set_system
from verifier.errors import InputError
from verifier.families.sets import SetSystem
from verifier.model.parameter import Parameter
from verifier.model.table import ranges
from verifier.model.values import Array
from verifier.readers import Reader, Reading
from verifier.readers.fields import SEPARATOR, Fields, split
from verifier.readers.files import ENCODING, content, decoded, json_in, require_flat
from verifier.readers.first_line import is_header, resembles
from verifier.readers.layout import HEADER, ROW_NAMES
from verifier.readers.markup import COMMENTS, SKIP, uncommented
from verifier.readers.spelling import SPELLING, is_number, unified
from verifier.readers.wording import counted, sample

_EMPTY_SETS = ("∅", "Ø", "set()", "\\emptyset", "-")
_BRACKETS = ("{}", "[]", "()")


def read(file: str, encoding: str | None, spelling: str | None, **flags: Any) -> Reading:
    notes: list[str] = []
    text = decoded(content(file), encoding)
    value = json_in(text, file) if text.strip() != "{}" else None
    if value is None:
        form, cls = _from_lines(text, spelling, notes, **flags)
    else:
        form, cls = "JSON", _from_json(value, spelling, notes)
    empty = len(cls.hypotheses) - np.count_nonzero(np.bincount(cls.owners))
    summary = f"read as {form}; the empty set is {'' if empty else 'not '}among the sets"
    return Reading(cls, (summary, *notes))


def _from_json(value: Any, spelling: str | None, notes: list[str]) -> SetSystem:
    points = None
    if isinstance(value, dict):
        inner = value.get("sets")
        if isinstance(inner, dict) or (isinstance(inner, list) and list in map(type, inner)):
            value, points = inner, value.get("points")
        else:
            require_flat(value.values(), '{"points": […], "sets": [[…], …]}')
    if not all(type(s) is list for s in (value.values() if isinstance(value, dict) else value)):
        raise InputError("each set in the JSON must be a list")
    cls = from_sets(value, points=points)
    numbers, names = unified([name.strip() for name in cls.point_names], spelling, notes)
    return SetSystem(cls.owners, numbers[cls.members], names, cls.hypothesis_names)


def _from_lines(
    text: str,
    spelling: str | None,
    notes: list[str],
    header: bool | None,
    row_names: bool | None,
    blank_lines: str | None,
    separator: str | None,
    comments: bool | None,
    skip: int,
) -> tuple[str, SetSystem]:
    typed = text.removesuffix("\n").split("\n") if text else []
    text = uncommented(text, skip, comments, notes)
    lines = _one_set_a_line(text)
    written = np.array([bool(line.strip(" ,;\t")) for line in lines], bool)
    labels, lines = _labelled(lines) if row_names is not False else (None, lines)
    bodies = [_members(line) for line in lines]
    fields = split("\n".join(bodies) + "\n", separator).without_blanks()
    kept = np.flatnonzero(written & (np.array([not _is_hint(line) for line in lines], bool)))
    marked = labels is not None or bodies != lines  # so an empty set would be marked too
    if header is None and len(kept) and labels is None:
        header = _has_header(fields, kept[0])
    if header and len(kept):
        notes.append(f"line {kept[0] + 1} ({sample(fields.line(kept[0]))}) is a header")
        kept = kept[1:]
    if row_names is None and labels is None and not marked:
        row_names = _has_names(fields, kept)
    starts, sizes = fields.starts[kept], fields.sizes[kept]
    names = None if labels is None else [labels[i] for i in kept]
    if row_names and labels is None:
        if not sizes.all():
            raise InputError(f"line {kept[sizes.argmin()] + 1} has no name, despite --row-names")
        names, starts, sizes = fields.spelled(fields.codes[starts]), starts + 1, sizes - 1
    members, points = fields.named(fields.codes[ranges(starts, sizes)], spelling, notes)
    blanks = [i for i, line in enumerate(typed) if i >= skip and not line.strip(" ,;\t")]
    if blanks and sizes.all():
        if blank_lines == "empty":
            sizes, names = np.append(sizes, 0), names and [*names, "∅"]
        elif blank_lines is None and not (marked or names) and len(kept) and blanks[0] < kept[-1]:
            raise InputError(
                f"line {blanks[0] + 1} is blank; pass --blank-lines empty if it is the empty set "
                "(or write {}), or --blank-lines skip"
            )
        else:
            notes.append(f"{counted(len(blanks), 'blank line')} skipped (see --blank-lines)")
    form = f"a set on each line, {fields.separated}, with {'' if names else 'no '}names"
    return form, set_system(sizes, members, points, names)


def _one_set_a_line(text: str) -> list[str]:
    """The lines, where `{{1, 2}, {3}}` and `{1, 2}, {3}` on a line of their own become several."""
    whole = text.strip()
    if re.fullmatch(r"[{\[]\s*+(?:[{\[(][^{}\[\]()]*+[}\])][,;\s]*+)++[}\]]", whole):
        whole = whole[1:-1]
    elif not re.fullmatch(r"(?:\{[^{}\n]*+\}[,; ]*+){2,}", whole):
        return text.removesuffix("\n").split("\n")
    return [" ".join(part.split()) for part in re.findall(r"[{\[(][^}\])]*+.", whole)]


def _is_hint(line: str) -> bool:
    return re.fullmatch(r'(?i)"?sep=."?', line) is not None


def _labelled(lines: list[str]) -> tuple[list[str] | None, list[str]]:
    """The names and the rest of lines such as `A: 1 2` or `A = {1, 2}`, if every line is one."""
    found = [re.fullmatch(r"([^:=]+)[:=]([^:=]*)", line) for line in lines]
    plain = [i for i, line in enumerate(lines) if line.strip() and not found[i]]
    if not plain and any(match and re.search(r"[\s,;{]", match[0].strip()) for match in found):
        names = [match[1].strip() if match else "" for match in found]
        return names, [match[2] if match else "" for match in found]
    if plain and any(match and re.match(r"\s|\{|$", match[2]) for match in found):
        raise InputError(
            f"line {plain[0] + 1} has no name before `:` or `=`, though others do; "
            "name every set, or see --skip and --no-row-names"
        )
    return None, lines


def _members(line: str) -> str:
    """The line without the brackets around its set."""
    bare = line.strip().rstrip(",;")
    if bare in _EMPTY_SETS:
        return ""
    if bare[:1] + bare[-1:] in _BRACKETS and bare[0] not in bare[1:]:
        return bare[1:-1]
    return line


def _words_after(fields: Fields, codes: Array) -> set[str]:
    return set(fields.spelled(fields.used(codes)))


def _has_header(fields: Fields, line: int) -> bool:
    first = fields.line(line)
    others = _words_after(fields, fields.codes[fields.starts[line] + fields.sizes[line] :])
    answer = is_header(first, others)
    if answer is None:
        raise InputError(
            f"line {line + 1} ({sample(first)}) could be a header or a set; "
            "pass --header or --no-header"
        )
    return answer


def _has_names(fields: Fields, lines: Array) -> bool:
    """False, or an error if each line starts with a word of its own that is unlike the members."""
    starts, sizes = fields.starts[lines], fields.sizes[lines]
    firsts = fields.spelled(fields.codes[starts])
    others = _words_after(fields, fields.codes[ranges(starts + 1, sizes - 1)])
    apart = len(set(firsts) - others) == len(firsts) > 1 and others
    if apart and not all(map(is_number, firsts)) and not resembles(firsts, others):
        raise InputError(
            f"the first column ({sample(firsts)}) could be names or members; "
            "pass --row-names or --no-row-names"
        )
    return False


READER = Reader(
    "A list of sets: one on each line, or JSON.",
    read,
    (
        HEADER,
        ROW_NAMES,
        Parameter(
            "blank_lines",
            "whether a blank line is the empty set, or is skipped",
            "choice",
            choices=("empty", "skip"),
        ),
        SEPARATOR,
        SPELLING,
        COMMENTS,
        SKIP,
        ENCODING,
    ),
    "vc sets lines.txt",
)
