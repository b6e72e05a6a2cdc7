import CleanData.Proofs.Cantor

/-! # The dimensions of the Cantor classes -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I] [Nonempty I]

theorem cantor_ds (holdsMarkers : Bool) (k L : Nat) (marker : 1 ≤ k) :
    Exactly (ds (cantor (.wide k L holdsMarkers))) 1 :=
  Cantor.wide_ds marker L holdsMarkers

theorem cantor_union_ds (holdsMarkers : Bool) (k L : I → Nat) (marker : ∀ i, 1 ≤ k i) :
    Exactly (ds (namedUnion fun i => cantor (.wide (k i) (L i) holdsMarkers))) 1 :=
  ds_union (by decide) fun i => cantor_ds holdsMarkers (k i) (L i) (marker i)

theorem rigid_ds (k : Nat) (marker : 1 ≤ k) : Exactly (ds (cantor (.rigid k))) 1 :=
  Cantor.rigid_ds marker

theorem rigid_union_ds (k : I → Nat) (marker : ∀ i, 1 ≤ k i) :
    Exactly (ds (namedUnion fun i => cantor (.rigid (k i)))) 1 :=
  ds_union (by decide) fun i => rigid_ds (k i) (marker i)

theorem rigid_graph (k : Nat) (marker : 1 ≤ k) : Exactly (graph (cantor (.rigid k))) k :=
  ⟨Cantor.graph_atLeast k, Cantor.graph_atMost marker⟩

end CleanData
