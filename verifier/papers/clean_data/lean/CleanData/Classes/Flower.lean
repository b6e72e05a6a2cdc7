import CleanData.Classes.Halfsets

/-! # The marker flower -/
namespace CleanData

/-- The `q` elements of a field, by number. Any field structure on them will do. -/
structure GF (q : Nat) where number : Fin q deriving DecidableEq
def GF.elements (q : Nat) : List (GF q) := (List.finRange q).map GF.mk

/-- One block: a scale, a field, and different elements `z_t` and `α_B`. -/
structure Flower where
  (r q : Nat)
  [field : Lean.Grind.Field (GF q)]
  z : Fin r → GF q
  α : Halfset r → GF q
  large : r + (halfsets r).length < q
  different : (List.ofFn z ++ List.ofFn α).Nodup
attribute [instance] Flower.field

namespace Flower
variable {I : Flower}

inductive Marker (I : Flower) | hub | petal (B : Halfset I.r) (c : GF I.q) (nonzero : c ≠ 0)
  deriving DecidableEq

/-- `e_{B,c}`, where every `e_{B,0}` is the hub. -/
def e (B : Halfset I.r) (c : GF I.q) : I.Marker := if zero : c = 0 then .hub else .petal B c zero

/-- `τ_{B,a}` adds `a` on the petal of `B`. -/
def τ (B : Halfset I.r) (a : GF I.q) : I.Marker → I.Marker
  | .hub => e B a
  | .petal C c _ => if C = B then e B (c + a) else e C c

/-- The pairs `(B, c)` with `t ∉ B` and `c ≠ 0`. They name both `O_t` and the visible rotations. -/
def visible (t : Fin I.r) : List (Halfset I.r × GF I.q) :=
  ((List.finRange _).filter (sees t)).flatMap fun B => ((GF.elements _).filter (· ≠ 0)).map (B, ·)

/-- `(σ, p)`, where `p(z) = u + vz`. -/
structure State (I : Flower) where
  σ : I.Marker → I.Marker
  (u v : GF I.q)

/-- `(σ ∘ τ_{B,a}, p + aφ_B)`, where `φ_B(z) = z - α_B`. -/
def State.along (w : I.State) (B : Halfset I.r) (a : GF I.q) : I.State :=
  ⟨w.σ ∘ τ B a, w.u - a * I.α B, w.v + a⟩

/-- `σ` on `O_t`. -/
def State.cell (w : I.State) (t : Fin I.r) : List I.Marker :=
  (visible t).map fun (B, c) => w.σ (e B c)

/-- `p(z_t)`. -/
def State.colour (w : I.State) (t : Fin I.r) : GF I.q := w.u + w.v * I.z t

/-- An owner at the cell `F` is `w` itself, or `w` with one visible rotation undone. -/
def State.owners (w : I.State) (t : Fin I.r) (F : List I.Marker) : List I.State :=
  (w :: (visible t).map fun (B, a) => w.along B (-a)).filter (·.cell t = F)

/-- There are finitely many markers, so `σ` is a bijection. -/
abbrev Hypothesis (I : Flower) := {w : I.State // w.σ.Injective}

/-- A tag, an injective table on `O_t`, and two colours. -/
structure Point (I : Flower) where
  t : Fin I.r
  F : List I.Marker
  (low high : GF I.q)
  isCell : F.length = (visible t).length ∧ F.Nodup
  rising : low.number < high.number

end Flower

/-- Which of the point's two colours the owner has. `none` means undefined. -/
def flower (I : Flower) (w : I.Hypothesis) (x : I.Point) : Option Bool :=
  (w.val.owners x.t x.F).head?.bind fun owner =>
    if owner.colour x.t = x.low then some false
    else if owner.colour x.t = x.high then some true
    else none

end CleanData
