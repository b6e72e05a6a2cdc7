"""The paper's class, and those of its statements that are not about a dimension."""

from itertools import combinations, combinations_with_replacement, product


def unions(n, k):
    """The unions of at most k intervals of n points, as words."""
    intervals = [range(a, b) for a, b in combinations_with_replacement(range(n + 1), 2)]
    choices = combinations_with_replacement(intervals, k)
    return sorted({tuple(int(any(x in i for i in parts)) for x in range(n)) for parts in choices})


def avoids_the_pattern(n, k):
    members, pattern = set(unions(n, k)), (1, 0) * k + (1,)
    for word in product((0, 1), repeat=n):
        if (word in members) == (pattern in combinations(word, len(pattern))):
            return word
    return True


def closed_under_intersection(n, k):
    members = unions(n, k)
    for first, second in combinations(members, 2):
        if tuple(map(min, first, second)) not in members:
            return first, second
    return True
