"""Asilis, Dughmi and Pabbaraju, "When Clean Data Hurts" (arXiv:2608.20480)."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.goal import Proof
from verifier.core.lemma import Lemma
from verifier.papers import LeanLibrary, Paper, Theorem
from verifier.runtime.lazy import Lazy

if TYPE_CHECKING:
    from verifier.drawing.canvas import Diagram
    from verifier.engines.base import Engine


def _families() -> Iterator[Mapping[str, type[ConceptClass]]]:
    from verifier.papers.clean_data.kn.definition import CompleteGraph

    yield {"kn": CompleteGraph}
    from verifier.papers.clean_data.cantor.definition import Cantor, RigidCantor
    from verifier.papers.clean_data.flower.definition import Flower
    from verifier.papers.clean_data.masked.definition import MaskedTables
    from verifier.papers.clean_data.portal.definition import Portals

    yield {"portal": Portals, "masked": MaskedTables, "flower": Flower}
    yield {"cantor-rigid": RigidCantor, "cantor": Cantor}


def _all_sizes() -> Iterator[Mapping[str, type[ConceptClass]]]:
    from verifier.papers.clean_data.cantor.laws import AllCantors, AllRigidCantors
    from verifier.papers.clean_data.flower.laws import AllFlowers
    from verifier.papers.clean_data.kn.laws import AllCompleteGraphs
    from verifier.papers.clean_data.masked.laws import AllMaskedTables
    from verifier.papers.clean_data.portal.laws import AllPortals

    yield {"kn": AllCompleteGraphs, "portal": AllPortals, "masked": AllMaskedTables}
    yield {"flower": AllFlowers, "cantor-rigid": AllRigidCantors, "cantor": AllCantors}


def _rules() -> list[type[Proof]]:
    from verifier.papers.clean_data.flower.rule import FlowerCases

    return [FlowerCases]


def _lemmas() -> Mapping[str, Lemma]:
    from verifier.papers.clean_data.lemmas import LEMMAS

    return LEMMAS


def _engines() -> list[type["Engine"]]:
    from verifier.papers.clean_data.flower.engine import AllFlowersSat, FlowerSearch
    from verifier.papers.clean_data.masked.engine import MaskedSat

    return [AllFlowersSat, FlowerSearch, MaskedSat]


def _diagrams() -> dict[str, "Diagram"]:
    from verifier.papers.clean_data.flower import picture as flower
    from verifier.papers.clean_data.kn import picture as kn
    from verifier.papers.clean_data.portal import picture as portal

    return {"kn": kn.diagram, "portal": portal.diagram, "flower": flower.diagram}


def _restate(bounds: Bounds) -> Theorem | None:
    from verifier.papers.clean_data.theorems import restate

    return restate(bounds)


PAPER = Paper(
    audit_file=Path(__file__).with_name("paper.toml"),
    families=Lazy(_families),
    all_sizes=Lazy(_all_sizes),
    rules=_rules,
    lemmas=_lemmas,
    engines=_engines,
    diagrams=_diagrams,
    lean=LeanLibrary("CleanData", Path(__file__).with_name("lean"), _restate),
)
