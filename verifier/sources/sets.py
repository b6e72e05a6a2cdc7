"""Lists of sets."""

import re
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np

from verifier.classes.data import EMPTY
from verifier.classes.sets import SetSystem
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.base import JUXTAPOSED, TEXT_FLAGS, Reader, Reading, choice
from verifier.sources.file import File
from verifier.sources.formats import FORMATS, class_content, format_flag
from verifier.sources.objects.sets import set_system
from verifier.sources.refusals import either, expect, sample
from verifier.sources.text import headings, spelling
from verifier.sources.text.headings import GROUND, counts_up, distinct, resembles
from verifier.sources.text.lines import Lines
from verifier.sources.text.parsing import parsed
from verifier.sources.text.pasted import EMPTY_SETS
from verifier.sources.text.words import SYMBOL, is_number, require_understood
from verifier.wording import counted

_EMPTY = {*EMPTY_SETS, "-", "—"}  # on a line of its own
_EMPTY_IN_WORDS = re.compile(r"(?im)(^|[:=] ) *\(?(?:(?:the )?empty ?(?:set)?|(?-i:none))\)? *$")
_QUANTITIES = ("n", "m", "d", "k")
_IF_A_SET = "pass --row-names if it is one of the sets"


def read(name: str, blank_lines: str | None, juxtaposed: bool | None, **flags: Any) -> Reading:
    file = File(name, **flags)
    form, found = class_content(file, blank_lines=blank_lines, juxtaposed=juxtaposed)
    if found is None:
        lines = parsed(file, "sets", _with_empty_sets)
        form, found = lines.form, _SetsReader(lines, file, juxtaposed).read(blank_lines)
    cls = found if isinstance(found, SetSystem) else found.sets()
    empty = len(cls.hypotheses) - np.count_nonzero(np.bincount(cls.owners))
    summary = f"read as {form}; the empty set is {'' if empty else 'not '}among the sets"
    return Reading(cls, (summary, *file.notes))


def _with_empty_sets(text: str) -> str:
    return _EMPTY_IN_WORDS.sub(r"\1∅", text) if "mpty" in text or "none" in text else text


