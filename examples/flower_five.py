"""Search for a flower that shatters five points, and certify it as an ordinary instance.

    python examples/flower_five.py [R Q]

Q must be a prime that is 1 mod 3. The certificate spells out every σ and every cell, so that its
check rests on the flower's definition alone, and on no lemma.
"""

import sys
from pathlib import Path

from verifier import checker, families
from verifier.checker import certificate
from verifier.engines.all_sizes.hesse import five_points

found = five_points(*map(int, sys.argv[1:])).data
r, q, z, alpha = found["points"][0][0]
flower = families.build({"family": "flower", "r": r, "q": q, "z": z, "alpha": alpha})
identity = tuple(range(flower.markers))
witness = {
    "points": [(t, flower.cell((identity, (0, 0)), t), P) for _, t, P in found["points"]],
    "hypotheses": [flower.along((identity, (u, v)), B, a) for _, B, a, u, v in found["hypotheses"]],
}
body = {
    "dimension": {"name": "partial-vc"},
    "class": flower.statement,
    "lower": {"bound": len(witness["points"]), "witness": witness},
}
path = Path(f"flower-five-r{r}-q{q}.cert.json")
path.write_text(certificate.dumps(body), encoding="utf-8")
print(f"{path} proves that {checker.check_file(path).proves}.")
