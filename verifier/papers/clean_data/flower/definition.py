"""The flower: a partial binary class whose targets lie on cyclic lines.

Each halfset B of [r] has a petal of markers e_{B,c}, c ∈ GF(q), and all e_{B,0} are one hub.
The rotation τ_{B,a} adds a on the B-petal. The tag t sees O_t: the petals with t ∉ B, less the hub.
A hypothesis is a state (σ, (u, v)): a bijection σ of the markers, and p(z) = u + vz.
A point is (t, F, P): a tag, an injective table F on O_t, and two colours in rising order.
The hypothesis says which colour of P its owner at the cell (t, F) has, or else is undefined.

Halfsets, markers and field elements go by number; σ and F list their values in order.
The formulas for the markers, the owner, the labels and the lines are reconstructed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.classes.field import galois_field
from verifier.core.parameter import Parameter
from verifier.core.values import UNDEFINED, Array, Hypothesis, Label, Point
from verifier.errors import InputError, TooLarge
from verifier.papers.clean_data.halfsets import halfsets
from verifier.wording import braces

HUB = 0
NAME_LENGTH = 60

Affine = tuple[int, int]
State = tuple[tuple[int, ...], Affine]
Cell = tuple[int, ...]


@dataclass(repr=False, eq=False)
class Flower(ConceptClass):
    """States of a marker flower over GF(q), each asked for the colour of its owner at a cell."""

    r: int
    q: int
    z: Sequence[int] | None = None
    alpha: Sequence[int] | None = None

    parameters = (
        Parameter("r", "the scale, an even number", "size", required=True, minimum=2),
        Parameter("q", "the field's order, a prime power above r + C(r, r/2)", required=True),
        Parameter("z", "a field element for each tag; by default 0, 1, …", "ints"),
        Parameter("alpha", "a field element for each halfset; by default r, r + 1, …", "ints"),
    )
    example = "partial-vc flower --r 4 --q 11 --below 19"
    outside = UNDEFINED
    partial = True
    alphabet = frozenset({0, 1})

    def __post_init__(self) -> None:
        self.halfsets = halfsets(self.r)
        r, m = self.r, len(self.halfsets)
        if self.q <= r + m:
            raise InputError(f"q = {self.q} is too small: it must exceed r + m = {r} + {m}")
        self.field = galois_field(self.q)
        self.nodes = self._elements("--z", self.z, range(r), "tag")  # z_t
        self.roots = self._elements("--alpha", self.alpha, range(r, r + m), "halfset")  # α_B
        if shared := set(self.nodes) & set(self.roots):
            raise InputError(f"{min(shared)} is both a z and an α; they must all be distinct")
        self.markers = 1 + m * (self.q - 1)

    def _elements(
        self, flag: str, given: Sequence[int] | None, default: range, each: str
    ) -> tuple[int, ...]:
        values = tuple(default if given is None else given)
        if len(values) != len(default):
            raise InputError(f"{flag} needs {len(default)} elements, one for each {each}")
        if not all(0 <= value < self.q for value in values):
            raise InputError(f"{flag} takes field elements by number, from 0 to {self.q - 1}")
        if len(set(values)) < len(values):
            raise InputError(f"{flag} repeats an element; they must all be distinct")
        return values

    def petal(self, B: int) -> Array:
        """The markers e_{B,c}, by c."""
        return np.append(HUB, B * (self.q - 1) + np.arange(1, self.q))

    def place(self, marker: int) -> tuple[int, int]:
        """The B and the c of a marker e_{B,c} other than the hub."""
        B, rest = divmod(marker - 1, self.q - 1)
        return B, rest + 1

    def rotation(self, B: int, a: int) -> Array:
        """τ_{B,a}, as the image of each marker."""
        tau, petal = np.arange(self.markers), self.petal(B)
        tau[petal] = petal[self.field.add[a]]
        return tau

    def visible_petals(self, t: int) -> list[int]:
        return [B for B, halfset in enumerate(self.halfsets) if t not in halfset]

    @cached_property
    def visible(self) -> list[Array]:
        """O_t, for each tag t."""
        return [
            np.concatenate([self.petal(B)[1:] for B in self.visible_petals(t)])
            for t in range(self.r)
        ]

    def value(self, p: Affine, t: int) -> int:
        """p(z_t)."""
        return int(self.field.add[p[0], self.field.mul[p[1], self.nodes[t]]])

    def phi(self, B: int) -> Affine:
        """φ_B(z) = z − α_B."""
        return self.minus(self.roots[B]), 1

    def slopes(self, tags: Sequence[int]) -> list[list[int]]:
        """For each halfset B and each of the tags: φ_B(z_t) if the tag sees B, and else 0."""
        return [
            [0 if t in halfset else self.value(self.phi(B), t) for t in tags]
            for B, halfset in enumerate(self.halfsets)
        ]

    def minus(self, a: int) -> int:
        return int(self.field.sub[0, a])

    def along(self, w: State, B: int, a: int) -> State:
        """(σ∘τ_{B,a}, p + aφ_B): the state w_a of the B-line through w."""
        sigma, p = w
        u, v = self.field.add[p, self.field.mul[a, self.phi(B)]].tolist()
        return tuple(np.take(sigma, self.rotation(B, a)).tolist()), (u, v)

    def cell(self, w: State, t: int) -> Cell:
        """F_t(w) = σ|O_t."""
        return tuple(np.take(w[0], self.visible[t]).tolist())

    def owners(self, w: State, t: int, F: Cell) -> Iterator[State]:
        """Each owner of w at the cell: w itself, or w with one visible rotation undone."""
        sigma, table, seen = np.array(w[0]), np.array(F), self.visible[t]
        if np.array_equal(sigma[seen], table):
            yield w
        # τ_{B,−a} sends e_{B,a} to the hub, so only a rotation with F(e_{B,a}) = σ(hub) can fit.
        for B, a in map(self.place, seen[table == sigma[HUB]].tolist()):
            if np.array_equal(sigma[self.rotation(B, self.minus(a))[seen]], table):
                yield self.along(w, B, self.minus(a))

    def colour(self, w: State, t: int, F: Cell) -> int | None:
        """p_own(z_t), if w has an owner at the cell."""
        owner = next(self.owners(w, t, F), None)
        return None if owner is None else self.value(owner[1], t)

    def label(self, h: Hypothesis, x: Point) -> Label:
        t, F, P = x
        colour = self.colour(h, t, F)
        return P.index(colour) if colour in P else UNDEFINED

    def has_point(self, x: Point) -> bool:
        match x:
            case (int(t), tuple(F), (int(low), int(high))) if 0 <= t < self.r:
                return 0 <= low < high < self.q and self._injective(F, len(self.visible[t]))
        return False

    def has_hypothesis(self, h: Hypothesis) -> bool:
        match h:
            case (tuple(sigma), (int(u), int(v))):
                return 0 <= u < self.q and 0 <= v < self.q and self._injective(sigma, self.markers)
        return False

    def _injective(self, table: tuple[object, ...], length: int) -> bool:
        markers = all(type(y) is int and 0 <= y < self.markers for y in table)
        return markers and len(table) == len(set(table)) == length

    def _too_large(self) -> TooLarge:
        return TooLarge(
            f"the class is too large to list: it has {self.markers}!·{self.q**2} states"
        )

    @cached_property
    def points(self) -> Sequence[Point]:
        raise self._too_large()

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        raise self._too_large()

    def describe(self) -> str:
        given = (("z", self.z), ("α", self.alpha))
        lists = "".join(f", {name} = {','.join(map(str, v))}" for name, v in given if v is not None)
        return f"the flower class at r = {self.r}, q = {self.q}{lists}"

    def point_name(self, x: Point) -> str:
        t, F, P = x
        return f"tag {t}, {self._table_name(self.visible[t], F)}, {braces(P)}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        sigma, (u, v) = h
        return f"σ = {self._table_name(np.arange(self.markers), sigma)}, p = {u} + {v}z"

    def _table_name(self, domain: Array, table: Sequence[int]) -> str:
        """The identity or a rotation by name, and any other table by the markers that it moves."""
        moved = [(x, y) for x, y in zip(domain.tolist(), table, strict=True) if x != y]
        if not moved:
            return "id"
        B, _ = self.place(moved[-1][0])
        for a in range(1, self.q):
            if np.array_equal(self.rotation(B, a)[domain], table):
                return f"τ({braces(self.halfsets[B])},{a})"
        arrows = " ".join(f"{x}→{y}" for x, y in moved)
        return arrows if len(arrows) <= NAME_LENGTH else f"a table that moves {len(moved)} markers"
