"""`--plot`: a witness as a picture in a file."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from verifier.core.checker import Bounds
from verifier.drawing import canvas
from verifier.errors import InputError
from verifier.report.pictures import pictures
from verifier.runtime.files import require_writable, write_atomically

# By suffix: how to write it, and what marks a file as one that may be replaced.
FORMATS: dict[str, tuple[Callable[[canvas.Drawing], str | bytes], str]] = {
    ".svg": (canvas.svg, "<svg"),
    ".png": (canvas.png, "PNG"),
    ".pdf": (canvas.pdf, canvas.PDF_MARK),
}


def require_plottable(path: Path) -> None:
    """Fail before the search rather than after it."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"cannot draw {path}: a plot is a .svg, a .png or a .pdf file")
    if suffix != ".svg" and find_spec("matplotlib") is None:
        raise InputError(
            f"a {suffix} plot needs matplotlib (the `plot` extra); a .svg plot does not"
        )
    require_writable(path, "picture", FORMATS[suffix][1])


def plot(bounds: Bounds, path: Path) -> None:
    """Draw the witness of the lower bound, under the sentence that the certificate proves."""
    require_plottable(path)
    title = f"{bounds.proves[0].upper()}{bounds.proves[1:]}."
    drawings = pictures(bounds)
    page = canvas.sheet(title if drawings else f"{title} There is no witness to draw.", drawings)
    write_atomically(path, FORMATS[path.suffix.lower()][0](page))
