"""What the tests of the readers and the builders share."""

from pathlib import Path
from tempfile import TemporaryDirectory

from verifier import sources

EXAMPLES = Path(__file__).parent.parent / "examples"


def read(kind, content, name="file", **flags):
    """The reading of a file with this text or these bytes."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return sources.read(kind, path, **flags)


def rows_of(cls):
    """Each hypothesis's labels, as text."""
    return [[cls.label_name(cls.label(h, x)) for x in cls.points] for h in cls.hypotheses]


def sets_of(cls):
    """The names of the points at which each hypothesis gives 1."""
    names = list(map(cls.point_name, cls.points))
    return [{x for x, y in zip(names, row, strict=True) if y == "1"} for row in rows_of(cls)]
