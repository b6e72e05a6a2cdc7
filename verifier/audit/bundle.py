"""The folder of evidence. Its manifest tells the files of an earlier run from a user's own."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from verifier.audit.documents import document
from verifier.audit.outcome import Audit
from verifier.audit.running import EVIDENCE
from verifier.errors import InputError
from verifier.runtime.files import write_atomically

MANIFEST, RESULTS = "manifest.json", "audit.json"
DOCUMENTS = ("report.html", "claims.md", "claims.tex")
FORMAT = "verify-audit-bundle"


def earlier_files(folder: Path) -> list[Path]:
    """What an earlier run wrote. Raises `InputError` if anything else is in a new run's way.

    A stranger among the evidence is in the way too: `verify check` would count it as evidence.
    """
    for path in (folder, folder / EVIDENCE):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is not a folder; -o takes a folder for the evidence")
    checksums, files = _checksums(folder / MANIFEST), list(_candidates(folder))
    for path in files:
        recorded = checksums.get(path.relative_to(folder).as_posix())
        if not path.is_file() or recorded != _checksum(path.read_bytes()):
            raise InputError(
                f"{path} is not as an audit wrote it, and will not be replaced; "
                "move it, or choose another folder"
            )
    return files


def _candidates(folder: Path) -> Iterator[Path]:
    yield from (folder / name for name in (RESULTS, *DOCUMENTS) if (folder / name).exists())
    yield from (folder / EVIDENCE).rglob("*.json")


def _checksums(manifest: Path) -> dict[str, str]:
    if not manifest.exists():
        return {}
    try:
        match json.loads(manifest.read_bytes()):
            case {"format": format, "sha256": dict(checksums)} if format == FORMAT:
                return checksums
    except (ValueError, RecursionError):
        pass
    raise InputError(f"{manifest} is not an audit's, and will not be replaced")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write(audit: Audit, folder: Path) -> None:
    """Wherever this is cut short, the folder holds the files of one run only, all in its manifest.

    The results are the first to go and the last to come, so they mark a whole bundle.
    """
    texts = {i.file: i.certificate for i in audit.instances if i.file and i.certificate}
    texts |= {name: document(audit, Path(name)) for name in DOCUMENTS}
    texts[RESULTS] = json.dumps(audit.as_json(), indent=1) + "\n"
    contents = {name: text.encode() for name, text in texts.items()}
    for path in earlier_files(folder):
        path.unlink()
    (folder / EVIDENCE).mkdir(parents=True, exist_ok=True)
    checksums = {name: _checksum(content) for name, content in contents.items()}
    manifest = {"format": FORMAT, "sha256": checksums}
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")
    for name, content in contents.items():
        write_atomically(folder / name, content)
