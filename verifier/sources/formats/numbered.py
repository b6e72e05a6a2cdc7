"""Named formats of numbered lines, each held to the counts that it announces.

SciPy's and networkx's readers of these pass over what they do not understand, so they are not used.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from verifier.classes.data import MAX_NAMES, Numbered, limit_names
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.objects.graphs import Graph
from verifier.sources.objects.rows import matrix
from verifier.sources.objects.sets import set_system
from verifier.sources.refusals import expect, sample
from verifier.sources.text.fields import split
from verifier.sources.text.lines import Lines
from verifier.sources.text.spelling import value_of
from verifier.sources.text.words import is_number
from verifier.wording import counted

_KONECT = r"\s*% *(bip|a?sym)\b(?!.*dynamic).*\n(?:% *(\d+) +(\d+) +(\d+) *\n)?"


@dataclass(frozen=True, eq=False)
class Entries:
    """A matrix with `labels[values[i]]` in the row and column `places[i]`, and elsewhere 0."""

    shape: tuple[int, int]
    places: Array
    values: Array
    labels: list[str]

    def table(self) -> Matrix:
        limit_entries(self.shape[0] * self.shape[1])
        cells = np.full(self.shape, len(self.labels), np.int32)
        cells[tuple(self.places.T)] = self.values
        return matrix(cells, [*self.labels, "0"], None, None)

    def sets(self) -> SetSystem:
        expect(set(self.labels) <= {"0", "1"}, "with entries other than 0 and 1, rows are not sets")
        owners, members = self.places[np.isin(self.labels, "1")[self.values]].T
        names = Numbered("x", self.shape[1]), Numbered("h", self.shape[0])
        return SetSystem(owners, members, *names)

    def graph(self) -> Graph:
        expect(self.shape[0] == self.shape[1], "the matrix is not square, so it is not a graph's")
        ends = self.places[~np.isin(self.labels, "0")[self.values]]
        arcs = Graph(ends, _names(self.shape[0]), directed=True)
        return replace(arcs, directed=arcs.one_way)


def _opened(text: str, comment: str, first: str, form: str) -> tuple[re.Match[str], Lines]:
    """The first line, which matches `first` with N for a count, and the lines after it."""
    text = re.sub(rf"\n[ \t]*(?:{comment}).*", "", "\n" + text)
    pattern = first.replace(" ", r"[ \t]+").replace("N", r"(\d{1,18})")
    if not (found := re.match(rf"\s*+{pattern}[ \t]*\n", text)):
        raise InputError(f"its first line must read `{form}`")
    return found, split(text[found.end() :], "space")


def _held(lines: Lines, count: int, noun: str, plural: str = "") -> Lines:
    """Blank lines count only where the announced number needs them."""
    if len(written := lines[lines.sizes > 0]) == count:
        return written
    whole = len(lines) >= count and not lines.sizes[count:].any()
    expect(whole, f"it announces {counted(count, noun, plural)}, but lists {len(written):,}")
    return lines[:count]


def _grid(lines: Lines, least: int, most: int) -> Array:
    """The first `least` fields of lines that hold numbers alone."""
    if (odd := np.flatnonzero((lines.sizes < least) | (lines.sizes > most))).size:
        raise InputError(f"the line {' '.join(lines.line(odd[0]))!r:.60} has the wrong length")
    used = lines.used(lines.flat())
    for word in lines.spelled(used[used > lines.naturals]):
        expect(is_number(word) and "," not in word, f"{word!r:.40} is not a number")
    return lines.grid(least)


def _places(lines: Lines, codes: Array, count: int) -> Array:
    """These fields, which are numbers from 1 to `count`, less one."""
    limit_names(count)
    numbers = np.array([int(w) if w.isdecimal() and len(w) < 19 else 0 for w in lines.words])
    places: Array = numbers[codes] - 1
    odd = lines.spelled(codes[(places < 0) | (places >= count)][:1])
    expect(not odd, f"{sample(odd)} is outside the numbers 1 to {count}")
    return places


def _names(count: int, prefix: str = "") -> list[str]:
    limit_names(count)
    return [f"{prefix}{v}" for v in range(1, count + 1)]


def _hyperedges(lines: Lines, order: int) -> SetSystem:
    return set_system(lines.sizes, _places(lines, lines.flat(), order), _names(order), None)


def hmetis(text: str) -> SetSystem:
    top, lines = _opened(text, "%", "N N(?: (0|1|10|11))?", "HYPEREDGES VERTICES [FORMAT]")
    size, order, weights = int(top[1]), int(top[2]), int(top[3] or 0)
    lines = _held(lines, size + (order if weights >= 10 else 0), "line")
    _grid(lines[size:], 1, 1)
    _grid(lines[:size], weights % 10, len(lines.codes))
    return _hyperedges(lines[:size].cut(weights % 10), order)


def dimacs(text: str) -> Graph | SetSystem:
    """Also PACE, whose problems hs and htd are on hypergraphs."""
    arcs = re.search(r"\n[ \t]*a[ \t]", text) is not None
    text = re.sub(r"\n[ \t]*[ea][ \t]", "\n", text)
    top, lines = _opened(text, r"c\b|n[ \t]", r"p (?!w?cnf)(\w+) N N", "p edge VERTICES EDGES")
    problem, order, size = top[1], int(top[2]), int(top[3])
    if problem in ("hs", "htd"):
        lines, numbered = _held(lines, size, "hyperedge"), problem == "htd"
        once = not numbered or len(np.unique(_places(lines, lines.firsts, size))) == size
        expect(once, "two hyperedges have one number")
        return _hyperedges(lines.cut(numbered), order)
    twice = not arcs and int(np.count_nonzero(lines.sizes)) == 2 * size  # each edge, both ways
    lines = _held(lines, 2 * size if twice else size, "edge")
    cells = _grid(lines, 2, 5 if arcs or problem in ("edge", "edges", "col") else 2)
    graph = Graph(_places(lines, cells, order), _names(order), twice)
    expect(not graph.one_way, f"it announces {counted(size, 'edge')}, but lists twice as many")
    return replace(graph, directed=arcs)


def metis(text: str) -> Graph:
    top, lines = _opened(text, "%", "N N(?: ([01]{1,3})(?: N)?)?", "VERTICES EDGES [FORMAT]")
    order, size = int(top[1]), int(top[2])
    sizes, vertex_weights, edge_weights = map(int, (top[3] or "").zfill(3))
    lines = _held(lines, order, "vertex", "vertices").cut(sizes + vertex_weights * int(top[4] or 1))
    degrees, spare = np.divmod(lines.sizes, 1 + edge_weights)
    expect(degrees.sum() == 2 * size and not spare.any(), f"it does not list {size:,} edges twice")
    heads = _places(lines, lines.flat()[:: 1 + edge_weights], order)
    tails = np.repeat(np.arange(order), degrees)
    graph = Graph(np.column_stack([tails, heads]), _names(order), directed=True)
    expect(not graph.one_way, "an edge is listed at only one of its ends")
    return replace(graph, directed=False)


def konect(text: str) -> Graph:
    """The two sides of a bipartite graph are numbered separately."""
    top = re.match(_KONECT, text[:200])
    if top is None:
        raise InputError("it must start with `% bip`, `% sym` or `% asym`, and not be dynamic")
    lines = split(re.sub("[%#].*", "", text), "space")
    lines = _held(lines, int(top[2] or np.count_nonzero(lines.sizes)), "edge")
    ends = _places(lines, _grid(lines, 2, 4), MAX_NAMES)
    left, right = map(int, top.group(3, 4) if top[2] else ends.max(axis=0, initial=-1) + 1)
    names = _names(left, "L") + _names(right, "R") if top[1] == "bip" else _names(max(left, right))
    expect(np.all(ends < (left, right)), "an edge ends outside the announced vertices")
    return Graph(ends + np.array([0, left if top[1] == "bip" else 0]), names, top[1] == "asym")


def pajek(text: str) -> Graph:
    text = re.sub(r"(?im)^ *(?:%|\*network).*|^ +", "", text.replace("\t", " "))
    top = re.match(r"(?i)\s*\*vertices +(\d{1,18})(?: +\d+)? *\n((?:[^*\n].*\n|\n)*+)\*", text)
    if top is None:
        raise InputError("it must have `*Vertices NUMBER`, and then `*Edges` or `*Arcs`")
    numbers = _names(order := int(top[1]))
    listed = re.findall(r'(?m)^[ \t]*(\d+)(?:[ \t]+(?:"(.*?)"|(\S+)))?', top[2])
    labels = {number: quoted or bare or number for number, quoted, bare in listed}
    whole = len(labels.keys() & set(numbers)) == len(re.findall(r"\S.*", top[2]))
    expect(whole, f"each line under *Vertices needs its own number from 1 to {order}")
    names, arcs, directed = [labels.get(v, v) for v in numbers], [], False
    for section in text[top.end() :].lower().split("\n*"):
        kind, body = section.split(maxsplit=1)[:1], section.partition("\n")[2] + "\n"
        expect(kind and re.fullmatch("(edges|arcs)(list)?", kind[0]), f"{sample(kind)} is not read")
        lines = split(body, "space")
        lines = lines[lines.sizes > 0]
        cells = lines.pairs() if "list" in kind[0] else _grid(lines.cut(0, 2), 2, 2)
        ends = _places(lines, cells, order)
        directed |= "arcs" in kind[0] and len(ends) > 0
        arcs += [ends] if "arcs" in kind[0] else [ends, ends[:, ::-1]]
    return Graph(np.concatenate(arcs), names if len(set(names)) == order else numbers, directed)


def matrix_market(text: str) -> Entries:
    banner = " ".join(text[:200].lstrip().partition("\n")[0].lower().split()[1:])
    banner = banner.replace("unsigned-", "")  # as SciPy writes it
    kinds = "matrix (coordinate pattern|(coordinate|array) (integer|real)) (general|symmetric)"
    expect(re.fullmatch(kinds, banner), "its banner must name a real matrix, general or symmetric")
    sparse, valued, symmetric = "array" not in banner, "pattern" not in banner, "symm" in banner
    top, lines = _opened(text, "%", "N N N" if sparse else "N N", "ROWS COLUMNS [ENTRIES]")
    height, width = int(top[1]), int(top[2])
    limit_names(max(height, width))
    expect(height == width or not symmetric, "a symmetric matrix must be square")
    count = int(top[3]) if sparse else height * (height + 1) // 2 if symmetric else height * width
    fields = 2 + valued if sparse else 1
    cells = _grid(_held(lines, count, "entry", "entries"), fields, fields)
    if sparse:
        at = _places(lines, cells[:, 0], height), _places(lines, cells[:, 1], width)
    else:  # column by column
        at = (np.triu_indices(height) if symmetric else np.divmod(np.arange(count), height))[::-1]
    used, values = np.unique(cells[:, -1] if valued else np.zeros(count, int), return_inverse=True)
    places, mirrored = np.column_stack(at), (at[0] != at[1]) & symmetric
    places = np.vstack([places, places[mirrored, ::-1]])
    expect(np.diff(np.sort(places @ (width, 1))).all(), "an entry is listed twice")
    labels = [value_of(word or "1") for word in lines.spelled(used)]
    return Entries((height, width), places, np.append(values, values[mirrored]), labels)
