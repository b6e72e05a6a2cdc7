import CleanData.Classes.Flower
import CleanData.Proofs.Halfsets

/-! # Rotations, owners and labels -/
namespace CleanData
open Lean.Grind

@[simp] theorem GF.mem_elements {q : Nat} (a : GF q) : a ∈ GF.elements q :=
  List.mem_map.2 ⟨a.number, List.mem_finRange _, rfl⟩

theorem GF.nodup_elements (q : Nat) : (GF.elements q).Nodup :=
  Verify.nodup_map (List.nodup_finRange q) fun _ _ => GF.mk.inj

namespace Flower
variable {I : Flower} {B C : Halfset I.r} {a b c : GF I.q} {t : Fin I.r} {w : I.State}

theorem injective_of_nodup {α : Type} {n : Nat} {f : Fin n → α} (nodup : (List.ofFn f).Nodup) :
    f.Injective := fun i j same =>
  Fin.ext ((List.getElem?_inj (by simp) nodup).1 (by simp [same]))

theorem z_injective : I.z.Injective := injective_of_nodup (List.nodup_append.1 I.different).1

theorem α_injective : I.α.Injective := injective_of_nodup (List.nodup_append.1 I.different).2.1

theorem z_ne_α (t : Fin I.r) (B : Halfset I.r) : I.z t ≠ I.α B :=
  (List.nodup_append.1 I.different).2.2 _ (by simp) _ (by simp)

/-- With a tag and a halfset, the field has three elements or more. -/
theorem exists_third (t : Fin I.r) (a b : GF I.q) : ∃ c, c ≠ a ∧ c ≠ b := by
  refine Classical.byContradiction fun none => ?_
  have : I.q ≤ 2 := Verify.le_length_of_injective (f := GF.mk) (l := [a, b]) (fun _ _ => GF.mk.inj)
    fun i => Classical.byContradiction fun other => none ⟨⟨i⟩, by simpa using other⟩
  have := I.large; have := t.isLt; have := (Classical.ofNonempty : Halfset I.r).isLt
  omega

theorem e_eq_e : e B a = e C b ↔ a = b ∧ (a = 0 ∨ B = C) := by
  unfold e; split <;> split <;> simp_all <;> grind

@[simp] theorem e_zero : e B (0 : GF I.q) = .hub := dif_pos rfl

theorem petal_eq_e (nonzero : c ≠ 0) : Marker.petal B c nonzero = e B c := (dif_neg nonzero).symm

theorem τ_own : τ B a (e B c) = e B (c + a) := by
  by_cases zero : c = 0
  · simp [zero, τ, AddCommMonoid.zero_add]
  · simp [← petal_eq_e zero, τ]

/-- How far the rotation `(B, a)` turns the petal `C`. -/
def turn (B : Halfset I.r) (a : GF I.q) (C : Halfset I.r) : GF I.q := if C = B then a else 0

theorem τ_e (nonzero : c ≠ 0) : τ B a (e C c) = e C (c + turn B a C) := by
  rw [← petal_eq_e nonzero]
  by_cases own : C = B <;> simp [τ, turn, own, Semiring.add_zero]

theorem τ_τ (m : I.Marker) : τ B a (τ B b m) = τ B (b + a) m := by
  obtain _ | ⟨C, c, nonzero⟩ := m
  · exact τ_own
  · rw [petal_eq_e]
    by_cases own : C = B
    · simp only [own, τ_own, Semiring.add_assoc]
    · simp [τ_e nonzero, turn, own, Semiring.add_zero]

theorem τ_zero (m : I.Marker) : τ B 0 m = m := by
  obtain _ | ⟨C, c, nonzero⟩ := m
  · exact e_zero
  · simp [petal_eq_e, τ_e nonzero, turn, Semiring.add_zero]

theorem τ_injective : (τ B a).Injective := fun m n same => by
  simpa [τ_τ, AddCommGroup.add_neg_cancel, τ_zero] using congrArg (τ B (-a)) same

theorem along_along : (w.along B a).along B b = w.along B (a + b) := by
  simp only [State.along, State.mk.injEq, funext_iff, Function.comp, τ_τ, Semiring.add_comm b a]
  grind

theorem along_zero : w.along B 0 = w := by
  cases w
  simp only [State.along, State.mk.injEq, funext_iff, Function.comp, τ_zero]
  grind

theorem colour_along : (w.along B a).colour t = w.colour t + a * (I.z t - I.α B) := by
  simp only [State.along, State.colour]; grind

@[simp] theorem mem_visible : (B, c) ∈ visible t ↔ sees t B ∧ c ≠ 0 := by simp [visible]

