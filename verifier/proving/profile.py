"""Every dimension that applies to one class."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from verifier import dimensions
from verifier.dimensions.base import Dimension, ShatteringDimension
from verifier.engines.base import Found, Witness
from verifier.errors import InputError, Rejected
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json
from verifier.proving import Options, prove
from verifier.proving.result import Result
from verifier.proving.storage import class_name, default_name


@dataclass(frozen=True, repr=False)
class Profile:
    """`profile["vc"]` is one result. `skipped` says why each other dimension has none."""

    results: dict[str, Result]
    skipped: dict[str, str]

    def __getitem__(self, dimension: str) -> Result:
        return self.results[dimension]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results.values())

    @property
    def status(self) -> str:
        return "verified" if all(result.status == "verified" for result in self) else "undecided"

    def as_json(self) -> Json:
        results = [result.as_json() for result in self]
        return {"status": self.status, "results": results, "skipped": self.skipped}

    def __repr__(self) -> str:
        from verifier.report.summary import profile_text

        return profile_text(self)

    def _repr_html_(self) -> str:
        from verifier.report.notebook import profile_html

        return profile_html(self)


def profile(cls: ConceptClass, list_size: int, folder: Path | None, options: Options) -> Profile:
    """Each dimension gets an equal share of the time left; the unfinished then share the rest."""
    queue = [
        dimensions.build({"name": name} | ({"list_size": list_size} if name == "list-ds" else {}))
        for name in dimensions.DIMENSIONS
    ]
    queue.sort(key=lambda dimension: dimension.name != "natarajan")  # its witness serves others
    results: dict[str, Result] = {}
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
                run = replace(options, time_limit=share)
                results[dimension.name] = prove(cls, dimension, None, output, run, found)
            except InputError as reason:
                skipped[dimension.name] = str(reason)
        unfinished = {name for name, result in results.items() if result.status == "undecided"}
        queue = [dimension for dimension in queue if end and dimension.name in unfinished]
    if not results:
        raise InputError(f"no dimension can be computed: {skipped['ds']}")
    return Profile(
        {name: results[name] for name in dimensions.DIMENSIONS if name in results}, skipped
    )


def _head_start(cls: ConceptClass, dimension: Dimension, earlier: dict[Dimension, Found]) -> Found:
    """Any earlier witness that serves here too, with its proof if the question is the same."""
    found = earlier.get(dimension, Found())
    if not isinstance(dimension, ShatteringDimension):
        return found
    for other, known in earlier.items():
        if known.witness and isinstance(other, ShatteringDimension):
            with suppress(Rejected):
                size = dimension.check_witness(cls, known.witness.data)
                found.add(Witness(size, known.witness.data))
                if known.proof and known.proof.data["rule"] == "branching" and cls.table.binary:
                    found.add(known.proof)
    return found
