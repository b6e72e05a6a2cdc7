"""The flower's lines, and the adversary that pads a sample with a whole line's examples."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb
from typing import Any

from verifier.core.lemma import Finding
from verifier.core.values import Point
from verifier.games.declaring import Disproved, Lemmas, limit_steps
from verifier.games.exact import risk_finding
from verifier.games.game import Example, Game, Move, Sample, move, sample_count
from verifier.games.play import Play
from verifier.papers.clean_data.flower.definition import Flower, State
from verifier.papers.clean_data.halfsets import first_avoiding

LEMMAS = Lemmas()


class LineAdversary(Game):
    """D_w asks for w's colour at one of its own cells, against any other colour.

    The adversary takes the first halfset B that avoids the observed tags. For each observation
    of a tag, the transcript has one copy of every example that any target on the B-line has there.
    """

    family = Flower
    cls: Flower
    symmetry = ("flower-one-target",)

    def __init__(self, **statement: Any) -> None:
        cls = self.cls = self.family(**statement)
        self.n, q = cls.r // 2, cls.q
        clean_samples = sample_count(cls.r * (q - 1), self.n)
        limit_steps(comb(cls.r, self.n) * q * (10 * clean_samples + cls.r**2 * q * q))
        cls.colour = cache(cls.colour)  # type: ignore[method-assign]
        self.line, self.examples = cache(self._line), cache(self._examples)
        self.padding, self.direction = cache(self._padding), cache(self.halfset)
        self.worlds = [(tuple(reversed(range(cls.markers))), (1, 2))]

    def _line(self, w: State, B: int) -> frozenset[State]:
        return frozenset(self.cls.along(w, B, a) for a in range(self.cls.q))

    def _examples(self, w: State, t: int) -> list[Example]:
        """The examples of D_w with tag t, labelled by λ_P(c_t(w))."""
        F, c = self.cls.cell(w, t), self.cls.value(w[1], t)
        return [((t, F, (min(b, c), max(b, c))), int(c > b)) for b in range(self.cls.q) if b != c]

    def halfset(self, tags: Collection[int]) -> int:
        return first_avoiding(self.cls.halfsets, tags)

    def _padding(self, line: frozenset[State], tags: tuple[int, ...]) -> Move:
        return move(Counter(e for t in tags for v in line for e in self.examples(v, t)), line)

    def marginal(self, world: State) -> Mapping[Point, int]:
        return {x: 1 for t in range(self.cls.r) for x, _ in self.examples(world, t)}

    def moves(self, world: State, sample: Sample) -> Sequence[Move]:
        tags = tuple(sorted([x[0] for x, _ in sample.elements()]))
        return [self.padding(self.line(world, self.direction(tags)), tags)]

    def check_lines(self) -> None:
        """On each line: agreement at a visible tag, and both answers to every pair at a hidden."""
        cls, (w,) = self.cls, self.worlds
        for (B, halfset), t in product(enumerate(cls.halfsets), range(cls.r)):
            line = self.line(w, B)
            own = [(v, x, y) for v in line for x, y in self.examples(v, t)]
            if t in halfset:
                asked = Counter((x, cls.label(v, x)) for v, x, _ in own)
                pairs = combinations(range(cls.q), 2)
                sound = asked == {((t, cls.cell(w, t), P), y): 1 for P in pairs for y in (0, 1)}
                problem = "ask each pair of colours at one cell, once with either answer"
            else:
                sound = all(cls.label(v, x) == y for v in line for _, x, y in own)
                problem = "agree on all of their examples"
            if not sound:
                where = f"in {cls.describe()}, the targets on a line in direction {set(halfset)}"
                raise Disproved(f"{where} do not {problem} at tag {t}", B=halfset, tag=t)


@LEMMAS.add("flower.line", *Flower.parameters)
def line(game: type[LineAdversary] = LineAdversary, **statement: Any) -> Finding:
    lines = game(**statement)
    lines.check_lines()
    cls = lines.cls
    proves = (
        f"in {cls.describe()}, the targets on a B-line agree on all of their examples at each tag "
        "outside B; at each tag in B they share a cell, and ask each pair of colours exactly "
        "twice, once with either answer"
    )
    return Finding(True, proves, {"lines": len(cls.halfsets), "tags": cls.r}, lines.symmetry)


@LEMMAS.add("flower.transcript", *Flower.parameters)
def transcript(game: type[LineAdversary] = LineAdversary, **statement: Any) -> Finding:
    lines = game(**statement)
    play = Play(lines)
    play.insist_on_twins(lines.cls.q)
    proves = (
        f"in {lines.cls.describe()}, for every clean sample of size {lines.n}, the padded sample "
        "has no undefined point, is labelled alike by all targets on the chosen line, and is the "
        "same multiset, with the same chance, for each of them"
    )
    return Finding(True, proves, play.counts, lines.symmetry)


@LEMMAS.add("flower.risk", *Flower.parameters)
def risk(game: type[LineAdversary] = LineAdversary, **statement: Any) -> Finding:
    lines = game(**statement)
    lines.check_lines()
    play = Play(lines)
    # A learner that is not told the line can repeat what it saw, and toss a coin elsewhere.
    best, coin = play.best_risk(), play.unseen_mass() / 2
    subject = (
        f"in {lines.cls.describe()}, with a uniform target and n = {lines.n}, each pair of colours "
        "at a hidden tag occurs once with either answer, so the line-average error there is at "
        "least 1/2; overall, the best risk on the shuffled sample"
    ) + ("" if best == coin else ", even for a learner told the line,")
    more = play.counts | {"coin_learner_risk": str(coin)}
    return risk_finding(
        subject, lines.n, best, ">=", Fraction(1, 4), "the claimed bound", lines.symmetry, **more
    )
