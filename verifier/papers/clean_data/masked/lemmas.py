"""Masked tables: the proper learner, and the adversary that pads with a neighbouring table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import comb

from sympy import Symbol, binomial, expand_func

from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Label, Point
from verifier.games.declaring import Disproved, Registry, limit_steps, size
from verifier.games.exact import identity, risk_finding, total
from verifier.games.game import (
    CHEATS,
    IDLE,
    OVERSPEND,
    Example,
    Game,
    Move,
    Outcome,
    Sample,
    move,
    sample_count,
)
from verifier.papers.clean_data.masked.definition import MaskedTables, flip

LEMMAS = Registry()
SCALE = size("r", "the scale, an even number", 2, 4)
EXAMPLES = size("N", "the most distinct examples in a sample", 1, 4, default=2)
DRAWS = size("n", "the size of the clean sample; the scale is r = 2n", 1, 4)
NO_REPAIR = {"no-repair": "a hypothesis always gives its own name"}
EAGER_REPAIR = {"eager-repair": "a hypothesis repairs every wrong bit"}
SEEN_HALFSET = {"seen-halfset": "the adversary's halfset holds an observed tag"}
MAX_LISTED_DRAWS = 2
SYMMETRY = "masked-one-target"  # argued in docs/lemmas.md


class NoRepair(MaskedTables):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return (self.r, h)


class EagerRepair(MaskedTables):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return (self.r, "".join(own if a == "*" else a for own, a in zip(h, x[1], strict=True)))


def tables(r: int, fault: str | None) -> MaskedTables:
    return {"no-repair": NoRepair, "eager-repair": EagerRepair}.get(str(fault), MaskedTables)(r)


def row(cls: MaskedTables, t: int, k: str) -> Point:
    """x_t(k): the table k under the mask of t."""
    return t, "".join("*" if t in B else bit for B, bit in zip(cls.halfsets, k, strict=True))


def names(examples: Iterable[Example]) -> list[str]:
    return sorted({y[1] for _, y in examples if isinstance(y, tuple)})


def between(v: str, w: str) -> list[str]:
    """The tables at distance one from both."""
    differing = [B for B in range(len(v)) if v[B] != w[B]]
    return [flip(v, B) for B in differing] if len(differing) == 2 else []


def candidates(examples: Iterable[Example]) -> list[str]:
    """What the proper learner extracts from single examples and from pairs."""
    shown = names(examples)
    return sorted({*shown, *(k for v, w in combinations(shown, 2) for k in between(v, w))})


def fitting(cls: MaskedTables, examples: Iterable[Example]) -> list[str]:
    """The proper learner outputs any one of these."""
    return [k for k in candidates(examples) if all(cls.label(k, x) == y for x, y in examples)]


def realizable(cls: MaskedTables, N: int) -> Iterator[tuple[str, Sequence[Example]]]:
    """Every target with every set of 1 to N examples that it labels, the smallest sets first."""
    limit_steps(len(cls.hypotheses) * comb(len(cls.points) + N, N) * N * N)
    for count, k in product(range(1, N + 1), cls.hypotheses):
        for examples in combinations([(x, cls.label(k, x)) for x in cls.points], count):
            yield k, examples


def bad_sample(cls: MaskedTables, k: str, examples: Sequence[Example], problem: str) -> Disproved:
    listed = [f"({cls.point_name(x)}) ↦ {cls.label_name(y)}" for x, y in examples]
    return Disproved(
        f"in {cls.describe()}, the target h_{k} gives the sample {'; '.join(listed)}, {problem}",
        target=k,
        sample=listed,
        candidates=candidates(examples),
        consistent_candidates=fitting(cls, examples),
    )


@LEMMAS.add("masked.target-among-candidates", SCALE, EXAMPLES, faults=NO_REPAIR)
def target_among_candidates(r: int, N: int, fault: str | None) -> Finding:
    cls = tables(r, fault)
    for k, examples in realizable(cls, N):
        if k not in candidates(examples):
            raise bad_sample(cls, k, examples, "whose candidates do not include the target")
    proves = f"in {cls.describe()}, the target is a candidate of every sample of size up to {N}"
    return Finding(True, proves)


@LEMMAS.add(
    "masked.consistent-candidate",
    SCALE,
    EXAMPLES,
    faults={"no-pairs": "the learner ignores pairs of names"},
)
def consistent_candidate(r: int, N: int, fault: str | None) -> Finding:
    cls, checked = MaskedTables(r), 0
    for k, examples in realizable(cls, N):
        checked += 1
        if len(candidates(examples)) > len(examples) ** 2:
            raise bad_sample(cls, k, examples, "which has more than N² candidates")
        if not [h for h in fitting(cls, examples) if not fault or h in names(examples)]:
            raise bad_sample(cls, k, examples, "which none of the learner's candidates fits")
    proves = (
        f"in {cls.describe()}, every realizable sample with N ≤ {N} distinct examples has at most "
        "N² candidates, and one of them fits the whole sample"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add("masked.two-names", SCALE, faults=EAGER_REPAIR)
def two_names(r: int, fault: str | None) -> Finding:
    """The repaired dichotomy. It speaks of single examples and of pairs, so it covers any N."""
    cls, checked = tables(r, fault), 0
    near = {k: {flip(k, B) for B in range(len(k))} for k in cls.hypotheses}
    for k, examples in realizable(cls, 2):
        checked += 1
        match names(examples):
            case [w] if not all(cls.label(w, x) == y for x, y in examples):
                raise bad_sample(cls, k, examples, "which the only name shown does not fit")
            case [v, w] if k not in (v, w):
                found = between(v, w)
                if k not in found or set(found) != near[v] & near[w]:
                    raise bad_sample(cls, k, examples, "whose two names do not locate the target")
    proves = (
        f"in {cls.describe()}, each example fits the table that it names, and two names other "
        "than the target's have exactly two common neighbours, one of them the target; so a "
        "sample of any size has a consistent candidate"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add("masked.candidate-count", faults={"one-per-pair": "a pair gives one candidate"})
def candidate_count(fault: str | None) -> Finding:
    N = Symbol("N")
    count = N + (1 if fault else 2) * binomial(N, 2)
    identity(expand_func(count), N**2, str(count))
    return Finding(True, "N + 2·C(N,2) = N² for every N", {"count": str(count)})


class CleanBlock(Game):
    """The marginal is uniform on the whole block, and nothing is added."""

    def __init__(self, cls: MaskedTables, n: int) -> None:
        limit_steps(len(cls.hypotheses) * sample_count(len(cls.points), n) * (n + 30))
        self.cls, self.n, self.worlds = cls, n, cls.hypotheses

    def marginal(self, world: str) -> Mapping[Point, int]:
        return dict.fromkeys(self.cls.points, 1)

    def moves(self, world: str, sample: Sample) -> Sequence[Move]:
        return [move(sample, {world})]


@LEMMAS.add(
    "masked.proper-learner",
    SCALE,
    size("n", "the size of the clean sample", 2, 40),
    faults={"unchecked": "the learner outputs a candidate without testing it"},
)
def proper_learner(r: int, n: int, fault: str | None) -> Finding:
    """A candidate comes from two examples, so P(error ≥ ε) ≤ n²(1 − ε)^(n−2)."""
    cls = MaskedTables(r)
    outcome, width = Outcome(CleanBlock(cls, n)), len(cls.points)
    risk = outcome.risk_among(candidates if fault else lambda seen: fitting(cls, seen), max)
    tails = (n * n * Fraction(right, width) ** (n - 2) for right in range(width))
    bound = total(min(tail, Fraction(1)) for tail in tails) / width
    subject = (
        f"in {cls.describe()}, with a uniform target, a uniform marginal and {n} clean examples, "
        "the proper learner's risk under its worst tie-breaking"
    )
    return risk_finding(subject, n, risk, "<=", bound, "the union bound", (), **outcome.counts)


@LEMMAS.add("masked.neighbours", SCALE, faults=NO_REPAIR)
def neighbours(r: int, fault: str | None) -> Finding:
    cls = tables(r, fault)
    cases = list(product(cls.hypotheses, range(len(cls.halfsets)), range(r)))
    for k, B, t in cases:
        w, hidden = flip(k, B), t in cls.halfsets[B]
        x = row(cls, t, k)
        labels = cls.label(k, x), cls.label(w, x)
        if (x == row(cls, t, w)) != hidden or labels != ((r, k), (r, w if hidden else k)):
            problem = f"h_{k} and h_{w} give {labels[0]} and {labels[1]} at {cls.point_name(x)}"
            raise Disproved(f"in {cls.describe()}, {problem}", tables=[k, w], tag=t)
    proves = (
        f"in {cls.describe()}, tables that differ in column B alone share their row and label it "
        "differently at each tag in B, and at each other tag have two rows on which they agree"
    )
    return Finding(True, proves, {"cases": len(cases)})


class Padding(Game):
    """D_k is uniform on the rows of k. The adversary flips the first unobserved halfset's bit."""

    cls: MaskedTables

    def __init__(self, n: int, fault: str | None) -> None:
        self.cls, self.n, self.budget, self.fault = tables(2 * n, fault), n, n, fault
        if n <= MAX_LISTED_DRAWS:
            self.worlds = self.cls.hypotheses
        else:
            self.worlds, self.symmetry = ["0" * len(self.cls.halfsets)], (SYMMETRY,)

    def marginal(self, world: str) -> Mapping[Point, int]:
        return {row(self.cls, t, world): 1 for t in range(self.cls.r)}

    def moves(self, world: str, sample: Sample) -> Sequence[Move]:
        tags = {x[0]: count for (x, _), count in sample.items()}
        avoids = [tags.keys().isdisjoint(halfset) for halfset in self.cls.halfsets]
        w = flip(world, avoids.index(self.fault != "seen-halfset"))
        matched = {(row(self.cls, t, w), (self.cls.r, w)): count for t, count in tags.items()}
        return [move(sample + Counter(matched), {world, w})]