@dataclass
class _SetsReader:
    """Each step takes from `lines` something that is no member, until members alone are left."""

    lines: Lines
    file: File
    juxtaposed: bool | None
    names: list[str] = field(default_factory=list)

    def read(self, blanks: str | None) -> SetSystem:
        framed = _is_framed(self.lines)
        blank = [] if self.lines.typed else self._take_blank_lines()
        last = self.lines.numbers[-1]
        if len(self.lines) > 2 and self.lines.sizes.min() == self.lines.sizes.max() > 3:
            inner = self.lines.words_in(self.lines[1:99].cut(1).flat())
            expect(inner - {"0", "1"}, "these are rows of labels and not sets; use `table`")
        indexed = framed or bool(headings.NAMES.fullmatch("".join(self.lines.line(0)[:1])))
        header, domain = self._take_header(framed)
        self._take_names(header, indexed)
        if self.juxtaposed or (self.lines.typed and self.file.separator == "none"):
            self._spread_characters()
            domain = domain[:0]
        else:
            self._require_whole_members()
            self._require_only_members()
        codes, sizes, names = self.lines.flat(), self.lines.sizes, self.names
        self.lines.require_among(codes, domain)
        members, points = spelling.members(self.lines, np.append(codes, domain), self.file)
        if blank and sizes.all() and blanks == "empty":
            sizes, names = np.append(sizes, 0), names and [*names, "∅"]
        elif blank and sizes.all():
            ask = "pass --blank-lines empty if it is the empty set, or else --blank-lines skip"
            expect(blanks or names or blank[0] > last, f"line {blank[0]} is blank; {ask}")
            skipped = counted(len(blank), "blank line")
            self.file.notes.append(f"{skipped} skipped (see --blank-lines)")
        return set_system(sizes, members[: len(codes)], points, names)

    def _take_blank_lines(self) -> list[int]:
        """The numbers of the lines that are blank in the file. Empty fields go too."""
        file, lines = self.file, self.lines.packed()
        nameless = lines.named and self.lines.firsts == 0
        if (odd := np.flatnonzero(nameless & (lines.sizes > 0))[bool(file.header) :]).size:
            cause = "has no name before `:` or `=`, though others do"
            raise InputError(f"{lines.cite(odd[0])} {cause}")
        if file.separator == "none" and re.search(r"(?m)^[\w ]*\w\w +\w\w", file.text):
            raise InputError("a line has several words; pass --juxtaposed if each is a set")
        gaps = lines.numbers[(lines.sizes == 0) & (lines.numbers > file.skip)].tolist()
        raw = file.text.split("\n")[:-1] if gaps else []
        self.lines = lines[lines.sizes > 0]
        return [n for n in gaps if n <= len(raw) and not raw[n - 1].strip(' \t,;"')]

    def _take_header(self, framed: bool) -> tuple[bool, Array]:
        """Whether there is one; and the points, if it lists them."""
        lines, header = self.lines, self.lines.headed or self.file.header
        if header is None and (header := self._has_header(framed)) is None:
            require_understood(lines, lines.flat(), self.file, members=True)
            if not lines.named:
                self._require_whole_members()
            raise either(f"{lines.cite(0)} could be a header or a set", "header")
        if header and not lines.headed:
            self.file.notes.append(f"{lines.cite(0)} is a header")
        self.lines = lines[int(header) :]
        expect(len(self.lines), EMPTY)
        return header, lines[: int(header and lines.typed)].cut(int(lines.named)).flat()

    def _has_header(self, framed: bool) -> bool | None:
        """None where the first line may be the ground set, counts, or the numbers of columns."""
        lines, first = self.lines, self.lines.line(0)
        if lines.named:
            odd = GROUND.fullmatch(first[0]) or _is_unlike(0, lines.spelled(lines.firsts[:99]))
            below = lines.words_in(lines[1:].cut(1).flat()) if odd else set()
            whole = odd and (below <= set(first) or set("".join(below)) <= set(first))
            return None if whole and len(lines) > 1 else False
        juxtaposed = self.juxtaposed and all(map(_could_be_a_set, first))
        if lines.typed or set(first) <= _EMPTY or juxtaposed:
            return False
        if len(first) <= 3 and len(lines) > 2 and "".join(first).isdecimal() and self._counts():
            return None
        header = headings.is_header(first, lines)
        return header or (None if framed else header)

    def _counts(self) -> bool:
        """Whether the numbers in the first line may count the sets or the points."""
        lines, numbers = self.lines[1:], list(map(float, self.lines.line(0)))
        if numbers[1:] and len(lines) in (numbers[0], numbers[0] + numbers[1]):
            ask = "or --no-header if the first line is a set"
            fits = FORMATS["hmetis"].fits(self.file.text)
            expect(not fits, f"the lines fit hMETIS; pass --format hmetis, {ask}")
        others = lines.words_in(lines.flat())
        most = max((float(word) if word.isdecimal() else inf for word in others), default=0)
        if len(numbers) == 1:
            sets = numbers[0] == len(lines) and (str(len(lines)) not in others or _has_sizes(lines))
            return sets or (numbers[0] >= most and lines.sizes.min() > 1)
        metis = numbers[:2] == [len(lines), lines.sizes.sum() / 2] and most <= numbers[0]
        return metis or (numbers[1:] == [len(lines)] and most <= numbers[0])

    def _take_names(self, header: bool, indexed: bool) -> None:
        lines, flag = self.lines, self.file.row_names
        named = lines.named or (bool(flag) if lines.typed or self.juxtaposed else flag)
        if (named or (header and named is None)) and (spread := lines.cells_spread()):
            lines, named = spread, True
        if named is None and len(lines) > 1 and lines.words_in(lines.firsts) == {"o"}:
            cause = "each line starts with o, which may be a bullet"
            raise InputError(f"{cause}; remove it, or pass --no-row-names if it is a member")
        if named is None and ((header and indexed) or _may_have_names(lines, header)):
            column = sample(lines.spelled(lines.firsts[:5]))
            raise either(f"the first column ({column}) could be names or members", "row-names")
        expect(not named or lines.sizes.all(), "a set has no name")
        if flag and not (lines.named or lines.typed) and np.all(lines.sizes == 2):  # memberships
            lines = lines.grouped()
        self.names = lines.spelled(lines.firsts) if named and not _has_sizes(lines) else []
        self.lines = lines = lines.cut(int(bool(named)))
        expect(distinct(self.names), "two sets have one name; give each set one line")
        alone = np.flatnonzero((lines.sizes == 1) & (not lines.typed))
        marks = np.array([word in _EMPTY for word in lines.words])
        lines.sizes[alone[marks[lines.codes[lines.starts[alone]]]]] = 0
        if len(self.names) > 1 and not flag:
            self._require_only_sets()

    def _require_only_sets(self) -> None:
        """Refuse `universe: 1 2 3`, `n: 4` or `F = {A, B}` near either end of the list."""
        lines, names = self.lines, self.names
        for i in (0, len(names) - 1) if len(names) > 2 else ():
            if lines.sizes[i] > 1 and set(lines.line(i)) <= set(names):
                others = lines.words_in(lines[np.arange(len(names)) != i].flat())
                cause = "lists the names of the other sets; remove it"
                expect(not others.isdisjoint(names), f"{names[i]!r:.40} {cause}")
        places = range(int(self.file.header is False), len(names))
        for i in (*places[:3], *places[-3:]):
            name, size = names[i], lines.sizes[i]
            unlike, listed = _is_unlike(i, names), GROUND.fullmatch(name)
            ground = listed and (name[1:] or size == len(lines.used(lines.flat())))
            quantity = unlike and size == 1 and (name in _QUANTITIES or not SYMBOL.fullmatch(name))
            if ground or quantity or headings.REMARKS.fullmatch(name):
                cause = f"looks like {'the ground set' if ground else 'a remark'}"
                raise InputError(f"{name!r:.40} {cause}; remove it, or {_IF_A_SET}")

    def _require_whole_members(self) -> None:
        """Refuse words such as 124, where they are more likely to be sets than members."""
        lines = self.lines
        if self.juxtaposed is not None or lines.form == "JSON" or not lines.inferred:
            return
        repeats = lines.typed or len(lines.used(lines.flat())) < lines.sizes.sum()
        if lines.sizes.max() > 1 < len(lines) and repeats:
            return
        words = sorted(sorted(lines.words_in(lines.flat()) - _EMPTY), key=len, reverse=True)
        long = [word for word in words if len(word) > 1]
        bits = long and re.fullmatch(r"[01*]+", "".join(words)) and len(words[0]) == len(words[-1])
        expect(not bits, f"{sample(long)} are no members: bit strings go to the source `table`")
        joined = [w for w in long if re.match(r"[^(].*[,;]|\w+ \w\b|(\D)_?\d+\1_?\d", w)]
        if joined and 1 in (lines.sizes.max(), len(lines)):
            raise InputError(f"{joined[0]!r:.40} is a whole set in one field; give each member one")
        plausible = long and all(map(_could_be_a_set, long))
        indexed = all(re.fullmatch(r"[^\W\d]_?\d+", word) for word in words)  # x1, x2
        lone = len(lines) == 1 < lines.sizes[0] and not lines.typed and "".join(words).isalnum()
        if lone or (plausible and not indexed):
            raise either(f"each of {sample(words)} could be a set, or one member", "juxtaposed")

    def _require_only_members(self) -> None:
        """Refuse lines that more likely hold several sets, marks, or a name at the end."""
        if self.file.spelling == "exact":
            return
        rows = self.lines[:99].rows()
        repeating = sum(not distinct(row) for row in rows)
        cause = "most lines repeat a member, so they are rows of labels, or hold several sets"
        expect(repeating < max(2, len(rows) / 2), cause)
        if self.lines.typed or self.juxtaposed is not None:
            return
        if sets := [word for row in rows for word in row if re.match(r"[\[{]\w", word)]:
            raise InputError(f"{sets[0]!r:.40} is a whole set in one field; give each set a line")
        lasts = [row[-1] for row in rows if row[1:] and all(map(is_number, row[:-1]))]
        named = len(lasts) == len(rows) > 1 and distinct(lasts) and not any(map(is_number, lasts))
        if named and self.file.row_names is None:
            ask = "put them first, or pass --no-row-names if they are members"
            raise InputError(f"{sample(lasts)} look like names; {ask}")

    def _spread_characters(self) -> None:
        """A member for each character; and if they are juxtaposed, a set for each word."""
        groups = [row or [""] for row in self.lines.rows()]
        sets = [w for g in groups for w in g] if self.juxtaposed else list(map("".join, groups))
        self.names = self.names if len(groups) > 1 else []  # F = {12, 13} names the family
        one_each = len(self.names) in (0, len(sets))
        expect(one_each, "with --juxtaposed, each named set is one word")
        self.lines = Lines.of_words(["" if word in _EMPTY else word for word in sets])
        words = self.lines.words[1:]
        expect(all(map(str.isalnum, words)), f"not all of {sample(words, 20)} can be members")


