import CleanData.Proofs.Flower.Owners

/-! # Synchronization

Fix `n` cells, with the tags `t`. The *array* `ρ` of a state says how far its owner at the cell `k`
turns the petal `C`. Of two states with owners at all the cells, the first has a uniform array, or
their arrays have a uniform difference. -/
namespace CleanData.Flower
open Lean.Grind
variable {I : Flower} {n : Nat} {t : Fin n → Fin I.r} {σ σ' : I.Marker → I.Marker}
  {ρ ρ' : Fin n → Halfset I.r → GF I.q} {k l : Fin n} {C D : Halfset I.r}

/-- A cell turns only petals that it sees. -/
def Visible (t : Fin n → Fin I.r) (ρ : Fin n → Halfset I.r → GF I.q) : Prop :=
  ∀ k C, ρ k C ≠ 0 → sees (t k) C

/-- The array is that of one rotation, at all the cells that see it. -/
def Uniform (t : Fin n → Fin I.r) (ρ : Fin n → Halfset I.r → GF I.q) : Prop :=
  ∀ k C l D, ρ k C ≠ 0 → sees (t l) D → ρ l D = turn C (ρ k C) D

theorem Uniform.rotation (uniform : Uniform t ρ) (visible : Visible t ρ) :
    ∃ B a, ∀ k C, ρ k C = turn B (if sees (t k) B then a else 0) C := by
  by_cases moves : ∃ k C, ρ k C ≠ 0
  · obtain ⟨l, B, nonzero⟩ := moves
    refine ⟨B, ρ l B, fun k C => ?_⟩
    have := uniform l B k C nonzero; have := visible k C
    grind -ring only [turn]
  · exact ⟨Classical.ofNonempty, 0, by simpa [turn] using moves⟩

/-- Two bijections, corrected by their arrays, give the same cells. -/
structure SameCells (t : Fin n → Fin I.r) (σ σ' : I.Marker → I.Marker)
    (ρ ρ' : Fin n → Halfset I.r → GF I.q) : Prop where
  injective : σ.Injective
  injective' : σ'.Injective
  visible : Visible t ρ
  visible' : Visible t ρ'
  agree : ∀ k C c, sees (t k) C → c ≠ 0 → σ (e C (c + ρ k C)) = σ' (e C (c + ρ' k C))

namespace SameCells
variable (same : SameCells t σ σ' ρ ρ')
include same

theorem symm : SameCells t σ' σ ρ' ρ :=
  ⟨same.injective', same.injective, same.visible', same.visible,
    fun k C c seen nonzero => (same.agree k C c seen nonzero).symm⟩

/-- On a visible petal `σ'⁻¹σ` is a shift, but for one marker. -/
theorem shift (seen : sees (t k) C) {y : GF I.q} (ne : y ≠ ρ k C) :
    σ (e C y) = σ' (e C (y + (ρ' k C - ρ k C))) := by
  have := same.agree k C (y - ρ k C) seen (mt AddCommGroup.sub_eq_zero_iff.1 ne)
  rwa [AddCommGroup.sub_add_cancel,
    show y - ρ k C + ρ' k C = y + (ρ' k C - ρ k C) by grind only] at this

theorem gap_eq (seen : sees (t k) C) (seen' : sees (t l) C) : ρ' k C - ρ k C = ρ' l C - ρ l C := by
  obtain ⟨y, ne, ne'⟩ := exists_third (t k) (ρ k C) (ρ l C)
  have := same.injective' ((same.shift seen ne).symm.trans (same.shift seen' ne'))
  exact (AddCommGroup.add_right_inj _ _ _).1 (e_eq_e.1 this).1

/-- A cell that turns a petal shows where the hub goes. -/
theorem hub (turns : ρ k C ≠ 0) : σ .hub = σ' (e C (ρ' k C - ρ k C)) := by
  simpa [AddCommMonoid.zero_add] using same.shift (same.visible k C turns) turns.symm

theorem eq_of_hub_stays (stays : σ .hub = σ' .hub) (turns : ρ k C ≠ 0) : ρ' k C = ρ k C := by
  have := same.injective' ((same.hub turns).symm.trans stays)
  rw [← e_zero (B := C), e_eq_e] at this
  exact AddCommGroup.sub_eq_zero_iff.1 this.1

theorem one_petal (moves : σ .hub ≠ σ' .hub) (turns : ρ k C ≠ 0) (turns' : ρ l D ≠ 0) : C = D :=
  (e_eq_e.1 (same.injective' ((same.hub turns).symm.trans (same.hub turns')))).2.resolve_left
    fun zero => moves (by rw [same.hub turns, zero, e_zero])

theorem synchronization : Uniform t ρ ∨ Uniform t fun k C => ρ' k C - ρ k C := by
  have sub_zero {a b : GF I.q} : a - b = 0 ↔ a = b := AddCommGroup.sub_eq_zero_iff
  by_cases stays : σ .hub = σ' .hub
  · -- The arrays are equal.
    refine .inr fun k C _ _ gap _ => absurd (sub_zero.2 ?_) gap
    have := same.eq_of_hub_stays (k := k) (C := C) stays
    have := same.symm.eq_of_hub_stays (k := k) (C := C) stays.symm
    grind -ring only
  by_cases shared : ∃ k l B, ρ k B ≠ 0 ∧ ρ' l B ≠ 0
  · -- Both turn one petal `B` alone, and the gap on it is constant.
    obtain ⟨_, _, B, turns, turns'⟩ := shared
    have elsewhere (k C) (ne : B ≠ C) : ρ' k C - ρ k C = 0 := by
      have := mt (same.one_petal (l := k) stays turns) ne
      have := mt (same.symm.one_petal (l := k) (Ne.symm stays) turns') ne
      grind only
    refine .inr fun k C l D gap seen => ?_
    obtain rfl : B = C := Decidable.byContradiction fun ne => gap (elsewhere k C ne)
    have seen' : sees (t k) B := by
      have := same.visible k B; have := same.visible' k B; have := mt sub_zero.2 gap
      grind -ring only
    unfold turn; split
    · subst D; exact same.gap_eq seen seen'
    · exact elsewhere l D (Ne.symm ‹_›)
  · -- The second leaves alone the petal of the first, whose turn is therefore the gap.
    refine .inl fun k C l D turns seen => ?_
    have still (l) : ρ' l C = 0 :=
      Decidable.byContradiction fun turns' => shared ⟨k, l, C, turns, turns'⟩
    unfold turn; split
    · subst D
      have := same.gap_eq seen (same.visible k C turns)
      grind only [still k, still l]
    · exact Decidable.byContradiction fun turns' => ‹¬ _› (same.one_petal stays turns' turns)

end SameCells
end CleanData.Flower
