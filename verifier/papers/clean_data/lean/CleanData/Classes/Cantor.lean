/-! # Cantor classes with markers and fallbacks -/
namespace CleanData

/-- The points are `k` markers and then `core` others. A Cantor set has `size` of them, which
include the markers if `holdsMarkers`. -/
structure Block where
  (k core size : Nat)
  holdsMarkers : Bool

def Block.rigid (k : Nat) : Block := ⟨k, 2 * k, 2 * k, true⟩
def Block.wide (k L : Nat) (holdsMarkers : Bool) : Block := ⟨k, 2 * L + k, L + k, holdsMarkers⟩

/-- A set is a list with a bit for each point. -/
abbrev Block.IsCantorSet (b : Block) (T : List Bool) : Prop :=
  T.length = b.k + b.core ∧ T.count true = b.size ∧ (b.holdsMarkers → ∀ p < b.k, T[p]? = some true)

inductive Block.Hypothesis (b : Block)
  | cantor (T : List Bool) (valid : b.IsCantorSet T)
  | fallback (marker : Fin b.k)

inductive CantorLabel (b : Block) | star | own (h : b.Hypothesis)

def cantor (b : Block) (h : b.Hypothesis) (x : Fin (b.k + b.core)) : CantorLabel b :=
  match h with
  | .cantor T _ => if T[x.val]? = some true then .star else .own h
  | .fallback marker => if x.val = marker.val then .own h else .star

end CleanData
