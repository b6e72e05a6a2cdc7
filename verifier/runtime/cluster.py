"""The same units of work on a Dask cluster. Dask runs again whatever a lost worker held."""

import logging
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

import numpy as np
from distributed import Client, get_worker

from verifier.errors import InputError
from verifier.runtime.workers import Outcome, Shared, Task, Unit, Workers, wait_for

CONNECT_SECONDS = 5
WATCH_SECONDS = 0.25


@contextmanager
def connect(address: str, local: Workers, time_limit: float | None) -> Iterator[Workers]:
    patience = min(CONNECT_SECONDS, max(time_limit or CONNECT_SECONDS, 1))
    try:
        client = Client(address, timeout=patience, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        if not client.nthreads():
            logging.getLogger("verifier").warning("The Dask cluster has no workers yet; waiting.")
        yield Cluster(client, local)
    finally:
        with suppress(OSError):
            client.close(timeout=1)


class Cluster(Workers):
    def __init__(self, client: Any, local: Workers) -> None:
        super().__init__(local.jobs, local.progress)
        self.client = client

    def map(
        self, task: Task[Shared, Unit, Outcome], shared: Shared, units: Sequence[Unit]
    ) -> Generator[tuple[int, Outcome], None, None]:
        # As a task's result, rather than scattered, the data outlives every worker that holds it.
        data = self.client.submit(_Opaque(shared).open, pure=False)
        futures = self.client.map(
            _run, [_Opaque(u) for u in units], task=task, shared=data, pure=False
        )
        index = {future.key: i for i, future in enumerate(futures)}
        ended: SimpleQueue[Any] = SimpleQueue()
        try:
            for future in futures:
                future.add_done_callback(ended.put)
            for _ in units:
                future = wait_for(ended)
                if future.status == "cancelled":
                    raise ChildProcessError("the connection to the Dask scheduler was lost")
                yield index[future.key], future.result()
        finally:
            for future in (*futures, data):
                future.release()


class _Opaque:
    """Keeps Dask from reading a tuple as a task or as a key."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value


def _run(unit: _Opaque, task: Task[Shared, Any, Outcome], shared: Shared) -> Outcome:
    """Run a unit, and stop its kernel if the client loses interest."""
    worker, stop, done = get_worker(), np.zeros(1, np.int64), Event()
    state = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not done.wait(WATCH_SECONDS):
            stop[0] |= state.state == "cancelled"

    Thread(target=watch, daemon=True).start()
    try:
        outcome = task(shared, unit.open(), stop)
    finally:
        done.set()
    if stop[0]:
        raise ChildProcessError("a branch was cancelled on the Dask cluster")
    return outcome
