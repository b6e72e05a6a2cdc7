"""The order in which the checker meets its branches, and how far earlier runs got.

Nothing here is trusted: a run that is resumed still goes through every branch. It starts with
those that are new, so it is the search for a counterexample that goes on.
"""

import logging
import pickle
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from time import monotonic

import msgspec

from verifier.runtime.files import write_atomically
from verifier.runtime.workers import Answer, Shared, Task, Unit, Workers

SAVE_SECONDS = 1.0


class Journal(Workers):
    """Workers whose outcomes come in a fixed order, so the schedule never changes a certificate."""

    def __init__(self, workers: Workers, path: Path | None) -> None:
        super().__init__(workers.jobs, workers.show)
        self.workers, self.path = workers, path
        self.done: dict[str, int] = {}  # by the digest of a job: how many leading units are done
        if path and path.is_file():
            try:
                self.done = msgspec.json.decode(path.read_bytes(), type=dict[str, int])
            except (OSError, msgspec.DecodeError):
                logging.getLogger("verifier").warning(f"{path} is damaged, and was ignored.")

    def map(
        self, task: Task[Shared, Unit, Answer], shared: Shared, units: Sequence[Unit]
    ) -> Generator[tuple[int, Answer], None, None]:
        digest = cache(lambda: sha256(pickle.dumps((shared, units))).hexdigest())
        done = min(max(self.done.get(digest(), 0), 0), len(units)) if self.done else 0
        order = [*range(done, len(units)), *range(done)]
        ended: dict[int, Answer] = {}
        saved, whole = monotonic(), False
        try:
            with closing(self.workers.map(task, shared, [units[i] for i in order])) as outcomes:
                for place, index in enumerate(order):
                    while place not in ended:
                        ended.update([next(outcomes)])
                    yield index, ended.pop(place)
                    done = max(done, index + 1)
                    if self.path and monotonic() - saved > SAVE_SECONDS:
                        self._save(self.path, digest(), done)
                        saved = monotonic()
            whole = True
        finally:
            if self.path and done and not whole:
                self._save(self.path, digest(), done)

    def _save(self, path: Path, digest: str, done: int) -> None:
        """A full disk leaves the last journal in place, and the run goes on."""
        self.done[digest] = done
        with suppress(OSError):
            write_atomically(path, msgspec.json.encode(self.done))