def _is_framed(lines: Lines) -> bool:
    """Whether this may be a DataFrame: a blank corner, or numbered columns of one length."""
    if lines.typed or lines.named or len(lines := lines[lines.trimmed().sizes > 0]) < 2:
        return False
    top = lines.line(0)
    if not top[0]:
        return bool(lines.firsts[1:].all())
    if not headings.numbers_columns(top):
        return False
    if lines.lacks_a_corner():
        return lines.spelled(lines.firsts[1:3]) == ["0", "1"]
    below, even = lines.words_in(lines[1:].flat()), bool(np.all(lines.sizes == len(top)))
    return even and ("" in below or (lines.guessed != " " and "0" not in below))


def _has_sizes(lines: Lines) -> bool:
    """Whether each line starts with the number of its other words."""
    sizes = list(map(str, lines.sizes[:99] - 1))
    return len(lines) > 2 and len(set(sizes)) > 1 and lines.spelled(lines.firsts[:99]) == sizes


def _is_unlike(i: int, names: list[str]) -> bool:
    """Whether the other names are all symbols, and of another form."""
    name, others = names[i], names[:i][:99] + names[i + 1 :][:99]
    if name.lower() in ("all", "full", "whole", "everything", "empty"):  # these name sets
        return False
    symbols = len(others) > 1 and all(map(SYMBOL.fullmatch, others))
    return symbols and not resembles([name], others)


def _may_have_names(lines: Lines, header: bool) -> bool:
    """Whether each line starts with its size, or with a word of its own unlike the members."""
    column, rest = lines.firsts, lines.used(lines.cut(1).flat())
    numbers = "".join(lines.spelled(column[:1]) + lines.spelled(rest[:1])).isdecimal()
    if _has_sizes(lines) or (header and not numbers):
        return True
    if not len(rest) or not 1 < len(lines) == len(np.setdiff1d(lines.used(column), rest)):
        return False
    firsts = [word for word in lines.spelled(column) if word not in _EMPTY]
    if all(map(is_number, firsts)):
        return counts_up(firsts)
    return not resembles(firsts, lines.spelled(rest))


def _could_be_a_set(word: str) -> bool:
    heading = len(word) > 1 and headings.HEADINGS.fullmatch(word)
    return word.isalnum() and distinct(word) and not heading


_BLANKS = choice("blank_lines", "whether a blank line is the empty set", "empty", "skip")
READER = Reader(
    "A list of sets: one on each line, JSON, a pasted value, or a hypergraph.",
    read,
    (format_flag("hmetis", "dimacs", "hif", "mtx"), _BLANKS, JUXTAPOSED, *TEXT_FLAGS),
    "vc sets lines.txt",
)
