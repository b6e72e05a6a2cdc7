"""Every dimension that applies to one class."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from verifier import registry
from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.derived import DerivedDimension
from verifier.core.dimensions.growth import Growth
from verifier.core.dimensions.pattern import PatternDimension
from verifier.core.dimensions.scheme import SchemeSize
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.goal import Proof
from verifier.core.rules.branching import Branching
from verifier.core.values import Json
from verifier.engines.base import Found
from verifier.errors import InputError, Rejected
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.definition import FormulaClass
from verifier.proving.pipeline import Options, prove
from verifier.proving.storage import class_name, default_name
from verifier.proving.verdict import Verdict
from verifier.runtime.deadline import seconds_left

# These can cost far more than the rest on a small class, so each has one brief turn.
COSTLY = DerivedDimension | PatternDimension | SchemeSize | Growth
BRIEF_SECONDS = 1.0


class Verdicts(NamedTuple):
    results: dict[str, Verdict]  # by dimension
    bounds: dict[str, Verdict]  # the costly dimensions that their turn did not settle
    skipped: dict[str, str]  # why each other dimension has none


def profile(cls: ConceptClass, parameters: Json, folder: Path | None, options: Options) -> Verdicts:
    """Each dimension gets an equal share of the time left; the unfinished then share the rest.

    The costly ones take about as long as the others did, at most.
    """
    dimensions, skipped = _dimensions(parameters)
    usual = [dimension for dimension in dimensions if not isinstance(dimension, COSTLY)]
    usual.sort(key=lambda dimension: dimension.name != "natarajan")  # its witness serves others
    costly = [dimension for dimension in dimensions if isinstance(dimension, COSTLY)]
    verdicts: dict[str, Verdict] = {}
    progress: dict[Dimension, Found] = {}
    started, stem = monotonic(), class_name(cls) if folder else ""

    def take_turns(queue: Sequence[Dimension], waiting: int = 0, longest: float = inf) -> None:
        for position, dimension in enumerate(queue):
            left = seconds_left(options.time_limit, started)
            share = min(inf if left is None else left / (len(queue) - position + waiting), longest)
            if share <= 0 and dimension.name in verdicts:
                continue
            output = folder / default_name(stem, dimension, None) if folder else None
            try:
                found = progress[dimension] = _head_start(cls, dimension, progress)
                run = options._replace(time_limit=None if share == inf else share)
                verdicts[dimension.name] = prove(cls, dimension, None, output, run, found)
            except InputError as reason:
                skipped[dimension.name] = str(reason)

    def unsettled(among: Sequence[Dimension]) -> list[Dimension]:
        return [d for d in among if d.name in verdicts and verdicts[d.name].status == "undecided"]

    take_turns(usual, waiting=1)
    longest = max(BRIEF_SECONDS, (monotonic() - started) / len(costly))
    if options.time_limit is not None:
        take_turns(unsettled(usual), waiting=1)
    take_turns(costly, longest=longest)
    bounds = {dimension.name: verdicts.pop(dimension.name) for dimension in unsettled(costly)}
    if not verdicts:
        raise InputError(f"no dimension can be computed: {skipped['ds']}")
    results = {name: verdicts[name] for name in registry.DIMENSIONS if name in verdicts}
    return Verdicts(results, bounds, skipped)


def _dimensions(parameters: Json) -> tuple[list[Dimension], dict[str, str]]:
    """Those whose parameters are given, and what each other one needs."""
    dimensions, skipped = [], {}
    for name, kind in registry.DIMENSIONS.items():
        given = {p.name: parameters.get(p.name) for p in kind.parameters}
        if missing := [p.flag for p in kind.parameters if p.required and given[p.name] is None]:
            skipped[name] = f"it needs {missing[0]}"
        else:
            dimensions.append(registry.build_dimension({"name": name} | given))
    return dimensions, skipped


def _head_start(cls: ConceptClass, dimension: Dimension, earlier: dict[Dimension, Found]) -> Found:
    """Any earlier witness that serves here too, with its proof if the question is the same."""
    found = earlier.get(dimension, Found(patient=not isinstance(dimension, COSTLY)))
    if not isinstance(dimension, ShatteringDimension):
        return found
    dimension.admit(cls)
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
