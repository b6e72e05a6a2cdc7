"""Results as the JSON objects that `--json` prints."""

from verifier.checker import Bounds
from verifier.lemmas import Finding
from verifier.model.values import Json
from verifier.proving.result import Result

DATA_KEYS = {"points", "hypotheses", "labels", "rows", "sets", "vertices", "adjacent", "graph"}


def checked_record(checked: Bounds | Finding) -> Json:
    """What an accepted certificate proves. A user's data is left to the certificate."""
    common = {"proves": checked.proves, "assumes": list(checked.assumes)}
    if isinstance(checked, Finding):
        return {"holds": checked.holds, "evidence": checked.evidence} | common
    cls, dimension, witness = checked.cls, checked.dimension, checked.witness
    if witness is not None:
        caption, (header, *rows) = dimension.show_witness(cls, witness)
        witness = witness | {"shown": {"caption": caption, "header": header, "rows": rows}}
    return {
        "dimension": dimension.name,
        **{key: value for key, value in dimension.statement.items() if key != "name"},
        "lower": checked.lower,
        "upper": checked.upper,
        **common,
        "class": {key: value for key, value in cls.statement.items() if key not in DATA_KEYS},
        "witness": witness,
        "reason": checked.reason,
    }


def result_record(result: Result) -> Json:
    claim = result.claim
    return {
        "status": result.status,
        **checked_record(result.bounds),
        "certificate": str(result.path) if result.path else None,
        "claim": {claim.kind: claim.value} if claim else None,
        "notes": list(result.notes),
        "seconds": {stage: round(spent, 3) for stage, spent in result.seconds.items()},
    }
