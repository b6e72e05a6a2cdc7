"""Sweeping a question of pseudo-cubes: every set whose heavy words survive peeling is tried.

On s of its k columns, a pseudo-cube shows a pseudo-cube of words that base^(k−s) rows each give.
So words of fewer rows are dropped, and then, again and again, words that lack neighbours.
"""

import numpy as np

from verifier.core.rules.branching.candidates import sharing
from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.runtime.kernels import Kernel, helper


@Kernel
def refute(
    by_column: Lists,
    by_row: Lists,
    base: int,
    fixed: int,
    size: int,
    first: int,
    last: int,
    stop: Array,
) -> int:
    """Rule out the sets of the `fixed` leading columns, a column x, and columns after x.

    Returns the first x in first..last−1 that is not ruled out, or else `last`.
    With s columns chosen, `word[s, row]` numbers the row's word (−1 if it was dropped), and two
    words differ at most in direction i exactly if they have the same `line[s, i]`.
    """
    starts, rows, _ = by_column
    height, width = len(by_row[0]) - 1, len(starts) - 1
    tally, found = np.zeros(width, np.int64), np.empty(width, np.int64)
    word, line = np.full((size, height), -1, np.int32), np.empty((size, size, height), np.uint32)
    space, chosen = np.zeros((4, height), np.uint32), np.zeros(size, np.int64)
    options = np.empty((size, width), np.int64)
    tried, count = np.zeros(size, np.int64), np.zeros(size, np.int64)
    word[0] = 0
    for y in range(fixed):
        _choose(by_column, word, line, space, chosen, y, y, base)
    for x in range(first, last):
        listed = rows[starts[x] : starts[x + 1]]
        later = sharing(by_row, listed, x, base**size, 0, tally, found)
        s, tried[fixed], count[fixed], options[fixed, 0] = fixed, 0, 1 + len(later), x
        options[fixed, 1 : count[fixed]] = later
        while s > fixed or not tried[fixed]:
            if stop[0] or s == size - 1:
                return x
            tried[s] += 1
            if count[s] - tried[s] >= size - s - 1:
                _choose(by_column, word, line, space, chosen, s, options[s, tried[s] - 1], base)
                kept = 0
                for y in options[s, tried[s] : count[s]]:
                    if _peel(by_column, word, line, space, s + 1, y, base):
                        options[s + 1, kept] = y
                        kept += 1
                if kept >= size - s - 1:
                    s += 1
                    tried[s], count[s] = 0, kept
            elif s > fixed:
                s -= 1
    return last


@helper
def _peel(
    by_column: Lists, word: Array, line: Array, space: Array, s: int, y: int, base: int
) -> int:
    """How many words on the s chosen columns and y survive.

    Each is left in `space` as its old word and its code at y, with equal codes side by side.
    """
    starts, rows, codes = by_column
    old, code, tally, on = space[0], space[1], space[2], space[3]
    need, count, e = base ** (len(word) - s - 1), 0, starts[y]
    while e < starts[y + 1]:
        begin = e
        while e < starts[y + 1] and codes[e] == codes[begin]:
            w = word[s, rows[e]]
            if w >= 0:
                tally[w] += 1
                old[count], code[count] = w, codes[e]
                count += tally[w] == need
            e += 1
        for f in range(begin, e):
            tally[max(word[s, rows[f]], 0)] = 0
    i, settled = s, 0
    while count and settled <= s:  # until no direction drops a word
        begin, kept = 0, np.uint32(0)  # an unsigned index needs no test for a negative one
        while begin < count:  # a line in an old direction keeps to one code at y
            run = count if i == s else np.searchsorted(code[begin:count], code[begin], "right")
            words, codes_at_y = old[begin:], code[begin:]
            for k in range(run):
                on[k] = words[k] if i == s else line[s, i, words[k]]
                tally[on[k]] += 1
            for k in range(run):
                old[kept], code[kept] = words[k], codes_at_y[k]
                kept += np.uint32(tally[on[k]] >= base)
            for k in range(run):
                tally[on[k]] = 0
            begin += int(run)
        settled = settled + 1 if kept == count else 1
        i, count = (i + 1) % (s + 1), int(kept)
    return count


@helper
def _choose(
    by_column: Lists,
    word: Array,
    line: Array,
    space: Array,
    chosen: Array,
    s: int,
    y: int,
    base: int,
) -> None:
    """Make y column number s: number the surviving words, and their lines."""
    starts, rows, codes = by_column
    for row in rows[starts[chosen[s]] : starts[chosen[s] + 1]]:
        word[s + 1, row] = -1
    chosen[s], count = y, _peel(by_column, word, line, space, s, y, base)
    old, code, number = space[0], space[1], space[2]
    begin, e = 0, starts[y]
    while begin < count:
        end = begin
        while end < count and code[end] == code[begin]:
            number[old[end]], line[s + 1, s, end] = end + 1, old[end]
            end += 1
        while e < starts[y + 1] and codes[e] <= code[begin]:
            if codes[e] == code[begin] and word[s, rows[e]] >= 0:
                word[s + 1, rows[e]] = np.int64(number[word[s, rows[e]]]) - 1
            e += 1
        for k in range(begin, end):
            number[old[k]] = 0
        for i in range(s):  # a line is numbered by the last of its words
            for k in range(begin, end):
                number[line[s, i, old[k]]] = k
            for k in range(begin, end):
                line[s + 1, i, k] = number[line[s, i, old[k]]]
            for k in range(begin, end):
                number[line[s, i, old[k]]] = 0
        begin = end
