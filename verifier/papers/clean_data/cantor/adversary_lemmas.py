"""The oblivious adversary of the Cantor class with fallbacks: box noise, and a hidden set."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import TypeVar

from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Point
from verifier.errors import InputError
from verifier.games.declaring import Disproved, Lemmas, limit_steps, size
from verifier.games.exact import risk_finding, total
from verifier.games.game import Game, Move, Sample, move, sample_count
from verifier.games.play import Play
from verifier.papers.clean_data.cantor.definition import PUBLIC, Cantor
from verifier.papers.clean_data.cantor.learner_lemmas import BLOCK, DRAWS, MARKERS, READING
from verifier.papers.clean_data.cantor.rigid_lemmas import HiddenSet

LEMMAS = Lemmas()
T = TypeVar("T")
SEVERAL_MARKERS = size("k", MARKERS.help, 2, 5)
ANCHORED_BLOCK = size("L", BLOCK.help, 2, 4)
WIDTH = size("B", "the noise is uniform on 0, …, B", 1, 1000)
MAX_SHIFTS = 8

World = tuple[Hypothesis, tuple[int, ...]]  # the target and the heavy markers


def variation(first: Mapping[T, Fraction], second: Mapping[T, Fraction]) -> Fraction:
    """The total variation distance."""
    return 1 - total(min(first[key], second[key]) for key in first.keys() & second.keys())


@LEMMAS.add(
    "cantor.box-noise",
    WIDTH,
    Parameter("shifts", "the shift of each marker's count", "ints", required=True),
)
def box_noise(
    B: int, shifts: Sequence[int], noise: Callable[[int], range] = lambda B: range(B + 1)
) -> Finding:
    if not 1 <= len(shifts) <= MAX_SHIFTS or not all(0 <= s <= B + 1 for s in shifts):
        raise InputError(f"shifts must list 1 to {MAX_SHIFTS} integers from 0 to B + 1")
    limit_steps(10 * (B + 1) ** len(shifts))

    def law(offsets: Iterable[int]) -> dict[tuple[int, ...], Fraction]:
        counts = list(product(*([s + added for added in noise(B)] for s in offsets)))
        return dict.fromkeys(counts, Fraction(1, len(counts)))

    subject = f"noise on {{0,…,{B}}} hides"
    for s in shifts:
        if (alone := variation(law([s]), law([0]))) != Fraction(s, B + 1):
            problem = f"{subject} a shift of {s} only up to total variation {alone}"
            raise Disproved(problem, shift=s, distance=str(alone))
    joint, bound = variation(law(shifts), law(0 for _ in shifts)), Fraction(sum(shifts), B + 1)
    proves = (
        f"{subject} each shift s of {list(shifts)} up to total variation exactly s/(B+1), and all "
        f"together up to {joint}, which is {'at most' if joint <= bound else 'above'} "
        f"Σs/(B+1) = {bound}"
    )
    return Finding(joint <= bound, proves, {"distance": str(joint), "bound": str(bound)})


class BoxNoise(Game):
    """The targets are ⋆ on the markers and on an anchor, the first core point.

    Half of the mass is on the heavy markers, and half on the target's other core points. Without
    a look at the sample, the adversary adds up to B of each marker, and the anchor up to kB in all.
    """

    cls: Cantor

    def __init__(self, cls: Cantor, targets: list[Hypothesis], heavy: int, n: int, B: int) -> None:
        self.cls, self.n, self.budget = cls, n, cls.k * B
        self.worlds = list(product(targets, combinations(range(cls.k), heavy)))
        plays = len(self.worlds) * sample_count(cls.L - 1 + heavy, n) * (B + 1) ** cls.k
        limit_steps(plays * (20 + n + len(cls.hypotheses)))
        self.noises: list[Sample] = [
            Counter({(x, PUBLIC): c for x, c in enumerate((*noise, cls.k * B - sum(noise)))})
            for noise in product(range(B + 1), repeat=cls.k)
        ]

    def target(self, world: World) -> Hypothesis:
        return world[0]

    def marginal(self, world: World) -> Mapping[Point, int]:
        (_, members), heavy = world
        light = members[self.cls.k + 1 :]
        return dict.fromkeys(light, len(heavy)) | dict.fromkeys(heavy, len(light))

    def moves(self, world: World, sample: Sample) -> Sequence[Move]:
        return [move(sample + noise, {world}) for noise in self.noises]


def hidden_within(play: Play, allowed: Fraction, where: str) -> Fraction:
    """The greatest total variation between the transcripts of one target under two heavy sets."""
    laws = {w: {m.transcript: p for m, p in play.law(w).items()} for w in play.game.worlds}
    distance = max(variation(laws[v], laws[w]) for v, w in combinations(laws, 2) if v[0] == w[0])
    if distance > allowed:
        problem = f"two sets of heavy markers give transcripts at total variation {distance}"
        raise Disproved(f"{where}, {problem}, above {allowed}", distance=str(distance))
    return distance


@LEMMAS.add(
    "cantor.hidden-markers",
    SEVERAL_MARKERS,
    ANCHORED_BLOCK,
    size("heavy", "the number of heavy markers, |R|", 1, 4),
    DRAWS,
    WIDTH,
    READING,
)
def hidden_markers(
    k: int, L: int, heavy: int, n: int, B: int, reading: str, game: type[BoxNoise] = BoxNoise
) -> Finding:
    """Without noise the total variation is at least 1/(2|R|), so the bound must be below that."""
    allowed, blind = Fraction(n, B + 1), Fraction(heavy, k)
    if heavy >= k:
        raise InputError(f"heavy = {heavy} leaves none of the {k} markers light")
    if allowed >= min(blind, Fraction(1, 2 * heavy)):
        raise InputError(f"B = {B} is too small: n/(B+1) must be below |R|/k and 1/(2|R|)")
    cls = Cantor(k, L, reading)
    play = Play(game(cls, cls.cantors[:1], heavy, n, B))
    where = (
        f"in {cls.describe()}, with a known target, half of the mass on a uniform set R of "
        f"{heavy} of the markers, n = {n} and box noise of width {B}"
    )
    distance = hidden_within(play, allowed, where)
    chance = play.risk(lambda *_: cls.fallbacks, loss=lambda s, world: s[1] in world[1])
    subject = (
        f"{where}, any two sets R give transcripts within total variation {distance} ≤ n/(B+1), "
        "and the chance that the best choice of a fallback is poisoned in R"
    )
    more = play.counts | {"distance": str(distance)}
    return risk_finding(subject, n, chance, ">=", blind - allowed, "|R|/k − n/(B+1)", (), **more)


@LEMMAS.add("cantor.missed-share", MARKERS, BLOCK, DRAWS)
def missed_share(k: int, L: int, n: int, family: type[Cantor] = Cantor) -> Finding:
    """The padding does not depend on the target's set, so a learner could add it itself."""
    cls = family(k, L)
    limit_steps(len(cls.cantors) ** 2 * sample_count(L, n) * L)
    play = Play(HiddenSet(cls, n, added=()))

    @cache
    def misses(guess: Hypothesis, target: Hypothesis) -> bool:
        return len(set(target[1]) - set(guess[1])) > L // 4

    chance = play.risk(lambda *_: cls.cantors, loss=misses)
    subject = (
        f"in {cls.describe()}, with a uniform Cantor target and {n} uniform draws from its core "
        f"points, the chance that the best guess of a Cantor set misses over a quarter of them"
    )
    return risk_finding(subject, n, chance, ">=", Fraction(1, 2), "the bound", (), **play.counts)
