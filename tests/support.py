"""Short ways to build a class and certify it."""

import json

import numpy as np

from verifier import checker, dimensions, families
from verifier.checker import certificate
from verifier.families.matrix import Matrix
from verifier.proving import Options, prove
from verifier.proving.claim import Claim


def family(name, **parameters):
    return families.build({"family": name} | parameters)


def matrix(rows):
    """The class with these rows of labels."""
    cells = np.array([[str(y) for y in row] for row in rows], str)
    labels, codes = np.unique(cells, return_inverse=True)
    return Matrix(codes.reshape(cells.shape), labels.tolist())


def certify(dimension, cls, engine="auto", list_size=None, **claim):
    """Such as certify("vc", family("kn", N=7), at_most=2)."""
    statement = {"name": dimension} | ({"list_size": list_size} if list_size else {})
    return prove(cls, dimensions.build(statement), Claim.of(**claim), options=Options(engine))


def body_of(result):
    """A result's certificate, ready to tamper with."""
    return json.loads(result.certificate)


def check(body):
    """Check a certificate as if it had been read from a file."""
    return checker.check(certificate.loads(json.dumps(body)))
