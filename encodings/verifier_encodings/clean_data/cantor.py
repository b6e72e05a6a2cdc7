"""Any Cantor class, however its sets are chosen: ⋆ is the only label that hypotheses share."""

from verifier_encodings.unrolling import Unrolling


def formula(size: int) -> Unrolling:
    cnf = Unrolling(size, depth=2)
    cnf.public_labels(("star",))
    return cnf
