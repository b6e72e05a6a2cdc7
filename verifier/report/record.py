"""Results as the JSON objects that `--json` prints."""

import json

from msgspec import to_builtins

from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.proving.verdict import Verdict
from verifier.report.witness import class_of, witness_rows

DATA_KEYS = {"points", "hypotheses", "labels", "rows", "sets", "vertices", "adjacent", "graph"}


def witness_record(bounds: Bounds) -> Json | None:
    """The witness as the certificate holds it."""
    witness: Json | None = json.loads(json.dumps(to_builtins(bounds.witness)))
    return witness


def checked_record(checked: Bounds | Finding) -> Json:
    """What an accepted certificate proves. A user's data is left to the certificate."""
    common = {"proves": checked.proves, "assumes": list(checked.assumes), "trust": checked.trust}
    if checked.trust_note:
        common["trust_note"] = checked.trust_note
    if isinstance(checked, Finding):
        return {"holds": checked.holds, "evidence": checked.evidence} | common
    cls, dimension, witness = class_of(checked), checked.dimension, witness_record(checked)
    if witness is not None:
        caption, (header, *rows) = dimension.witness_says, witness_rows(checked)
        witness = witness | {"shown": {"caption": caption, "header": header, "rows": rows}}
    return {
        "dimension": dimension.name,
        **{key: value for key, value in dimension.statement.items() if key != "name"},
        "lower": checked.lower,
        "upper": checked.upper,
        **common,
        "class": {key: value for key, value in cls.statement.items() if key not in DATA_KEYS},
        "digest": cls.digest,
        "witness": witness,
        "reason": checked.reason,
        **(checked.proof.figures(dimension) if checked.proof else {}),
    }


def result_record(result: Verdict) -> Json:
    claim = result.claim
    return {
        "status": result.status,
        "name": result.name,
        **checked_record(result.bounds),
        "certificate": str(result.path) if result.path else None,
        "claim": {claim.kind: claim.value} if claim else None,
        "notes": list(result.notes),
        "seconds": {stage: round(spent, 3) for stage, spent in result.seconds.items()},
    }
