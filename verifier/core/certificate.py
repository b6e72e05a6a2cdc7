"""A certificate's text, parsed once into typed values."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, NoReturn

from msgspec import UNSET, UnsetType, field

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.goal import Proof
from verifier.core.lemma import Lemma
from verifier.core.record import Record, parse
from verifier.core.values import UNDEFINED, Json
from verifier.errors import Rejected, require

FORMAT = "verify-certificate"
VERSION = 1


class Vocabulary(NamedTuple):
    """What the names in a certificate mean. Each function raises `InputError` at a bad one."""

    build_class: Callable[[Json], Definition]
    build_dimension: Callable[[Json], Dimension]
    rules: Mapping[str, type[Proof]]
    lemma: Callable[[str], Lemma]


class Lower(NamedTuple):
    bound: int
    witness: Record  # of the dimension's `witness_type`


class Upper(NamedTuple):
    bound: int
    proof: Proof


class DimensionCertificate(NamedTuple):
    cls: Definition
    dimension: Dimension
    lower: Lower | None
    upper: Upper | None


class LemmaCertificate(Record):
    lemma: str
    parameters: Json
    holds: bool
    evidence: Json


class _LowerFields(Record):
    bound: int
    witness: Json


class _UpperFields(Record):
    bound: int
    proof: Json


class _Fields(Record):
    """The outline of a certificate. The types of its parts depend on the names in it."""

    dimension: Json
    cls: Json = field(name="class")
    lower: _LowerFields | UnsetType = UNSET
    upper: _UpperFields | UnsetType = UNSET


def read(content: str | bytes, names: Vocabulary) -> DimensionCertificate | LemmaCertificate:
    body = _body(content)
    if "lemma" in body:
        return parse(body, LemmaCertificate, "the certificate")
    fields = parse(body, _Fields, "the certificate")
    dimension = names.build_dimension(fields.dimension)
    cls = names.build_class(_with_asterisk(fields.cls, dimension))
    lower = upper = None
    if fields.lower is not UNSET:
        witness = parse(fields.lower.witness, dimension.witness_type, "the witness")
        lower = Lower(fields.lower.bound, witness)
    if fields.upper is not UNSET:
        rule = fields.upper.proof.get("rule")
        require(isinstance(rule, str) and rule in names.rules, f"there is no rule {rule!r:.60}")
        proof = parse(fields.upper.proof, names.rules[str(rule)], "the proof")
        upper = Upper(fields.upper.bound, proof)
    return DimensionCertificate(cls, dimension, lower, upper)


def _with_asterisk(statement: Json, dimension: Dimension) -> Json:
    """Where a table does not say what its `*` means, the format decides."""
    match statement:
        case {"family": "table", "labels": list(labels)} if UNDEFINED in labels:
            multiclass = (
                dimension.name in ("ds", "list-ds", "natarajan", "graph") or len(labels) > 3
            )
            return {"asterisk": "label" if multiclass else "undefined"} | statement
    return statement


def _body(content: str | bytes) -> Json:
    """The JSON object, less its format and version."""
    try:
        body: Json = json.loads(
            content, object_pairs_hook=_unique, parse_float=_inexact, parse_constant=_inexact
        )
    except Rejected:
        raise
    except (ValueError, RecursionError) as error:
        raise Rejected(f"the file is truncated, or is not a certificate: {error}") from None
    require(
        isinstance(body, dict) and body.pop("format", "") == FORMAT, "this is not a certificate"
    )
    version = parse(body.pop("version", None), int, "the version")
    require(version == VERSION, f"format version {version} is unknown; this reads {VERSION}")
    return body


def _unique(pairs: list[tuple[str, Any]]) -> Json:
    """A repeated key could show one thing to a reader and another to the checker."""
    record = dict(pairs)
    require(len(record) == len(pairs), "a field appears twice")
    return record


def _inexact(number: str) -> NoReturn:
    raise Rejected(f"{number:.30} is not an integer; a certificate holds no floats")
