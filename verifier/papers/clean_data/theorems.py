"""Which theorem of the Lean library in `lean/` restates a certificate's claim.

This covers what has no table for Lean's checker: all sizes, large masked tables, and flowers. A
statement is about Lean's definition of the class, which tests run against Python's. It is made of
fixed text and integers alone, and its proof fails unless the library implies both of its bounds.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from sympy import isprime

from verifier.classes.base import ConceptClass
from verifier.classes.field import Field
from verifier.core.checker import Bounds
from verifier.core.dimensions.base import Members
from verifier.core.values import Array, Point
from verifier.papers import Theorem
from verifier.papers.clean_data.flower.definition import HUB, Flower, State

# The particular flowers that the kernel handles within a minute or so.
MAX_SCALE = 8
MAX_TABLE_ORDER = 16  # of a field whose order is not prime
MAX_SEARCH_ORDER = 19  # where r = 4 and the bound is 3

UNION = "(I : Type) [DecidableEq I] [Nonempty I]"
HOLDS_MARKERS = {"markers": "true", "any": "false"}


class Value(NamedTuple):
    """A theorem that gives the exact dimension of a class, for all that is `given`."""

    theorem: str
    shattering: str
    given: str = ""


class Family(NamedTuple):
    """The theorems about each block and about unions, which all give the same number."""

    module: str
    exact: str
    values: list[Value]


class Proved(NamedTuple):
    statement: str
    proof: str


# By family and dimension. The fields `d` and `holds` come from the class's settings.
ALL_SIZES = {
    ("kn", "vc"): Family(
        "Kn",
        "2",
        [
            Value("kn_vc", "vc (kn N)", "(N : Nat) (_ : N ≥ 3)"),
            Value(
                "kn_union_vc",
                "vc (union false fun i => kn (N i))",
                "(I : Type) [DecidableEq I] (N : I → Nat) (_ : ∃ i, N i ≥ 3)",
            ),
        ],
    ),
    ("portal", "ds"): Family(
        "Portal",
        "{d:d}",
        [
            Value(
                "portal_product_ds",
                "ds (product {d:d} (portal G))",
                "(V : Type) [DecidableEq V] (G : Graph V) (_ : G.Bipartite) (_ : G.C4Free) "
                "(_ : Portal G)",
            ),
            Value(
                "portal_union_ds",
                "ds (namedUnion fun i => product {d:d} (portal (G i)))",
                f"{UNION} (V : I → Type) [∀ i, DecidableEq (V i)] (G : ∀ i, Graph (V i)) "
                "(_ : ∀ i, (G i).Bipartite) (_ : ∀ i, (G i).C4Free) (_ : ∀ i, Portal (G i))",
            ),
            Value(
                "plane_ds",
                "ds (product {d:d} (portal (plane K)))",
                "(K : Type) [Lean.Grind.Field K] [DecidableEq K]",
            ),
        ],
    ),
    ("masked", "ds"): Family(
        "Masked",
        "2",
        [
            Value("masked_ds", "ds (masked r)", "(r : Nat) (_ : r ≥ 2)"),
            Value(
                "masked_union_ds",
                "ds (namedUnion fun i => masked (r i))",
                f"{UNION} (r : I → Nat) (_ : ∀ i, r i ≥ 2)",
            ),
        ],
    ),
    ("cantor", "ds"): Family(
        "Cantor",
        "1",
        [
            Value("cantor_ds", "ds (cantor (.wide k L {holds}))", "(k L : Nat) (_ : k ≥ 1)"),
            Value(
                "cantor_union_ds",
                "ds (namedUnion fun i => cantor (.wide (k i) (L i) {holds}))",
                f"{UNION} (k L : I → Nat) (_ : ∀ i, k i ≥ 1)",
            ),
        ],
    ),
    ("cantor-rigid", "ds"): Family(
        "Cantor",
        "1",
        [
            Value("rigid_ds", "ds (cantor (.rigid k))", "(k : Nat) (_ : k ≥ 1)"),
            Value(
                "rigid_union_ds",
                "ds (namedUnion fun i => cantor (.rigid (k i)))",
                f"{UNION} (k : I → Nat) (_ : ∀ i, k i ≥ 1)",
            ),
        ],
    ),
}


def restate(bounds: Bounds) -> Theorem | None:
    """Both bounds as one theorem, if the library has one for this class and dimension."""
    cls = cast(ConceptClass, bounds.cls)
    stated = cls.blocks[0].statement
    about = stated["family"], bounds.dimension.name
    if about == ("flower", "partial-vc"):
        return _all_flowers(bounds) if stated["r"] == "all" else _flowers(bounds)
    if about in ALL_SIZES and "all" in stated.values():
        module, exact, values = ALL_SIZES[about]
        settings = {"d": stated.get("d"), "holds": HOLDS_MARKERS.get(stated.get("reading", ""))}
        values = [v._replace(shattering=v.shattering.format_map(settings)) for v in values]
        parts = [_implied(value, exact.format_map(settings), bounds) for value in values]
        return _theorem(f"Dimensions.{module}", parts)
    if about == ("masked", "ds") and not cls.listable:
        value = Value("masked_ds", f"ds (masked {stated['r']:d})")
        if _is_union(bounds):
            scales = _list(block.statement["r"] for block in cls.blocks)
            value = Value("masked_union_ds", f"ds (namedUnion fun i => masked ({scales}.get i))")
        return _theorem("Dimensions.Masked", [_implied(value, "2", bounds)])
    return None


def _is_union(bounds: Bounds) -> bool:
    return bool(bounds.cls.statement["family"] == "union")


def _theorem(module: str, parts: Sequence[Proved]) -> Theorem:
    statement, proof = parts[0]
    if len(parts) > 1:
        statement = " ∧ ".join(f"({part.statement})" for part in parts)
        proof = f"⟨{', '.join(f'({part.proof})' for part in parts)}⟩"
    return Theorem(f"CleanData.{module}", statement, proof, definitions="open CleanData")


def _between(shattering: str, bounds: Bounds, at_least: str, at_most: str) -> Proved:
    """The certificate's bounds, from a proof of each."""
    lower = f"AtLeast ({shattering}) {bounds.lower:d}"
    if bounds.upper is None:
        return Proved(lower, at_least)
    if bounds.lower == bounds.upper:
        return Proved(f"Exactly ({shattering}) {bounds.lower:d}", f"⟨{at_least}, {at_most}⟩")
    return Proved(f"{lower} ∧ AtMost ({shattering}) {bounds.upper:d}", f"⟨{at_least}, {at_most}⟩")


