"""Sweeping a question of pseudo-cubes: every set whose heavy words survive peeling is tried.

On s of its k columns, a pseudo-cube shows a pseudo-cube of words that base^(k−s) rows each give.
So words of fewer rows are dropped, and then, again and again, words that lack neighbours. A batch
of candidates is peeled at once, with a bit for each.
"""

from typing import NamedTuple

import numpy as np

from verifier.core.goal import Span
from verifier.core.rules.branching.branches import count_shared
from verifier.core.table import Lists, Table
from verifier.core.values import Array
from verifier.runtime.bits import forward
from verifier.runtime.kernels import Kernel, helper

BATCH = 63


class Cubes(NamedTuple):
    """The `fixed` columns, then the free ones. A *group* is the rows of a label in a column."""

    by_column: Lists
    by_row: Lists
    group_starts: Array
    first_group: Array  # by column
    base: int
    fixed: int
    size: int
    steps: float

    @classmethod
    def of(cls, table: Table, base: int, fixed: int, size: int, steps: float) -> "Cubes":
        bounds, owner = table.groups
        firsts = np.searchsorted(owner, np.arange(table.width + 1))
        return cls(table.by_column, table.by_row, bounds, firsts, base, fixed, size, steps)

    def first_solution(self, span: Span, stop: Array) -> tuple[list[int], int]:
        starts, size = self.by_column[0], self.size
        width, words = len(starts) - 1, len(self.by_row[0])
        room = min(len(self.by_column[1]), BATCH * words) + 1
        path = WordPath(
            np.zeros((size, words), np.uint32),
            np.empty((size, size, words), np.uint32),
            np.empty((size, width + 1), np.int64),
            *np.zeros((3, size), np.int64),
        )
        batch = Batch(np.empty(room, np.int64), *np.empty((3, room), np.uint32))
        zeros = Zeros(
            np.zeros(width, np.int64),
            np.zeros(words, np.uint32),
            np.zeros((self.base, words), np.int64),
        )
        path.word[0] = 1
        first, last = (self.fixed + end for end in span)
        found, work = _sweep.for_work(self.steps)(self, path, batch, zeros, first, last, stop)
        return (path.chosen[self.fixed :] - self.fixed).tolist() if found else [], int(work)


class WordPath(NamedTuple):
    """The nodes from the root down, by level: the number of columns chosen so far."""

    word: Array  # and by row: a number for its word on those columns, or 0 if that was dropped
    line: Array  # and by direction and word: a number that it shares with its neighbours there
    candidate: Array  # and by place
    length: Array  # the number of candidates
    tried: Array  # candidates
    chosen: Array  # the next column


class Batch(NamedTuple):
    """Words with one more label, in the order of that label's rank in its column."""

    holders: Array  # a bit for each candidate of the batch that still has this longer word
    word: Array
    label: Array
    line: Array  # in the direction at hand


class Zeros(NamedTuple):
    """Scratch that is zero between uses."""

    of_column: Array
    of_word: Array
    masks: Array  # by number below `base`, and by word or line


@Kernel
def _sweep(
    cubes: Cubes, path: WordPath, batch: Batch, zeros: Zeros, first: int, last: int, stop: Array
) -> tuple[bool, int]:
    """Whether a solution starts at a column from `first` to `last` − 1, and the work done.

    If so, it is left on the path.
    """
    starts, work, top = cubes.by_column[0], 0, cubes.fixed
    for level in range(top):
        _choose(cubes, path, zeros, level, level)
    for x in range(first, last):
        near, shared, kept = path.candidate[top], zeros.of_column, 1
        met, steps = count_shared(cubes.by_column, cubes.by_row, x, shared, near)
        for i in range(1, met):
            y = near[kept] = near[i]
            kept += shared[y] >= cubes.base**cubes.size
            shared[y] = 0
        level, path.length[top], path.tried[top], work = top, kept, 0, work + steps
        while (level > top or not path.tried[top]) and not stop[0]:
            place, below = path.tried[level], level + 1
            path.tried[level] += 1
            if path.length[level] - place < cubes.size - level:
                level -= level > top
                continue
            if below == cubes.size:
                path.chosen[level] = path.candidate[level, place]
                return True, work
            _choose(cubes, path, zeros, level, path.candidate[level, place])
            path.length[below] = path.tried[below] = 0
            for start in range(place + 1, path.length[level], BATCH):
                columns = path.candidate[level, start : min(start + BATCH, path.length[level])]
                words = _extend(cubes, path.word[below], below, columns, batch, zeros)
                survivors = _peel(path.line[below], below, batch, words, zeros)
                for bit in range(len(columns)):
                    path.candidate[below, path.length[below]] = y = columns[bit]
                    path.length[below] += (survivors >> bit) & 1
                    work += 2 * (starts[y + 1] - starts[y])
            level = below
    return False, work


