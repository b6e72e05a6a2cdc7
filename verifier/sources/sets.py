"""Lists of sets."""

import re
from typing import Any

import numpy as np

from verifier.classes.data import EMPTY
from verifier.classes.sets import SetSystem
from verifier.errors import InputError
from verifier.sources import spelling
from verifier.sources.base import JUXTAPOSED, TEXT_FLAGS, Reader, Reading, choice
from verifier.sources.file import File, either, expect, sample
from verifier.sources.formats import FORMATS, class_content, format_flag
from verifier.sources.layout import GROUND, HEADINGS, REMARKS, counts_up, is_header, resembles
from verifier.sources.lines import Lines
from verifier.sources.objects.sets import set_system
from verifier.sources.objects.values import numbered
from verifier.sources.parsing import parsed
from verifier.sources.pasted import EMPTY_SETS
from verifier.wording import counted

_EMPTY = {*EMPTY_SETS, "-", "—"}  # on a line of its own
_QUANTITY = re.compile(r"[nmdk]|size|vc.*|.*dim(?:ension)?")
_CELL = re.compile(r"[-—∅]|\{?(?:(?:\d+|\w(?:_?\d+)?)\b[,; ]*)*+\}?")  # of symbols alone


def read(name: str, blank_lines: str | None, juxtaposed: bool | None, **flags: Any) -> Reading:
    file = File(name, **flags)
    form, found = class_content(file)
    if found is None:
        lines = parsed(file, "sets")
        form, found = lines.form, _from_lines(lines, file, blank_lines, juxtaposed)
    cls = found if isinstance(found, SetSystem) else found.sets()
    empty = len(cls.hypotheses) - np.count_nonzero(np.bincount(cls.owners))
    summary = f"read as {form}; the empty set is {'' if empty else 'not '}among the sets"
    return Reading(cls, (summary, *file.notes))


def _from_lines(lines: Lines, file: File, blanks: str | None, juxtaposed: bool | None) -> SetSystem:
    lines, blank = (lines, []) if lines.typed else _written(lines, file)
    doubt = juxtaposed is None and lines.form != "JSON" and bool(lines.guessed or lines.typed)
    header, last = lines.headed or file.header, lines.numbers[-1]
    if juxtaposed and header is None and all(map(_could_be_a_set, lines.line(0))):
        header = False
    if header is None and (header := _has_header(lines, file)) is None:
        spelling.require_understood(lines, lines.flat(), file, members=True)
        if doubt and not lines.named:
            _require_whole_members(lines)
        raise either(f"{lines.cite(0)} could be a header or a set", "header")
    if header and not lines.headed:
        file.notes.append(f"{lines.cite(0)} is a header")
    domain = lines[: int(header and lines.typed)].cut(int(lines.named)).flat()
    named = lines.named or (bool(file.row_names) if lines.typed or juxtaposed else file.row_names)
    lines = lines[int(header) :]
    if (named or (header and named is None)) and (spread := _cells_spread(lines)):
        lines, named = spread, True
    lines, names = _less_names(lines, named, header)
    if names and not file.row_names:
        _require_no_remarks(lines, names, first_is_set=file.header is False)
    if juxtaposed or (lines.typed and file.separator == "none"):
        lines, domain = _by_characters(lines, bool(juxtaposed), names), domain[:0]
    elif doubt:
        _require_whole_members(lines)
    codes, sizes = lines.flat(), lines.sizes
    lines.require_among(codes, domain)
    members, points = spelling.members(lines, np.append(codes, domain), file)
    if blank and sizes.all() and blanks == "empty":
        sizes, names = np.append(sizes, 0), names and [*names, "∅"]
    elif blank and sizes.all():
        ask = "pass --blank-lines empty if it is the empty set, or else --blank-lines skip"
        expect(blanks or names or blank[0] > last, f"line {blank[0]} is blank; {ask}")
        file.notes.append(f"{counted(len(blank), 'blank line')} skipped (see --blank-lines)")
    return set_system(sizes, members[: len(codes)], points, names)


