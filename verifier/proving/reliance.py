"""Which files of this package a certificate's verdict relies on."""

import sys
from pathlib import Path

from verifier.proving.checking import check_content

PACKAGES = ("verifier", "verifier_encodings")
NOT_BY_THE_CHECK = (__name__, "verifier")  # they only brought it about


def loaded_by_check(content: bytes) -> list[Path]:
    """Check the certificate, and list the files that are loaded. Call it in a fresh process."""
    check_content(content)
    names = [name for name in list(sys.modules) if name.partition(".")[0] in PACKAGES]
    files = (sys.modules[name].__file__ for name in names if name not in NOT_BY_THE_CHECK)
    return sorted(Path(file) for file in files if file)
