import CleanData.Proofs.Adversaries.Masked

/-! # A learner of a union is no better than some learner of a block -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I] {H X Y : I → Type}

/-- The members of the block `i`. -/
def inBlock (i : I) (x : Σ i, X i) : Option (X i) :=
  if home : x.1 = i then some (home ▸ x.2) else none

def Learner.onBlock (i : I) (fallback : Y i)
    (learner : Learner (Σ i, X i) ((Σ i, Y i) ⊕ Σ i, H i)) :
    Learner (X i) (Y i) where
  predict sample x :=
    let label := learner.predict (sample.map fun e => (⟨i, e.1⟩, .inl ⟨i, e.2⟩)) ⟨i, x⟩
    (label.getLeft?.bind (inBlock i)).getD fallback
  unordered _ _ perm := by simp only [learner.unordered _ _ (perm.map _)]

theorem risk_onBlock_le [∀ i, DecidableEq (Y i)] [∀ i, DecidableEq (H i)] (c : ∀ i, H i → X i → Y i)
    (i : I) (fallback : Y i) (h : H i) (support : List (X i)) (n : Nat) (adversary learner) :
    risk (c i) h support n adversary (Learner.onBlock i fallback learner) ≤
      risk (namedUnion c) ⟨i, h⟩ (support.map (⟨i, ·⟩)) n
        (fun clean => (adversary (clean.filterMap (inBlock i))).map (⟨i, ·⟩)) learner := by
  simp only [risk, draws_map, mean_map]
  refine mean_le_mean fun clean _ => mean_le_mean fun x _ => ?_
  have restricted : (clean.map (⟨i, ·⟩)).filterMap (inBlock (X := X) i) = clean := by
    simp [Function.comp_def, inBlock]
  simp only [restricted, ← List.map_append, labelled, Learner.onBlock, List.map_map,
    Function.comp_def, namedUnion_home]
  generalize learner.predict _ _ = label
  by_cases right : label = .inl ⟨i, c i h x⟩
  · simp [right, inBlock]
  · rw [if_neg right]; split <;> decide

theorem Masked.quarter_on_union (n : Nat) (positive : 1 ≤ n) (learners) (nonempty : learners ≠ []) :
    ∃ target support adversary, (∀ clean, (adversary clean).length ≤ clean.length) ∧
      1 / 4 ≤ mean learners
        (risk (namedUnion fun i => masked (2 * (i + 1))) target support n adversary) := by
  obtain _ | i := n
  · contradiction
  obtain ⟨k, bound⟩ := quarter positive (learners.map (Learner.onBlock i fun _ => false)) (by simpa)
  rw [mean_map] at bound
  refine ⟨_, _, _, fun clean => ?_, Rat.le_trans bound <| mean_le_mean fun learner _ =>
    risk_onBlock_le (fun i => masked (2 * (i + 1))) i _ k (rows k) _ (adversary k) learner⟩
  simpa [adversary] using List.length_filterMap_le ..

end CleanData
