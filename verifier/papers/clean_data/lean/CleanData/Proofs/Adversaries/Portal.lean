import CleanData.Adversaries.Portal
import CleanData.Adversaries.Risk
import CleanData.Proofs.Portal

/-! # The twin worlds of the portals -/
namespace CleanData.Portals
open Verify List
variable {K : Type} [Lean.Grind.Field K] [DecidableEq K] {d : Nat} {v : PlaneVertex K} {c o : K}

omit [DecidableEq K] in
@[simp] theorem across_across : across (across v c) c = v := by
  cases v <;> simp [across] <;> grind

theorem eq_spoke (e : Portal (plane K)) :
    e = spoke v c ↔ (e.val.1 = v ∨ e.val.2 = v) ∧ colour e = c := by
  obtain ⟨⟨_ | _, _ | _⟩, edge⟩ := e <;> try contradiction
  have on := of_decide_eq_true edge
  cases v <;> simp [spoke, across, colour] <;> clear edge <;> grind only

omit [DecidableEq K] in
theorem across_ne (ne : c ≠ o) : across v o ≠ across v c := by
  cases v <;> simp only [across] <;> grind only

theorem agree_on_star (ne : c ≠ o) :
    portal (plane K) (across v o) (spoke v c) = portal (plane K) v (spoke v c) := by
  have edge := (spoke v o).2
  have ne := across_ne (v := v) ne
  cases v <;> simp only [spoke, across] at edge ne ⊢
  · simp [portal, Graph.Adjacent, edge, ne]
  · simp [portal, Graph.Adjacent, plane, ne, -PlaneVertex.point.injEq]

theorem differ_at_omitted :
    portal (plane K) (across v o) (spoke v o) ≠ portal (plane K) v (spoke v o) := by
  cases v <;> simp [portal, spoke, across]

variable {v u : Fin d → PlaneVertex K} {omitted : Fin d → Option K} {observed : List (Fin d × K)}

/-- The transcript falls into one part for each observation. -/
theorem transcript_cons (first : Fin d × K) :
    star v (first :: observed) ++ mirror v omitted (first :: observed) ~
      (star v [first] ++ mirror v omitted [first]) ++
        (star v observed ++ mirror v omitted observed) := by
  cases gap : omitted first.1 <;> simp [star, mirror, gap]

theorem transcript_twin (absent : ∀ copy o, omitted copy = some o → (copy, o) ∉ observed)
    (twin : ∀ copy, u copy = v copy ∨ ∃ o, omitted copy = some o ∧ u copy = across (v copy) o) :
    labelled (product d (portal (plane K))) v (star v observed ++ mirror v omitted observed) ~
      labelled (product d (portal (plane K))) u (star u observed ++ mirror u omitted observed) := by
  induction observed with
  | nil => exact .rfl
  | cons first observed rest =>
    refine ((transcript_cons first).map _).trans (.trans ?_ ((transcript_cons first).map _).symm)
    rw [map_append, map_append (l₁ := star u _ ++ _)]
    refine .append ?_ (rest fun copy o gap mem => absent copy o gap (mem_cons_of_mem _ mem))
    obtain ⟨copy, c⟩ := first
    obtain same | ⟨o, gap, crosses⟩ := twin copy
    · cases gap : omitted copy <;> simp [star, mirror, product, gap, same]
    · have ne : c ≠ o := fun same => absent copy o gap (same ▸ mem_cons_self)
      have back := agree_on_star (v := across (v copy) o) ne
      rw [across_across] at back
      simpa [star, mirror, product, gap, crosses, agree_on_star ne, back] using Perm.swap ..

end CleanData.Portals
