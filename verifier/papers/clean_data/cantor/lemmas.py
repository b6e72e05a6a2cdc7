"""The Cantor class with fallbacks: its learners, and the oblivious adversary's box noise."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from typing import TypeVar

from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Label, Point
from verifier.errors import InputError
from verifier.games.declaring import Disproved, Registry, limit_steps, size
from verifier.games.exact import marker_masses, risk_finding, total
from verifier.games.game import (
    CHEATS,
    IDLE,
    OVERSPEND,
    Game,
    Move,
    Outcome,
    Sample,
    move,
    sample_count,
    version_space,
)
from verifier.papers.clean_data.cantor.definition import PUBLIC, Cantor
from verifier.papers.clean_data.cantor.rigid_lemmas import (
    DRAWS,
    GRID,
    MARKERS,
    SKIP_MARKER,
    HiddenSet,
    cantor_hypotheses,
    guessing_risk,
)

LEMMAS = Registry()
T = TypeVar("T")
BLOCK = size("L", "the block size", 1, 4)
SEVERAL_MARKERS = size("k", MARKERS.help, 2, 5)
READING = Cantor.parameters[-1]
WIDTH = size("B", "the noise is uniform on 0, …, B", 1, 1000)
UNPOISONED = {"unpoisoned": "the first fallback has no poisoned marker"}
MAX_SHIFTS = 8

World = tuple[Hypothesis, int]  # the target and the heavy marker


class SharedLabel(Cantor):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if super().label(h, x) == PUBLIC else ("s", 0)


class Unpoisoned(Cantor):
    def label(self, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if h == ("s", 0) else super().label(h, x)


def block(k: int, L: int, reading: str, fault: str | None) -> Cantor:
    kind = {"shared-label": SharedLabel, "unpoisoned": Unpoisoned}.get(str(fault), Cantor)
    return kind(k, L, reading)


def variation(first: Mapping[T, Fraction], second: Mapping[T, Fraction]) -> Fraction:
    """The total variation distance."""
    return 1 - total(min(first[key], second[key]) for key in first.keys() & second.keys())


@LEMMAS.add(
    "cantor.completion",
    MARKERS,
    BLOCK,
    READING,
    faults={
        "shared-label": "all hypotheses share one label besides ⋆",
    }
    | UNPOISONED,
)
def completion(k: int, L: int, reading: str, fault: str | None) -> Finding:
    cls = block(k, L, reading, fault)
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


@LEMMAS.add("cantor.fallback-on-any-block", MARKERS, BLOCK, READING, faults=UNPOISONED)
def fallback_on_any_block(k: int, L: int, reading: str, fault: str | None) -> Finding:
    """What the clean learner needs if it answers every all-⋆ sample with a fallback."""
    cls = block(k, L, reading, fault)
    for target in cls.hypotheses:
        public = [x for x in cls.points if cls.label(target, x) == PUBLIC]
        errors = (sum(cls.label(s, x) != PUBLIC for x in public) for s in cls.hypotheses[-k:])
        if least := Fraction(min(errors), len(public)):
            name = cls.hypothesis_name(target)
            raise Disproved(
                f"in {cls.describe()}, with the target {name} and a uniform marginal on its ⋆ "
                f"points, every sample is all-⋆ and every fallback errs on at least {least}, so a "
                "learner that answers with a fallback keeps that error at every sample size",
                target=name,
                least_error=str(least),
            )
    proves = f"in {cls.describe()}, each target has a fallback that is right wherever it is ⋆"
    return Finding(True, proves)


@LEMMAS.add(
    "cantor.heavy-markers",
    size("k", MARKERS.help, 1, 30),
    GRID,
    faults={"first-marker": "the learner always outputs the first fallback"},
)
def heavy_markers(k: int, grid: int, fault: str | None) -> Finding:
    """Between two masses the heavy markers stay the same, so those are the worst thresholds."""
    distributions = list(marker_masses(k, grid))
    for masses in distributions:
        options = masses[:1] if fault else masses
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


@LEMMAS.add(
    "cantor.box-noise",
    WIDTH,
    Parameter("shifts", "the shift of each marker's count", "ints", required=True),
    faults={"even-noise": "the noise takes even values only"},
)
def box_noise(B: int, shifts: Sequence[int], fault: str | None) -> Finding:
    if not 1 <= len(shifts) <= MAX_SHIFTS or not all(0 <= s <= B + 1 for s in shifts):
        raise InputError(f"shifts must list 1 to {MAX_SHIFTS} integers from 0 to B + 1")
    limit_steps(10 * (B + 1) ** len(shifts))

    def distance(by: Sequence[int]) -> Fraction:
        def law(offsets: Iterable[int]) -> dict[tuple[int, ...], Fraction]:
            counts = list(product(*(range(s, s + B + 1, 2 if fault else 1) for s in offsets)))
            return dict.fromkeys(counts, Fraction(1, len(counts)))

        return variation(law(by), law(0 for _ in by))

    subject = f"noise on {{0,…,{B}}} hides"
    for s in shifts:
        if (alone := distance([s])) != Fraction(s, B + 1):
            problem = f"{subject} a shift of {s} only up to total variation {alone}"
            raise Disproved(problem, shift=s, distance=str(alone))
    joint, bound = distance(shifts), Fraction(sum(shifts), B + 1)
    proves = (
        f"{subject} each shift s of {list(shifts)} up to total variation exactly s/(B+1), and all "
        f"together up to {joint}, which is {'at most' if joint <= bound else 'above'} "
        f"Σs/(B+1) = {bound}"
    )
    return Finding(joint <= bound, proves, {"distance": str(joint), "bound": str(bound)})


class HeavyMarker(Game):
    """Half of the mass is on one marker, and half is uniform on the core. Nothing is added."""

    cls: Cantor

    def __init__(self, cls: Cantor, n: int, targets: Sequence[Hypothesis], moves: int = 1) -> None:
        self.cls, self.n, self.worlds = cls, n, list(product(targets, range(cls.k)))
        support = len(self.marginal(self.worlds[0]))
        steps = 20 + n + len(cls.hypotheses)
        limit_steps(len(self.worlds) * sample_count(support, n) * moves * steps)

    def target(self, world: World) -> Hypothesis:
        return world[0]

    def core(self, target: Hypothesis) -> Sequence[Point]:
        return self.cls.points[self.cls.k :]

    def marginal(self, world: World) -> Mapping[Point, int]:
        core = self.core(world[0])
        return dict.fromkeys(core, 1) | {world[1]: len(core)}

    def moves(self, world: World, sample: Sample) -> Sequence[Move]:
        return [move(sample, {world})]


@LEMMAS.add(
    "cantor.proper-learner",
    SEVERAL_MARKERS,
    BLOCK,
    DRAWS,
    READING,
    faults={"most-observed": "the learner takes a most observed marker"},
)
def proper_learner(k: int, L: int, n: int, reading: str, fault: str | None) -> Finding:
    """It errs on a heavy marker that it never saw, or on a region of mass μ that it missed."""
    cls = Cantor(k, L, reading)
    outcome = Outcome(HeavyMarker(cls, n, cls.hypotheses))

    def outputs(seen: Sample) -> list[Hypothesis]:
        if revealing := [(x, y) for x, y in seen if y != PUBLIC]:
            return version_space(cls, revealing)
        counts = [seen[i, PUBLIC] for i in range(k)]
        return [("s", i) for i in range(k) if counts[i] == (max if fault else min)(counts)]

    regions = [
        total(m for x, m in outcome.masses(world).items() if cls.label(world[0], x) != PUBLIC)
        for world in outcome.game.worlds
    ]
    bound = Fraction(1, 2 ** (n + 1)) + total(mu * (1 - mu) ** n for mu in regions) / len(regions)
    subject = (
        f"in {cls.describe()}, with a uniform target, half of the mass on a random marker, "
        f"mass μ off ⋆ and {n} clean examples, the least-observed-marker learner's worst risk"
    )
    formula = "2^(−n−1) + E[μ(1−μ)^n]"
    risk = outcome.risk_among(outputs, max)
    return risk_finding(subject, n, risk, "<=", bound, formula, (), **outcome.counts)


class BoxNoise(HeavyMarker):
    """The targets are ⋆ on the markers and on an anchor, the first core point.

    The light half of the mass is on the rest of the target's set. The adversary never looks at
    the sample: it adds up to B copies of each marker, and fills up to kB with the anchor.
    """

    def __init__(self, cls: Cantor, n: int, B: int) -> None:
        public = tuple(range(cls.k + 1))
        targets = [h for h in cantor_hypotheses(cls) if h[1][: cls.k + 1] == public]
        super().__init__(cls, n, targets, (B + 1) ** cls.k)
        self.budget = cls.k * B
        self.noises: list[Sample] = [
            Counter({(x, PUBLIC): c for x, c in enumerate((*noise, self.budget - sum(noise)))})
            for noise in product(range(B + 1), repeat=cls.k)
        ]

    def core(self, target: Hypothesis) -> Sequence[Point]:
        return list(target[1][self.cls.k + 1 :])

    def moves(self, world: World, sample: Sample) -> Sequence[Move]:
        return [move(sample + noise, {world}) for noise in self.noises]


@LEMMAS.add(
    "cantor.padding",
    SEVERAL_MARKERS,
    size("L", BLOCK.help, 2, 4),
    DRAWS,
    WIDTH,
    READING,
    faults=CHEATS | OVERSPEND | IDLE,
)
def padding(k: int, L: int, n: int, B: int, reading: str, fault: str | None) -> Finding:
    game = BoxNoise(Cantor(k, L, reading), n, B)
    outcome, cls = Outcome(game, fault), game.cls
    where = f"in {cls.describe()}, with n = {n} and box noise of width {B}"
    laws = {w: {m.transcript: p for m, p in outcome.law(w).items()} for w in game.worlds}
    rivals = ((v, w) for v, w in combinations(game.worlds, 2) if v[0] == w[0])
    distance, allowed = max(variation(laws[v], laws[w]) for v, w in rivals), Fraction(n, B + 1)
    told = f"the transcripts of two heavy markers are at total variation {distance}"
    if distance > allowed:
        raise Disproved(f"{where}, {told}, above {allowed}", distance=str(distance))
    risk = outcome.risk_among(lambda _: cls.hypotheses[-k:])
    subject = f"{where}, {told} ≤ n/(B+1), and the risk of the best choice of a fallback"
    more = outcome.counts | {
        "distance": str(distance),
        "best_proper_risk": str(outcome.risk_among(lambda _: cls.hypotheses)),
        "best_improper_risk": str(outcome.best_risk()),
    }
    bound = (Fraction(1, k) - allowed) / 2
    return risk_finding(subject, n, risk, ">=", bound, "½(1/k − n/(B+1))", (), **more)


@LEMMAS.add("cantor.guess", MARKERS, BLOCK, DRAWS, faults=CHEATS | IDLE | SKIP_MARKER)
def guess(k: int, L: int, n: int, fault: str | None) -> Finding:
    """With the markers added, the ERMs are the learners that guess a consistent Cantor set."""
    return guessing_risk(HiddenSet(Cantor(k, L), n, fault), fault)