def _written(lines: Lines, file: File) -> tuple[Lines, list[int]]:
    """The lines that hold anything, and the numbers of those that are blank in the file."""
    nameless = lines.named and lines.codes[lines.starts] == 0
    lines = lines.packed()
    if (odd := np.flatnonzero(nameless & (lines.sizes > 0))[bool(file.header) :]).size:
        raise InputError(f"{lines.cite(odd[0])} has no name before `:` or `=`, though others do")
    if file.separator == "none" and re.search(r"(?m)^[\w ]*\w\w +\w\w", file.text):
        raise InputError("a line has several words; pass --juxtaposed if each is a set")
    gaps = lines.numbers[(lines.sizes == 0) & (lines.numbers > file.skip)].tolist()
    raw = file.text.split("\n")[:-1] if gaps else []
    blank = [n for n in gaps if n <= len(raw) and not raw[n - 1].strip(' \t,;"')]
    return lines[lines.sizes > 0], blank


def _cells_spread(lines: Lines) -> Lines | None:
    """A field for each member, if each line is a name and one cell such as `1, 2`."""
    if not lines.guessed or lines.named or lines.sizes.max(initial=0) != 2:
        return None
    cells = lines.words_in(lines.cut(1).flat())
    if not (re.search("[,; ]", "".join(cells)) and all(map(_CELL.fullmatch, cells))):
        return None
    rows = map(lines.line, range(len(lines)))
    groups = [[name, *re.findall("[^{},; ]+", "".join(cell))] for name, *cell in rows]
    codes, words = numbered(groups)
    return Lines.of(codes + 1, np.array(list(map(len, groups))), ["", *words], guessed=" ")


def _require_no_remarks(lines: Lines, names: list[str], first_is_set: bool) -> None:
    """Refuse `universe: 1 2 3` or `n: 4` near either end of the list."""
    places = range(int(first_is_set), len(names) if names[1:] else 0)
    for i in (*places[:3], *places[-3:]):
        name, size = names[i], lines.sizes[i]
        ground = GROUND.fullmatch(name) and (name[1:] or size == len(lines.used(lines.flat())))
        about = REMARKS.fullmatch(name.lower()) or (size == 1 and _QUANTITY.fullmatch(name.lower()))
        if ground or (about and not resembles([name], names[:i] + names[i + 1 :])):
            cause = "the ground set" if ground else "a remark"
            raise InputError(
                f"{name!r:.40} looks like {cause}; remove it, or else pass --row-names"
            )


def _less_names(lines: Lines, named: bool | None, header: bool) -> tuple[Lines, list[str] | None]:
    """A line of members for each set, and the names of the sets."""
    expect(len(lines), EMPTY)
    if named is None and len(lines) > 1 and lines.words_in(lines.cut(0, 1).flat()) == {"o"}:
        raise InputError("each line starts with o; remove it if a bullet, or pass --no-row-names")
    if named is None and _may_have_names(lines, header):
        column = sample(lines.spelled(lines.codes[lines.starts[:5]]))
        raise either(f"the first column ({column}) could be names or members", "row-names")
    expect(not named or lines.sizes.all(), "a set has no name")
    names = lines.spelled(lines.codes[lines.starts]) if named else []
    lines = lines.cut(int(bool(named)))
    expect(len(set(names)) == len(names), "two sets have one name; give each set one line")
    family = (
        len(names) > 2 and lines.sizes[-1] > 1 and set(lines.line(-1)) <= set(names)
    )  # F = {A, B}
    if family and set(names).isdisjoint(lines.words_in(lines[:-1].flat())):
        raise InputError(f"{names[-1]!r:.40} lists the names of the other sets; remove it")
    alone = np.flatnonzero((lines.sizes == 1) & (not lines.typed))
    marks = np.array([word in _EMPTY for word in lines.words])
    lines.sizes[alone[marks[lines.codes[lines.starts[alone]]]]] = 0
    return lines, names or None


