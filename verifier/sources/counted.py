"""Named formats of numbered lines, each held to the counts that it announces.

SciPy's and networkx's readers of these pass over what they do not understand, so they are not used.
"""

import re
from dataclasses import dataclass

import numpy as np

from verifier.classes.data import Numbered, limit_names
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.file import expect
from verifier.sources.lines import Lines, split
from verifier.sources.objects.graphs import Graph
from verifier.sources.objects.rows import matrix
from verifier.sources.objects.sets import set_system
from verifier.sources.spelling import is_number, value_of
from verifier.wording import counted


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

    def nonzero(self) -> Array:
        return self.places[np.flatnonzero(~np.isin(self.labels, "0")[self.values])]

    def sets(self) -> SetSystem:
        expect(set(self.labels) <= {"0", "1"}, "with entries other than 0 and 1, rows are not sets")
        names = Numbered("x", self.shape[1]), Numbered("h", self.shape[0])
        return SetSystem(self.nonzero()[:, 0], self.nonzero()[:, 1], *names)


def _opened(text: str, comment: str, first: str, form: str) -> tuple[re.Match[str], Lines]:
    """The first line, which matches `first` with N for a count, and the lines after it."""
    text = re.sub(rf"\n[ \t]*(?:{comment}).*", "", "\n" + text)
    pattern = first.replace(" ", r"[ \t]+").replace("N", r"(\d{1,18})")
    if not (found := re.match(rf"\s*{pattern}[ \t]*\n", text)):
        raise InputError(f"its first line must read `{form}`")
    return found, split(text[found.end() :], "space")


def _held(lines: Lines, count: int, noun: str, plural: str = "") -> Lines:
    """Blank lines count only where the announced number needs them."""
    written = lines[lines.sizes > 0]
    if len(written) == count:
        return written
    if len(lines) < count or lines.sizes[count:].any():
        raise InputError(f"it announces {counted(count, noun, plural)}, but lists {len(written):,}")
    return lines[:count]


def _grid(lines: Lines, least: int, most: int) -> Array:
    """The first `least` fields of lines that hold numbers alone."""
    if (odd := np.flatnonzero((lines.sizes < least) | (lines.sizes > most))).size:
        raise InputError(f"the line {' '.join(lines.line(odd[0]))!r:.60} has the wrong length")
    used = lines.used(lines.flat())
    if odd_words := [w for w in lines.spelled(used[used > lines.naturals]) if not is_number(w)]:
        raise InputError(f"{odd_words[0]!r:.40} is not a number")
    return lines.grid(least)


def _places(lines: Lines, codes: Array, count: int) -> Array:
    """These fields, which are numbers from 1 to `count`, less one."""
    limit_names(count)
    numbers = np.array([int(w) if w.isdecimal() and len(w) < 19 else 0 for w in lines.words])
    places: Array = numbers[codes] - 1
    if (odd := codes[(places < 0) | (places >= count)]).size:
        raise InputError(f"{lines.words[odd[0]]!r:.40} is outside the numbers 1 to {count}")
    return places


