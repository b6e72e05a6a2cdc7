"""The proper learner of masked tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations, product
from math import comb

from verifier.core.lemma import Finding
from verifier.core.values import Label, Point
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps, size
from verifier.games.exact import identity
from verifier.games.game import Example, Learner, Sample
from verifier.games.tails import Setting, tail_finding
from verifier.papers.clean_data.masked.definition import MaskedTables, flip
from verifier.runtime.deadline import checkpoint

LEMMAS = Lemmas()
SCALE = size("r", "the scale, an even number", 2, 4)
EXAMPLES = size("N", "the most distinct examples in a sample", 1, 4, default=2)
ONE_TARGET = ("masked-one-target",)


def names(examples: Iterable[Example]) -> list[str]:
    return sorted({y[1] for _, y in examples if isinstance(y, tuple)})


def between(v: str, w: str) -> list[str]:
    """The tables at distance one from both."""
    differing = [B for B in range(len(v)) if v[B] != w[B]]
    return [flip(v, B) for B in differing] if len(differing) == 2 else []


def candidates(examples: Iterable[Example]) -> list[str]:
    """What the learner extracts from single examples and from pairs."""
    shown = names(examples)
    return sorted({*shown, *(k for v, w in combinations(shown, 2) for k in between(v, w))})


def fits(cls: MaskedTables, k: str, examples: Iterable[Example]) -> bool:
    return all(_label(cls, k, x) == y for x, y in examples)


@lru_cache(maxsize=4096)
def _label(cls: MaskedTables, k: str, x: Point) -> Label:
    return cls.label(k, x)


def proper_learner(cls: MaskedTables, sample: Sample) -> list[str]:
    return _fitting(cls, frozenset(sample))


@lru_cache(maxsize=4)
def _fitting(cls: MaskedTables, examples: Collection[Example]) -> list[str]:
    return [k for k in candidates(examples) if fits(cls, k, examples)]


def realizable(cls: MaskedTables, N: int) -> Iterator[tuple[str, Sample]]:
    """Every target with every set of 1 to N examples that it labels, the smallest sets first."""
    limit_steps(len(cls.hypotheses) * comb(len(cls.points) + N, N) * N * N)
    for count, k in product(range(1, N + 1), cls.hypotheses):
        checkpoint()
        for examples in combinations([(x, cls.label(k, x)) for x in cls.points], count):
            yield k, Counter(examples)


def bad_sample(cls: MaskedTables, k: str, sample: Sample, problem: str) -> Disproved:
    listed = [f"({cls.point_name(x)}) ↦ {cls.label_name(y)}" for x, y in sample]
    return Disproved(
        f"in {cls.describe()}, the target h_{k} gives the sample {'; '.join(listed)}, {problem}",
        target=k,
        sample=listed,
        candidates=candidates(sample),
        consistent_candidates=list(proper_learner(cls, sample)),
    )


@LEMMAS.add("masked.target-among-candidates", SCALE, EXAMPLES)
def target_among_candidates(r: int, N: int, family: type[MaskedTables] = MaskedTables) -> Finding:
    cls = family(r)
    for k, sample in realizable(cls, N):
        if k not in candidates(sample):
            raise bad_sample(cls, k, sample, "whose candidates do not include the target")
    proves = f"in {cls.describe()}, the target is a candidate of every sample of size up to {N}"
    return Finding(True, proves)


@LEMMAS.add("masked.consistent-candidate", SCALE, EXAMPLES)
def consistent_candidate(r: int, N: int, learner: Learner = proper_learner) -> Finding:
    cls, checked = MaskedTables(r), 0
    for k, sample in realizable(cls, N):
        checked += 1
        found, outputs = candidates(sample), list(learner(cls, sample))
        if len(found) > len(sample) ** 2:
            raise bad_sample(cls, k, sample, "which has more than N² candidates")
        if not outputs or not all(h in found and fits(cls, h, sample) for h in outputs):
            raise bad_sample(cls, k, sample, "for which the learner has no candidate that fits")
    proves = (
        f"in {cls.describe()}, every realizable sample with N ≤ {N} distinct examples has at most "
        "N² candidates, and the learner outputs one that fits the whole sample"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add("masked.two-names", SCALE)
def two_names(r: int, family: type[MaskedTables] = MaskedTables) -> Finding:
    """The repaired dichotomy. It speaks of single examples and of pairs, so it covers any N."""
    cls, checked = family(r), 0
    near = {k: {flip(k, B) for B in range(len(k))} for k in cls.hypotheses}
    for k, sample in realizable(cls, 2):
        checked += 1
        match names(sample):
            case [w] if not fits(cls, w, sample):
                raise bad_sample(cls, k, sample, "which the only name shown does not fit")
            case [v, w] if k not in (v, w):
                found = between(v, w)
                if k not in found or set(found) != near[v] & near[w]:
                    raise bad_sample(cls, k, sample, "whose two names do not locate the target")
    proves = (
        f"in {cls.describe()}, each example fits the table that it names, and two names other "
        "than the target's have exactly two common neighbours, one of them the target; so a "
        "sample of any size has a consistent candidate"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add("masked.candidate-count")
def candidate_count(per_pair: int = 2) -> Finding:
    from sympy import Symbol, binomial, expand_func

    N = Symbol("N")
    count = N + per_pair * binomial(N, 2)
    identity(expand_func(count), N**2, str(count))
    return Finding(True, "N + 2·C(N,2) = N² for every N", {"count": str(count)})


@LEMMAS.add("masked.union-bound", SCALE, draws(2, 100))
def union_bound(r: int, n: int, learner: Learner = proper_learner) -> Finding:
    """A candidate comes from two examples, so P(error ≥ ε) ≤ n²(1 − ε)^(n−2).

    Here any error is at least 1/3, and the commoner of two names is often not the target's.
    """
    cls = MaskedTables(r)
    target = cls.hypotheses[0]
    settings: list[Setting] = [(target, {x: 2, y: 1}) for x, y in permutations(cls.points, 2)]
    return tail_finding(
        cls,
        learner,
        settings,
        n,
        allowed=Fraction(0),
        bound=n * n * Fraction(2, 3) ** (n - 2),
        subject="for any target and masses 2/3 and 1/3 on any two points, the proper learner",
        formula="n²(2/3)^(n−2)",
        assumes=ONE_TARGET,
    )
