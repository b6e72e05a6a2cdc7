"""A field that nothing checks is rejected, in whichever object of a certificate it stands."""

import json

import pytest

from support import ROOT, check
from verifier.errors import Rejected

CERTIFICATES = sorted((ROOT / "certificates").rglob("*.cert.json"))


def objects(value, place="$"):
    """Each object with its place, in which all the items of a list count as one."""
    if isinstance(value, dict):
        yield f"{place}:{value.get('rule') or value.get('step') or value.get('family')}", value
        for key, item in value.items():
            yield from objects(item, f"{place}.{key}")
    elif isinstance(value, list):
        for item in value[:3]:
            yield from objects(item, place)


def one_of_each_kind():
    """By the dimension and the place of an object: the shortest certificate that has it."""
    found = {}
    for path in sorted(CERTIFICATES, key=lambda path: path.stat().st_size):
        body = json.loads(path.read_bytes())
        for place, _ in objects(body):
            witness_of = body["dimension"]["name"] if ".witness" in place else ""
            found.setdefault((witness_of, place), path)
    return [(path, place) for (_, place), path in found.items()]


@pytest.mark.parametrize(("path", "place"), one_of_each_kind(), ids=lambda p: getattr(p, "name", p))
def test_a_stray_field(path, place):
    body = json.loads(path.read_bytes())
    dict(objects(body))[place]["proves_too"] = 99
    with pytest.raises(Rejected):
        check(body)
