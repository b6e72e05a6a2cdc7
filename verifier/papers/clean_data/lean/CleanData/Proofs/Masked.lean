import CleanData.Classes.Masked
import CleanData.Proofs.Halfsets
import Verify.Theory.Unions

namespace CleanData.Masked
open Verify
variable {r : Nat} {k k' : Table r} {x : MaskedTable r}

abbrev Wrong (k : Table r) (x : MaskedTable r) (B : Halfset r) : Prop := x.shown B = some !k B

/-- At most one bit is wrong. -/
def Near (k : Table r) (x : MaskedTable r) : Prop := ∀ B C, Wrong k x B → Wrong k x C → B = C

theorem label_cases (k : Table r) (x : MaskedTable r) :
    (∃ B, (∀ C, Wrong k x C ↔ C = B) ∧ masked r k x = k.flip B) ∨
    ((∀ B, ¬ Wrong k x B) ∨ ¬ Near k x) ∧ masked r k x = k := by
  unfold masked
  generalize listed : (List.finRange _).filter (fun B => x.shown B = some !k B) = wrong
  have mem (B) : Wrong k x B ↔ B ∈ wrong := by simp [← listed, Wrong]
  have nodup : wrong.Nodup := listed ▸ (List.nodup_finRange _).sublist List.filter_sublist
  match wrong with
  | [] => simp [mem]
  | [B] => exact .inl ⟨B, by simp [mem]⟩
  | B :: C :: _ =>
    refine .inr ⟨.inr fun near => ?_, rfl⟩
    simp [near B C (by simp [mem]) (by simp [mem])] at nodup

/-- A near hypothesis gives the shown bits, and its own under the mask. -/
theorem label_of_near (near : Near k x) (B : Halfset r) :
    masked r k x B = (x.shown B).getD (k B) := by
  obtain ⟨C, only, label⟩ | ⟨right, label⟩ := label_cases k x
  · have := only B
    rw [label, Table.flip]
    revert this; unfold Wrong
    rcases x.shown B with _ | _ | _ <;> cases k B <;> simp
  · have := right.resolve_right (· near) B
    rw [label]
    revert this; unfold Wrong
    rcases x.shown B with _ | _ | _ <;> cases k B <;> simp

theorem label_of_far (far : ¬ Near k x) : masked r k x = k := by
  obtain ⟨C, only, -⟩ | ⟨-, label⟩ := label_cases k x
  · exact absurd (by simp +contextual [Near, only]) far
  · exact label

theorem near_label (near : Near k x) (B : Halfset r) : ¬ Wrong (masked r k x) x B := by
  rw [Wrong, label_of_near near]
  cases x.shown B <;> simp

/-- Only near hypotheses share a label. -/
theorem near_of_agree (ne : k' ≠ k) (same : masked r k' x = masked r k x) : Near k x := by
  refine Classical.byContradiction fun far => ?_
  rw [label_of_far far] at same
  by_cases near : Near k' x
  · exact far fun B _ wrong => (near_label near B (same ▸ wrong)).elim
  · exact ne (label_of_far near ▸ same)

theorem wrong_of_differ {B : Halfset r} (differ : k' B ≠ k B) (visible : x.shown B ≠ none) :
    Wrong k' x B ∨ Wrong k x B := by
  revert differ visible; unfold Wrong
  rcases x.shown B with _ | _ | _ <;> cases k B <;> simp

/-- A step in direction 0 can make a bit wrong at point 1, and so can a step in direction 2, which
keeps the first. But all members of a pseudo-cube are near. -/
theorem atMost (r : Nat) : AtMost (ds (masked r)) 2 :=
    .of_none fun x ⟨cube, nonempty, neighbour⟩ => by
  have near (k) (mem : k ∈ cube) (i) : Near k (x i) :=
    (shares_label (by decide) (neighbour k mem) i).elim fun _ ⟨ne, same⟩ => near_of_agree ne same
  -- A step in direction `i` changes a bit that `i` hides, and none that another point hides.
  have step (k) (mem : k ∈ cube) (i) : ∃ k' ∈ cube, ∃ B, (x i).shown B = none ∧ k' B ≠ k B ∧
      ∀ j ≠ i, ∀ C, (x j).shown C = none → k' C = k C := by
    obtain ⟨k', mem', agrees⟩ := neighbour k mem i
    simp only [funext_iff, label_of_near (near k mem _), label_of_near (near k' mem' _)] at agrees
    obtain ⟨B, differ⟩ := Classical.not_forall.1 fun same => (agrees i).1 same rfl
    have hidden : (x i).shown B = none := by revert differ; cases (x i).shown B <;> simp
    exact ⟨k', mem', B, hidden, by simpa [hidden] using differ,
      fun j ne C hidden => by simpa [hidden] using (agrees j).2 ne C⟩
  obtain ⟨k, mem, B, hidden, wrong⟩ : ∃ k ∈ cube, ∃ B, (x 0).shown B = none ∧ Wrong k (x 1) B := by
    obtain ⟨k, mem⟩ := List.exists_mem_of_ne_nil cube nonempty
    obtain ⟨k', mem', B, hidden, differ, keeps⟩ := step k mem 0
    obtain wrong | wrong := wrong_of_differ differ (mt (keeps 1 (by decide) B) differ)
    · exact ⟨k', mem', B, hidden, wrong⟩
    · exact ⟨k, mem, B, hidden, wrong⟩
  obtain ⟨k', mem', C, -, differ, keeps⟩ := step k mem 2
  have kept : k' B = k B := keeps 0 (by decide) B hidden
  obtain wrong' | wrong' := wrong_of_differ differ (mt (keeps 1 (by decide) C) differ)
  · exact differ (near k' mem' 1 B C (by rwa [Wrong, kept]) wrong' ▸ kept)
  · exact differ (near k mem 1 B C wrong wrong' ▸ kept)

/-- Each of two tags hides one column that the other sees, and repairs. -/
theorem atLeast (two : 2 ≤ r) : AtLeast (ds (masked r)) 2 := by
  obtain ⟨s, t, ne⟩ : ∃ s t : Fin r, s ≠ t := ⟨⟨0, by omega⟩, ⟨1, two⟩, by simp⟩
  obtain ⟨B, sB, tB⟩ := exists_separating ne
  obtain ⟨C, tC, sC⟩ := exists_separating ne.symm
  let zeros (t : Fin r) : MaskedTable r :=
    ⟨t, fun D => if sees t D then some false else none, by grind⟩
  refine ⟨fun i => zeros (if i = 0 then s else t), ds_of_natarajan
    ⟨fun i b D => b && D = if i = 0 then B else C, fun i same => ?_, fun word => ?_⟩⟩
  · simpa using congrFun same (if i = 0 then B else C)
  refine ⟨fun D => word 0 && D = B || word 1 && D = C, Fin.forall_fin_two.2 ⟨?_, ?_⟩⟩
  all_goals
    funext D
    rw [label_of_near (by simp +contextual [Near, Wrong, zeros]; grind -ring)]
    grind

theorem dimension (two : 2 ≤ r) : Exactly (ds (masked r)) 2 := ⟨atLeast two, atMost r⟩

end CleanData.Masked
