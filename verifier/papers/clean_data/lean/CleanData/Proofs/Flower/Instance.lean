import CleanData.Proofs.Flower.Five
import CleanData.Proofs.Flower.Three
import CleanData.Proofs.Flower.Witness
import Verify.Theory.Unions

/-! # All that a claim about particular flowers needs -/
namespace CleanData.Flower
open Verify

theorem listed_atMost {blocks : List Flower} {d : Nat}
    (each : ∀ F ∈ blocks, AtMost (partialVC (flower F)) d) :
    AtMost (partialVC (union none fun i => flower (blocks.get i))) d :=
  partialVC_union_atMost fun i => each _ (blocks.get_mem i)

end CleanData.Flower
