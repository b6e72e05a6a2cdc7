"""The committed certificates and their manifests. Run this file to regenerate them."""

import hashlib
import shlex
import sys
import tomllib
from pathlib import Path

from support import lemma_certificate
from verifier.cli import main
from verifier.proving.checking import check_file
from verifier.report.record import checked_record

ROOT = Path(__file__).parents[1]
CERTIFICATES = ROOT / "certificates"
OWN_FILES = {"manifest.toml", "SHA256SUMS"}


def entries(folder):
    """By file name: the `command` or `lemma` that makes it, and what it must prove."""
    return tomllib.loads((folder / "manifest.toml").read_text(encoding="utf-8"))


def checksums(folder):
    files = sorted(path for path in folder.iterdir() if path.name not in OWN_FILES)
    return "".join(f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.name}\n" for p in files)


def inventory_faults(folder):
    """The files that are missing, unlisted or altered."""
    present, listed = {p.name for p in folder.iterdir()} - OWN_FILES, entries(folder).keys()
    recorded = (folder / "SHA256SUMS").read_text().splitlines()
    changed = {line.split()[1] for line in checksums(folder).splitlines() if line not in recorded}
    return [
        *(f"missing: {name}" for name in listed - present),
        *(f"unlisted: {name}" for name in present - listed),
        *(f"altered: {name}" for name in changed & listed),
    ]


def proves_what_is_listed(path, entry):
    record = checked_record(check_file(path))
    return (record["proves"], record["assumes"]) == (entry["proves"], entry.get("assumes", []))


def generate(entry, path):
    path.unlink(missing_ok=True)
    if "lemma" in entry:
        name, parameters = entry["lemma"], entry.get("parameters", {})
        path.write_bytes(lemma_certificate(name, parameters).encode())
    else:
        words = shlex.split(entry["command"])
        words = [str(ROOT / w) if w.startswith("examples/") else w for w in words]
        assert main([*words, "-o", str(path)]) in (0, 1), entry["command"]


if __name__ == "__main__":
    named = [Path(argument) for argument in sys.argv[1:]]
    for folder in named or sorted(p.parent for p in CERTIFICATES.rglob("manifest.toml")):
        for name, entry in entries(folder).items():
            generate(entry, folder / name)
        (folder / "SHA256SUMS").write_text(checksums(folder))
