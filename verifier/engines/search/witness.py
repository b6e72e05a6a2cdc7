"""From the columns of a solution to a witness."""

from collections import defaultdict

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.questions import Columns
from verifier.core.values import Array, Label
from verifier.engines.base import members_at
from verifier.engines.search.counting import cells

Word = tuple[int, ...]


def from_columns(cls: ConceptClass, question: Columns, columns: Array) -> Lower:
    """The first hypothesis is on side 1 of every column, as the graph dimension needs."""
    columns = columns[np.argsort(question.origin[columns])]
    cell, firsts = cells(question.table, columns.tolist())
    rows = firsts[cell[firsts] >= 0]
    words = np.column_stack([question.table.column(x)[rows] for x in columns])
    row_of = dict(zip(map(tuple, words.tolist()), rows.tolist(), strict=True))
    shape = pseudo_cube(set(row_of), question.base) if question.neighbours else row_of
    ordered = [row_of[word] for word in sorted(shape, reverse=True)]
    return Lower(len(columns), members_at(cls, question.origin[columns].tolist(), ordered))


def at_one_point(cls: ConceptClass, dimension: ShatteringDimension, column: int) -> Lower:
    """A hypothesis for each of enough labels at a point that has them."""
    x = cls.points[column]
    givers: dict[Label, object] = {}
    for h in cls.hypotheses:
        y = cls.label(h, x)
        if cls.is_defined(y):
            givers.setdefault(y, h)
        if len(givers) == dimension.labels_needed:
            break
    return Lower(1, Members([x], list(givers.values())))


def pseudo_cube(words: set[Word], base: int) -> set[Word]:
    """A small pseudo-cube among words that hold one: peel, then grow one from the first word."""

    def lines_through(word: Word) -> list[set[Word]]:
        return [lines[i, word[:i], word[i + 1 :]] for i in range(len(word))]

    lines: dict[tuple[int, Word, Word], set[Word]] = defaultdict(set)
    for word in words:
        for line in lines_through(word):
            line.add(word)
    doubtful = list(words)
    while doubtful:
        word = doubtful.pop()
        if word in words and min(map(len, lines_through(word))) < base:
            words.remove(word)
            for line in lines_through(word):
                line.remove(word)
                doubtful += line if len(line) == base - 1 else ()
    cube, unfinished = {min(words)}, [min(words)]
    for word in unfinished:
        for line in lines_through(word):
            added = sorted(line - cube)[: max(0, base - len(line & cube))]
            cube.update(added)
            unfinished += added
    return cube