def _implied(value: Value, exact: str, bounds: Bounds) -> Proved:
    weakened = "value.1.mono (by decide)", "value.2.mono (by decide)"
    statement, proof = _between(value.shattering, bounds, *weakened)
    known = f"by apply {value.theorem} <;> first | assumption | decide"
    proof = f"have value : Exactly ({value.shattering}) {exact} := ({known}); {proof}"
    if not value.given:
        return Proved(statement, proof)
    return Proved(f"∀ {value.given}, {statement}", f"fun {value.given} => {proof}")


def _all_flowers(bounds: Bounds) -> Theorem:
    """Some flower reaches the lower bound, and none passes the upper."""
    some = f"∃ F, AtLeast (partialVC (flower F)) {bounds.lower:d}"
    parts = [Proved(some, "flower_reaches_five.imp fun _ five => five.2.2.mono (by decide)")]
    if bounds.upper is not None:
        each = f"∀ F, AtMost (partialVC (flower F)) {bounds.upper:d}"
        union = (
            "∀ (I : Type) [DecidableEq I] (F : I → Flower), "
            f"AtMost (partialVC (union none fun i => flower (F i))) {bounds.upper:d}"
        )
        parts += [
            Proved(each, "fun F => (flower_atMost_five F).mono (by decide)"),
            Proved(union, "fun _ _ F => (flower_union_atMost_five F).mono (by decide)"),
        ]
    return _theorem("Dimensions.Flower", parts)


