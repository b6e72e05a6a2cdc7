"""Where a certificate goes."""

import re
import zlib
from pathlib import Path

from verifier.checker import Bounds, certificate
from verifier.dimensions.base import Dimension
from verifier.errors import InputError, Rejected
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json, field
from verifier.proving.claim import Claim


def default_name(cls: ConceptClass, dimension: Dimension, claim: Claim | None) -> str:
    """Such as `vc-kn-N7.cert.json`. Data is named by a checksum, so two classes keep two files."""
    parts = [*dimension.statement.values(), cls.statement["family"]]
    settings = {key: value for key, value in cls.statement.items() if key != "family"}
    defaults = {parameter.name: parameter.default for parameter in cls.parameters}
    for key, value in settings.items():
        if isinstance(value, int | str) and value != defaults.get(key):
            parts.append(f"{key}{value}" if isinstance(value, int) else f"{key}-{value}")
    if not all(isinstance(value, int | str) for value in settings.values()):
        parts.append(f"{zlib.crc32(certificate.compact(settings).encode()):08x}")
    parts += [claim.kind, claim.value] if claim else []
    return re.sub(r"[^\w.-]", "_", "-".join(map(str, parts))) + certificate.SUFFIX


def require_writable(path: Path) -> None:
    """Fail before the search rather than after it, and never replace a file of another kind."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; -o takes the name of the certificate's file")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.exists():
        if not path.is_file():
            raise InputError(f"{path} is not a regular file, so a certificate cannot go there")
        with path.open("rb") as file:
            start = file.read(256)
        if start and certificate.FORMAT.encode() not in start:
            raise InputError(f"{path} exists and is not a certificate; it will not be replaced")


def place_for(path: Path, body: Json, bounds: Bounds) -> Path:
    """`path`, unless the certificate there states a bound on this class that the new one lacks."""
    if not path.exists():
        return path
    try:
        old = certificate.load(path)
        lower, upper = (
            field(old[b], "bound", int) if b in old else None for b in ("lower", "upper")
        )
    except Rejected:
        return path
    stronger = (lower or 0) > bounds.lower or (
        upper is not None and (bounds.upper is None or upper < bounds.upper)
    )
    keys = ("class", "dimension")
    if not stronger or any(
        certificate.compact(old.get(key)) != certificate.compact(body[key]) for key in keys
    ):
        return path
    stem = path.name.removesuffix(certificate.SUFFIX).removesuffix(".json")
    span = f"from-{bounds.lower}" + (f"-to-{bounds.upper}" if bounds.upper is not None else "")
    return path.with_name(f"{stem}.{span}{certificate.SUFFIX}")
