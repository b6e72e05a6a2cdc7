"""A certificate that the user gives in place of a search."""

import json
from pathlib import Path
from typing import cast

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.classes.data import DataClass
from verifier.classes.matrix import Matrix
from verifier.classes.sets import SetSystem
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Dimension
from verifier.core.values import Array
from verifier.errors import require
from verifier.proving.checking import check_content, content_of, stated_in
from verifier.proving.claim import Claim
from verifier.proving.pipeline import Options
from verifier.proving.verdict import Verdict
from verifier.runtime.deadline import OutOfTime, within


def confirm(
    path: Path, cls: ConceptClass, dimension: Dimension, claim: Claim | None, options: Options
) -> Verdict:
    """Raises `Rejected` unless the certificate is right, and about this class and dimension."""
    try:
        return within(options.time_limit, lambda: _confirm(path, cls, dimension, claim, options))
    except OutOfTime:
        notes = ("time ran out in the check, which must run whole",)
        return Verdict("undecided", Bounds(cls, dimension), claim, notes=notes)


def _confirm(
    path: Path, cls: ConceptClass, dimension: Dimension, claim: Claim | None, options: Options
) -> Verdict:
    dimension.admit(cls)
    content = content_of(path)
    stated = stated_in(content)
    other = cast(ConceptClass, stated.cls)
    require(
        same_class(other, cls),
        f"it is about another class: {other.describe()}, with the digest {other.digest}",
    )
    same_dimension = stated.dimension.statement == dimension.statement
    require(same_dimension, f"it is about the {stated.dimension.title}, not the {dimension.title}")
    bounds = cast(Bounds, check_content(content, options.workers))
    claimed = claim or Claim("equals", bounds.lower)
    status = claimed.verdict(bounds.lower, bounds.upper)
    return Verdict(status, bounds, claim, content.decode(json.detect_encoding(content)), path)


def same_class(one: ConceptClass, other: ConceptClass) -> bool:
    """Data is the same in any order, as long as each name keeps its labels."""
    if one.statement == other.statement:
        return True
    if not (isinstance(one, DataClass) and isinstance(other, DataClass)):
        return False
    return (
        (type(one), one.describe()) == (type(other), other.describe())
        and sorted(one.point_names) == sorted(other.point_names)
        and sorted(one.hypothesis_names) == sorted(other.hypothesis_names)
        and np.array_equal(_in_order_of_names(one), _in_order_of_names(other))
    )


def _in_order_of_names(cls: DataClass) -> Array:
    rows, columns = (
        np.array(sorted(range(len(names)), key=names.__getitem__), np.int64)
        for names in (cls.hypothesis_names, cls.point_names)
    )
    if isinstance(cls, Matrix):
        return np.array(cls.labels, object)[cls.cells[np.ix_(rows, columns)]]
    sets = cast(SetSystem, cls)
    return np.unique(
        np.argsort(rows)[sets.owners] * len(columns) + np.argsort(columns)[sets.members]
    )