theorem cell_eq_cell {w' : I.State} :
    w.cell t = w'.cell t ↔ ∀ C c, sees t C → c ≠ 0 → w.σ (e C c) = w'.σ (e C c) := by
  simp [State.cell]

theorem cell_along_hidden (hidden : sees t B = false) : (w.along B a).cell t = w.cell t :=
  cell_eq_cell.2 fun C c seen nonzero => by
    have : C ≠ B := by grind
    simp [State.along, τ_e nonzero, turn, this, Semiring.add_zero]

theorem isCell (inj : w.σ.Injective) (t : Fin I.r) :
    (w.cell t).length = (visible t).length ∧ (w.cell t).Nodup := by
  refine ⟨List.length_map _, ?_⟩
  simp only [State.cell, visible, List.Nodup, List.pairwise_map, List.pairwise_flatMap,
    List.forall_mem_map, inj.ne_iff]
  exact ⟨fun B _ => ((GF.nodup_elements _).filter _).imp (by grind [e_eq_e]),
    ((List.nodup_finRange _).filter _).imp (by grind [e_eq_e])⟩

/-- An owner is a state on a visible line through `w`; the case `a = 0` is `w` itself. -/
theorem mem_owners {F : List I.Marker} {owner : I.State} : owner ∈ w.owners t F ↔
    (∃ B a, (a ≠ 0 → sees t B) ∧ owner = w.along B a) ∧ owner.cell t = F := by
  simp only [State.owners, List.mem_filter, List.mem_cons, List.mem_map, Prod.exists, mem_visible,
    decide_eq_true_eq]
  refine and_congr_left' ⟨?_, ?_⟩
  · rintro (rfl | ⟨B, a, ⟨seen, -⟩, rfl⟩)
    · exact ⟨Classical.ofNonempty, 0, by simp, along_zero.symm⟩
    · exact ⟨B, -a, fun _ => seen, rfl⟩
  · rintro ⟨B, a, seen, rfl⟩
    by_cases zero : a = 0
    · exact .inl (zero ▸ along_zero)
    · exact .inr ⟨B, -a, ⟨seen zero, by grind⟩, by rw [AddCommGroup.neg_neg]⟩

/-- Two corrections with one cell turn each visible petal alike. -/
theorem owner_unique (inj : w.σ.Injective) {F : List I.Marker} {o o' : I.State}
    (owns : o ∈ w.owners t F) (owns' : o' ∈ w.owners t F) : o = o' := by
  obtain ⟨⟨B, a, seen, rfl⟩, rfl⟩ := mem_owners.1 owns
  obtain ⟨⟨C, b, seen', rfl⟩, same⟩ := mem_owners.1 owns'
  have alike (D) (seen : sees t D) : turn C b D = turn B a D := by
    have one : (1 : GF I.q) ≠ 0 := Field.zero_ne_one.symm
    have := inj (cell_eq_cell.1 same D 1 seen one)
    rw [τ_e one, τ_e one, e_eq_e] at this
    exact (AddCommGroup.add_right_inj _ _ _).1 this.1
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ : (a = 0 ∧ b = 0) ∨ (B = C ∧ a = b) := by
    grind -ring only [turn, alike B, alike C]
  · rw [along_zero, along_zero]
  · rfl

/-- The colour that stands for the label `b`. -/
def Point.colour (x : I.Point) (b : Bool) : GF I.q := if b then x.high else x.low

theorem Point.low_ne_high (x : I.Point) : x.low ≠ x.high :=
  fun same => Nat.lt_irrefl _ (same ▸ x.rising)

theorem label_eq_some {w : I.Hypothesis} {x : I.Point} {b : Bool} :
    flower I w x = some b ↔ ∃ owner ∈ w.val.owners x.t x.F, owner.colour x.t = x.colour b := by
  have head (owner) : (w.val.owners x.t x.F).head? = some owner ↔ owner ∈ w.val.owners x.t x.F := by
    refine ⟨List.mem_of_head?, fun owns => ?_⟩
    rw [List.head?_eq_some_head (List.ne_nil_of_mem owns), owner_unique w.2 (List.head_mem _) owns]
  simp only [flower, Option.bind_eq_some_iff, head]
  refine exists_congr fun owner => and_congr_right' ?_
  have := x.low_ne_high
  cases b <;> grind -ring only [Point.colour]

/-- The state `w_a` of the `B`-line through `w`. -/
def Hypothesis.along (w : I.Hypothesis) (B : Halfset I.r) (a : GF I.q) : I.Hypothesis :=
  ⟨w.val.along B a, w.2.comp τ_injective⟩

/-- At a cell of `w`, a visible rotation is corrected away and a hidden one is not noticed. -/
theorem label_along {w : I.Hypothesis} {x : I.Point} {b : Bool} (cell : x.F = w.val.cell x.t)
    (colour : (if sees x.t B then w.val else w.val.along B a).colour x.t = x.colour b) :
    flower I (w.along B a) x = some b := by
  refine label_eq_some.2 ⟨_, mem_owners.2 ?_, colour⟩
  split
  · refine ⟨⟨B, -a, fun _ => ‹_›, ?_⟩, cell.symm⟩
    simp [Hypothesis.along, along_along, AddCommGroup.add_neg_cancel, along_zero]
  · exact ⟨⟨B, 0, by simp, along_zero.symm⟩, cell ▸ cell_along_hidden (Bool.eq_false_iff.2 ‹_›)⟩

end Flower
end CleanData
