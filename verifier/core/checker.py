"""The checker. It rebuilds the class from the certificate's statement, and trusts nothing else."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from verifier.core.certificate import DimensionCertificate, LemmaCertificate, Vocabulary, read
from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.goal import Goal, Proof
from verifier.core.lemma import Finding, Lemma
from verifier.core.record import Record
from verifier.errors import InputError, Rejected, TooLarge, require
from verifier.runtime.workers import Workers

MAX_BOUND = 10**9


@dataclass(frozen=True)
class Bounds:
    """What an accepted certificate proves about a dimension."""

    cls: Definition
    dimension: Dimension
    lower: int = 0
    upper: int | None = None
    witness: Record | None = None
    proof: Proof | None = None
    reason: str | None = None  # why the upper bound holds
    assumes: tuple[str, ...] = ()  # the written lemmas that the bounds rest on
    trust: str = "python"  # what confirmed them: or `lean-compiled`, or `lean-kernel`
    trust_note: str | None = None  # what Lean did, if it was asked

    @property
    def proves(self) -> str:
        points = self.witness.points if isinstance(self.witness, Members) else ()
        conclusion = self.cls.conclusion(self.dimension.title, self.lower, self.upper)
        return conclusion + self.cls.witness_remark(self.dimension.name, self.lower, points)


def check(content: str | bytes, names: Vocabulary, workers: Workers) -> Bounds | Finding:
    """What the certificate proves. Raises `Rejected` unless all of it is right."""
    with rejecting_bad_statements():
        certificate = read(content, names)
        if isinstance(certificate, LemmaCertificate):
            return _finding(certificate, names.lemma(certificate.lemma))
        return _bounds(certificate, workers)


@contextmanager
def rejecting_bad_statements() -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise
    except InputError as error:
        raise Rejected(f"its statement is not valid: {error}") from None
    except RecursionError:
        raise Rejected("it is nested too deeply") from None


def _bounds(certificate: DimensionCertificate, workers: Workers) -> Bounds:
    cls, dimension = certificate.cls, certificate.dimension
    dimension.admit(cls)
    lower, witness = certificate.lower or (0, None)
    upper, proof = certificate.upper or (None, None)
    reason, assumes = None, cls.assumes
    if witness is not None:
        shown = dimension.check_witness(cls, witness)
        require(shown == lower, f"the witness shows {shown}, not the stated lower bound {lower}")
        assumes += cls.witness_assumes
    if upper is not None and proof is not None:
        require(lower <= upper <= MAX_BOUND, "the upper bound is below the lower or out of range")
        argument = proof.check(Goal(cls, dimension, upper + 1, workers))
        reason, assumes = argument.reason, assumes + argument.assumes
    assumes = tuple(dict.fromkeys(assumes))
    return Bounds(cls, dimension, lower, upper, witness, proof, reason, assumes)


def _finding(stated: LemmaCertificate, lemma: Lemma) -> Finding:
    finding = lemma.evaluate(stated.parameters, stated.lemma)
    require(stated.holds == finding.holds, "the stated verdict is wrong")
    evidence = {json.dumps(each.evidence, sort_keys=True) for each in (stated, finding)}
    require(len(evidence) == 1, "the stated evidence is wrong")
    return finding
