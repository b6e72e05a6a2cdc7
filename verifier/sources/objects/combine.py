"""New classes from old ones. If all the given classes are sparse and binary, so is the new one.

Each `*` keeps the meaning that it has in its class, unless `asterisk` gives all of them another.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product as tuples
from math import prod
from typing import Any

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.classes.data import DataClass, limit_names
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.core.table import limit_entries, offsets
from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.objects.rows import ASTERISK, evaluated, is_label, labelled, matrix
from verifier.sources.objects.values import hashable, is_missing, listed, name_of, names_of


class _Own:
    def __repr__(self) -> str:
        return "OWN"


OWN: Hashable = _Own()  # outside its block, a hypothesis gives a label that no other one gives


def product(*classes: ConceptClass, asterisk: str | None = None) -> DataClass:
    """A hypothesis for each choice of one from every class, on the disjoint union of the points."""
    parts = _parts(classes, asterisk)
    heights = [len(part.hypotheses) for part in parts]
    height = prod(heights)
    limit_names(height)
    points, lefts = _side_by_side([_point_names(part) for part in parts])
    if sparse := _all_sparse(parts):
        limit_entries(sum(len(s.members) * (height // len(s.hypotheses)) for s in sparse))
    else:
        limit_entries(height * len(points))
    names = list(map("×".join, tuples(*map(_hypothesis_names, parts))))
    if sparse:
        owners, members = [], []
        for i, part in enumerate(sparse):
            choosers = np.arange(height).reshape(prod(heights[:i]), heights[i], -1)
            chosen = choosers.swapaxes(0, 1).reshape(heights[i], -1)[part.owners]
            owners.append(chosen.ravel())
            members.append(np.repeat(part.members + lefts[i], chosen.shape[1]))
        return SetSystem(np.concatenate(owners), np.concatenate(members), points, names)
    blocks, labels = _blocks(parts)
    rows = np.arange(height)
    cells = [block[rows // prod(heights[i + 1 :]) % heights[i]] for i, block in enumerate(blocks)]
    return matrix(np.hstack(cells), labels, points, names)


def disjoint_union(
    *classes: ConceptClass, outside: Hashable = 0, asterisk: str | None = None
) -> DataClass:
    """All the hypotheses, each giving `outside` at the points of the other classes.

    `outside` is a label as in `from_rows`, or `OWN` for a label of the hypothesis's own.
    """
    parts = _parts(classes, asterisk)
    points, lefts = _side_by_side([_point_names(part) for part in parts])
    names, tops = _side_by_side([_hypothesis_names(part) for part in parts])
    elsewhere = None if is_missing(outside) else name_of(outside)
    if elsewhere == "0" and (sparse := _all_sparse(parts)):
        owners = np.concatenate([part.owners + tops[i] for i, part in enumerate(sparse)])
        members = np.concatenate([part.members + lefts[i] for i, part in enumerate(sparse)])
        return SetSystem(owners, members, points, names)
    limit_entries(len(names) * len(points))
    blocks, labels = _blocks(parts)
    cells = np.full((len(names), len(points)), len(labels), np.int32)
    if outside is OWN:
        cells += np.arange(len(names), dtype=np.int32)[:, None]
        labels += names_of([*labels, *(f"own({name})" for name in names)])[len(labels) :]
    elif elsewhere == UNDEFINED and not is_label(asterisk, set(labels)):
        labels.append(None)
    else:
        labels.append(elsewhere)
    for i, block in enumerate(blocks):
        cells[tops[i] : tops[i + 1], lefts[i] : lefts[i + 1]] = block
    return matrix(cells, labels, points, names)


def dual(cls: ConceptClass, *, asterisk: str | None = None) -> DataClass:
    """The class with points and hypotheses exchanged."""
    data = as_data(with_asterisk(cls, asterisk))
    names = _hypothesis_names(data), _point_names(data)
    if isinstance(data, SetSystem):
        return SetSystem(data.members, data.owners, *names)
    return Matrix(data.cells.T, data.labels, *names, data.asterisk or "undefined")


def restrict(
    cls: ConceptClass,
    points: Iterable[Any] | None = None,
    hypotheses: Iterable[Any] | None = None,
    *,
    asterisk: str | None = None,
) -> DataClass:
    """The class on these points alone, with these hypotheses alone; by default, all of them.

    They are given by name, or as a family's own values. Where no name is an integer, a class
    that is stated as data also takes positions.
    """
    _require_class(cls)
    xs, hs = _chosen(cls, points, "point"), _chosen(cls, hypotheses, "hypothesis")
    if not isinstance(cls, Matrix | SetSystem):
        return _tabulated(cls, hs, xs, asterisk)
    names = list(map(cls.point_name, xs)), list(map(cls.hypothesis_name, hs))
    rows, columns = np.array(hs, np.int64), np.array(xs, np.int64)
    if isinstance(cls, Matrix):
        return matrix(
            cls.cells[np.ix_(rows, columns)], cls.labels, *names, asterisk or cls.asterisk
        )
    owners = _places(rows, len(cls.hypotheses))[cls.owners]
    members = _places(columns, len(cls.points))[cls.members]
    kept = (owners >= 0) & (members >= 0)
    return SetSystem(owners[kept], members[kept], *names)


def with_asterisk(cls: ConceptClass, asterisk: str | None) -> ConceptClass:
    """The class in which `*` has this meaning. It is the same one where nothing changes."""
    _require_class(cls)
    if ASTERISK.validate(asterisk) in (None, "undefined" if cls.partial else "label"):
        return cls
    if not cls.partial and cls.alphabet is not None and UNDEFINED not in cls.alphabet:
        return cls
    data = restrict(cls, asterisk=asterisk)
    return data if isinstance(data, Matrix) and data.asterisk else cls


def as_data(cls: ConceptClass) -> Matrix | SetSystem:
    """The same class, stated as data."""
    _require_class(cls)
    if isinstance(cls, Matrix | SetSystem):
        return cls
    hs, xs = cls.hypotheses, cls.points
    if hs and not cls.partial and cls.alphabet == frozenset({0, 1}) and (table := cls.table).binary:
        # A binary table lists the rows of either label; it is of use here if that is always 1.
        starts, lengths = table.starts.tolist(), table.lengths.tolist()
        firsts = (table.rows[at] if n else 0 for at, n in zip(starts, lengths, strict=False))
        if all(cls.label(hs[h], x) == (n > 0) for h, x, n in zip(firsts, xs, lengths, strict=True)):
            members = np.repeat(np.arange(len(xs)), lengths)
            names = _point_names(cls), _hypothesis_names(cls)
            return SetSystem(table.rows.astype(np.int64), members, *names)
    return _tabulated(cls, hs, xs)


def _tabulated(
    cls: ConceptClass, hs: Sequence[Any], xs: Sequence[Any], asterisk: str | None = None
) -> Matrix:
    cells, labels = evaluated(hs, xs, cls.label)
    names = list(map(cls.point_name, xs)), list(map(cls.hypothesis_name, hs))
    asterisk = asterisk or ("undefined" if cls.partial else "label")
    return labelled(cells, labels, *names, asterisk, cls.label_name)


def _chosen(cls: ConceptClass, wanted: Iterable[Any] | None, what: str) -> Sequence[Any]:
    """The points or the hypotheses that `wanted` stands for, each once."""
    plural = "points" if what == "point" else "hypotheses"
    if wanted is None:
        everything: Sequence[Any] = getattr(cls, plural)
        return everything
    belongs: Callable[[Any], bool] = getattr(cls, f"has_{what}")
    values = list(map(hashable, listed(wanted, plural)))
    if not isinstance(cls, DataClass) and all(map(belongs, values)):
        return list(dict.fromkeys(values))
    by_name: dict[str, list[Any]] = {}
    for member in getattr(cls, plural):
        by_name.setdefault(getattr(cls, f"{what}_name")(member), []).append(member)
    positional = not any(name.lstrip("-").isdigit() for name in by_name)
    found = []
    for value in values:
        matches = by_name.get(name_of(value), [value] if positional and belongs(value) else [])
        if len(matches) != 1:
            raise InputError(f"{len(matches) or 'no'} {plural} have the name {value!r:.60}")
        found += matches
    return list(dict.fromkeys(found))


def _places(chosen: Array, count: int) -> Array:
    """For each of `count` numbers, its position among the chosen ones, or −1."""
    places = np.full(count, -1)
    places[chosen] = np.arange(len(chosen))
    return places


def _require_class(cls: object) -> None:
    if not isinstance(cls, ConceptClass):
        raise InputError(f"{cls!r:.60} is not a class; build one with from_rows or from_sets")


def _parts(classes: Sequence[ConceptClass], asterisk: str | None) -> list[Matrix | SetSystem]:
    if not classes:
        raise InputError("at least one class is needed")
    return [as_data(with_asterisk(cls, asterisk)) for cls in classes]


def _all_sparse(parts: Sequence[Matrix | SetSystem]) -> list[SetSystem]:
    """The parts as sets, if some are sets and the rest have no labels but 0 and 1."""
    tables = [part for part in parts if isinstance(part, Matrix)]
    if len(tables) == len(parts) or any(set(table.labels) - {"0", "1"} for table in tables):
        return []
    return [part if isinstance(part, SetSystem) else _ones(part) for part in parts]


def _ones(table: Matrix) -> SetSystem:
    owners, members = np.nonzero(np.array([y == "1" for y in table.labels], bool)[table.cells])
    return SetSystem(owners, members, table.point_names, table.hypothesis_names)


def _blocks(parts: Sequence[Matrix | SetSystem]) -> tuple[list[Array], list[str | None]]:
    """Each part's cells, as positions in one list of labels."""
    blocks, labels = [], list[str | None]()
    for part in parts:
        block = np.full((len(part.hypotheses), len(part.points)), len(labels), np.int32)
        if isinstance(part, Matrix):
            block += part.cells.astype(np.int32)
            labels += (y if part.is_defined(y) else None for y in part.labels)
        else:
            block[part.owners, part.members] += 1
            labels += ["0", "1"]
        blocks.append(block)
    return blocks, labels


def _side_by_side(groups: Sequence[Sequence[str]]) -> tuple[list[str], Array]:
    """The names of all the groups, told apart where they clash, and where each group starts."""
    names = [name for group in groups for name in group]
    if len(set(names)) < len(names):
        names = [f"{name} of block {i}" for i, group in enumerate(groups) for name in group]
    return names, offsets(list(map(len, groups)))


def _point_names(cls: ConceptClass) -> list[str]:
    return list(map(cls.point_name, cls.points))


def _hypothesis_names(cls: ConceptClass) -> list[str]:
    return list(map(cls.hypothesis_name, cls.hypotheses))
