"""The cells of a table: rows of one width, less titles and empty rows."""

from dataclasses import replace

import numpy as np

from verifier.core.values import Array
from verifier.errors import InputError
from verifier.sources.file import File
from verifier.sources.text.headings import counts_up, distinct
from verifier.sources.text.lines import Lines
from verifier.sources.text.words import is_number


def rectangle(lines: Lines, file: File, blanks: bool) -> tuple[Array, Lines]:
    """The cells, and the lines that they come from. `blanks`: whether empty cells are labels."""
    filled = lines.trimmed().sizes
    width = int(filled.max())
    full = (lines.sizes >= max(width, 2)) & (blanks and not file.row_names)
    if file.row_names is None and (empty := lines.numbers[full & (filled == 0)]).size:
        raise InputError(
            f"line {empty[0]} has only empty cells; pass --no-row-names if it is a hypothesis, "
            "and otherwise remove it or pass --row-names"
        )
    kept = (filled > 0) | full | lines.typed
    lines, filled = lines[kept], filled[kept]
    while min(width, len(lines)) > 1 and lines.is_title(0):
        if blanks and lines.sizes[0] >= width:
            break
        file.notes.append(f"{replace(lines, sizes=filled).cite(0)} is a title")
        lines, filled = lines[1:], filled[1:]
        width = max(int(filled.max()), 1)
    sizes = np.minimum(lines.sizes, width)
    if sizes[0] == width - 1 and np.all(sizes[1:] == width) and _lacks_a_corner(lines, width, file):
        cells = np.vstack([np.append(0, lines[:1].grid(width - 1)), lines[1:].grid(width)])
        return cells, replace(lines, headed=True, named=True)
    if sizes.min() < width:
        usual = np.bincount(sizes)[sizes].argmax()
        odd = np.flatnonzero(sizes != sizes[usual])[0]
        title = odd == 0 and not set(lines.line(0)) <= lines.words_in(lines[1:].flat())
        hint = f"; if it is a title, pass --skip {lines.numbers[0]}" if title else ""
        raise InputError(f"the table is ragged: {lines.cite(odd)} is not as long as the rest{hint}")
    return lines.grid(width), lines


def _lacks_a_corner(lines: Lines, width: int, file: File) -> bool:
    """Whether the header has no cell above the row names, as R and pandas print it."""
    if False in (file.header, file.row_names) or lines.typed:
        return False
    below, head = lines[1:].grid(width), lines.line(0)
    names, labels = lines.spelled(below[:, 0]), lines.words_in(below[:, 1:])
    numbered = counts_up(head) or (head == ["0", "1"] and names[:3] == ["0", "1", "2"])
    fresh = numbered or not (set(head) & labels or any(map(is_number, head)))
    return distinct(names) and bool(file.header or (fresh and not set(names) <= labels))