@LEMMAS.add("masked.transcript", DRAWS, faults=CHEATS | OVERSPEND | NO_REPAIR | SEEN_HALFSET)
def transcript(n: int, fault: str | None) -> Finding:
    game = Padding(n, fault)
    proves = (
        f"in {game.cls.describe()}, for every target and every clean sample of size {n}, some "
        "halfset avoids the observed tags, and the padded multiset is correctly labelled by both "
        f"neighbouring targets, is unchanged when they swap, and adds at most {n}"
    )
    return Finding(True, proves, Outcome(game, fault).counts, game.symmetry)


@LEMMAS.add("masked.risk", DRAWS, faults=CHEATS | IDLE)
def risk(n: int, fault: str | None) -> Finding:
    game = Padding(n, fault)
    outcome, cls = Outcome(game, fault), game.cls
    for k, B in product(game.worlds, range(len(cls.halfsets))):
        if (mass := outcome.error(flip(k, B), k)) != Fraction(1, 2):
            problem = f"h_{k} and h_{flip(k, B)} disagree on mass {mass}"
            raise Disproved(f"in {cls.describe()}, {problem}", tables=[k, flip(k, B)])
    # The proper learner is not told the twins, so where it meets the best risk, that is exact.
    best, proper = outcome.best_risk(), outcome.risk_among(lambda seen: fitting(cls, seen), max)
    if best != proper:
        problem = f"at n = {n} the proper learner's risk {proper} is not the best, {best}"
        raise Disproved(problem, best=str(best), proper=str(proper))
    subject = (
        f"in {cls.describe()}, with a uniform target and n = {n}, neighbouring targets disagree on "
        "half of the mass, and the best risk on the shuffled sample, which the proper learner "
        "attains,"
    )
    return risk_finding(
        subject, n, best, "=", Fraction(1, 4), "the claimed value", game.symmetry, **outcome.counts
    )
