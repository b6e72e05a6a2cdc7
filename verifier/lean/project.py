"""Finding Lean, building the library in the user's cache, and running what was built."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from filelock import FileLock
from platformdirs import user_cache_path

from verifier.errors import InputError
from verifier.lean.sources import IMPORT, LIBRARY, VERSION, Files, path_of, project_files, stated
from verifier.papers import Theorem
from verifier.runtime.deadline import POLL_SECONDS, checkpoint
from verifier.runtime.files import write_atomically
from verifier.runtime.workers import Progress

AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
AXIOM_REPORT = re.compile(
    r"'claim' (?:depends on axioms: \[([^]]*)]|does not depend on any axioms)"
)
LAKE_STEP = re.compile(rb"\[(\d+)/(\d+)]")
MAX_SECONDS = 600  # of one check; a build has no limit
MAX_MEGABYTES = 4096  # of the kernel
HOW_TO_GET = (
    f"run `micromamba create -n lean -c conda-forge lean4={VERSION}`, "
    "and put its `lean` on the PATH or name it in $LEAN"
)


class Unconfirmed(Exception):
    """Lean has not confirmed a claim, which may be true all the same. The message says why."""


def find_lean() -> Path:
    """The one that $LEAN names, or that `make lean` installed, or that is on the PATH."""
    places = os.pathsep.join([str(Path(sys.prefix, "lean", "bin")), *os.get_exec_path()])
    name = os.environ.get("LEAN") or "lean"
    found = shutil.which(name, path=places)
    if found is None:
        raise InputError(f"Lean {VERSION} is needed, and `{name}` was not found; {HOW_TO_GET}")
    lean = Path(found).absolute()
    says = subprocess.run([lean, "--version"], cwd=LIBRARY, capture_output=True, text=True).stdout
    if f"version {VERSION}," not in says:
        raise InputError(f"{lean} is not Lean {VERSION}, which is needed; {HOW_TO_GET}")
    return lean


class Project:
    """The library's files in a folder. Lake builds each part on first use, and after a change."""

    def __init__(
        self,
        progress: Progress = lambda *_: None,
        files: Files | None = None,
        folder: Path | None = None,
    ) -> None:
        self.lean, self.progress, self.files = find_lean(), progress, files or project_files()
        installation = hashlib.sha256(bytes(LIBRARY) + bytes(self.lean)).hexdigest()[:16]
        self.folder = folder or user_cache_path("verify") / "lean" / installation
        self.folder.mkdir(parents=True, exist_ok=True)
        self._environment = os.environ | {
            "PATH": os.pathsep.join([str(self.lean.resolve().parent), *os.get_exec_path()]),
            "LEAN_PATH": str(self.folder / ".lake/build/lib/lean"),
        }
        self._failures: dict[str, str | None] = {}  # by target, once its build has been tried

    def prove(self, theorem: Theorem) -> None:
        """Raise `Unconfirmed` unless the kernel accepts it, from the standard axioms alone."""
        said = self.run(stated(theorem))
        report = AXIOM_REPORT.fullmatch(said.strip())
        if report is None:
            raise Unconfirmed(f"Lean's run was not clean: {_gist(said)}")
        if extra := set(re.findall(r"[^,\s]+", report[1] or "")) - AXIOMS:
            raise Unconfirmed(f"the proof uses axioms beyond Lean's: {', '.join(sorted(extra))}")

    def run(self, source: str) -> str:
        """What Lean prints for a file, which may import the library."""
        for module in IMPORT.findall(source):
            if path_of(module) in self.files:
                self.build(f"+{module}")
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "Claim.lean")
            file.write_text(source, encoding="utf-8")
            options = ["-DwarningAsError=true", "-DautoImplicit=false", f"-M{MAX_MEGABYTES}"]
            return self._output([self.lean, *options, file], "running Lean's kernel", MAX_SECONDS)

    def run_checker(self, *arguments: str | Path) -> list[str]:
        """The lines that the compiled checker prints."""
        self.build("checker")
        checker = self.folder / ".lake/build/bin/checker"
        return self._output(
            [checker, *arguments], "running Lean's checker", MAX_SECONDS
        ).splitlines()

    def build(self, target: str) -> None:
        if target not in self._failures:
            lake = self.lean.resolve().with_name("lake")
            try:
                with FileLock(self.folder / "lock"):
                    self._copy_files()
                    self._output([lake, "build", target], "building the Lean library", inf)
                self._failures[target] = None
            except Unconfirmed as failure:
                self._failures[target] = str(failure)
        if cause := self._failures[target]:
            raise Unconfirmed(cause)

    def _copy_files(self) -> None:
        for name, text in self.files.items():
            path = self.folder / name
            if not path.exists() or path.read_bytes() != text.encode():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, text)

    def _output(self, command: Sequence[str | Path], stage: str, seconds: float) -> str:
        """All that the command prints. Raises `Unconfirmed` unless it succeeds in time."""
        self.progress(stage, 0, 0)
        process = subprocess.Popen(
            command,
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output, end = None, monotonic() + seconds
        with process:
            try:
                while output is None and monotonic() < end:
                    checkpoint()
                    try:
                        output, _ = process.communicate(timeout=POLL_SECONDS)
                    except subprocess.TimeoutExpired as so_far:
                        for done, total in LAKE_STEP.findall(so_far.output or b"")[-1:]:
                            self.progress(stage, int(done), int(total))
            finally:
                process.kill()
        if output is None:
            raise Unconfirmed(f"Lean was stopped after {seconds} s")
        said = output.decode(errors="replace")
        if process.returncode:
            raise Unconfirmed(f"{stage} failed with code {process.returncode}: {_gist(said)}")
        return said


def _gist(output: str) -> str:
    """The start of the first error, on one line."""
    before, found, error = output.partition("error: ")
    return " ".join((error if found else before).split())[:300] or "it printed nothing"
