"""An audit from start to end, as `verify audit` runs it."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from verifier.audit import bundle, plan
from verifier.audit.documents import document, require_replaceable
from verifier.audit.outcome import Audit
from verifier.audit.running import Auditor
from verifier.proving.workers import open_workers
from verifier.runtime.files import write_atomically
from verifier.runtime.workers import Progress


def run(
    file: str | Path = plan.PAPER,
    *,
    output: str | Path | None = None,
    reports: Iterable[str | Path] = (),
    run_python: bool = False,
    keep_latex: bool = False,
    lean: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Decide every claim of the audit file. `output` is a folder for the bundle."""
    claims, paths = plan.load(Path(file)), [Path(report) for report in reports]
    for path in paths:
        require_replaceable(path)
    if output:
        bundle.earlier_files(Path(output))
    with open_workers(jobs, scheduler, progress) as workers:
        confirmer = None
        if lean:
            from verifier.lean.confirming import confirm
            from verifier.lean.project import Project

            confirmer = partial(confirm, project=Project(workers.progress))
        for folder in filter(None, [output, *(path.parent for path in paths)]):
            Path(folder).mkdir(parents=True, exist_ok=True)
        audit = Auditor(claims, workers, time_limit, run_python, confirmer).run()
    if output:
        bundle.write(audit, Path(output))
    for path in paths:
        write_atomically(path, document(audit, path.suffix.lower(), keep_latex))
    return audit
