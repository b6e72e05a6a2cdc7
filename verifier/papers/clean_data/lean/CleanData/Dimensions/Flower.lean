import CleanData.Proofs.Flower.Five
import CleanData.Proofs.Flower.Reached
import Verify.Theory.Unions

/-! # The partial VC dimension of the flower -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I]

theorem flower_owner_unique (F : Flower) (w : F.Hypothesis) (t : Fin F.r) (cell : List F.Marker) :
    ∀ o ∈ w.val.owners t cell, ∀ o' ∈ w.val.owners t cell, o = o' :=
  fun _ owns _ owns' => Flower.owner_unique w.2 owns owns'

/-- The paper has 18. -/
theorem flower_atMost_five (F : Flower) : AtMost (partialVC (flower F)) 5 := F.atMost_five

theorem flower_atMost_scale (F : Flower) : AtMost (partialVC (flower F)) F.r := F.atMost_scale

theorem flower_reaches_five : ∃ F : Flower, F.r = 8 ∧ F.q = 79 ∧ AtLeast (partialVC (flower F)) 5 :=
  ⟨.hesse, rfl, rfl, Flower.hesse_atLeast⟩

theorem flower_union_atMost_five (F : I → Flower) :
    AtMost (partialVC (union none fun i => flower (F i))) 5 :=
  partialVC_union_atMost fun i => flower_atMost_five (F i)

end CleanData