def _flowers(bounds: Bounds) -> Theorem | None:
    """A flower or a union of some. The kernel evaluates the certificate's own witness."""
    blocks = cast(Sequence[Flower], cast(ConceptClass, bounds.cls).blocks)
    at_most = [_flower_at_most(block, bounds.upper) for block in blocks]
    if None in at_most:
        return None
    witness = bounds.witness if isinstance(bounds.witness, Members) else Members([], [])
    points, states = witness.points, witness.hypotheses
    if _is_union(bounds):
        listed = ", ".join(map(flower_term, blocks))
        shattering = f"partialVC (union none fun i => flower ([{listed}].get i))"
        each = "".join(f"List.forall_mem_cons.2 <| .intro ({proof}) <| " for proof in at_most)
        upper = f"Flower.listed_atMost <| {each}List.forall_mem_nil _"
        home = points[0][0] if points else 0
        members = [x for _, x in points], [w for block, w in states if block == home]
        lower = _flower_at_least(blocks[home], *members)
        lower = f"partialVC_union_atLeast ⟨{home:d}, by decide⟩ ({lower})"
    else:
        shattering, upper = f"partialVC (flower ({flower_term(blocks[0])}))", str(at_most[0])
        lower = _flower_at_least(blocks[0], points, states)
    return _theorem("Proofs.Flower.Instance", [_between(shattering, bounds, lower, upper)])


def _flower_at_most(flower: Flower, upper: int | None) -> str | None:
    """A proof of the bound, unless that or the flower itself is out of the library's reach."""
    if flower.r > MAX_SCALE or (flower.q > MAX_TABLE_ORDER and not isprime(flower.q)):
        return None
    if upper is None or upper >= 5:
        return "(Flower.atMost_five _).mono (by decide)"
    if upper >= flower.r:
        return "(Flower.atMost_scale _).mono (by decide)"
    if (flower.r, upper) == (4, 3) and flower.q <= MAX_SEARCH_ORDER:
        return "Flower.atMost_three rfl (by decide +kernel)"
    return None


def _flower_at_least(flower: Flower, points: Sequence[Point], states: Sequence[State]) -> str:
    """Lean takes the points at the cells of σ = id, where the engine finds them."""

    def curve(w: State) -> tuple[int, ...]:
        """(B, a, u, v), where w has the colours of (id, u + vz) moved by a along B."""
        if w[0][HUB] == HUB or all(flower.cell(w, t) == F for t, F, _ in points):
            return 0, 0, *w[1]
        B, a = flower.place(w[0][HUB])
        return B, a, *flower.along(w, B, flower.minus(a))[1]

    pairs = _tuples((t, *P) for t, _, P in points)
    curves = _tuples([*map(curve, states)] or [(0, 0, 0, 0)])  # any state shatters the empty set
    return f"Flower.atLeast_of_witness {pairs} {curves} (by decide +kernel)"


def flower_term(flower: Flower) -> str:
    field = field_term(flower.field)
    return f"Flower.numbered {flower.r:d} ({field}) {_list(flower.nodes)} {_list(flower.roots)}"


def field_term(field: Field) -> str:
    def packed(table: Array) -> int:
        return sum(int(entry) * field.q**place for place, entry in enumerate(table.ravel()))

    if isprime(field.q):
        return f"GF.residues {field.q:d}"
    return f"GF.tables {field.q:d} {packed(field.add):d} {packed(field.mul):d}"


def _list(numbers: Iterable[int]) -> str:
    return str([int(number) for number in numbers])


def _tuples(rows: Iterable[Iterable[int]]) -> str:
    return str([tuple(map(int, row)) for row in rows])
