"""What each dimension asks: conditions that the points and hypotheses of any witness would meet."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import Any

from verifier.core.dimensions.base import Dimension
from verifier.errors import Rejected, TooLarge, require
from verifier.formula.circuit import FALSE, Literal
from verifier.formula.formula import Formula
from verifier.formula.polynomial import Number, Polynomial, Symbol
from verifier.formula.question import Question
from verifier_encodings.unrolling import tree

MAX_POINTS = 64
MAX_SHATTERED = 12
MAX_DEPTH = 6
MAX_LEAVES = 2_000

Mixture = tuple[int, ...]  # a hypothesis, by places in the list of other hypotheses' coordinates


def _subsets(question: Question) -> Iterator[tuple[Hashable, int, int]]:
    """A hypothesis for each string of bits, all ones first, with each point and its bit there."""
    if question.size > MAX_SHATTERED:
        raise TooLarge(f"a question about a formula shatters at most {MAX_SHATTERED} points")
    for bits in product((1, 0), repeat=question.size):
        for x, bit in enumerate(bits):
            yield bits, x, bit


def cube(question: Question) -> None:
    """Every pattern of the formula's two labels."""
    labels = sorted((y for y in question.formula.label if y is not None), key=lambda y: y.constant)
    for h, x, bit in _subsets(question):
        question.demand(question.label(h, x).get(labels[bit], FALSE) if labels[1:] else FALSE)
    question.sort_points()


def box(question: Question) -> None:
    """Every mixture of two words that differ at each point."""
    ones, zeros = (1,) * question.size, (0,) * question.size
    question.demand(*(question.differ(ones, zeros, x) for x in range(question.size)))
    for h, x, bit in _subsets(question):
        question.demand(question.agree(h, ones if bit else zeros, x))
    question.sort_points()


def agreements(question: Question) -> None:
    """Each set of points is where some word agrees with the first."""
    first = (1,) * question.size
    for h, x, bit in _subsets(question):
        question.demand(question.agree(h, first, x) if bit else question.differ(h, first, x))
    question.sort_points()


def unrolled(question: Question, depth: int) -> None:
    """A pseudo-cube, followed from one word for `depth` steps. A solution need not close up."""
    if not 1 <= depth <= MAX_DEPTH or leaves(question.size, depth) > MAX_LEAVES:
        raise TooLarge(f"a tree is 1 to {MAX_DEPTH} deep, and has at most {MAX_LEAVES:,} leaves")
    for g, h, direction in tree(question.size, depth):
        question.demand(*neighbours(question, g, h, direction))
    question.sort_points()


def leaves(size: int, depth: int) -> int:
    return int(size * (size - 1) ** (depth - 1))


def neighbours(question: Question, g: Hashable, h: Hashable, direction: int) -> list[Literal]:
    """That the words of g and h differ at one point alone."""
    return [
        question.differ(g, h, x) if x == direction else question.agree(g, h, x)
        for x in range(question.size)
    ]


def staircase(question: Question) -> None:
    """Hypothesis i gives 1 at the points from i on, and nowhere before."""
    for i, x in product(range(question.size), repeat=2):
        question.demand(question.gives(i, x, 1) if i <= x else -question.gives(i, x, 1))


def departures(question: Question) -> None:
    """Point i is the first at which hypothesis i leaves the centre."""
    for i in range(question.size):
        question.demand(question.differ("centre", i, i))
        question.demand(*(question.agree("centre", i, x) for x in range(i)))


def levelled(question: Question, gap: Number) -> None:
    """Every pattern of values up to a level, and above it by the `gap` or more; or, with 0, by any.

    A point's level can be the greatest value below it, so it is an integer if all values are.
    """
    circuit, values = question.circuit, [y for y in question.formula.label if y is not None]
    integer = all(y.in_integers and all(type(c) is int for c in y.terms.values()) for y in values)
    question.levels = [Symbol(f"@level{x}", integer) for x in range(question.size)]

    def side(x: int, above: int, y: Polynomial) -> Literal:
        level = Polynomial.of(question.levels[x])
        if above and gap:
            return circuit.nonnegative(y - level - Polynomial.of(gap))
        return -circuit.nonnegative(level - y) if above else circuit.nonnegative(level - y)

    for h, x, bit in _subsets(question):
        question.demand(question.meets(h, x, partial(side, x, bit)))
    question.sort_points()


