"""How a lemma is declared: its bounded parameters and its counterexamples."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from verifier.core.lemma import Finding, Lemma
from verifier.core.parameter import Parameter
from verifier.errors import TooLarge

MAX_STEPS = 5_000_000

Decide = Callable[..., Finding]


class Disproved(Exception):
    """Ends a lemma with the verdict that it is false."""

    def __init__(self, sentence: str, **details: object) -> None:
        self.finding = Finding(False, sentence, {"counterexample": details})


@dataclass(frozen=True)
class Bounded(Parameter):
    maximum: int = 0

    def validate(self, value: Any) -> Any:
        value = super().validate(value)
        if value is not None and value > self.maximum:
            raise TooLarge(f"{self.name} is too large: this lemma takes at most {self.maximum:,}")
        return value


def size(name: str, meaning: str, low: int, high: int, default: int | None = None) -> Bounded:
    return Bounded(name, meaning, "int", default, default is None, low, maximum=high)


def draws(low: int, high: int) -> Bounded:
    return size("n", "the size of the clean sample", low, high)


def limit_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise TooLarge(f"the instance is too large: a lemma takes at most {MAX_STEPS:,} steps")


class Lemmas(dict[str, Lemma]):
    def add(self, name: str, *parameters: Parameter) -> Callable[[Decide], Decide]:
        """Register a function of the parameters.

        Any further arguments, with defaults, name what it is about: a class, a game, a learner.
        """

        def register(decide: Decide) -> Decide:
            def decided(**given: Any) -> Finding:
                try:
                    return decide(**given)
                except Disproved as counterexample:
                    return counterexample.finding

            self[name] = Lemma(decided, parameters)
            return decide

        return register
