"""Asilis, Dughmi and Pabbaraju, "When Clean Data Hurts" (arXiv:2608.20480)."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.classes.base import ConceptClass
from verifier.core.checker import Bounds
from verifier.core.lemma import Lemma
from verifier.papers import LeanLibrary, Paper, Theorem
from verifier.papers.clean_data.cantor.definition import Cantor, RigidCantor
from verifier.papers.clean_data.cantor.laws import AllCantors, AllRigidCantors
from verifier.papers.clean_data.flower.definition import Flower
from verifier.papers.clean_data.flower.laws import AllFlowers
from verifier.papers.clean_data.flower.rule import FlowerCases
from verifier.papers.clean_data.kn.definition import CompleteGraph
from verifier.papers.clean_data.kn.laws import AllCompleteGraphs
from verifier.papers.clean_data.masked.definition import MaskedTables
from verifier.papers.clean_data.masked.laws import AllMaskedTables
from verifier.papers.clean_data.portal.definition import Portals
from verifier.papers.clean_data.portal.laws import AllPortals

if TYPE_CHECKING:
    from verifier.drawing.canvas import Diagram
    from verifier.engines.base import Engine


def _lemmas() -> Mapping[str, Lemma]:
    from verifier.papers.clean_data.lemmas import LEMMAS

    return LEMMAS


def _engines() -> list[type["Engine"]]:
    from verifier.papers.clean_data.flower.engine import AllFlowersSat, FlowerSearch
    from verifier.papers.clean_data.masked.engine import MaskedSat

    return [AllFlowersSat, FlowerSearch, MaskedSat]


def _diagrams() -> dict[type[ConceptClass], "Diagram"]:
    from verifier.papers.clean_data.flower import picture as flower
    from verifier.papers.clean_data.kn import picture as kn
    from verifier.papers.clean_data.portal import picture as portal

    return {CompleteGraph: kn.diagram, Portals: portal.diagram, Flower: flower.diagram}


def _restate(bounds: Bounds) -> Theorem | None:
    from verifier.papers.clean_data.theorems import restate

    return restate(bounds)


PAPER = Paper(
    audit_file=Path(__file__).with_name("paper.toml"),
    families={
        "kn": CompleteGraph,
        "portal": Portals,
        "masked": MaskedTables,
        "flower": Flower,
        "cantor-rigid": RigidCantor,
        "cantor": Cantor,
    },
    all_sizes={
        "kn": AllCompleteGraphs,
        "portal": AllPortals,
        "masked": AllMaskedTables,
        "flower": AllFlowers,
        "cantor-rigid": AllRigidCantors,
        "cantor": AllCantors,
    },
    rules=[FlowerCases],
    lemmas=_lemmas,
    engines=_engines,
    diagrams=_diagrams,
    lean=LeanLibrary("CleanData", Path(__file__).with_name("lean"), _restate),
)
