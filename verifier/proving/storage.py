"""Where a certificate goes."""

import zlib
from pathlib import Path

from verifier.checker import Bounds, certificate
from verifier.dimensions.base import Dimension
from verifier.errors import Rejected
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json, field
from verifier.proving.claim import Claim
from verifier.runtime.files import require_writable


def default_name(name: str, dimension: Dimension, claim: Claim | None) -> str:
    """Such as `vc-kn-N7.cert.json`, for the class with this `class_name`."""
    parts = [*dimension.statement.values(), name]
    parts += [claim.kind, claim.value] if claim else []
    return "-".join(map(str, parts)) + certificate.SUFFIX


def class_name(cls: ConceptClass) -> str:
    """Such as `kn-N7`. Data is named by a checksum, so that two classes keep two files."""
    statement = cls.statement
    if not all(isinstance(value, int | str) for value in statement.values()):
        return f"{statement['family']}-{zlib.crc32(certificate.compact(statement).encode()):08x}"
    defaults = {parameter.name: parameter.default for parameter in cls.parameters}
    settings = (
        f"-{key}{value}" if isinstance(value, int) else f"-{key}-{value}"
        for key, value in statement.items()
        if key != "family" and value != defaults.get(key)
    )
    return f"{statement['family']}{''.join(settings)}"


def require_place(path: Path) -> None:
    require_writable(path, "certificate", certificate.FORMAT)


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
