"""The learners of the Cantor class with fallbacks."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Label
from verifier.games.declaring import Disproved, Lemmas, draws, limit_steps, size
from verifier.games.game import Learner, Sample, sample_count, samples, version_space
from verifier.games.tails import Setting, tail_finding
from verifier.papers.clean_data.cantor.definition import PUBLIC, Cantor, MarkedCantor

LEMMAS = Lemmas()
MARKERS = size("k", "the number of markers", 1, 5)
MANY_MARKERS = size("k", MARKERS.help, 1, 30)
BLOCK = size("L", "the block size", 1, 4)
DRAWS = draws(1, 40)
GRID = size("grid", "masses are multiples of 1/grid", 1, 30, default=20)
READING = Cantor.parameters[-1]
CONFIDENCE = Fraction(1, 4)  # δ


def marker_masses(k: int, grid: int) -> Iterator[list[Fraction]]:
    """Up to order, all masses of k markers that are multiples of 1/grid and sum to at most 1."""
    from sympy.utilities.iterables import partitions

    for units in range(grid + 1):
        for parts in partitions(units, m=k):
            masses = [Fraction(part, grid) for part, count in parts.items() for _ in range(count)]
            yield sorted(masses + [Fraction(0)] * (k - len(masses)), reverse=True)


def least_observed(cls: MarkedCantor, sample: Sample) -> list[Hypothesis]:
    """The clean learner: whoever a label reveals, or the fallback of a least observed marker."""
    if revealing := [(x, y) for x, y in sample if y != PUBLIC]:
        return version_space(cls, revealing)
    counts = [sample.get((i, PUBLIC), 0) for i in range(cls.k)]
    return [s for s, count in zip(cls.fallbacks, counts, strict=True) if count == min(counts)]


@LEMMAS.add("cantor.completion", MARKERS, BLOCK, READING)
def completion(k: int, L: int, reading: str, family: type[Cantor] = Cantor) -> Finding:
    cls = family(k, L, reading)
    giver: dict[Label, Hypothesis] = {}
    for h in cls.hypotheses:
        name = cls.hypothesis_name(h)
        if not (own := {cls.label(h, x) for x in cls.points} - {PUBLIC}):
            raise Disproved(f"in {cls.describe()}, {name} is all-⋆", hypothesis=name)
        for y in sorted(own, key=repr):
            if giver.setdefault(y, h) != h:
                both = [cls.hypothesis_name(giver[y]), name]
                problem = f"{' and '.join(both)} share a label other than ⋆"
                raise Disproved(f"in {cls.describe()}, {problem}", hypotheses=both)
    proves = (
        f"in {cls.describe()}, any label but ⋆ identifies the target, so the all-⋆ function errs "
        "only where one example would have revealed it; that function is not in the class"
    )
    return Finding(True, proves, {"hypotheses": len(cls.hypotheses)})


@LEMMAS.add("cantor.heavy-markers", MANY_MARKERS, GRID)
def heavy_markers(
    k: int, grid: int, drawn: Callable[[list[Fraction]], Sequence[Fraction]] = list
) -> Finding:
    """Between two masses the heavy markers stay the same, so those are the worst thresholds."""
    distributions = list(marker_masses(k, grid))
    for masses in distributions:
        options = drawn(masses)
        for threshold in sorted(set(masses) - {0}):
            chance = Fraction(sum(mass >= threshold for mass in options), len(options))
            if chance > 1 / (threshold * k):
                problem = f"of {k} markers, one of mass ≥ {threshold} is hit with chance {chance}"
                raise Disproved(problem, masses=list(map(str, masses)))
    proves = (
        f"of {k} markers whose masses are multiples of 1/{grid}, at most 1/ε have mass ε or more, "
        "for every ε; a uniformly random fallback lands on one with chance at most 1/(εk)"
    )
    return Finding(True, proves, {"distributions": len(distributions)})


@LEMMAS.add("cantor.error-region", MARKERS, BLOCK, DRAWS, READING)
def error_region(
    k: int, L: int, n: int, reading: str, learner: Learner = least_observed
) -> Finding:
    """It speaks of every sample, and so of every marginal."""
    cls = Cantor(k, L, reading)
    checked = len(cls.hypotheses) * sample_count(cls.width, n)
    limit_steps(checked * len(cls.hypotheses))
    for target in cls.hypotheses:
        examples = [(x, cls.label(target, x)) for x in cls.points]
        for sample, _ in samples(dict.fromkeys(examples, 1), n):
            resolved = any(y != PUBLIC for _, y in sample)
            for h in learner(cls, sample):
                errs = [x for x, y in examples if y == PUBLIC and cls.label(h, x) != y]
                rare = len(errs) <= 1 and all(x < k and sample[x, PUBLIC] * k <= n for x in errs)
                if not (h == target if resolved else rare):
                    names = cls.hypothesis_name(target), cls.hypothesis_name(h)
                    seen = [cls.point_name(x) for x, _ in sample.elements()]
                    problem = f"for the target {names[0]} on {', '.join(seen)}, it gives {names[1]}"
                    where = f"in {cls.describe()}, the learner errs elsewhere"
                    raise Disproved(f"{where}: {problem}", target=names[0], sample=seen)
    proves = (
        f"in {cls.describe()}, for every target and sample of size {n}, the clean learner outputs "
        "the target if a label is not ⋆; otherwise it errs only where the target is not ⋆, a "
        "region that the sample missed, and at one marker that was seen at most n/k times"
    )
    return Finding(True, proves, {"samples": checked})


@LEMMAS.add(
    "cantor.fallback-error",
    size("k", MARKERS.help, 1, 12),
    DRAWS,
    size("m", "the error may be at most ε = 1/m", 2, 12),
    GRID,
)
def fallback_error(k: int, n: int, m: int, grid: int, learner: Learner = least_observed) -> Finding:
    """The target is ⋆ on the markers and on the first core point, which has the other mass."""
    cls, allowed = Cantor(k, 1), Fraction(1, m)
    settings: list[Setting] = []
    for masses in marker_masses(k, grid):
        if masses[0] > allowed:  # otherwise every fallback is good
            weights = [int(mass * grid) for mass in (*masses, 1 - sum(masses))]
            settings.append((cls.cantors[0], dict(enumerate(weights))))
    limit_steps(k * sum(sample_count(sum(map(bool, w.values())), n) for _, w in settings))
    return tail_finding(
        cls,
        learner,
        settings,
        n,
        allowed=allowed,
        bound=CONFIDENCE,
        subject=(
            f"for a target that is ⋆ on the markers, whose masses are any multiples of 1/{grid} "
            "in falling order, the learner that takes a least observed marker"
        ),
        formula="δ",
    )


def finite_class(cls: MarkedCantor, n: int, learner: Learner) -> Finding:
    """P(an ERM has error ≥ ε) ≤ |H|(1 − ε)^n, where any error is at least ε."""
    support, count = cls.cantors[0][1], len(cls.hypotheses)
    limit_steps(count**2 * sample_count(len(support), n))
    return tail_finding(
        cls,
        learner,
        [(target, dict.fromkeys(support, 1)) for target in cls.hypotheses],
        n,
        allowed=Fraction(0),
        bound=count * (1 - Fraction(1, len(support))) ** n,
        subject="for any target and the uniform marginal on the first Cantor set, any ERM",
        formula=f"|H|(1−1/{len(support)})^n",
    )


@LEMMAS.add("cantor.finite-class", MARKERS, BLOCK, DRAWS, READING)
def small_block(k: int, L: int, n: int, reading: str, learner: Learner = version_space) -> Finding:
    return finite_class(Cantor(k, L, reading), n, learner)
