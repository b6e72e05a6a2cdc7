"""The flower at all sizes."""

from functools import lru_cache

from verifier.classes.all_sizes import AllSizes
from verifier.core.parameter import bind
from verifier.core.values import Hypothesis, Label, Point
from verifier.errors import require
from verifier.papers.clean_data.flower.definition import Flower
from verifier.wording import braces
from verifier_encodings.clean_data.flower import colours, rotations
from verifier_encodings.cnf import CNF


class AllFlowers(AllSizes):
    """The dimension varies with the instance (r, q, z, α), which a witness therefore names.

    It may use the points (instance, t, P), at the cell of σ = id, and the hypotheses
    (instance, B, a, u, v), which stand for w_a on the B-line through w = (id, u + vz).
    """

    family, sizes = Flower, ("r",)
    noun, every = "the flower class", "every r, q, z and α"
    bounded, law_lemmas = "partial-vc", ("flower-rotations", "flower-colours")

    def points_asked(self, size: int) -> int:
        return min(size, 6)

    def laws(self, points: int) -> dict[str, CNF]:
        return {"rotations": rotations(), "colours": colours(points)}

    def label(self, h: Hypothesis, x: Point) -> Label:
        (instance, B, a, *p), (home, t, P) = h, x
        require(instance == home, "the witness must stay within one instance")
        flower = _flower(instance)
        w = tuple(range(flower.markers)), tuple(p)
        return flower.label(flower.along(w, B, a), (t, flower.cell(w, t), P))

    def has_point(self, x: Point) -> bool:
        match x:
            case ((_, _, _, _) as instance, int(t), (int(low), int(high))):
                return 0 <= t < _flower(instance).r and 0 <= low < high < _flower(instance).q
        return False

    def has_hypothesis(self, h: Hypothesis) -> bool:
        match h:
            case ((_, _, _, _) as instance, int(B), int(a), int(u), int(v)):
                flower = _flower(instance)
                return 0 <= B < len(flower.halfsets) and all(0 <= c < flower.q for c in (a, u, v))
        return False

    def conclusion(self, title: str, lower: int, upper: int | None) -> str:
        clauses = [f"at least {lower} for some r, q, z and α"] if lower or upper is None else []
        if upper is not None:
            clauses.append(f"at most {upper} for {self.every} and for {self.unions}")
        return f"the {title} of {self.noun} is " + ", and ".join(clauses)

    def point_name(self, x: Point) -> str:
        _, t, P = x
        return f"tag {t} {braces(P)}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        instance, B, a, u, v = h
        flower = _flower(instance)
        moved = f"moved by {a} along {braces(flower.halfsets[B])}"
        return f"r={flower.r}, q={flower.q}: {u}+{v}z {moved}"


@lru_cache(maxsize=1)
def _flower(instance: tuple[object, ...]) -> Flower:
    given = dict(zip(("r", "q", "z", "alpha"), instance, strict=True))
    return Flower(**bind(Flower.parameters, given, "flower"))
