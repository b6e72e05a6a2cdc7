"""How a lemma is declared: its bounded parameters, its broken variants and its counterexamples."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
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


def limit_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise TooLarge(f"the instance is too large: a lemma takes at most {MAX_STEPS:,} steps")


class Registry(dict[str, Lemma]):
    def add(
        self, name: str, *parameters: Parameter, faults: Mapping[str, str]
    ) -> Callable[[Decide], Decide]:
        """Register a lemma. `faults` says what each value of its parameter `fault` breaks."""
        choice = Parameter("fault", "a deliberately broken variant", "choice", choices=(*faults,))

        def register(decide: Decide) -> Decide:
            def labelled(**given: Any) -> Finding:
                try:
                    finding = decide(**given)
                except Disproved as counterexample:
                    finding = counterexample.finding
                if given["fault"] is None:
                    return finding
                warning = f"broken variant ({faults[given['fault']]})"
                return replace(finding, proves=f"{warning}: {finding.proves}")

            self[name] = Lemma(labelled, (*parameters, choice))
            return decide

        return register