def _has_header(lines: Lines, file: File) -> bool | None:
    first, count = lines.line(0), str(len(lines) - 1)
    if lines.named:  # the ground set, perhaps
        whole = GROUND.fullmatch(first[0]) and lines.words_in(lines.cut(1).flat()) <= set(first)
        return None if whole and len(lines) > 1 else False
    if lines.typed or set(first) <= _EMPTY:
        return False
    if first[2:] in (["0"], ["1"], ["10"], ["11"]) and FORMATS["hmetis"].fits(file.text):
        raise InputError("the lines fit hMETIS; pass --format hmetis, or --no-header")
    if count in first and len(first) < 3 and len(lines) > 2 and "".join(first).isdecimal():
        others = lines.words_in(lines[1:].flat())
        order = float(first[first[0] == count] if first[1:] else 0)  # it counts sets and points
        fits = len(first) == 2 and all(word.isdecimal() and float(word) <= order for word in others)
        if fits or (first == [count] and count not in others):
            return None
    return is_header(first, lines)


def _may_have_names(lines: Lines, header: bool) -> bool:
    """Whether each line starts with its size, or with a word of its own unlike the members."""
    column, rest = lines.codes[lines.starts], lines.used(lines.cut(1).flat())
    sizes = list(map(str, lines.sizes[:99] - 1))
    if len(lines) > 2 and len(set(sizes)) > 1 and lines.spelled(column[:99]) == sizes:
        return True
    if header and not "".join(lines.spelled(column[:1]) + lines.spelled(rest[:1])).isdecimal():
        return True
    if not len(rest) or not 1 < len(lines) == len(np.setdiff1d(lines.used(column), rest)):
        return False
    firsts = [word for word in lines.spelled(column) if word not in _EMPTY]
    if all(map(spelling.is_number, firsts)):
        return counts_up(firsts)
    return not resembles(firsts, lines.spelled(rest))


def _require_whole_members(lines: Lines) -> None:
    """Refuse words such as 124, where they are more likely to be sets than members."""
    repeats = lines.typed or len(lines.used(lines.flat())) < lines.sizes.sum()
    if lines.sizes.max() > 1 < len(lines) and repeats:
        return
    words = sorted(sorted(lines.words_in(lines.flat()) - _EMPTY), key=len, reverse=True)
    long = [word for word in words if len(word) > 1]
    bits = long and re.fullmatch(r"[01*]+", "".join(words)) and len(words[0]) == len(words[-1])
    expect(not bits, f"{sample(long)} are no members: bit strings go to the source `table`")
    joined = [word for word in long if re.match(r"[^(].*[,;]|\w+ \w\b|(\D)_?\d+\1_?\d", word)]
    if joined and 1 in (lines.sizes.max(), len(lines)):
        raise InputError(f"{joined[0]!r:.40} is a whole set in one field; give each member one")
    plausible = long and all(map(_could_be_a_set, long))
    indexed = all(re.fullmatch(r"[^\W\d]_?\d+", word) for word in words)  # x1, x2
    lone = len(lines) == 1 < lines.sizes[0] and not lines.typed and "".join(words).isalnum()
    if lone or (plausible and not indexed):
        raise either(f"each of {sample(words)} could be a set, or one member", "juxtaposed")


def _could_be_a_set(word: str) -> bool:
    heading = len(word) > 1 and HEADINGS.fullmatch(word)
    return word.isalnum() and len(set(word)) == len(word) and not heading


def _by_characters(lines: Lines, apart: bool, names: list[str] | None) -> Lines:
    """A member for each character; and if `apart`, a set for each word."""
    groups = [lines.line(i) or [""] for i in range(len(lines))]
    sets = [word for group in groups for word in group] if apart else list(map("".join, groups))
    expect(not names or len(names) == len(sets), "with --juxtaposed, each named set is one word")
    sets = ["" if word in _EMPTY else word for word in sets]
    codes, words = numbered(sets)
    expect(all(map(str.isalnum, words)), f"not all of {sample(words, 20)} can be members")
    return Lines.of(codes + 1, np.array(list(map(len, sets))), ["", *words], guessed=" ")


_BLANKS = choice("blank_lines", "whether a blank line is the empty set", "empty", "skip")
READER = Reader(
    "A list of sets: one on each line, JSON, a pasted value, or a hypergraph.",
    read,
    (format_flag("hmetis", "dimacs", "hif", "mtx"), _BLANKS, JUXTAPOSED, *TEXT_FLAGS),
    "vc sets lines.txt",
)
