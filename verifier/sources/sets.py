"""Lists of sets: one on each line, or JSON."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from verifier.classes.data import EMPTY
from verifier.classes.sets import SetSystem
from verifier.core.parameter import Parameter
from verifier.core.table import ranges
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.base import Reader, Reading
from verifier.sources.fields import SEPARATOR, Fields, split
from verifier.sources.files import ENCODING, content, decoded, json_in, require_flat
from verifier.sources.first_line import is_header, resembles
from verifier.sources.layout import HEADER, ROW_NAMES
from verifier.sources.markup import COMMENTS, SKIP, uncommented
from verifier.sources.objects.sets import from_sets, set_system
from verifier.sources.spelling import SPELLING, is_number, unified
from verifier.sources.wording import sample
from verifier.wording import counted

_EMPTY_SETS = ("∅", "Ø", "set()", "\\emptyset", "-")
_HINT = re.compile(r'(?i)"?sep=.*')
_BRACKETS = ("{}", "[]", "()")


def read(file: str, encoding: str | None, spelling: str | None, **flags: Any) -> Reading:
    notes: list[str] = []
    text = decoded(content(file), encoding)
    value = json_in(text, file) if re.search(r"[^{}\s]", text) else None  # `{}` is the empty set
    if value is None:
        form, cls = _SetLines(spelling=spelling, notes=notes, **flags).read(text)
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


@dataclass
class _SetLines:
    """The flags of `verify DIMENSION sets` that concern text."""

    header: bool | None
    row_names: bool | None
    blank_lines: str | None
    separator: str | None
    comments: bool | None
    skip: int
    spelling: str | None
    notes: list[str]

    def read(self, text: str) -> tuple[str, SetSystem]:
        lines = _one_set_a_line(uncommented(text, self.skip, self.comments, self.notes))
        kept = np.flatnonzero([not _is_blank(line) and not _HINT.fullmatch(line) for line in lines])
        if not len(kept):
            raise InputError(EMPTY)
        labels, lines = (None, lines) if self.row_names is False else _labelled(lines)
        bodies = list(map(_members, lines))
        fields = split("\n".join(bodies) + "\n", self.separator).without_blanks()
        if any("\n" in word for word in fields.words):
            raise InputError("a quoted name runs over the end of its line")
        # Where sets are named or bracketed, the empty set would be so too.
        marked = labels is not None or bodies != lines
        typed_out = labels is not None or bodies[kept[0]] != lines[kept[0]]
        header = self.header
        if header or (
            header is None and not typed_out and (header := _has_header(fields, kept[0]))
        ):
            self.notes.append(f"line {kept[0] + 1} ({sample(fields.line(kept[0]))}) is a header")
            kept = kept[1:]
        starts, sizes = fields.starts[kept], fields.sizes[kept]
        names = None if labels is None else [labels[i] for i in kept]
        if self.row_names is None and not marked:
            _require_no_names(fields, kept, bool(header))
        elif self.row_names and names is None:
            if not sizes.all():
                raise InputError(f"line {kept[sizes.argmin()] + 1} has no name")
            names, starts, sizes = fields.spelled(fields.codes[starts]), starts + 1, sizes - 1
        if names and len(set(names)) < len(names):
            raise InputError("two sets have one name; all the members of a set go on one line")
        codes = fields.codes[ranges(starts, sizes)]
        members, points = fields.members(codes, self.spelling, self.notes)
        if fields.guessed and sizes.max(initial=0) == 1:
            _require_whole_members(points)
        if sizes.all() and self._blank_is_a_set(text, kept, marked or names is not None):
            sizes, names = np.append(sizes, 0), names and [*names, "∅"]
        form = f"a set on each line, {fields.separated}, with {'' if names else 'no '}names"
        return form, set_system(sizes, members, points, names)

    def _blank_is_a_set(self, text: str, kept: Array, marked: bool) -> bool:
        lines = text.removesuffix("\n").split("\n")
        blanks = [i for i, line in enumerate(lines) if i >= self.skip and _is_blank(line)]
        if blanks and self.blank_lines is None and not marked and blanks[0] < kept.max(initial=0):
            raise InputError(
                f"line {blanks[0] + 1} is blank; pass --blank-lines empty if it is the empty set "
                "(or write {}), or --blank-lines skip"
            )
        if blanks and self.blank_lines != "empty":
            self.notes.append(f"{counted(len(blanks), 'blank line')} skipped (see --blank-lines)")
        return bool(blanks) and self.blank_lines == "empty"


def _is_blank(line: str) -> bool:
    return not line.replace(",", "").replace(";", "").replace('""', "").strip()


def _one_set_a_line(text: str) -> list[str]:
    """The lines, where `{{1, 2}, {3}}` and `{1, 2}, {3}` on a line of their own become several."""
    whole = text.strip()
    if re.fullmatch(r"[{\[]\s*+(?:[{\[(][^{}\[\]()]*+[}\])][,;\s]*+)++[}\]]", whole):
        whole = whole[1:-1]
    elif not re.fullmatch(r"(?:\{[^{}\n]*+\}[,; ]*+){2,}", whole):
        return text.removesuffix("\n").split("\n")
    return [" ".join(part.split()) for part in re.findall(r"[{\[(][^}\])]*+.", whole)]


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


def _has_header(fields: Fields, line: int) -> bool:
    first = fields.line(line)
    answer = is_header(first, fields.words_after(line))
    if answer is None:
        raise InputError(
            f"line {line + 1} ({sample(first)}) could be a header or a set; "
            "pass --header or --no-header"
        )
    return answer


def _require_no_names(fields: Fields, lines: Array, header: bool) -> None:
    """Refuse to guess under a header, or if each line starts with a word unlike the members."""
    starts, sizes = fields.starts[lines], fields.sizes[lines]
    if not (len(lines) and sizes.all()):
        return
    firsts = fields.spelled(fields.codes[starts])
    others = fields.words_in(fields.codes[ranges(starts + 1, sizes - 1)])
    apart = bool(others) and len(set(firsts) - others) == len(firsts) > 1
    if header or (apart and not all(map(is_number, firsts)) and not resembles(firsts, others)):
        raise InputError(
            f"the first column ({sample(firsts)}) could be names or members; "
            "pass --row-names or --no-row-names"
        )


def _require_whole_members(points: list[str]) -> None:
    """Refuse lines such as `abc` or `0110`, which are unlikely to be sets of one member."""
    long = [point for point in points if len(point) > 1]
    if 2 * len(long) > len(points):
        raise InputError(
            f"{long[0]!r:.40} could be one member or several; pass --separator none if each "
            "character is a member, or --separator comma; bit strings go to the source `table`"
        )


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
