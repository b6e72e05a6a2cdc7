"""The public functions. The command line is a thin layer over them."""

import json
from pathlib import Path
from time import monotonic
from typing import Any, cast

from verifier import registry, sources
from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.errors import InputError
from verifier.proving.checking import check_content, check_file, content_of, stated_in
from verifier.proving.claim import Claim
from verifier.proving.pipeline import Options, prove
from verifier.proving.storage import class_name, default_name
from verifier.proving.workers import open_workers
from verifier.report.overview import Overview
from verifier.report.result import Profile, Result
from verifier.runtime.deadline import seconds_left, within
from verifier.runtime.workers import Progress
from verifier.sources.base import Several
from verifier.sources.objects import (
    as_class,
)


def read(kind: str, file: str | Path, **options: Any) -> ConceptClass:
    """The class in a `table`, `sets`, `network` or `python` file, with that source's options."""
    return sources.read(kind, file, **options).cls


def read_all(kind: str, file: str | Path, **options: Any) -> list[ConceptClass]:
    """As `read`, with a class for each graph of a graph6 file, or each value of a swept `param`."""
    try:
        return [read(kind, file, **options)]
    except Several as several:
        return [row().cls for _, row in several.rows]


def dimension(
    name: str,
    cls: object,
    *,
    equals: int | None = None,
    at_most: int | None = None,
    below: int | None = None,
    at_least: int | None = None,
    output: str | Path | None = None,
    certificate: str | Path | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **parameters: Any,
) -> Result:
    """Decide one claim about a dimension, or with no claim find its value.

    `cls` is a class, or rows, sets or a graph to build one from. `parameters` are the dimension's
    own, such as `list_size`.
    `output` is the certificate's file, or a folder for it: one that exists, or a name that ends
    in a slash. Without it, no file is kept.
    `certificate` is checked in place of a search, and `Rejected` if it is about another class.
    """
    started, cls = monotonic(), as_class(cls)
    given = {key: value for key, value in parameters.items() if value is not None}
    which = registry.build_dimension({"name": name} | given)
    claim = Claim.of(equals=equals, at_most=at_most, below=below, at_least=at_least)
    if certificate and output:
        raise InputError("--certificate writes no new certificate, so it does not go with -o")
    path = None if output is None else Path(output)
    if path and (path.is_dir() or str(output).endswith("/")):
        path.mkdir(parents=True, exist_ok=True)
        path /= default_name(class_name(cls), which, claim)
    with open_workers(jobs, scheduler, progress, time_limit) as workers:
        options = Options(engine, seconds_left(time_limit, started), workers)
        if certificate:
            from verifier.proving.given import confirm

            return Result.of(confirm(Path(certificate), cls, which, claim, options), cls.name)
        return Result.of(prove(cls, which, claim, path, options), cls.name)


def profile(
    cls: object,
    *,
    list_size: int = 2,
    margin: int | float | str | None = None,
    size: int | None = None,
    unlabelled: bool | None = None,
    output: str | Path | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Profile:
    """Every dimension that applies. `output` is a folder for the certificates."""
    from verifier.proving import profile as profiling

    started, cls = monotonic(), as_class(cls)
    folder = None if output is None else Path(output)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    with open_workers(jobs, scheduler, progress, time_limit) as workers:
        options = Options(engine, seconds_left(time_limit, started), workers)
        given = {"list_size": list_size, "margin": margin, "size": size, "unlabelled": unlabelled}
        *verdicts, skipped = profiling.profile(cls, given, folder, options)
    results, bounds = ({name: Result.of(v, cls.name) for name, v in vs.items()} for vs in verdicts)
    return Profile(results, skipped, bounds)


def show(cls: object, *, whole: bool = False) -> Overview:
    """A class as it was read, or the class of the certificate at a path, which is not checked."""
    if isinstance(cls, str | Path):
        return Overview(cast(ConceptClass, stated_in(content_of(Path(cls))).cls), whole)
    return Overview(as_class(cls), whole)


def check(
    path: str | Path,
    *,
    lean: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Bounds | Finding:
    """What the certificate proves. Raises `Rejected` unless all of it is right.

    With `lean`, Lean confirms what it can, and the result's `trust` says how.
    """
    with open_workers(jobs, scheduler, progress) as workers:
        if not lean:
            return within(None, lambda: check_file(Path(path), workers))
        from verifier.lean.confirming import confirm
        from verifier.lean.project import Project

        project = Project(workers.progress)
        return confirm(within(None, lambda: check_file(Path(path), workers)), project)


def load(path: str | Path, *, jobs: int | None = None) -> Result:
    """The result that a saved certificate of a dimension stands for, after checking it."""
    content = content_of(Path(path))
    with open_workers(jobs, None) as workers:
        bounds = within(None, lambda: check_content(content, workers))
    if not isinstance(bounds, Bounds):
        raise InputError(f"{path} certifies a lemma, not a dimension; use `check`")
    return Result(
        "verified",
        bounds,
        certificate=content.decode(json.detect_encoding(content)),
        path=Path(path),
    )
