"""The same units of work on a Dask cluster. Dask runs again whatever a lost worker held."""

import logging
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

import numpy as np
from distributed import Client, KilledWorker, get_worker
from distributed.comm import CommClosedError
from distributed.utils import silence_logging_cmgr
from distributed.versions import VersionMismatchWarning

from verifier.errors import InputError
from verifier.runtime.deadline import wait_for
from verifier.runtime.workers import Answer, Shared, Task, Unit, Workers

CONNECT_SECONDS = 5
WATCH_SECONDS = 0.25
SHARED_PACKAGES = ("python", "dask", "distributed", "numpy")  # their minor versions must agree
SAME_EVERYWHERE = "install this version of verify on the scheduler and on every worker"
LOST = "the connection to the Dask scheduler was lost"


@contextmanager
def connect(address: str, local: Workers, time_limit: float | None) -> Iterator[Workers]:
    timeout = min(CONNECT_SECONDS, max(time_limit or CONNECT_SECONDS, 1))
    with silence_logging_cmgr(logging.CRITICAL + 1):  # each failure has one message of ours
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                client = Client(address, timeout=timeout, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            _require_the_same_software(client)
            yield Cluster(client, local)
        finally:
            with suppress(OSError):
                client.close(timeout=1)


@cache
def fingerprint() -> str:
    """Of the source: the workers run a part of the checker, so a version's number is too little."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return sha256("".join(path.read_text("utf-8") for path in sources).encode()).hexdigest()


def _require_the_same_software(client: Any) -> None:
    def installed() -> str:  # nested, so that it travels by value
        try:
            from verifier.runtime.cluster import fingerprint
        except ImportError as error:
            return f"cannot import verify ({error})"
        return fingerprint()

    with _connected(client):
        versions = client.get_versions()
    machines = {"scheduler": versions["scheduler"]} | versions["workers"]
    for machine, reported in machines.items():
        for package in SHARED_PACKAGES:
            ours, theirs = (
                each["packages"].get(package) for each in (versions["client"], reported)
            )
            if str(ours).split(".")[:2] != str(theirs).split(".")[:2]:
                raise InputError(
                    f"Dask's {_named(machine)} has {package} {theirs}, and this has {ours}"
                )
    with _connected(client):
        answers = {"scheduler": client.run_on_scheduler(installed)} | client.run(installed)
    for machine, answer in answers.items():
        if answer != fingerprint():
            fault = answer if " " in answer else "has another version of verify"
            raise InputError(f"Dask's {_named(machine)} {fault}; {SAME_EVERYWHERE}")
    if len(answers) == 1:
        logging.getLogger("verifier").warning("The Dask cluster has no workers yet; waiting.")


def _named(machine: str) -> str:
    return machine if machine == "scheduler" else f"worker {machine}"


@contextmanager
def _connected(client: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if client.status != "running" or isinstance(error, CommClosedError | CancelledError):
            raise ChildProcessError(LOST) from None
        raise


class Cluster(Workers):
    def __init__(self, client: Any, local: Workers) -> None:
        super().__init__(local.jobs, local.show)
        self.client = client

    def map(
        self, task: Task[Shared, Unit, Answer], shared: Shared, units: Sequence[Unit]
    ) -> Generator[tuple[int, Answer], None, None]:
        ended: SimpleQueue[Any] = SimpleQueue()
        with _connected(self.client), ExitStack() as releases:
            # As a task's result, rather than scattered, the data outlives the workers that hold it.
            data = self.client.submit(_Opaque(shared).open, pure=False)
            releases.callback(data.release)
            settings = {"task": task, "shared": data, "source": fingerprint(), "pure": False}
            futures = self.client.map(_run, [_Opaque(unit) for unit in units], **settings)
            index = {future.key: i for i, future in enumerate(futures)}
            for future in futures:
                releases.callback(future.release)
                future.add_done_callback(ended.put)
            for _ in units:
                future = wait_for(ended)
                try:
                    yield index[future.key], future.result()
                except (ImportError, KilledWorker) as error:  # from a worker that joined later
                    raise ChildProcessError(
                        f"a Dask worker failed ({error}); {SAME_EVERYWHERE}"
                    ) from None


class _Opaque:
    """Keeps Dask from reading a tuple as a task or as a key."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value


def _run(unit: _Opaque, task: Task[Shared, Any, Answer], shared: Shared, source: str) -> Answer:
    """Run a unit, and stop its kernel if the client loses interest."""
    if source != fingerprint():
        raise ImportError("it has another version of verify")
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
