"""`--plot`: a witness as a picture in a file."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from verifier.core.checker import Bounds
from verifier.drawing import canvas
from verifier.errors import InputError
from verifier.report.pictures import pictures
from verifier.runtime.files import require_writable, write_atomically

FORMATS: dict[str, Callable[[canvas.Drawing], str | bytes]] = {
    ".svg": canvas.svg,
    ".png": canvas.png,
}


def require_plottable(path: Path) -> None:
    """Fail before the search rather than after it."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot draw {path}: a plot is a .svg or a .png file")
    if path.suffix.lower() == ".png" and find_spec("matplotlib") is None:
        raise InputError("a .png plot needs matplotlib (the `plot` extra); a .svg plot does not")
    require_writable(path, "picture", "PNG" if path.suffix.lower() == ".png" else "<svg")


def plot(bounds: Bounds, path: Path) -> None:
    """Draw the witness of the lower bound, under the sentence that the certificate proves."""
    require_plottable(path)
    title = f"{bounds.proves[0].upper()}{bounds.proves[1:]}."
    drawings = pictures(bounds)
    page = canvas.sheet(title if drawings else f"{title} There is no witness to draw.", drawings)
    write_atomically(path, FORMATS[path.suffix.lower()](page))
