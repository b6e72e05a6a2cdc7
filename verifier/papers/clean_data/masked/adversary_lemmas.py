"""The adversary that pads a sample of masked tables with the rows of a neighbouring table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import product

from verifier.core.lemma import Finding
from verifier.core.values import Point
from verifier.games.declaring import Disproved, Lemmas, size
from verifier.games.exact import risk_finding
from verifier.games.game import Game, Move, Sample, move
from verifier.games.play import Play
from verifier.papers.clean_data.halfsets import first_avoiding
from verifier.papers.clean_data.masked.definition import MaskedTables, flip
from verifier.papers.clean_data.masked.learner_lemmas import ONE_TARGET, SCALE, proper_learner

LEMMAS = Lemmas()
DRAWS = size("n", "the size of the clean sample; the scale is r = 2n", 1, 4)
MAX_LISTED_DRAWS = 2


def row(cls: MaskedTables, t: int, k: str) -> Point:
    """x_t(k): the table k under the mask of t."""
    return t, "".join("*" if t in B else bit for B, bit in zip(cls.halfsets, k, strict=True))


@LEMMAS.add("masked.neighbours", SCALE)
def neighbours(r: int, family: type[MaskedTables] = MaskedTables) -> Finding:
    cls = family(r)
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

    family = MaskedTables
    cls: MaskedTables

    def __init__(self, n: int) -> None:
        self.cls, self.n, self.budget = self.family(2 * n), n, n
        if n <= MAX_LISTED_DRAWS:
            self.worlds = self.cls.hypotheses
        else:
            self.worlds, self.symmetry = ["0" * len(self.cls.halfsets)], ONE_TARGET

    def marginal(self, world: str) -> Mapping[Point, int]:
        return {row(self.cls, t, world): 1 for t in range(self.cls.r)}

    def halfset(self, tags: Collection[int]) -> int:
        return first_avoiding(self.cls.halfsets, tags)

    def moves(self, world: str, sample: Sample) -> Sequence[Move]:
        tags = {x[0]: count for (x, _), count in sample.items()}
        w = flip(world, self.halfset(tags))
        matched = {(row(self.cls, t, w), (self.cls.r, w)): count for t, count in tags.items()}
        return [move(sample + Counter(matched), {world, w})]


@LEMMAS.add("masked.transcript", DRAWS)
def transcript(n: int, game: type[Padding] = Padding) -> Finding:
    play = Play(game(n))
    play.insist_on_twins(2)
    proves = (
        f"in {play.game.cls.describe()}, for every target and every clean sample of size {n}, some "
        "halfset avoids the observed tags, and the padded multiset is correctly labelled by both "
        f"neighbouring targets, is unchanged when they swap, and adds at most {n}"
    )
    return Finding(True, proves, play.counts, play.game.symmetry)


@LEMMAS.add("masked.risk", DRAWS)
def risk(n: int, game: type[Padding] = Padding) -> Finding:
    padding = game(n)
    play, cls = Play(padding), padding.cls
    for k, B in product(padding.worlds, range(len(cls.halfsets))):
        if (mass := play.error(flip(k, B), k)) != Fraction(1, 2):
            problem = f"h_{k} and h_{flip(k, B)} disagree on mass {mass}"
            raise Disproved(f"in {cls.describe()}, {problem}", tables=[k, flip(k, B)])
    # The proper learner is not told the twins, so where it meets the best risk, that is exact.
    best, proper = play.best_risk(), play.risk(proper_learner, max)
    if best != proper:
        problem = f"at n = {n} the proper learner's risk {proper} is not the best, {best}"
        raise Disproved(problem, best=str(best), proper=str(proper))
    subject = (
        f"in {cls.describe()}, with a uniform target and n = {n}, neighbouring targets disagree on "
        "half of the mass, and the best risk on the shuffled sample, which the proper learner "
        "attains,"
    )
    claimed = Fraction(1, 4)
    return risk_finding(
        subject, n, best, "=", claimed, "the claimed value", padding.symmetry, **play.counts
    )
