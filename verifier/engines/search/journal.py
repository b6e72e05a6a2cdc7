"""The finished work of a long search, kept on disk so that a later run can go on from there.

Nothing here is trusted: the checker goes through every branch of the final certificate.
"""

import json
from contextlib import suppress
from pathlib import Path
from time import monotonic

from verifier.runtime.files import write_atomically

SAVE_SECONDS = 1.0


class Journal:
    """For each sweep, by its digest: the work that each finished unit took."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.saved = path, monotonic()
        self.sweeps: dict[str, dict[int, int]] = {}
        if path:
            with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
                self.sweeps = {
                    digest: {int(unit): int(work) for unit, work in units.items()}
                    for digest, units in json.loads(path.read_bytes()).items()
                }

    def finished(self, digest: str) -> dict[int, int]:
        return self.sweeps.setdefault(digest, {})

    def note(self, digest: str, unit: int, work: int) -> None:
        self.finished(digest)[unit] = work
        if monotonic() - self.saved > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        """A full disk leaves the last journal in place, and the search goes on."""
        if self.path and any(self.sweeps.values()):
            with suppress(OSError):
                write_atomically(self.path, json.dumps(self.sweeps))
        self.saved = monotonic()
