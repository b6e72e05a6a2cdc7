"""The further quantities by brute force, from their definitions. A class is a list of rows."""

from itertools import combinations, permutations, product


def subsets(items):
    return [s for size in range(len(items) + 1) for s in combinations(items, size)]


def sequences(rows):
    return [order for s in subsets(range(len(rows[0]))) for order in permutations(s)]


def projection(rows, points):
    return {tuple(row[x] for x in points) for row in rows}


def threshold(rows):
    def has_steps(s):
        steps = {tuple(int(i <= j) for j in range(len(s))) for i in range(len(s))}
        return steps <= projection(rows, s)

    return max(len(s) for s in sequences(rows) if has_steps(s))


def dual_vc(rows):
    columns = list(zip(*set(map(tuple, rows)), strict=True))
    sets = subsets(range(len(columns[0])))
    return max(len(s) for s in sets if len(projection(columns, s)) == 2 ** len(s))


def eluder(rows):
    def eludes(h, s):
        return all(
            any(g[x] != h[x] and all(g[y] == h[y] for y in s[:i]) for g in rows)
            for i, x in enumerate(s)
        )

    return max(len(s) for s in sequences(rows) if any(eludes(h, s) for h in rows))


def hollow_star(rows):
    sizes = [0]
    for s in subsets(range(len(rows[0]))):
        words = projection(rows, s)
        for w in set(product((0, 1), repeat=len(s))) - words:
            if all((*w[:i], 1 - w[i], *w[i + 1 :]) in words for i in range(len(s))):
                sizes.append(len(s))
    return max(sizes)


def _with_levels(rows, levels, side):
    def shattered(s, at):
        signs = {tuple(side(row[x], r) for x, r in zip(s, at, strict=True)) for row in rows}
        return signs >= set(product((-1, 1), repeat=len(s)))

    sets = subsets(range(len(rows[0])))
    return max(len(s) for s in sets for at in product(levels, repeat=len(s)) if shattered(s, at))


def pseudo(rows):
    return _with_levels(rows, {y for row in rows for y in row}, lambda y, r: 1 if y >= r else -1)


def fat(rows, margin):
    levels = {y - margin for row in rows for y in row}
    return _with_levels(rows, levels, lambda y, r: (y >= r + margin) - (y <= r - margin))


def growth(rows, size):
    return max(len(projection(rows, s)) for s in combinations(range(len(rows[0])), size))


def nctd(rows):
    words, sets = sorted(set(map(tuple, rows))), subsets(range(len(rows[0])))

    def extends(taught, k):
        if len(taught) == len(words):
            return True
        h = words[len(taught)]
        return any(
            all(any(g[x] != h[x] for x in s + t) for g, t in zip(words, taught, strict=False))
            and extends([*taught, s], k)
            for s in sets
            if len(s) == k
        )

    return next(k for k in range(len(rows[0]) + 1) if extends([], k))


def compression(rows, unlabelled):
    """Give each sample a key in turn, and fix the key's word at the sample's points."""
    sets = subsets(range(len(rows[0])))[::-1]
    samples = [tuple(zip(s, w, strict=True)) for s in sets for w in sorted(projection(rows, s))]

    def extends(decoder, todo, k):
        if not todo:
            return True
        sample = dict(todo[0])
        parts = [part for part in subsets(todo[0]) if len(part) <= k]
        keys = [tuple(dict(part)) if unlabelled else part for part in parts]
        if any(key in decoder and sample.items() <= decoder[key].items() for key in keys):
            return extends(decoder, todo[1:], k)
        return any(
            all(decoder.get(key, {}).get(x, y) == y for x, y in sample.items())
            and extends(decoder | {key: decoder.get(key, {}) | sample}, todo[1:], k)
            for key in keys
        )

    return next(k for k in range(len(rows[0]) + 1) if extends({}, samples, k))
