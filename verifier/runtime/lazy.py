"""A table of names whose entries are imported as they are needed, so that start-up stays quick."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


class Lazy(Mapping[str, T]):
    """`parts` yields the table a part at a time, and a lookup goes no further than it must."""

    def __init__(self, parts: Callable[[], Iterator[Mapping[str, T]]]) -> None:
        self.parts = parts

    def __getitem__(self, name: str) -> T:
        for part in self.parts():
            if name in part:
                return part[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for part in self.parts() for name in part)

    def __len__(self) -> int:
        return sum(map(len, self.parts()))