def _names(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{v}" for v in range(1, count + 1)]


def _hyperedges(lines: Lines, order: int) -> SetSystem:
    members = _places(lines, lines.flat(), order)
    return set_system(lines.sizes, members, _names(order), Numbered("h", len(lines)))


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
        return _hyperedges(_held(lines, size, "hyperedge").cut(int(problem == "htd")), order)
    twice = np.count_nonzero(lines.sizes) == 2 * size and not arcs
    lines = _held(lines, 2 * size if twice else size, "edge")
    weighted = arcs or problem in ("edge", "edges", "col")
    graph = Graph(
        _places(lines, _grid(lines, 2, 5 if weighted else 2), order), _names(order), twice
    )
    if graph.one_way:
        raise InputError(f"it announces {counted(size, 'edge')}, but lists twice as many")
    return Graph(graph.ends, graph.names, arcs)


def metis(text: str) -> Graph:
    top, lines = _opened(text, "%", "N N(?: ([01]{1,3})(?: N)?)?", "VERTICES EDGES [FORMAT]")
    order, size, (sized, weighed, edge_weights) = (
        int(top[1]),
        int(top[2]),
        map(int, f"{top[3] or 0:0>3}"),
    )
    lines = _held(lines, order, "vertex", "vertices").cut(sized + weighed * int(top[4] or 1))
    step = 1 + edge_weights
    if np.any(lines.sizes % step) or lines.sizes.sum() != 2 * size * step:
        raise InputError(f"it announces {counted(size, 'edge')}, but does not list each twice")
    ends = (
        np.repeat(np.arange(order), lines.sizes // step),
        _places(lines, lines.flat()[::step], order),
    )
    if (graph := Graph(np.column_stack(ends), _names(order), directed=True)).one_way:
        raise InputError("an edge is listed at only one of its ends")
    return Graph(graph.ends, graph.names)


def konect(text: str) -> Graph:
    """The two sides of a bipartite graph are numbered separately."""
    top = re.match(r"\s*% *(\w+).*\n(?:% *(\d{1,18}) +(\d{1,18}) +(\d{1,18}) *\n)?", text)
    if top is None or top[1] not in ("bip", "sym", "asym"):
        raise InputError("its first line must start with `% bip`, `% sym` or `% asym`")
    lines = _opened("\n0\n" + text, "[%#]", "0", "")[1]
    lines = _held(lines, int(top[2] or np.count_nonzero(lines.sizes)), "edge")
    if "dynamic" in top[0]:
        raise InputError("its edges come and go, so it is not one graph")
    ends = _places(lines, _grid(lines, 2, 4), 10**7)
    left, right = map(int, top.group(3, 4) if top[2] else ends.max(axis=0, initial=-1) + 1)
    limit_names(max(left, right))
    if np.any(ends >= (left, right)):
        raise InputError("an edge ends outside the announced vertices")
    if top[1] == "bip":
        return Graph(ends + np.array([0, left]), _names(left, "L") + _names(right, "R"))
    return Graph(ends, _names(max(left, right)), top[1] == "asym")


def pajek(text: str) -> Graph:
    text = re.sub(r"(?im)^[ \t]*(?:%|\*network).*", "", text)
    before, *parts = re.split(r"(?m)^[ \t]*\*(\w+)(.*)\n", text)
    sections = list(zip(map(str.lower, parts[::3]), parts[1::3], parts[2::3], strict=True))
    count = re.fullmatch(r"\s+(\d{1,18})(?:\s+\d+)?\s*", parts[1]) if parts else None
    if before.strip() or count is None or sections[0][0] != "vertices" or len(sections) < 2:
        raise InputError("it must have `*Vertices NUMBER`, and then `*Edges` or `*Arcs`")
    limit_names(order := int(count[1]))
    listed = re.findall(r'(?m)^[ \t]*(\d+)(?:[ \t]+(?:"(.*?)"|(\S+)))?', parts[2])
    labels = {number: quoted or bare or number for number, quoted, bare in listed}
    if len(labels.keys() & set(_names(order))) != len(re.findall(r"\S.*", parts[2])):
        raise InputError(f"each line under *Vertices needs its own number from 1 to {order}")
    names, arcs, directed = [labels.get(v, v) for v in _names(order)], [], False
    for kind, _, body in sections[1:]:
        lines = split(body, "space")
        lines = lines[lines.sizes > 0]
        if kind in ("edges", "arcs"):
            ends = _places(lines, _grid(lines.cut(0, 2), 2, 2), order)
        elif kind in ("edgeslist", "arcslist"):
            ends = _places(lines, lines.pairs(), order)
        else:
            raise InputError(f"the section *{kind:.40} is not read")
        directed |= kind.startswith("arcs") and len(ends) > 0
        arcs += [ends] if kind.startswith("arcs") else [ends, ends[:, ::-1]]
    return Graph(
        np.concatenate(arcs), names if len(set(names)) == order else _names(order), directed
    )


def matrix_market(text: str) -> Entries:
    banner = re.match(
        r"(?i)\s*%%MatrixMarket +matrix +(coordinate|array) +(pattern|integer|real|double) "
        r"+(general|symmetric) *\n",
        text,
    )
    if banner is None:
        raise InputError("its banner must name a general or symmetric matrix of real numbers")
    sparse, valued, symmetric = (
        banner[i].lower() != word for i, word in enumerate(("array", "pattern", "general"), 1)
    )
    top, lines = _opened(text, "%", "N N N" if sparse else "N N", "ROWS COLUMNS [ENTRIES]")
    height, width = int(top[1]), int(top[2])
    limit_names(max(height, width))
    if symmetric and height != width:
        raise InputError("a symmetric matrix must be square")
    count = int(top[3]) if sparse else height * (height + 1) // 2 if symmetric else height * width
    fields = 2 + valued if sparse else 1
    cells = _grid(_held(lines, count, "entry", "entries"), fields, fields)
    if sparse:
        rows, columns = _places(lines, cells[:, 0], height), _places(lines, cells[:, 1], width)
    else:  # column by column
        columns, rows = (
            np.triu_indices(height) if symmetric else np.divmod(np.arange(count), height)
        )
    used, values = np.unique(cells[:, -1] if valued else np.zeros(count, int), return_inverse=True)
    if any("," in word for word in lines.spelled(used)):
        raise InputError("a value has a comma")
    labels = [value_of(word or "1") for word in lines.spelled(used)]
    places = np.column_stack([rows, columns])
    if symmetric:
        mirrored = rows != columns
        places, values = (
            np.vstack([places, places[mirrored, ::-1]]),
            np.append(values, values[mirrored]),
        )
    if not np.diff(np.sort(places @ (width, 1))).all():
        raise InputError("an entry is listed twice")
    return Entries((height, width), places, values, labels)
