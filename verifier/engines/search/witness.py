"""From the columns of a solution to a witness."""

from collections import defaultdict

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.questions import Solution
from verifier.core.values import Label
from verifier.engines.base import members_at

Word = tuple[int, ...]


def from_solution(cls: ConceptClass, solution: Solution) -> Lower:
    """The first hypothesis is on side 1 of every column, as the graph dimension needs."""
    question, table = solution.question, solution.question.table
    columns = sorted(solution.columns.tolist(), key=question.origin.__getitem__)
    word = table.words(columns)
    first = np.full(table.height + 1, table.height)  # by word; the last is for rows that have none
    np.minimum.at(first, word, np.arange(table.height))
    rows = first[:-1][first[:-1] < table.height][::-1].tolist()
    if question.neighbours:
        words = zip(*(table.column(x)[rows].tolist() for x in columns), strict=True)
        row_of = dict(zip(words, rows, strict=True))
        rows = [row_of[w] for w in sorted(pseudo_cube(set(row_of), question.base), reverse=True)]
    return Lower(len(columns), members_at(cls, question.origin[columns].tolist(), rows))


def at_one_point(cls: ConceptClass, dimension: ShatteringDimension, column: int) -> Lower:
    """A hypothesis for each of enough labels at a point that has them."""
    x, codes = cls.points[column], cls.table.column(column)
    private = np.flatnonzero(codes < 0)[: dimension.labels_needed]
    rows = {*np.unique(codes, return_index=True)[1].tolist(), *private.tolist()}
    givers: dict[Label, object] = {}
    for h in map(cls.hypotheses.__getitem__, sorted(rows)):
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
