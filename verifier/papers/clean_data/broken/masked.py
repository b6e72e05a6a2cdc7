"""Mutants of the lemmas on masked tables."""

from collections import Counter

from verifier.core.values import Hypothesis, Label, Point
from verifier.games.game import Sample
from verifier.papers.clean_data.broken.mutant import SEEN_HALFSET, Mutant, cheats
from verifier.papers.clean_data.masked.adversary_lemmas import Padding
from verifier.papers.clean_data.masked.definition import MaskedTables
from verifier.papers.clean_data.masked.learner_lemmas import candidates, fits, names


class NoRepair(MaskedTables):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return (self.r, h)


class EagerRepair(MaskedTables):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return (self.r, "".join(own if a == "*" else a for own, a in zip(h, x[1], strict=True)))


def without_pairs(cls: MaskedTables, sample: Sample) -> list[str]:
    return [k for k in names(sample) if fits(cls, k, sample)]


def commonest_name(cls: MaskedTables, sample: Sample) -> list[str]:
    return [Counter(names([example])[0] for example in sample.elements()).most_common(1)[0][0]]


NO_REPAIR = Mutant("no-repair", "a hypothesis always gives its own name", family=NoRepair)
UNCHECKED = Mutant("unchecked", "no candidate is tested", learner=lambda _, seen: candidates(seen))
LEARNERS = [
    UNCHECKED,
    Mutant("no-pairs", "the learner ignores pairs of names", learner=without_pairs),
    Mutant("commonest-name", "the learner gives the commonest name", learner=commonest_name),
]

MUTANTS = {
    "masked.target-among-candidates": [NO_REPAIR],
    "masked.consistent-candidate": LEARNERS,
    "masked.two-names": [Mutant("eager-repair", "every wrong bit is repaired", family=EagerRepair)],
    "masked.candidate-count": [Mutant("one-per-pair", "a pair gives one candidate", per_pair=1)],
    "masked.union-bound": LEARNERS,
    "masked.proper-learner": [UNCHECKED],
    "masked.neighbours": [NO_REPAIR],
    "masked.transcript": [
        *cheats(Padding),
        NO_REPAIR.within(Padding),
        SEEN_HALFSET.within(Padding),
    ],
    "masked.risk": cheats(Padding),
}
