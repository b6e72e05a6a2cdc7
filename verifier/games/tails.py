"""How often a learner errs on clean samples, for one target and one marginal at a time."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from verifier.classes.base import ConceptClass
from verifier.core.lemma import Finding
from verifier.core.values import Hypothesis, Point
from verifier.errors import InputError
from verifier.games.exact import shown
from verifier.games.game import Learner, samples

Setting = tuple[Hypothesis, Mapping[Point, int]]  # a target, and weights in proportion to masses


def failure_chance(
    cls: ConceptClass, learner: Learner, setting: Setting, n: int, allowed: Fraction
) -> Fraction:
    """The chance that the learner has no output, or one whose error exceeds `allowed`."""
    target, marginal = setting
    weights = Counter({(x, cls.label(target, x)): w for x, w in marginal.items() if w})

    @cache
    def fails(h: Hypothesis) -> bool:
        wrong = sum(w for (x, y), w in weights.items() if cls.label(h, x) != y)
        return wrong > allowed * weights.total()

    failing = sum(
        chance
        for sample, chance in samples(weights, n)
        if max(map(fails, learner(cls, sample)), default=True)
    )
    return Fraction(failing, weights.total() ** n)


def tail_finding(
    cls: ConceptClass,
    learner: Learner,
    settings: list[Setting],
    n: int,
    *,
    allowed: Fraction,
    bound: Fraction,
    subject: str,
    formula: str,
    assumes: tuple[str, ...] = (),
) -> Finding:
    """Hold the greatest chance of failure against a bound, which must be able to fail."""
    if bound >= 1:
        raise InputError(f"n = {n} is too small: the bound {formula} is not below 1")
    chances = [failure_chance(cls, learner, setting, n, allowed) for setting in settings]
    chance = max(chances)
    target, marginal = settings[chances.index(chance)]
    masses = {
        cls.point_name(x): str(Fraction(w, sum(marginal.values()))) for x, w in marginal.items()
    }
    proves = (
        f"in {cls.describe()}, with {n} clean examples, {subject} has error above {allowed} with "
        f"chance {shown(chance)} in the worst case, which "
        f"{'is at most' if chance <= bound else 'exceeds'} {formula} = {shown(bound)}"
    )
    worst = {"target": cls.hypothesis_name(target), "masses": masses}
    evidence = {"n": n, "chance": str(chance), "bound": str(bound), "cases": len(settings)}
    return Finding(chance <= bound, proves, evidence | {"worst": worst}, assumes)
