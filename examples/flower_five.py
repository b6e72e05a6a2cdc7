"""Search for a flower that shatters five points, and certify it as an ordinary instance.

    python examples/flower_five.py [R Q]

Q must be a prime that is 1 mod 3. The certificate spells out every σ and every cell, so that its
check rests on the flower's definition alone, and on no lemma.
"""

import sys
from pathlib import Path

from verifier import registry
from verifier.core.certificate import DimensionCertificate, Lower
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.vc import PartialVC
from verifier.papers.clean_data.flower.hesse import five_points
from verifier.proving.checking import check_file
from verifier.proving.writing import text_of

found = five_points(*map(int, sys.argv[1:])).witness
r, q, z, alpha = found.points[0][0]
flower = registry.build_class({"family": "flower", "r": r, "q": q, "z": z, "alpha": alpha})
identity = tuple(range(flower.markers))
witness = Members(
    [(t, flower.cell((identity, (0, 0)), t), P) for _, t, P in found.points],
    [flower.along((identity, (u, v)), B, a) for _, B, a, u, v in found.hypotheses],
)
certificate = DimensionCertificate(flower, PartialVC(), Lower(len(found.points), witness), None)
path = Path(f"flower-five-r{r}-q{q}.cert.json")
path.write_text(text_of(certificate), encoding="utf-8")
print(f"{path} proves that {check_file(path).proves}.")
