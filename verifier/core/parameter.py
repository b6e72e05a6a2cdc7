"""Named options of families, dimensions and readers. The command line is generated from these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from verifier.core.rationals import rational, spelt
from verifier.core.values import Json, plain
from verifier.errors import InputError


@dataclass(frozen=True)
class Parameter:
    """A `size` is an integer that the command line also takes as `all`, a range or a union."""

    name: str
    help: str
    kind: Literal["size", "int", "rational", "ints", "choice", "flag", "text", "texts", "graph"] = (
        "int"
    )
    default: Any = None
    required: bool = False
    minimum: int = 0
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def validate(self, value: Any) -> Any:
        if value is None:
            if self.required:
                raise InputError(f"{self.flag} is required: {self.help}")
            return self.default
        value = plain(value)
        match self.kind:
            case "size" | "int":
                valid = type(value) is int and value >= self.minimum
                expected = f"an integer of at least {self.minimum}"
            case "rational":  # a float stands for the decimal that it prints as
                number = rational(str(value))
                valid, expected = bool(number and number > 0), "a positive number"
                value = spelt(number) if number and valid else value
            case "ints":
                valid = isinstance(value, list | tuple) and all(type(v) is int for v in value)
                expected = "a list of integers"
            case "choice":
                valid, expected = value in self.choices, " or ".join(self.choices)
            case "flag":
                valid, expected = type(value) is bool, "true or false"
            case "text":
                valid, expected = type(value) is str, "text"
            case "texts":
                valid = isinstance(value, list | tuple) and all(type(v) is str for v in value)
                expected = "a list of texts"
            case "graph":
                valid, expected = type(value) is dict, "a graph"
        if not valid:
            raise InputError(f"{self.flag} must be {expected}, not {value!r:.60}")
        return value


def bind(parameters: Iterable[Parameter], given: Mapping[str, Any], owner: str) -> Json:
    """The validated value of each parameter, with defaults filled in."""
    known = {parameter.name: parameter for parameter in parameters}
    if unknown := sorted(given.keys() - known.keys()):
        takes = ", ".join(known) or "none"
        raise InputError(f"{owner} has no parameter {unknown[0]!r:.60}; it takes: {takes}")
    return {name: parameter.validate(given.get(name)) for name, parameter in known.items()}
