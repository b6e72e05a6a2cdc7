"""Which build of the tool this is."""

import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path


@cache
def build() -> str:
    """A checksum of all that shapes a report. Equal builds word an audit in the same way."""
    libraries = ("verify-dimensions", "jinja2", "latex2mathml", "networkx", "sympy")
    checksum = sha256(repr([sys.platform, sys.version_info[:2], *map(version, libraries)]).encode())
    for path in sorted(Path(__file__).parents[1].rglob("*")):
        if path.suffix in (".py", ".md", ".jinja", ".css"):
            checksum.update(path.read_bytes())
    return checksum.hexdigest()[:16]
