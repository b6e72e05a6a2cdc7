"""The checker, at work on a file, with every registered name."""

from pathlib import Path

from verifier.core import checker
from verifier.core.certificate import DimensionCertificate, read
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.errors import InputError, TooLarge
from verifier.registry import VOCABULARY
from verifier.runtime.workers import Workers

MAX_BYTES = 1 << 30


def content_of(path: Path) -> bytes:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise TooLarge(f"a certificate has at most {MAX_BYTES:,} bytes")
    with path.open("rb") as file:
        return file.read(size or MAX_BYTES)  # a pipe has no size


def stated_in(content: bytes) -> DimensionCertificate:
    """What a certificate of a dimension says, unchecked."""
    with checker.rejecting_bad_statements():
        stated = read(content, VOCABULARY)
    if not isinstance(stated, DimensionCertificate):
        raise InputError("this certifies a lemma, not a dimension; use `verify check`")
    return stated


def check_content(content: str | bytes, workers: Workers | None = None) -> Bounds | Finding:
    return checker.check(content, VOCABULARY, workers or Workers())


def check_file(path: Path, workers: Workers | None = None) -> Bounds | Finding:
    return check_content(content_of(path), workers)
