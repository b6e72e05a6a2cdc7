"""Which files of this package a certificate's verdict relies on."""

import ast
from importlib.util import find_spec
from pathlib import Path

from verifier import registry
from verifier.classes.base import ConceptClass
from verifier.core import checker
from verifier.core.certificate import DimensionCertificate

PACKAGES = ("verifier", "verifier_encodings")


def trusted_files(certificate: DimensionCertificate) -> list[Path]:
    """The checker, the certificate's class, dimension and rule, and all that these import.

    The registry counts too, but of its imports only those that the certificate names.
    """
    cls, dimension, _, upper = certificate
    named = [cls, *(cls.blocks if isinstance(cls, ConceptClass) else ()), dimension]
    pending = [checker.__name__, *(type(part).__module__ for part in named)]
    if upper:
        pending.append(type(upper.proof).__module__)
    files = {registry.__name__: Path(registry.__file__)}
    for module in pending:
        if module not in files and (file := _file_of(module)):
            files[module] = file
            pending += _imports(file)
    return sorted(files.values())


def _file_of(name: str) -> Path | None:
    """None for another package, and for a name that is no module."""
    if name in PACKAGES or name.partition(".")[0] not in PACKAGES:
        return None
    try:
        spec = find_spec(name)
    except ModuleNotFoundError:
        return None
    return Path(spec.origin) if spec and spec.origin else None


def _imports(file: Path) -> list[str]:
    """For `from a import b`: the module a.b if there is one, and else a."""
    nodes = ast.walk(ast.parse(file.read_bytes()))
    pairs = [
        (node.module, f"{node.module}.{alias.name}")
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    ]
    return [member if _file_of(member) else module for module, member in pairs]
