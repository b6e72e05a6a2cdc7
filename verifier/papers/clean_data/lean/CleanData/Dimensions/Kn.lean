import CleanData.Proofs.Kn

/-! # The VC dimension of the complete graph -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I]

theorem kn_vc (N : Nat) (three : 3 ≤ N) : Exactly (vc (kn N)) 2 := ⟨Kn.atLeast three, Kn.atMost N⟩

theorem kn_union_vc (N : I → Nat) (three : ∃ i, 3 ≤ N i) :
    Exactly (vc (union false fun i => kn (N i))) 2 :=
  three.elim fun i three => ⟨vc_union_atLeast i (Kn.atLeast three), Kn.union_atMost N⟩

end CleanData
