"""What each dimension asks: conditions that the points and hypotheses of any witness would meet."""

from collections.abc import Callable, Hashable, Iterator
from itertools import product

from verifier.errors import Rejected, TooLarge
from verifier.formula.circuit import FALSE, Literal
from verifier.formula.formula import Formula
from verifier.formula.question import Question
from verifier_encodings.unrolling import tree

MAX_POINTS = 12
MAX_DEPTH = 6
MAX_LEAVES = 2_000


def _subsets(question: Question) -> Iterator[tuple[Hashable, int, int]]:
    """A hypothesis for each string of bits, all ones first, with each point and its bit there."""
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


# With two labels, these dimensions are one: the size of the largest cube.
SHATTERING = frozenset({"vc", "partial-vc", "natarajan", "graph", "ds"})
PATTERNS: dict[str, Callable[[Question], None]] = {
    "vc": box,
    "partial-vc": box,
    "natarajan": box,
    "graph": agreements,
}
ANSWERED = SHATTERING | PATTERNS.keys()


def pattern_of(formula: Formula, dimension: str) -> Callable[[Question], None] | None:
    """Conditions that can be met exactly if the dimension reaches the number of points."""
    return cube if formula.two_labels and dimension in SHATTERING else PATTERNS.get(dimension)


def ask(formula: Formula, dimension: str, size: int, depth: int = 0) -> Question:
    """A question that has a solution if the dimension is at least `size`."""
    if size > MAX_POINTS:
        raise TooLarge(f"a question about a formula has at most {MAX_POINTS} points")
    question, pattern = Question(formula, size), pattern_of(formula, dimension)
    if pattern and not depth:
        pattern(question)
    elif dimension == "ds" and depth:
        unrolled(question, depth)
    else:
        raise Rejected(f"no question of depth {depth} bounds `{dimension}` on this formula")
    return question
