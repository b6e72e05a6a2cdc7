"""The five shattering dimensions by brute force, straight from their definitions."""

from itertools import combinations, product


def rows_of(cls):
    return [tuple(cls.label(h, x) for x in cls.points) for h in cls.hypotheses]


def largest(rows, shattered):
    """The most points whose projection is `shattered`, as its subsets' are."""
    size = 0
    while any(
        shattered({tuple(row[x] for x in points) for row in rows}, size + 1)
        for points in combinations(range(len(rows[0])), size + 1)
    ):
        size += 1
    return size


def partial_vc(rows):
    labels = {y for row in rows for y in row} - {"*"}
    return largest(
        rows, lambda words, k: len(labels) == 2 and set(product(labels, repeat=k)) <= words
    )


def list_ds(rows, list_size):
    def neighbours(word, i, words):
        return sum(
            w[i] != word[i] and w[:i] + w[i + 1 :] == word[:i] + word[i + 1 :] for w in words
        )

    def has_pseudo_cube(words, k):
        while lonely := {
            w for w in words if any(neighbours(w, i, words) < list_size for i in range(k))
        }:
            words = words - lonely
        return bool(words)

    return largest(rows, has_pseudo_cube)


def natarajan(rows):
    def has_box(words, _):
        return any(
            all(a != b for a, b in zip(f, g, strict=True))
            and set(product(*zip(f, g, strict=True))) <= words
            for f, g in combinations(words, 2)
        )

    return largest(rows, has_box)


def graph(rows):
    def has_pivot(words, k):
        return any(
            len({tuple(a == b for a, b in zip(f, w, strict=True)) for w in words}) == 2**k
            for f in words
        )

    return largest(rows, has_pivot)


ORACLES = {
    "vc": partial_vc,
    "partial-vc": partial_vc,
    "ds": lambda rows: list_ds(rows, 1),
    "natarajan": natarajan,
    "graph": graph,
}
