"""The flower's lines, and the adversary that pads a sample with a whole line's examples."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from typing import Any

from verifier.core.lemma import Finding
from verifier.core.values import Point
from verifier.games.declaring import Disproved, Registry, limit_steps
from verifier.games.exact import risk_finding
from verifier.games.game import (
    CHEATS,
    IDLE,
    Example,
    Game,
    Move,
    Outcome,
    Sample,
    move,
    sample_count,
)
from verifier.papers.clean_data.flower.definition import Cell, Flower, State

LEMMAS = Registry()
SIGN = {"owner-sign": "the owner has p + aφ_B in place of p − aφ_B"}
FLAT = {"flat-line": "φ_B vanishes at one tag of B"}
SEEN_HALFSET = {"seen-halfset": "the adversary's halfset holds an observed tag"}
SYMMETRY = "flower-one-target"  # argued in docs/lemmas.md


class FlippedSign(Flower):
    def colour(self, w: State, t: int, F: Cell) -> int | None:
        right = super().colour(w, t, F)
        own, field = self.value(w[1], t), self.field
        return None if right is None else int(field.sub[own, field.sub[right, own]])


class Lines(Game):
    """D_w asks for w's colour at one of its own cells, against any other colour.

    The adversary takes the first halfset B that avoids the observed tags. For each observation
    of a tag, the transcript has one copy of every example that any target on the B-line has there.
    """

    cls: Flower
    symmetry = (SYMMETRY,)

    def __init__(self, fault: str | None, **statement: Any) -> None:
        cls = self.cls = (FlippedSign if fault == "owner-sign" else Flower)(**statement)
        self.n, self.fault, q = cls.r // 2, fault, cls.q
        clean_samples = sample_count(cls.r * (q - 1), self.n)
        limit_steps(comb(cls.r, self.n) * q * (10 * clean_samples + cls.r**2 * q * q))
        if fault == "flat-line":
            cls.roots = (cls.nodes[0], *cls.roots[1:])
        cls.colour = cache(cls.colour)  # type: ignore[method-assign]
        self.line, self.examples = cache(self._line), cache(self._examples)
        self.padding = cache(self._padding)
        self.worlds = [(tuple(reversed(range(cls.markers))), (1, 2))]

    def _line(self, w: State, B: int) -> list[State]:
        return [self.cls.along(w, B, a) for a in range(self.cls.q)]

    def _examples(self, w: State, t: int) -> list[Example]:
        """The examples of D_w with tag t, labelled by λ_P(c_t(w))."""
        F, c = self.cls.cell(w, t), self.cls.value(w[1], t)
        return [((t, F, (min(b, c), max(b, c))), int(c > b)) for b in range(self.cls.q) if b != c]

    def _padding(self, w: State, tags: tuple[int, ...]) -> Move:
        avoids = [set(tags).isdisjoint(halfset) for halfset in self.cls.halfsets]
        line = self.line(w, avoids.index(self.fault != "seen-halfset"))
        return move(Counter(e for t in tags for v in line for e in self.examples(v, t)), line)

    def marginal(self, world: State) -> Mapping[Point, int]:
        return {x: 1 for t in range(self.cls.r) for x, _ in self.examples(world, t)}

    def moves(self, world: State, sample: Sample) -> Sequence[Move]:
        return [self.padding(world, tuple(sorted(x[0] for x, _ in sample.elements())))]

    def check_lines(self) -> None:
        """On each line: agreement at a visible tag, and both answers to every pair at a hidden."""
        cls, (w,) = self.cls, self.worlds
        for (B, halfset), t in product(enumerate(cls.halfsets), range(cls.r)):
            line = self.line(w, B)
            own = [(v, x, y) for v in line for x, y in self.examples(v, t)]
            if t in halfset:
                asked = Counter((x, cls.label(v, x)) for v, x, _ in own)
                pairs = [P for P in product(range(cls.q), repeat=2) if P[0] < P[1]]
                sound = asked == {((t, cls.cell(w, t), P), y): 1 for P in pairs for y in (0, 1)}
                problem = "ask each pair of colours at one cell, once with either answer"
            else:
                sound = all(cls.label(v, x) == y for v in line for _, x, y in own)
                problem = "agree on all of their examples"
            if not sound:
                where = f"in {cls.describe()}, the targets on a line in direction {set(halfset)}"
                raise Disproved(f"{where} do not {problem} at tag {t}", B=halfset, tag=t)


@LEMMAS.add("flower.line", *Flower.parameters, faults=SIGN | FLAT)
def line(fault: str | None, **statement: Any) -> Finding:
    game = Lines(fault, **statement)
    game.check_lines()
    cls = game.cls
    proves = (
        f"in {cls.describe()}, the targets on a B-line agree on all of their examples at each tag "
        "outside B; at each tag in B they share a cell, and ask each pair of colours exactly "
        "twice, once with either answer"
    )
    return Finding(True, proves, {"lines": len(cls.halfsets), "tags": cls.r}, game.symmetry)


@LEMMAS.add("flower.transcript", *Flower.parameters, faults=CHEATS | SIGN | SEEN_HALFSET)
def transcript(fault: str | None, **statement: Any) -> Finding:
    game = Lines(fault, **statement)
    proves = (
        f"in {game.cls.describe()}, for every clean sample of size {game.n}, the padded sample "
        "has no undefined point, is labelled alike by all targets on the chosen line, and is the "
        "same multiset, with the same chance, for each of them"
    )
    return Finding(True, proves, Outcome(game, fault).counts, game.symmetry)


@LEMMAS.add("flower.risk", *Flower.parameters, faults=CHEATS | IDLE | SIGN | FLAT)
def risk(fault: str | None, **statement: Any) -> Finding:
    game = Lines(fault, **statement)
    game.check_lines()
    outcome = Outcome(game, fault)
    # A learner that is not told the line can repeat what it saw, and toss a coin elsewhere.
    best, coin = outcome.best_risk(), outcome.unseen_mass() / 2
    subject = (
        f"in {game.cls.describe()}, with a uniform target and n = {game.n}, each pair of colours "
        "at a hidden tag occurs once with either answer, so the line-average error there is at "
        "least 1/2; overall, the best risk on the shuffled sample"
    ) + ("" if best == coin else ", even for a learner told the line,")
    more = outcome.counts | {"coin_learner_risk": str(coin)}
    return risk_finding(
        subject, game.n, best, ">=", Fraction(1, 4), "the claimed bound", game.symmetry, **more
    )
