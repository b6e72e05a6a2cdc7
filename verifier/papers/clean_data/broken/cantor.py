"""Mutants of the lemmas on both Cantor classes."""

from collections import Counter
from fractions import Fraction

from sympy import Symbol, log, sqrt

from verifier.core.values import Hypothesis, Label, Point
from verifier.games.game import Sample
from verifier.papers.clean_data.broken.mutant import Mutant, cheats
from verifier.papers.clean_data.cantor.adversary_lemmas import BoxNoise
from verifier.papers.clean_data.cantor.definition import PUBLIC, Cantor, MarkedCantor, RigidCantor
from verifier.papers.clean_data.cantor.learner_lemmas import least_observed
from verifier.papers.clean_data.cantor.rigid_lemmas import HiddenSet


class SharedLabel(Cantor):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if super().label(h, x) == PUBLIC else ("s", 0)


class SmallCore(Cantor):
    def __post_init__(self) -> None:
        MarkedCantor.__init__(self, self.k, core=self.L + 1, fixed=self.k, chosen=self.L)


def unpoisoned(family: type[MarkedCantor]) -> Mutant:
    def label(cls: MarkedCantor, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if h == ("s", 0) else family.label(cls, h, x)

    broken = type("Unpoisoned", (family,), {"label": label})
    return Mutant("unpoisoned", "the first fallback has no poisoned marker", family=broken)


def most_observed(cls: MarkedCantor, sample: Sample) -> list[Hypothesis]:
    return least_observed(cls, Counter({example: -count for example, count in sample.items()}))


FIRST = "the learner always outputs the first fallback"
MOST_OBSERVED = Mutant(
    "most-observed", "the learner takes a most observed marker", learner=most_observed
)
FIRST_FALLBACK = Mutant("first-marker", FIRST, learner=lambda cls, _: cls.fallbacks[:1])
NO_ERM = Mutant(
    "least-observed",
    "the learner is no ERM: it takes a least observed marker",
    learner=least_observed,
)
SKIP_MARKER = Mutant("skip-marker", "one marker is not added", added=lambda k: range(1, k))

MUTANTS = {
    "cantor.completion": [
        Mutant("shared-label", "all hypotheses share one label besides ⋆", family=SharedLabel),
        unpoisoned(Cantor),
    ],
    "cantor.heavy-markers": [Mutant("first-marker", FIRST, drawn=lambda masses: masses[:1])],
    "cantor.error-region": [MOST_OBSERVED, FIRST_FALLBACK],
    "cantor.fallback-error": [MOST_OBSERVED, FIRST_FALLBACK],
    "cantor.finite-class": [NO_ERM],
    "cantor.box-noise": [
        Mutant("even-noise", "the noise takes even values only", noise=lambda B: range(0, B + 1, 2))
    ],
    "cantor.hidden-markers": cheats(BoxNoise),
    "cantor.missed-share": [Mutant("small-core", "the core has L + 1 points", family=SmallCore)],
    "cantor.proper-learner": [MOST_OBSERVED],
    "cantor.fallback-on-any-block": [unpoisoned(Cantor)],
    "cantor.padding": cheats(BoxNoise),
    "cantor.guess": [*cheats(HiddenSet), SKIP_MARKER],
    "cantor-rigid.risk": [*cheats(HiddenSet), SKIP_MARKER],
    "cantor-rigid.version-space": [SKIP_MARKER],
    "cantor-rigid.clean-erm": [
        Mutant("first-marker", FIRST, choices=lambda *_: [0]),
        unpoisoned(RigidCantor),
    ],
    "cantor-rigid.finite-class": [NO_ERM],
    "cantor-rigid.markers": [
        Mutant("low-threshold", "a light marker has mass at most 1/(2k)", light=Fraction(1, 2)),
        Mutant("overlap", "one draw may hit two markers at once", both_hit=Symbol("both")),
    ],
    "cantor-rigid.limit": [Mutant("root", "k is α·√n", scale=sqrt)],
    "cantor-rigid.small-blocks": [Mutant("large-block", "k is n", scale=lambda n: n)],
    "cantor-rigid.missed-markers": [
        Mutant("small-block", "k is n/ln(n+2)", scale=lambda n: n / log(n + 2))
    ],
}
