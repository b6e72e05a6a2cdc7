"""The workers that a run asks for."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from verifier.errors import InputError
from verifier.runtime.workers import Progress, Workers, usable_cores


@contextmanager
def open_workers(
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None = None,
    time_limit: float | None = None,
) -> Iterator[Workers]:
    """Local cores, all of them by default, or the Dask cluster at the address `scheduler`."""
    if jobs is not None and jobs < 1:
        raise InputError(f"the number of jobs must be at least 1, not {jobs}")
    local = Workers(jobs or usable_cores(), progress or (lambda *_: None))
    if scheduler is None:
        yield local
    elif find_spec("distributed") is None:
        raise InputError('--scheduler needs Dask: in the project\'s folder, pip install ".[dask]"')
    else:
        from verifier.runtime.cluster import connect

        with connect(scheduler, local, time_limit) as remote:
            yield remote
