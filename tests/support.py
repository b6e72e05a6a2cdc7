"""Short ways to build a class and certify it."""

import json
from pathlib import Path

import numpy as np

from verifier import registry
from verifier.classes.matrix import Matrix
from verifier.core.certificate import LemmaCertificate
from verifier.proving.checking import check_content
from verifier.proving.claim import Claim
from verifier.proving.pipeline import Options, prove
from verifier.proving.writing import text_of
from verifier.report.result import Result

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def family(name, **parameters):
    return registry.build_class({"family": name} | parameters)


def matrix(rows, asterisk="undefined"):
    """The class with these rows of labels."""
    cells = np.array([[str(y) for y in row] for row in rows], str)
    labels, codes = np.unique(cells, return_inverse=True)
    return Matrix(codes.reshape(cells.shape), labels.tolist(), asterisk=asterisk)


def certify(dimension, cls, engine="auto", list_size=None, **claim):
    """Such as certify("vc", family("kn", N=7), at_most=2)."""
    statement = {"name": dimension} | ({"list_size": list_size} if list_size else {})
    which = registry.build_dimension(statement)
    return Result.of(prove(cls, which, Claim.of(**claim), options=Options(engine)))


def body_of(result):
    """A result's certificate, ready to tamper with."""
    return json.loads(result.certificate)


def check(body):
    """Check a certificate as if it had been read from a file."""
    return check_content(json.dumps(body))


def lemma_certificate(name, parameters):
    finding = registry.lemma(name).evaluate(parameters, name)
    return text_of(LemmaCertificate(name, parameters, finding.holds, finding.evidence))
