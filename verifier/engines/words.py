"""What the searches on words share: the one-inclusion graph, and symmetries."""

from functools import cached_property

import numpy as np

from verifier.core.cases import Cases
from verifier.core.table import Table
from verifier.core.values import Array
from verifier.core.words import Examples, Words, blocks, packed
from verifier.engines.base import Engine
from verifier.engines.search.automorphisms import row_symmetries
from verifier.engines.search.group import Group
from verifier.runtime.deadline import checkpoint

MAX_SEARCHED_ENTRIES = 500_000  # the symmetries of a larger table take too long to find
MAX_CASES = 256  # side by side, on one level
MAX_CASE_DEPTH = 20
MAX_GENERATOR_ENTRIES = 200_000  # the cases of a level, times the length of a generator


class WordEngine(Engine):
    """Words are numbers, as `Words` gives them."""

    @cached_property
    def words(self) -> Words:
        return Words(self.cls.table)

    @cached_property
    def neighbours(self) -> Array:
        return neighbours(self.words.codes)

    @cached_property
    def degrees(self) -> Array:
        """In the one-inclusion graph. A word's edges form a star, and each needs an example."""
        degrees: Array = (self.neighbours >= 0).sum(axis=0, dtype=np.int32)
        return degrees

    def symmetries(self, examples: Examples) -> Group:
        """Permutations of the words that permute the examples. They may exchange labels."""
        table, images = _as_table(examples.agrees), []
        if len(self.words) == len(self.cls.hypotheses):
            word = {h: i for i, h in enumerate(self.cls.hypotheses)}
            images = [np.array([word[move(h)] for h in word]) for move in self.cls.symmetries()]
        if not images and table.width and self.words.codes.size <= MAX_SEARCHED_ENTRIES:
            images = row_symmetries(table, np.arange(table.width))
        return Group.of_rows(table, images).thinned()


def neighbours(codes: Array) -> Array:
    """By point and word: a word that differs from it at that point alone, or −1."""
    height, width = codes.shape
    if width > height.bit_length() + 3 or codes.min(initial=0) < 0 or codes.max(initial=0) > 1:
        return _by_sorting(codes)
    corners = packed(codes).view(int).sum(axis=1)  # the words fill much of the cube
    word_at = np.full(1 << width, -1, np.int32)
    word_at[corners] = np.arange(height)
    return np.array([word_at[corners ^ 1 << x] for x in range(width)])


def _by_sorting(codes: Array) -> Array:
    """Neighbours have one hash once their point's term is left out, so a sort joins them.

    Of three or more, only the first two are paired.
    """
    height, width = codes.shape
    columns = np.ascontiguousarray(codes.T)
    salt = np.random.RandomState(0).randint(1 << 64, size=(width, 1), dtype=np.uint64)
    hashes, found = np.zeros(height, np.uint64), np.full((width, height), -1, np.int32)
    for block in blocks(width, height):
        hashes += (salt[block] * columns[block].astype(np.uint64)).sum(axis=0)
    low = np.uint64((1 << height.bit_length()) - 1)  # these bits carry the word through the sort
    for block in blocks(width, height):
        checkpoint()
        rest = hashes - salt[block] * columns[block].astype(np.uint64)
        keys = np.sort(rest & ~low | np.arange(height, dtype=np.uint64), axis=1)
        same = np.zeros(keys.shape, bool)
        same[:, :-1] = keys[:, 1:] ^ keys[:, :-1] <= low
        same[:, 1:] &= ~same[:, :-1]
        places = np.flatnonzero(same)
        x, g, h = places // height, *((keys.take(places + i) & low).view(int) for i in (0, 1))
        equal = rest[x, g] == rest[x, h]
        x, g, h = x[equal], g[equal], h[equal]
        found[block][x, g], found[block][x, h] = h, g
    return found


def group_on(agrees: Array, images: list[Array]) -> Group:
    """Permutations of the words, each with what it does to these examples."""
    return Group.of_rows(_as_table(agrees), images)


def _as_table(agrees: Array) -> Table:
    return Table.of_matrix(agrees.T.view(np.uint8))


def by_orbits(group: Group, depth: int, trees: int = 1) -> Cases:
    """Cases that choose up to `depth` examples, for one of so many `trees` of a certificate."""
    if not group.generators:
        return Cases()
    room = min(MAX_CASES, MAX_GENERATOR_ENTRIES / trees / len(group.generators[0]))
    return _cases(group, np.arange(group.width), min(depth, MAX_CASE_DEPTH), room)


def _cases(group: Group, allowed: Array, depth: int, room: float) -> Cases:
    """A branch for each orbit, if that halves the choices. Branches share the room by size."""
    if not group.generators or depth <= 0 or room < 1:
        return Cases()
    orbits = [orbit for orbit in group.orbits(allowed) if len(orbit) > 1]
    moved, branches = sum(map(len, orbits)), []
    if 2 * (moved - len(orbits)) < len(allowed):
        return Cases()
    for orbit in orbits:
        checkpoint()
        e, share = int(orbit[-1]), room * len(orbit) / moved
        branches.append((e, _cases(group.stabiliser(e), allowed[allowed != e], depth - 1, share)))
        allowed = np.setdiff1d(allowed, orbit)
    return Cases(group.permutations(), branches)
