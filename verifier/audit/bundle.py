"""The folder of evidence. Its manifest tells the files of an audit from a user's own."""

import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from verifier.audit.documents import document
from verifier.audit.outcome import Audit
from verifier.audit.running import EVIDENCE
from verifier.core.values import Json
from verifier.errors import InputError
from verifier.proving.storage import SUFFIX
from verifier.runtime.files import write_through

MANIFEST, RESULTS, AUDITED = "manifest.json", "audit.json", "audited.toml"
DOCUMENTS = ("report.html", "claims.md", "claims.tex")
FORMAT = "verify-audit-bundle"


def is_bundle(folder: Path) -> bool:
    """It remains one if its manifest is lost or spoilt."""
    if recorded_checksums(folder) is not None:
        return True
    evidence = folder / EVIDENCE
    reports = any((folder / name).is_file() for name in (RESULTS, *DOCUMENTS))
    return reports and any(evidence.glob(f"*.01{SUFFIX}"))


def recorded_checksums(folder: Path) -> Json | None:
    try:
        match json.loads((folder / MANIFEST).read_bytes()):
            case {"format": format, "sha256": dict(checksums)} if format == FORMAT:
                return checksums
    except (FileNotFoundError, ValueError, RecursionError):
        pass
    return None


def actual_checksums(folder: Path) -> dict[str, str]:
    """Of what stands where an audit writes. A stranger among the evidence would pass for some."""
    paths = [folder / name for name in (RESULTS, AUDITED, *DOCUMENTS)]
    paths += sorted((folder / EVIDENCE).rglob("*.json"))
    return {
        path.relative_to(folder).as_posix(): _checksum(path.read_bytes()) if path.is_file() else ""
        for path in paths
        if path.exists()
    }


def earlier_files(folder: Path) -> list[Path]:
    """What an earlier run wrote. Raises `InputError` if anything else is in a new run's way."""
    for path in (folder, folder / EVIDENCE):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is not a folder; -o takes a folder for the evidence")
    recorded, actual = recorded_checksums(folder), actual_checksums(folder)
    if recorded is None and (folder / MANIFEST).exists():
        raise InputError(f"{folder / MANIFEST} is not an audit's, and will not be replaced")
    for name, checksum in actual.items():
        if recorded is None or recorded.get(name) != checksum:
            raise InputError(
                f"{folder / name} is not as an audit wrote it, and will not be replaced; "
                "move it, or choose another folder"
            )
    return [] if recorded is None else [folder / name for name in (*actual, MANIFEST)]


def write(audit: Audit, folder: Path) -> None:
    """The earlier bundle is touched only once the new one is on the disk, and returns on a failure.

    Even if the process is killed, the folder holds the files of one run only, all in its manifest.
    """
    evidence = [each for outcome in audit.outcomes for each in outcome.evidence]
    texts = {each.file: each.certificate for each in evidence if each.file and each.certificate}
    texts |= {name: document(audit, Path(name).suffix) for name in DOCUMENTS}
    texts[RESULTS] = json.dumps(audit.as_json(), indent=1, default=str) + "\n"
    contents = {AUDITED: audit.plan.content} | {name: text.encode() for name, text in texts.items()}
    checksums = {name: _checksum(content) for name, content in contents.items()}
    manifest = json.dumps({"format": FORMAT, "sha256": checksums}, indent=1) + "\n"
    earlier = earlier_files(folder)
    (folder / EVIDENCE).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".draft", ".", folder) as drafts:
        moves = [(path, Path(drafts, f"old-{n}")) for n, path in enumerate(earlier)]
        for n, (name, content) in enumerate({MANIFEST: manifest.encode(), **contents}.items()):
            draft = Path(drafts, f"new-{n}")
            try:
                write_through(draft, content)
            except OSError as error:
                error.filename = str(folder / name)
                raise
            moves.append((draft, folder / name))
        _move_all(moves)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All of them, or none."""
    begun = []
    try:
        for origin, target in moves:
            begun.append((origin, target))
            origin.replace(target)
    except BaseException:
        for origin, target in reversed(begun):
            if not origin.exists():
                target.replace(origin)
        raise


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
