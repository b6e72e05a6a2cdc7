import CleanData.Adversaries.Masked
import CleanData.Proofs.Adversaries.Means
import CleanData.Proofs.Masked

/-! # The twin worlds of the masked tables, and the risk that they force -/
namespace CleanData.Masked
open Verify List
variable {r : Nat} {k : Table r} {B : Halfset r} {t : Fin r} {tags : List (Fin r)}

@[simp] theorem flip_flip : (k.flip B).flip B = k := by
  funext C; by_cases same : C = B <;> simp [Table.flip, same]

theorem flip_ne : k.flip B ≠ k := fun same => by simpa [Table.flip] using congrFun same B

@[simp] theorem label_row : masked r k (row k t) = k := by
  funext C
  rw [label_of_near (by simp [Near, Wrong, row]), row]
  cases seen : sees t C <;> simp [seen]

/-- A visible flip is repaired. -/
theorem label_row_flip (seen : sees t B) : masked r k (row (k.flip B) t) = k.flip B := by
  funext C
  have wrong (D) : Wrong k (row (k.flip B) t) D → D = B := by
    by_cases same : D = B <;> simp [Wrong, row, Table.flip, same]
  rw [label_of_near fun D E d e => (wrong D d).trans (wrong E e).symm, row]
  cases hidden : sees t C <;> simp [hidden, Table.flip]
  grind -ring

/-- A hidden flip leaves the row alone. -/
theorem row_flip (hidden : sees t B = false) : row (k.flip B) t = row k t := by
  simp only [row, MaskedTable.mk.injEq, true_and]
  funext C; by_cases same : C = B <;> simp [Table.flip, same, hidden]

/-- The halfset depends on the tags alone. -/
theorem twin_eq_flip (few : tags.length ≤ r / 2) :
    ∃ B, (∀ t ∈ tags, sees t B) ∧ ∀ k, twin k tags = k.flip B := by
  unfold twin
  cases found : (finRange _).find? fun B => tags.all (sees · B) with
  | some B => exact ⟨B, by simpa using find?_some found, fun _ => rfl⟩
  | none =>
    obtain ⟨B, unobserved⟩ := exists_unobserved tags few
    exact absurd (all_eq_true.2 unobserved) (find?_eq_none.1 found B (mem_finRange B))

/-- What the learner gets in the world `k`. -/
abbrev transcript (k : Table r) (tags : List (Fin r)) : List (MaskedTable r × Table r) :=
  labelled (masked r) k (tags.map (row k) ++ adversary k (tags.map (row k)))

theorem transcript_twin (few : tags.length ≤ r / 2) :
    transcript k tags ~ transcript (twin k tags) tags := by
  obtain ⟨B, seen, flips⟩ := twin_eq_flip few
  let examples (k : Table r) := tags.map fun t => (row k t, k)
  have both (k) : transcript k tags = examples k ++ examples (k.flip B) := by
    have same_tags : (tags.map (row k)).map (·.tag) = tags := by simp [row, Function.comp_def]
    simp +contextual [transcript, adversary, same_tags, labelled, flips, examples,
      Function.comp_def]
    exact fun t mem => label_row_flip (seen t mem)
  rw [both, both, flips, flip_flip]
  exact perm_append_comm

def error (learner : Learner (MaskedTable r) (Table r)) (k : Table r) (tags : List (Fin r)) : Rat :=
  mean (finRange r) fun t => if learner.predict (transcript k tags) (row k t) = k then 0 else 1

theorem risk_eq (learner) (n : Nat) :
    risk (masked r) k (rows k) n (adversary k) learner =
      mean (draws (finRange r) n) (error learner k) := by
  simp only [risk, rows, draws_map, mean_map, label_row]
  rfl

/-- At each hidden tag, the one prediction is wrong in one of the two worlds. -/
theorem error_twins {n : Nat} (positive : 1 ≤ n) (learner) (k : Table (2 * n))
    {tags : List (Fin (2 * n))} (few : tags.length ≤ 2 * n / 2) :
    1 / 2 ≤ error learner k tags + error learner (twin k tags) tags := by
  obtain ⟨B, -, flips⟩ := twin_eq_flip few
  have half : (mean (finRange (2 * n)) fun t => if !sees t B then 1 else 0) = 1 / 2 := by
    have : (n : Rat) ≠ 0 := by simp; omega
    rw [mean_indicator, count_hidden]
    simp; grind
  rw [← half, error, error, ← mean_add, ← learner.unordered _ _ (transcript_twin few), flips]
  refine mean_le_mean fun t _ => ?_
  generalize learner.predict _ = predict
  cases hidden : sees t B
  · have := flip_ne (k := k) (B := B)
    rw [row_flip hidden]
    by_cases right : predict (row k t) = k <;> simp [right, this.symm] <;> grind only
  · grind only

/-- Average over a uniform target. Its twin is uniform too. -/
theorem quarter {n : Nat} (positive : 1 ≤ n)
    (learners : List (Learner (MaskedTable (2 * n)) (Table (2 * n)))) (some : learners ≠ []) :
    ∃ k, 1 / 4 ≤ mean learners (risk (masked (2 * n)) k (rows k) n (adversary k)) := by
  obtain ⟨tables, nodup, complete⟩ := words_listed (halfsets (2 * n)).length
  have nonempty := ne_nil_of_mem (complete fun _ => false)
  refine (exists_mean_le nonempty _).imp fun _ => Rat.le_trans ?_
  rw [mean_comm]
  refine le_mean some fun learner _ => ?_
  simp only [risk_eq]
  rw [mean_comm]
  refine le_mean (draws_ne_nil (ne_nil_of_mem (mem_finRange ⟨0, by omega⟩)) n) fun tags drawn => ?_
  have few : tags.length ≤ 2 * n / 2 := by simp [(mem_draws.1 drawn).1]
  have pairs := le_mean nonempty fun k _ => error_twins positive learner k few
  obtain ⟨B, -, flips⟩ := twin_eq_flip few
  have uniform := mean_perm (f := (error learner · tags)) <|
    map_perm_self (f := (Table.flip · B)) nodup complete
      (fun _ _ same => by simpa using congrArg (Table.flip · B) same)
      fun k => ⟨Table.flip k B, flip_flip⟩
  simp only [mean_add, mean_map, flips] at pairs uniform
  grind only

end CleanData.Masked
