import CleanData.Proofs.Flower.Synchronization
import Verify.Theory.Subsets

/-! # From states to curves

Shattered points give a box of colours, each corner of which lies on a curve made of two lines.
Conversely, such a box is shattered at the cells of `σ = id`. -/
namespace CleanData.Flower
open Lean.Grind Verify
variable {I : Flower} {n : Nat}

/-- `u + vz` at the tags that see `B`, and `u + vz + aφ_B` at the others. -/
structure Curve (I : Flower) where
  B : Halfset I.r
  (a u v : GF I.q)

def Curve.at (f : I.Curve) (t : Fin I.r) : GF I.q :=
  f.u + f.v * I.z t + if sees t f.B then 0 else f.a * (I.z t - I.α f.B)

/-- Two colours at each tag, such that every choice lies on a curve. -/
structure Box (t : Fin n → Fin I.r) (y : Fin n → Bool → GF I.q) : Prop where
  differ : ∀ i, y i false ≠ y i true
  covered : ∀ word : Fin n → Bool, ∃ f : I.Curve, ∀ i, f.at (t i) = y i (word i)

/-- Turns that add up on every petal move a colour by amounts that add up. -/
theorem turns_add (φ : Halfset I.r → GF I.q) {A B C : Halfset I.r} {a b c : GF I.q}
    (sum : ∀ D, turn A a D - turn B b D = turn C c D) : a * φ A - b * φ B = c * φ C := by
  have atA := sum A; have atB := sum B; have atC := sum C
  clear sum
  by_cases AB : A = B <;> by_cases AC : A = C <;> by_cases BC : B = C <;>
    simp [turn, AB, AC, BC, eq_comm (a := C), eq_comm (a := B) (b := A)] at atA atB atC <;> grind

/-- Arrays of states with the same cells differ uniformly from a common one: zero if they are all
uniform, and otherwise one that is not. -/
theorem common_base {S : Type} {t : Fin n → Fin I.r} {σ : S → I.Marker → I.Marker}
    {B : S → Fin n → Halfset I.r} {a : S → Fin n → GF I.q}
    (same : ∀ s s', SameCells t (σ s) (σ s')
      (fun i => turn (B s i) (a s i)) fun i => turn (B s' i) (a s' i)) :
    ∃ (B₀ : Fin n → Halfset I.r) (a₀ : Fin n → GF I.q), Visible t (fun i => turn (B₀ i) (a₀ i)) ∧
      ∀ s, Uniform t fun i C => turn (B s i) (a s i) C - turn (B₀ i) (a₀ i) C := by
  by_cases all : ∀ s, Uniform t fun i => turn (B s i) (a s i)
  · have zero (B C : Halfset I.r) (y : GF I.q) : y - turn B 0 C = y := by grind only [turn]
    exact ⟨fun _ => Classical.ofNonempty, fun _ => 0, by simp [Visible, turn],
      by simpa only [zero] using all⟩
  · obtain ⟨s, uneven⟩ := Classical.not_forall.1 all
    exact ⟨B s, a s, (same s s).visible, fun s' => (same s s').synchronization.resolve_left uneven⟩

theorem box_of_shattered {x : Fin n → I.Point} (shattered : partialVC (flower I) n x) :
    ∃ y, Box (fun i => (x i).t) y := by
  obtain ⟨w, gives⟩ := Classical.axiomOfChoice shattered
  have owner (s i) : ∃ B a, (a ≠ 0 → sees (x i).t B) ∧
      ((w s).val.along B a).cell (x i).t = (x i).F ∧
      ((w s).val.along B a).colour (x i).t = (x i).colour (s i) := by
    obtain ⟨_, owns, colour⟩ := label_eq_some.1 (gives s i)
    obtain ⟨⟨B, a, seen, rfl⟩, cell⟩ := mem_owners.1 owns
    exact ⟨B, a, seen, cell, colour⟩
  simp only [Classical.skolem] at owner
  obtain ⟨B, a, owner⟩ := owner
  have visible (s) : Visible (fun i => (x i).t) fun i => turn (B s i) (a s i) := fun i C => by
    have := (owner s i).1
    simp +contextual [turn, this]
  obtain ⟨B₀, a₀, visible₀, uniform⟩ := common_base (σ := fun s => (w s).val.σ) fun s s' =>
    ⟨(w s).2, (w s').2, visible s, visible s', fun i C c seen nonzero => by
      simpa [State.along, τ_e nonzero] using
        cell_eq_cell.1 ((owner s i).2.1.trans (owner s' i).2.1.symm) C c seen nonzero⟩
  refine ⟨fun i b => (x i).colour b - a₀ i * (I.z (x i).t - I.α (B₀ i)), fun i => ?_, fun s => ?_⟩
  · have := (x i).low_ne_high
    grind only [Point.colour]
  obtain ⟨D, d, rotation⟩ := (uniform s).rotation fun i C gap => by
    have := visible s i C; have := visible₀ i C; have := mt AddCommGroup.sub_eq_zero_iff.2 gap
    grind -ring only
  refine ⟨⟨D, -d, (w s).val.u - d * I.α D, (w s).val.v + d⟩, fun i => ?_⟩
  have sum := turns_add (I.z (x i).t - I.α ·) (rotation i)
  rw [← (owner s i).2.2, colour_along, Curve.at, State.colour]
  clear rotation uniform owner gives visible
  split at sum <;> simp only [*] <;> grind only

theorem shattered_of_box {t : Fin n → Fin I.r} {y : Fin n → Bool → GF I.q} (box : Box t y)
    (rising : ∀ i, (y i false).number < (y i true).number) : AtLeast (partialVC (flower I)) n := by
  let start (u v) : I.Hypothesis := ⟨⟨id, u, v⟩, Function.injective_id⟩
  refine ⟨fun i => ⟨t i, _, y i false, y i true, isCell (start 0 0).2 (t i), rising i⟩,
    fun word => ?_⟩
  obtain ⟨f, passes⟩ := box.covered word
  refine ⟨(start f.u f.v).along f.B f.a, fun i => label_along rfl (.trans ?_ ((passes i).trans ?_))⟩
  · unfold Curve.at; split
    · exact (Semiring.add_zero _).symm
    · exact colour_along
  · cases word i <;> rfl

/-- A curve has one colour at a tag, so a box has no tag twice. -/
theorem Box.tags_differ {t : Fin n → Fin I.r} {y : Fin n → Bool → GF I.q} (box : Box t y) :
    t.Injective := fun i j same => Decidable.byContradiction fun ne => box.differ j <| by
  obtain ⟨f, hf⟩ := box.covered fun _ => false
  obtain ⟨g, hg⟩ := box.covered (· = j)
  calc y j false = y i false := by rw [← hf, ← hf, same]
    _ = y j true := by simpa [same, hg j, ne] using (hg i).symm

theorem atMost_scale (I : Flower) : AtMost (partialVC (flower I)) I.r :=
  fun _ _ shattered =>
    (box_of_shattered shattered).elim fun _ box => le_of_injective box.tags_differ

end CleanData.Flower
