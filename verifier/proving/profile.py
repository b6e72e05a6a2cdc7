"""Every dimension that applies to one class."""

from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from verifier import registry
from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.goal import Proof
from verifier.core.rules.branching import Branching
from verifier.engines.base import Found
from verifier.errors import InputError, Rejected
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.definition import FormulaClass
from verifier.proving.pipeline import Options, prove
from verifier.proving.storage import class_name, default_name
from verifier.proving.verdict import Verdict


class Verdicts(NamedTuple):
    results: dict[str, Verdict]  # by dimension
    skipped: dict[str, str]  # why each other dimension has none


def profile(cls: ConceptClass, list_size: int, folder: Path | None, options: Options) -> Verdicts:
    """Each dimension gets an equal share of the time left; the unfinished then share the rest."""
    queue = [
        registry.build_dimension(
            {"name": name} | ({"list_size": list_size} if name == "list-ds" else {})
        )
        for name in registry.DIMENSIONS
        if name not in ("fat", "growth", "nctd", "compression")
    ]
    queue.sort(key=lambda dimension: dimension.name != "natarajan")  # its witness serves others
    results: dict[str, Verdict] = {}
    skipped: dict[str, str] = {}
    progress: dict[Dimension, Found] = {}
    end = None if options.time_limit is None else monotonic() + options.time_limit
    stem = class_name(cls) if folder else ""
    for _ in range(2):
        for position, dimension in enumerate(queue):
            share = None if end is None else (end - monotonic()) / (len(queue) - position)
            if share is not None and share <= 0 and dimension.name in results:
                continue
            output = folder / default_name(stem, dimension, None) if folder else None
            try:
                dimension.admit(cls)
                found = progress[dimension] = _head_start(cls, dimension, progress)
                run = options._replace(time_limit=share)
                results[dimension.name] = prove(cls, dimension, None, output, run, found)
            except InputError as reason:
                skipped[dimension.name] = str(reason)
        unfinished = {name for name, result in results.items() if result.status == "undecided"}
        queue = [dimension for dimension in queue if end and dimension.name in unfinished]
    if not results:
        raise InputError(f"no dimension can be computed: {skipped['ds']}")
    return Verdicts(
        {name: results[name] for name in registry.DIMENSIONS if name in results}, skipped
    )


def _head_start(cls: ConceptClass, dimension: Dimension, earlier: dict[Dimension, Found]) -> Found:
    """Any earlier witness that serves here too, with its proof if the question is the same."""
    found = earlier.get(dimension, Found())
    if not isinstance(dimension, ShatteringDimension):
        return found
    for other, known in earlier.items():
        witness = known.lower and known.lower.witness
        if isinstance(other, ShatteringDimension) and isinstance(witness, Members):
            with suppress(Rejected):
                found.add(Lower(dimension.check_witness(cls, witness), witness))
                if known.upper and _is_about_cubes(known.upper.proof, cls):
                    found.add(known.upper)
    return found


def _is_about_cubes(proof: Proof, cls: ConceptClass) -> bool:
    """With two labels, each dimension that has a witness asks for a cube."""
    if isinstance(proof, Arithmetic):
        return isinstance(cls, FormulaClass) and cls.formula.two_labels
    return isinstance(proof, Branching) and cls.table.binary
