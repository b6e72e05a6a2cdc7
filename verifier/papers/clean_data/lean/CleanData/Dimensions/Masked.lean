import CleanData.Proofs.Masked

/-! # The DS dimension of the masked tables -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I] [Nonempty I]

theorem masked_ds (r : Nat) (two : 2 ≤ r) : Exactly (ds (masked r)) 2 := Masked.dimension two

theorem masked_union_ds (r : I → Nat) (two : ∀ i, 2 ≤ r i) :
    Exactly (ds (namedUnion fun i => masked (r i))) 2 :=
  ds_union (by decide) fun i => masked_ds (r i) (two i)

end CleanData
