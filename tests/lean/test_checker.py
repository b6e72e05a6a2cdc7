"""Lean's checker against the brute-force oracle, and on claims and hints that are false."""

import random
from dataclasses import replace

import pytest

from oracle import ORACLES, rows_of
from support import certify, family, matrix
from verifier.core.rules.branching import Branching, Node
from verifier.core.rules.branching.symmetry import Permutations
from verifier.errors import Rejected
from verifier.lean import compiled, kernel
from verifier.lean.listing import Listing, Witness
from verifier.lean.project import Unconfirmed

MULTICLASS = ("ds", "natarajan", "graph")
CASES = [
    *((dimension, "01") for dimension in ("vc", "partial-vc", *MULTICLASS)),
    *((dimension, "0011*") for dimension in ("partial-vc", *MULTICLASS)),
    *((dimension, labels) for dimension in MULTICLASS for labels in ("012", "0123", "001122*")),
]


def random_class(seed, labels):
    draw = random.Random(seed)
    height, width = draw.randint(1, draw.choice([8, 30, 150])), draw.randint(1, 6)
    return matrix([draw.choices(labels, k=width) for _ in range(height)])


def listing_of(dimension, cls):
    return Listing.of(certify(dimension, cls).bounds)


def falsified(listing):
    """Claims that are each one step too strong."""
    witness = listing.witness
    if witness and witness.points:
        yield replace(listing, upper=listing.upper - 1, witness=None)
        few = witness.hypotheses[: 2 ** len(witness.points) - 1]
        yield replace(listing, witness=replace(witness, hypotheses=few))
    everyone = list(range(listing.table.height))
    more = [x % listing.table.width for x in range(listing.upper + 1)]
    yield replace(listing, upper=None, witness=Witness(more, everyone))


@pytest.mark.parametrize(("dimension", "labels"), CASES)
def test_the_compiled_checker_accepts_the_value_and_no_other(project, dimension, labels):
    for seed in range(25):
        cls = random_class(seed, labels)
        listing = listing_of(dimension, cls)
        if "*" not in labels or dimension == "partial-vc":
            assert listing.upper == ORACLES[dimension](rows_of(cls))
        compiled.check_table(project, listing)
        for false in falsified(listing):
            with pytest.raises(Rejected):
                compiled.check_table(project, false)


@pytest.mark.parametrize(("dimension", "labels"), CASES)
def test_the_kernel_accepts_the_value_and_no_other(project, dimension, labels):
    draw = random.Random(0)
    listing = listing_of(dimension, matrix([draw.choices(labels, k=4) for _ in range(20)]))
    project.prove(kernel.table_theorem(listing))
    for false in falsified(listing):
        with pytest.raises(Unconfirmed, match="decide"):
            project.prove(kernel.table_theorem(false))


@pytest.mark.parametrize("dimension", MULTICLASS)
def test_labels_that_a_table_leaves_out_are_listed(project, dimension):
    cls = family("portal", q=3)
    listing = listing_of(dimension, cls)
    assert len(cls.table.rows) < cls.table.height * cls.table.width
    for x, lists in zip(cls.points, listing.columns(), strict=True):
        labels = [cls.label(h, x) for h in cls.hypotheses]
        fibres = {tuple(h for h, z in enumerate(labels) if z == y) for y in labels}
        assert sorted(tuple(sorted(rows)) for rows in lists) == sorted(fibres)
    compiled.check_table(project, listing)


@pytest.mark.parametrize("dimension", MULTICLASS)
@pytest.mark.parametrize(
    "cls",
    [family("portal", q=2, d=2), family("torus"), family("cantor-rigid", k=4), family("kn", N=9)],
    ids=repr,
)
def test_a_proofs_hints_hide_no_solution(project, dimension, cls):
    bounds = certify(dimension, cls).bounds
    listing = Listing.of(bounds)
    compiled.check_table(project, listing, bounds.proof)
    with pytest.raises(Rejected):
        compiled.check_table(project, replace(listing, upper=bounds.upper - 1), bounds.proof)


def test_a_loose_bound(project):
    listing = listing_of("vc", family("kn", N=4))
    loose = replace(listing, upper=10**9)
    compiled.check_table(project, loose)
    project.prove(kernel.table_theorem(loose))


def test_a_false_symmetry_hides_no_solution(project):
    """Point 0 is in no shattered pair, and the hint puts the pair {1, 2} in its orbit."""
    cls = matrix(["000", "001", "010", "011"])
    listing = replace(listing_of("vc", cls), upper=1, witness=None)
    rotation = Permutations(rows=list(range(4)), columns=[1, 2, 0])
    tree = Node(step="orbits", generators=[rotation], branches=[Node(column=0, step="count")])
    with pytest.raises(Rejected):
        compiled.check_table(project, listing, Branching(tree))


@pytest.mark.parametrize("order", [[], [0], [9, 2, 2, 1]])
def test_a_wrong_order_changes_no_verdict(project, order):
    listing = listing_of("vc", family("kn", N=5))
    proof = Branching(Node(step="sweep", order=order))
    compiled.check_table(project, listing, proof)
    with pytest.raises(Rejected):
        compiled.check_table(project, replace(listing, upper=1), proof)


def test_orbits_are_used(project, monkeypatch):
    """Without its symmetries, the Paley graph on 197 vertices would pass the time limit."""
    monkeypatch.setattr("verifier.lean.project.MAX_SECONDS", 120)
    squares = {i * i % 197 for i in range(197)}
    cls = matrix([[int((h - x) % 197 in squares) for x in range(197)] for h in range(197)])
    bounds = certify("vc", cls).bounds
    compiled.check_table(project, Listing.of(bounds), bounds.proof)
    with pytest.raises(Rejected):
        compiled.check_table(project, replace(Listing.of(bounds), upper=5), bounds.proof)
