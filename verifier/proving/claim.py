"""What a user says about a dimension."""

from dataclasses import dataclass

from verifier.core.checker import MAX_BOUND
from verifier.core.values import plain
from verifier.errors import InputError

# Each kind of claim about D, as the least and the greatest value that it allows.
KINDS = {"equals": (0, 0), "at-most": (None, 0), "below": (None, -1), "at-least": (0, None)}


@dataclass(frozen=True)
class Claim:
    kind: str
    value: int

    def __post_init__(self) -> None:
        if type(self.value) is not int or not 0 <= self.value < MAX_BOUND:
            raise InputError(
                f"--{self.kind} must be an integer from 0 to {MAX_BOUND - 1:,}, "
                f"not {self.value!r:.60}"
            )

    @classmethod
    def of(cls, **given: int | None) -> "Claim | None":
        """The one claim among `equals`, `at_most`, `below` and `at_least`, if there is any."""
        claims = [cls(k.replace("_", "-"), plain(v)) for k, v in given.items() if v is not None]
        if len(claims) > 1:
            raise InputError(f"give one claim, not both --{claims[0].kind} and --{claims[1].kind}")
        return claims[0] if claims else None

    @property
    def least(self) -> int:
        shift = KINDS[self.kind][0]
        return 0 if shift is None else self.value + shift

    @property
    def most(self) -> int | None:
        shift = KINDS[self.kind][1]
        return None if shift is None else self.value + shift

    def verdict(self, lower: int, upper: int | None) -> str:
        """What certified bounds say about the claim."""
        too_high = self.most is not None and lower > self.most
        if too_high or (upper is not None and upper < self.least):
            return "refuted"
        capped = self.most is None or (upper is not None and upper <= self.most)
        return "verified" if capped and lower >= self.least else "undecided"

    def __str__(self) -> str:
        return f"{self.kind.replace('-', ' ').replace('equals', 'exactly')} {self.value}"
