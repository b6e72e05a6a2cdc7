"""Teaching and compression schemes of at most k examples, for a list of different words."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from verifier_encodings.cnf import CNF

Word = tuple[int, ...]
Points = tuple[int, ...]
Key = tuple[Points, Word]  # what a decoder is given: points, and their labels or none


def non_clashing(words: Sequence[Word], k: int) -> CNF:
    """teaches(h, x): word h's teaching set holds x. more(h, x, i): and over i points up to x."""
    cnf, points = CNF(), range(len(words[0]))
    teaches = [[cnf.var("teaches", h, x) for x in points] for h in range(len(words))]
    for h, own in enumerate(teaches):
        for x in points:
            cnf.add(-own[x], cnf.var("more", h, x, 0))
            cnf.add(-cnf.var("more", h, x, k))
            for i in range(k if x else 0):
                before = cnf.var("more", h, x - 1, i)
                cnf.add(-before, cnf.var("more", h, x, i))
                cnf.add(-before, -own[x], cnf.var("more", h, x, i + 1))
    for g, h in combinations(range(len(words)), 2):
        cnf.add(*(teaches[f][x] for x in points if words[g][x] != words[h][x] for f in (g, h)))
    return cnf


def compression(words: Sequence[Word], k: int, unlabelled: bool) -> CNF:
    """says(key, x, y): the key's word has y at x. serves: a key's word fits a sample.

    With labels, a key's word has the key's own, so a sample of k points or fewer serves itself.
    """
    cnf, width = CNF(), len(words[0])
    labels = [sorted(set(column)) for column in zip(*words, strict=True)]
    says = {}
    for each in keys(words, k, unlabelled):
        says[each] = at = [[cnf.var("says", each, x, y) for y in labels[x]] for x in range(width)]
        for literals in at:
            cnf.exactly_one(literals)
        for x, y in zip(*each, strict=False):
            cnf.add(at[x][y])
    for points in subsets(range(width), 0 if unlabelled else k + 1, width):
        parts = list(subsets(points, 0, k))
        for sample in projection(words, points):
            word, offers = dict(zip(points, sample, strict=True)), []
            for kept in parts:
                at = says[key(kept, word, unlabelled)]
                offers.append(serves := cnf.var("serves", len(cnf.variables)))
                cnf.implies(serves, [at[x][word[x]] for x in points if unlabelled or x not in kept])
            cnf.add(*offers)
    return cnf


def key(points: Points, word: Word | dict[int, int], unlabelled: bool) -> Key:
    return points, () if unlabelled else tuple(word[x] for x in points)


def keys(words: Sequence[Word], k: int, unlabelled: bool) -> list[Key]:
    return [
        (points, sample)
        for points in subsets(range(len(words[0])), 0, k)
        for sample in ([()] if unlabelled else projection(words, points))
    ]


def projection(words: Sequence[Word], points: Points) -> list[Word]:
    return sorted({tuple(word[x] for x in points) for word in words})


def subsets(points: Sequence[int], least: int, most: int) -> Iterator[Points]:
    for size in range(least, most + 1):
        yield from combinations(points, size)
