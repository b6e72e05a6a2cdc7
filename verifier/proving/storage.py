"""Where a certificate goes."""

import errno
from pathlib import Path

from verifier.classes.base import ConceptClass
from verifier.core.certificate import FORMAT, DimensionCertificate
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Dimension
from verifier.errors import InputError, Rejected
from verifier.proving.checking import content_of, stated_in
from verifier.proving.claim import Claim
from verifier.runtime.files import draft_of, publish, require_writable, write_through

SUFFIX = ".cert.json"


def default_name(name: str, dimension: Dimension, claim: Claim | None) -> str:
    """Such as `vc-path-n7.cert.json`, for the class with this `class_name`."""
    stated = dimension.statement.items()  # a flag that is set goes by its name
    parts = [*(k if v is True else v for k, v in stated if v is not False), name]
    parts += [claim.kind, claim.value] if claim else []
    return "-".join(map(str, parts)).replace("/", "over") + SUFFIX


def class_name(cls: ConceptClass) -> str:
    """Such as `path-n7`. Data is named by its digest, so that two classes keep two files."""
    statement = cls.statement
    if not all(isinstance(value, int | str) for value in statement.values()):
        return f"{statement['family']}-{cls.digest[:8]}"
    defaults = {parameter.name: parameter.default for parameter in cls.parameters}
    settings = (
        f"-{key}{value}" if isinstance(value, int) else f"-{key}-{value}"
        for key, value in statement.items()
        if key != "family" and value != defaults.get(key)
    )
    return f"{statement['family']}{''.join(settings)}"


def stem_of(path: Path) -> str:
    return path.name.removesuffix(SUFFIX).removesuffix(".json")


def require_place(path: Path) -> None:
    require_writable(path, "certificate", FORMAT)


def keep(text: str, bounds: Bounds, path: Path) -> Path:
    """Write an accepted certificate. It gets its name only if it reads back as what was checked."""
    content = text.encode()
    target = _place_for(path, content, bounds)
    with draft_of(target) as draft:
        write_through(draft, content)
        if draft.read_bytes() != content:
            raise OSError(errno.EIO, "the certificate does not read back as it was written")
        return publish(draft, target)


def _place_for(path: Path, content: bytes, bounds: Bounds) -> Path:
    """`path`, unless the certificate there states a bound on this class that the new one lacks."""
    try:
        if not path.exists() or (there := content_of(path)) == content:
            return path
        old = stated_in(there)
    except (Rejected, InputError):
        return path
    if not _is_stronger(old, bounds):
        return path
    span = f"from-{bounds.lower}" + (f"-to-{bounds.upper}" if bounds.upper is not None else "")
    return path.with_name(f"{stem_of(path)}.{span}{SUFFIX}")


def _is_stronger(old: DimensionCertificate, new: Bounds) -> bool:
    higher = old.lower is not None and old.lower.bound > new.lower
    tighter = old.upper is not None and (new.upper is None or old.upper.bound < new.upper)
    same_question = old.dimension.statement == new.dimension.statement
    return (higher or tighter) and same_question and old.cls.statement == new.cls.statement
