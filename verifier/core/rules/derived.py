"""The rule `derived`: a proof about the VC dimension of the class that the dimension derives."""

from verifier.core.derived import Derived
from verifier.core.dimensions.derived import DerivedDimension, vc_of
from verifier.core.goal import Argument, Goal, Proof
from verifier.core.rules.branching import Branching
from verifier.core.rules.counting import FewLabels, Pigeonhole
from verifier.core.rules.sat import Lrat

VCProof = Pigeonhole | FewLabels | Branching | Lrat


class OnDerived(Proof, tag="derived"):
    proof: VCProof

    def check(self, goal: Goal) -> Argument:
        dimension = goal.about(DerivedDimension)
        derived = Derived(dimension.derive(goal.cls))
        reason, assumes = self.proof.check(goal._replace(cls=derived, dimension=vc_of(derived)))
        where = f"it is the VC dimension of {dimension.derived_class}"
        return Argument(f"{where}; there, {reason}", assumes)
