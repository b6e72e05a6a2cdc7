"""Audits: a paper's claims as data, each decided with a certificate."""

from verifier.audit.api import run
from verifier.audit.rechecking import recheck

__all__ = ["recheck", "run"]
