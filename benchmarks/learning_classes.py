"""Structured binary classes, as tables with a row for each hypothesis."""

from itertools import combinations, product

import numpy as np


def random(height: int, width: int) -> np.ndarray:
    return np.random.default_rng(0).integers(0, 2, (height, width))


def intervals(n: int) -> np.ndarray:
    x = np.arange(n)
    return np.array([x < 0] + [(a <= x) & (x <= b) for a in range(n) for b in range(a, n)])


def down_closure(faces: list, n: int) -> np.ndarray:
    sets = {c for f in faces for r in range(len(f) + 1) for c in combinations(sorted(f), r)}
    return np.array([[x in members for x in range(n)] for members in sorted(sets)])


def ball(n: int) -> np.ndarray:
    return down_closure(list(combinations(range(n), 3)), n)


def downset(faces: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    return down_closure([rng.choice(40, 6, replace=False) for _ in range(faces)], 40)


def plane(q: int) -> np.ndarray:
    """The lines of the projective plane of a prime order."""
    vectors = product(range(q), repeat=3)
    points = np.array([v for v in vectors if next(filter(None, v), 0) == 1])
    return points @ points.T % q == 0


def boxes(n: int) -> np.ndarray:
    side = intervals(n)
    return np.unique((side[:, None, :, None] & side[:, None, :]).reshape(-1, n * n), axis=0)


def cuts(scores: np.ndarray) -> np.ndarray:
    """Both sides of every threshold on each row of scores."""
    n = scores.shape[1]
    above = (scores.argsort().argsort()[:, None] >= np.arange(n + 1)[:, None]).reshape(-1, n)
    return np.unique(np.vstack([above, ~above]), axis=0)


def halfplanes(n: int) -> np.ndarray:
    points = np.random.default_rng(0).normal(size=(n, 2))
    almost_across = np.array([[1e-9, 1], [-1, 1e-9]])
    normals = np.array([(q - p) @ almost_across for p, q in combinations(points, 2)])
    return cuts(normals @ points.T)


def stumps(n: int, features: int = 5) -> np.ndarray:
    return cuts(np.random.default_rng(0).random((features, n)))


def small_trees(n: int) -> np.ndarray:
    """The conjunctions of two stumps."""
    one = stumps(n, 2)
    return np.unique((one[:, None] & one).reshape(-1, n), axis=0)


def steiner_triples(bits: int) -> np.ndarray:
    points = range(1, 2**bits)
    triples = [(a, b, a ^ b) for a, b in combinations(points, 2) if a ^ b > b]
    return np.array([[x in triple for x in points] for triple in triples])


def cyclic_code(polynomial: str, length: int) -> np.ndarray:
    first = [int(bit) for bit in polynomial.ljust(length, "0")]
    basis = np.array([np.roll(first, i) for i in range(length - len(polynomial) + 1)])
    return np.array(list(product((0, 1), repeat=len(basis)))) @ basis % 2


def power(words: list[str], exponent: int) -> np.ndarray:
    """A product of copies of the class that the words' rotations form."""
    rotations = sorted({word[i:] + word[:i] for word in words for i in range(len(word))})
    return np.array([list(map(int, "".join(p))) for p in product(rotations, repeat=exponent)])