def flips(question: Question) -> None:
    """Hypothesis i differs from some word of two labels at point i alone."""
    question.hypothesis(0)
    for i, x in permutations(range(question.size), 2):
        question.demand(question.differ(i, x, x))
        if i < x:
            question.demand(question.distinct(i, x))
    question.sort_points()


def misses(question: Question, mixture: Mixture) -> Literal:
    """That the mixture of the flips' coordinates is no hypothesis, or does not give their word."""
    pool = [v for i in range(question.size) for v in question.hypothesis(i)]
    fits = len(mixture) == len(question.formula.hypothesis) and set(mixture) <= {*range(len(pool))}
    require(fits, "a mixture of the proof names the wrong coordinates")
    coordinates = question.hypotheses[mixture] = [pool[at] for at in mixture]
    wrong = [question.agree(mixture, x, x) for x in range(question.size)]
    return question.circuit.any([-question.is_hypothesis(coordinates), *wrong])


def hollow(question: Question, mixtures: Sequence[Mixture]) -> None:
    """Some of the points of a hollow star, and their flips. No mixture gives the missing word.

    It may miss that at another of the star's points, where these flips all give the word.
    """
    flips(question)
    for mixture in mixtures:
        here, other = misses(question, mixture), question.add_point()
        alike = [question.agree(0, i, other) for i in range(1, question.size)]
        there = question.circuit.all([*alike, question.differ(0, mixture, other)])
        question.demand(question.circuit.any([here, there]))


# With two labels, these dimensions are one: the size of the largest cube.
SHATTERING = frozenset({"vc", "partial-vc", "natarajan", "graph", "ds"})
LEVELLED = frozenset({"pseudo", "fat"})
# By dimension: conditions that can be met exactly if it reaches the number of points.
PATTERNS: dict[str, Callable[[Question, Any], None]] = {
    "vc": lambda question, _: box(question),
    "partial-vc": lambda question, _: box(question),
    "natarajan": lambda question, _: box(question),
    "graph": lambda question, _: agreements(question),
    "threshold": lambda question, _: staircase(question),
    "eluder": lambda question, _: departures(question),
    "pseudo": lambda question, _: levelled(question, 0),
    "fat": lambda question, fat: levelled(question, 2 * fat.gamma),
}
MONOTONE = SHATTERING | PATTERNS.keys()  # more points or hypotheses never lower these
ANSWERED = MONOTONE | {"hollow-star"}


def ask(
    formula: Formula,
    dimension: Dimension,
    size: int,
    depth: int = 0,
    mixtures: Sequence[Mixture] = (),
) -> Question:
    """A question that has a solution if the dimension is at least `size`."""
    if size > MAX_POINTS or len(mixtures) > MAX_LEAVES:
        raise TooLarge(f"a question has at most {MAX_POINTS} points and {MAX_LEAVES:,} mixtures")
    question, name = Question(formula, size), dimension.name
    if name == "ds" and depth and not mixtures:
        unrolled(question, depth)
    elif name == "hollow-star" and not depth:
        hollow(question, mixtures)
    elif depth or mixtures or not is_exact(formula, name):
        raise Rejected(f"no question of this shape bounds the {dimension.title} of this formula")
    elif formula.two_labels and name in SHATTERING:
        cube(question)
    else:
        PATTERNS[name](question, dimension)
    return question


def is_exact(formula: Formula, dimension: str) -> bool:
    """Whether a solution of the dimension's question is a witness."""
    return dimension in PATTERNS or (formula.two_labels and dimension in SHATTERING)