@helper
def _choose(cubes: Cubes, path: WordPath, zeros: Zeros, level: int, y: int) -> None:
    """Choose y: number the heavy words of the next level, and their lines."""
    starts, rows, below = cubes.by_column[0], forward(cubes.by_column[1]), level + 1
    old, new, line = forward(path.word[level]), forward(path.word[below]), forward(path.line)
    shorter, scratch = forward(path.line[below, level]), forward(zeros.of_word)
    for e in range(starts[path.chosen[level]], starts[path.chosen[level] + 1]):
        new[rows[e]] = 0
    path.chosen[level], need, count = y, cubes.base ** (cubes.size - below), 0
    for group in range(cubes.first_group[y], cubes.first_group[y + 1]):
        begin, end, first = cubes.group_starts[group], cubes.group_starts[group + 1], count + 1
        for e in range(begin, end):
            word = shorter[count + 1] = old[rows[e]]
            scratch[word] += 1
            count += (scratch[word] == need) & (word != 0)
        for e in range(begin, end):
            scratch[old[rows[e]]] = 0
        for longer in range(first, count + 1):
            scratch[shorter[longer]] = longer
        for e in range(begin, end):
            new[rows[e]] = scratch[old[rows[e]]]
        for longer in range(first, count + 1):
            scratch[shorter[longer]] = 0
        for i in range(level):  # in an old direction, a line takes the number of its last word
            for longer in range(first, count + 1):
                scratch[line[level, i, shorter[longer]]] = longer
            for longer in range(first, count + 1):
                line[below, i, longer] = scratch[line[level, i, shorter[longer]]]
            for longer in range(first, count + 1):
                scratch[line[level, i, shorter[longer]]] = 0


@helper
def _extend(
    cubes: Cubes, word_of: Array, level: int, columns: Array, batch: Batch, zeros: Zeros
) -> int:
    """Batch the heavy words on the chosen columns and each of these. Returns their number."""
    rows, word_of, words = forward(cubes.by_column[1]), forward(word_of), forward(batch.word)
    tally, holders = forward(zeros.of_word), forward(zeros.masks[0])
    need, count, label, more = cubes.base ** (cubes.size - level - 1), 0, 0, True
    holders[0] = 1  # so that dropped rows seem to be in the batch already
    while more:
        first, more = count, False
        for bit in range(len(columns)):
            group = cubes.first_group[columns[bit]] + label
            if group < cubes.first_group[columns[bit] + 1]:
                begin, end, more = cubes.group_starts[group], cubes.group_starts[group + 1], True
                if need > 1:
                    for e in range(begin, end):
                        tally[word_of[rows[e]]] += 1
                for e in range(begin, end):
                    word = words[count] = word_of[rows[e]]
                    heavy = np.int64(1)
                    if need > 1:
                        heavy, tally[word] = np.int64(tally[word] >= need), 0
                    count += int(heavy & (holders[word] == 0))
                    holders[word] |= heavy << bit
        for i in range(first, count):
            batch.label[i], batch.holders[i] = label, holders[words[i]]
            holders[words[i]] = 0
        label += 1
    holders[0] = 0
    return count


@helper
def _peel(line: Array, level: int, batch: Batch, count: int, zeros: Zeros) -> int:
    """Drop words that lack neighbours, until none does. Returns the candidates that keep a word."""
    word, label, holders = forward(batch.word), forward(batch.label), forward(batch.holders)
    on, line = forward(batch.line), forward(line)
    seen, most = (
        forward(zeros.masks),
        len(zeros.masks) - 1,
    )  # candidates with over n words on a line
    direction, settled, survivors = level, 0, 0
    while count and settled <= level:
        first, kept, dropped, survivors = 0, 0, 0, 0
        while first < count:  # in an old direction, a line keeps to one new label
            last = first
            while last < count and (direction == level or label[last] == label[first]):
                at = on[last] = word[last] if direction == level else line[direction, word[last]]
                if most > 1:
                    for n in range(most, 1, -1):
                        seen[n, at] |= seen[n - 1, at] & holders[last]
                seen[1, at] |= seen[0, at] & holders[last]
                seen[0, at] |= holders[last]
                last += 1
            for i in range(first, last):
                staying = holders[i] & seen[most, on[i]]
                dropped, survivors = dropped | (holders[i] ^ staying), survivors | staying
                word[kept], label[kept], holders[kept] = word[i], label[i], staying
                kept += staying != 0
            for n in range(most + 1):
                for i in range(first, last):
                    seen[n, on[i]] = 0
            first = last
        settled = 1 if dropped else settled + 1
        direction, count = (direction + 1) % (level + 1), kept
    return survivors
