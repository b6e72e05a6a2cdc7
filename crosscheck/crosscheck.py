"""Pass every SAT proof below a folder through Lean 4's formally verified LRAT checker.

Usage: crosscheck.py FOLDER. Lean is the program that $LEAN names, or else `lean` on the PATH.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from verifier.cli.export import write_proofs
from verifier.core.checker import Bounds
from verifier.errors import InputError, Rejected
from verifier.proving.checking import check_file
from verifier.proving.storage import SUFFIX

SCRIPT = Path(__file__).with_name("Check.lean")
ACCEPTED, REJECTED = "s VERIFIED", "s NOT VERIFIED"


def verdict(lean: str, formula: Path, proof: Path) -> str:
    """All that Lean prints, so that a crash passes for neither verdict."""
    run = subprocess.run([lean, "--run", SCRIPT, formula, proof], capture_output=True, text=True)
    return (run.stdout + run.stderr).strip()


def tamper(proof: Path) -> None:
    """Take the hints from the empty clause, which is on the last line."""
    proof.write_bytes(proof.read_bytes().rpartition(b" 0 ")[0] + b" 0 0\n")


def crosscheck(lean: str, path: Path) -> list[bool]:
    """For each proof in the certificate: Lean accepts it, and rejects it once tampered with."""
    bounds, passes = check_file(path), []
    if not isinstance(bounds, Bounds):
        return []
    with TemporaryDirectory() as scratch:
        for formula, proof in write_proofs(bounds, Path(scratch, "proof")):
            genuine = verdict(lean, formula, proof)
            tamper(proof)
            control = verdict(lean, formula, proof)
            passes.append((genuine, control) == (ACCEPTED, REJECTED))
            outcome = "ok" if passes[-1] else "FAILED"
            name = formula.stem.removeprefix("proof.")
            print(f"{outcome}: {path} ({name}): {genuine}; tampered: {control}", flush=True)
    return passes


def main(folder: Path) -> None:
    lean = shutil.which(os.environ.get("LEAN", "lean"))
    if lean is None:
        sys.exit("error: Lean 4 was not found; put `lean` on the PATH, or name it in $LEAN")
    passes, path = [], folder
    try:
        for path in sorted(folder.rglob(f"*{SUFFIX}")):
            passes += crosscheck(lean, path)
    except (InputError, Rejected, OSError) as error:
        sys.exit(f"error: {path}: {error}")
    if not passes:
        sys.exit(f"error: {folder} holds no SAT proof")
    print(f"{sum(passes)} of {len(passes)} proofs passed")
    sys.exit(not all(passes))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
