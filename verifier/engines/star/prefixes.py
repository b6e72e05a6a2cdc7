"""The star numbers of the prefixes of an order of the points: a Russian doll search."""

from math import comb

import numpy as np

from verifier.core.rules.star import PrefixBounds
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.core.words import incidence
from verifier.engines.star.local import Star
from verifier.runtime.bits import popcount
from verifier.runtime.kernels import Kernel, helper
from verifier.runtime.workers import run

# The columns; each word's examples as a bitset; the examples' points and labels; the bounds.
Question = tuple[Array, Array, Array, Array, Array]


class Prefixes:
    def __init__(self, codes: Array) -> None:
        self.order = _order(codes)
        self.columns = np.ascontiguousarray(codes.T[self.order])
        self.points, self.labels, agrees = incidence(self.columns.T, least=2)
        agrees = np.pad(agrees, ((0, 0), (0, 64 - len(self.points) % 64)))
        self.masks = np.packbits(agrees, axis=1, bitorder="little").copy("C").view("<u8")
        self.kinds = self.columns[0].astype(np.int64)  # equal for words that agree on the prefix
        self.bounds, self.steps = [1], 0

    def rule_out(self, size: int) -> bool:
        """Whether the bounds stay below `size` even if each further point adds 1."""
        return self.bounds[-1] + len(self.order) - len(self.bounds) < size

    def proof(self) -> PrefixBounds:
        rest = range(1, len(self.order) - len(self.bounds) + 1)
        bounds = self.bounds + [self.bounds[-1] + added for added in rest]
        return PrefixBounds(self.order.tolist(), bounds)

    def extend(self) -> Star:
        """Bound the next prefix. Returns a star above the last bound, or else an empty one."""
        x, size = len(self.bounds), self.bounds[-1] + 1
        pairs = self.kinds << 32 | self.columns[x].astype(np.uint32)
        _, words, self.kinds = np.unique(pairs, return_index=True, return_inverse=True)
        limit_entries(size * len(self.points))
        question = self.columns, self.masks, self.points, self.labels, np.array(self.bounds)
        found, steps = run(_task, question, (x, words))
        self.steps += steps
        self.bounds.append(size - (len(found) == 0))
        return [(int(self.order[self.points[e]]), int(self.labels[e])) for e in found]


def _order(codes: Array) -> Array:
    """Points that single out the same words go together, so that prefixes have small stars."""
    rare = codes != np.sort(codes, axis=0, kind="stable")[len(codes) // 2]
    new, order = rare.sum(axis=0), []
    waiting, unseen = np.arange(codes.shape[1]), np.ones(len(codes), bool)
    while len(waiting):
        x = waiting[new[waiting].argmin()]
        seen = unseen & rare[:, x]
        unseen, new = unseen & ~seen, new - rare[seen].sum(axis=0)
        order += [x, *waiting[(new[waiting] == 0) & (waiting != x)]]
        waiting = waiting[new[waiting] > 0]
    return np.array(order)


def _task(question: Question, unit: tuple[int, Array], stop: Array) -> tuple[Array, int]:
    width, height = question[0].shape
    work = comb(width, min(width // 2, 20)) * height
    return larger_star.for_work(work)(question, *unit, stop)


@Kernel
def larger_star(question: Question, x: int, words: Array, stop: Array) -> tuple[Array, int]:
    """The examples of a star that ends at x and beats the last bound, and the steps taken.

    `words` is permuted in place. With s examples chosen, `words[:cell[s]]` agree with them all,
    and `words[cell[g + 1]:ends[s, g]]` differ from example g alone. The bitset `viable[s]` holds
    the earlier examples that can join, and `options[s]` those that can be the next.
    """
    columns, masks, points, labels, bounds = question
    size, first, last = bounds[-1] + 1, 0, 0
    for point in points:
        first, last = first + (point < x), last + (point <= x)
    chosen, cell = np.zeros(size, np.int64), np.zeros(size + 1, np.int64)
    ends = np.zeros((size, size), np.int64)
    viable = np.zeros((size, last // 64 + 1), np.uint64)
    options, count = np.empty((size, last), np.int32), np.zeros(size, np.int64)
    for e in range(first, last):
        options[0, e - first] = e
    for w in range(viable.shape[1]):
        viable[0, w] = ~np.uint64(0)
    s, steps, cell[0], count[0] = 0, 0, len(words), last - first
    while s >= 0 and not stop[0]:
        if count[s] == 0:
            s -= 1
            continue
        count[s] -= 1
        e = chosen[s] = options[s, count[s]]
        if s + 1 == size:
            return chosen, steps
        steps += 1
        missing, column, label = size - s - 1, points[e], labels[e]
        cell[s + 1] = _partition(columns, column, label, words, 0, cell[s])
        if not missing < cell[s + 1] < cell[s]:
            continue
        ends[s + 1, s] = cell[s]
        for g in range(s):
            ends[s + 1, g] = _partition(columns, column, label, words, cell[g + 1], ends[s, g])
        s += 1
        count[s], reach, previous = 0, 0, -1
        for w in range(viable.shape[1]):
            bits = viable[s - 1, w] if 64 * w < e else np.uint64(0)
            if e // 64 == w:
                bits &= (np.uint64(1) << np.uint64(e % 64)) - np.uint64(1)
            for g in range(s - 1, -1, -1):
                if bits:
                    union = np.uint64(0)
                    for i in range(cell[g + 1], ends[s, g]):
                        union |= masks[words[i], w]
                    bits &= union
            viable[s, w] = bits
            while bits:
                lowest = bits ^ (bits & (bits - np.uint64(1)))
                bits ^= lowest
                agreeing = 0
                for i in range(cell[s]):
                    agreeing += (masks[words[i], w] & lowest) != 0
                if not missing <= agreeing < cell[s]:
                    viable[s, w] ^= lowest
                    continue
                option = 64 * w + popcount(lowest - np.uint64(1))
                reach = min(reach + (points[option] != previous), bounds[points[option]])
                previous = points[option]
                if reach >= missing:
                    options[s, count[s]] = option
                    count[s] += 1
    return chosen[:0], steps


@helper
def _partition(columns: Array, x: int, label: int, words: Array, begin: int, end: int) -> int:
    """Move the words that give this label to the front, and return where they end."""
    for i in range(begin, end):
        word = words[i]
        words[i], words[begin] = words[begin], word
        begin += columns[x, word] == label
    return begin
