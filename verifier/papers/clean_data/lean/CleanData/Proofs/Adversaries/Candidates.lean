import CleanData.Proofs.Adversaries.Masked

/-! # The proper learner of the masked tables -/
namespace CleanData.Masked
open List
variable {r : Nat} {k v w : Table r} {names : List (Table r)}

theorem length_candidates (names : List (Table r)) :
    (candidates names).length ≤ names.length ^ 2 := by
  induction names with
  | nil => exact Nat.le_refl 0
  | cons v names rest =>
    have two (w) : (between v w).length ≤ 2 := by
      simp only [between]; split <;> simp only [length_map, length_nil] <;> omega
    have := Verify.length_flatMap_le two names
    simp only [candidates, length_append, length_cons]
    grind only

theorem name_mem_candidates (mem : v ∈ names) : v ∈ candidates names := by
  induction mem <;> simp [candidates, *]

theorem mem_candidates (hv : v ∈ names) (hw : w ∈ names) (ne : v ≠ w)
    (either : k ∈ between v w ∧ k ∈ between w v) : k ∈ candidates names := by
  induction names <;> grind [candidates]

theorem mem_between {B C : Halfset r} (ne : B ≠ C) : k ∈ between (k.flip B) (k.flip C) := by
  have differing : (finRange _).filter (fun D => k.flip B D ≠ k.flip C D) ~ [B, C] :=
    (perm_ext_iff_of_nodup ((nodup_finRange _).filter _) (by simp [ne])).2 fun D => by
      by_cases first : D = B <;> by_cases second : D = C <;> simp_all [Table.flip]
  simp only [between, differing.length_eq, length_cons, length_nil, if_true]
  exact mem_map.2 ⟨B, differing.mem_iff.2 mem_cons_self, flip_flip⟩

/-- A table fits each example that names it. -/
theorem label_label (x : MaskedTable r) : masked r (masked r k x) x = masked r k x := by
  by_cases near : Near k x
  · obtain ⟨B, only, -⟩ | ⟨-, same⟩ := label_cases (masked r k x) x
    · exact absurd ((only B).2 rfl) (near_label near B)
    · exact same
  · rw [label_of_far near, label_of_far near]

/-- If there is one name, it fits. Of two names, one is the target or it lies between them. -/
theorem consistent_candidate (k : Table r) {points : List (MaskedTable r)}
    (nonempty : points ≠ []) : ∃ h ∈ candidates (points.map (masked r k)),
      Consistent (masked r) h (labelled (masked r) k points) := by
  obtain ⟨x, hx⟩ := exists_mem_of_ne_nil points nonempty
  have hv := mem_map_of_mem (f := masked r k) hx
  by_cases one : ∀ y ∈ points, masked r k y = masked r k x
  · exact ⟨_, name_mem_candidates hv, forall_mem_map.2 fun y mem => one y mem ▸ label_label y⟩
  refine ⟨k, ?_, forall_mem_map.2 fun _ _ => rfl⟩
  obtain ⟨y, hy, ne⟩ : ∃ y ∈ points, masked r k y ≠ masked r k x := by simpa using one
  have hw := mem_map_of_mem (f := masked r k) hy
  obtain ⟨B, -, v⟩ | ⟨-, v⟩ := label_cases k x <;> rw [v] at hv ne
  · obtain ⟨C, -, w⟩ | ⟨-, w⟩ := label_cases k y <;> rw [w] at hw ne
    · have apart : C ≠ B := fun same => ne (same ▸ rfl)
      exact mem_candidates hw hv ne ⟨mem_between apart, mem_between apart.symm⟩
    · exact name_mem_candidates hw
  · exact name_mem_candidates hv

end CleanData.Masked
