import CleanData.Classes.Halfsets
import Verify.Theory.Finite

namespace CleanData
open List
variable {α : Type} {r : Nat}

theorem mem_choose {l s : List α} {k : Nat} : s ∈ choose l k ↔ s <+ l ∧ s.length = k := by
  fun_induction choose l k generalizing s <;> simp_all [sublist_cons_iff] <;> grind

theorem hidden_perm {tags : List (Fin r)} (nodup : tags.Nodup) :
    (finRange r).filter (· ∈ tags) ~ tags :=
  (perm_ext_iff_of_nodup ((nodup_finRange r).sublist filter_sublist) nodup).2 (by simp)

/-- Any `r / 2` different tags form a halfset. -/
theorem exists_halfset {tags : List (Fin r)} (nodup : tags.Nodup) (size : tags.length = r / 2) :
    ∃ B : Halfset r, ∀ t, sees t B ↔ t ∉ tags := by
  obtain ⟨B, lt, same⟩ := getElem_of_mem (l := halfsets r)
    (mem_choose.2 ⟨filter_sublist, (hidden_perm nodup).length_eq.trans size⟩)
  exact ⟨⟨B, lt⟩, by simp [sees, same]⟩

theorem count_hidden (B : Halfset r) : (finRange r).countP (!sees · B) = r / 2 := by
  obtain ⟨sublist, size⟩ := mem_choose.1 (getElem_mem B.isLt)
  simpa [sees, countP_eq_length_filter] using
    (hidden_perm ((nodup_finRange r).sublist sublist)).length_eq.trans size

theorem exists_other_tags (avoid : List (Fin r)) (k : Nat) (room : k + avoid.length ≤ r) :
    ∃ tags : List (Fin r), tags.Nodup ∧ tags.length = k ∧ ∀ t ∈ avoid, t ∉ tags := by
  let others := (finRange r).filter (· ∉ avoid)
  have := (nodup_finRange r).length_le_of_subset (l₂ := others ++ avoid) fun t _ => by
    by_cases t ∈ avoid <;> simp [others, *]
  refine ⟨others.take k, (nodup_finRange r).sublist ((take_sublist ..).trans filter_sublist),
    ?_, ?_⟩
  · simp only [length_append, length_finRange, length_take] at this ⊢; omega
  · exact fun t mem taken => by simpa [others, mem] using mem_of_mem_take taken

/-- Some halfset avoids any `r / 2` tags. -/
theorem exists_unobserved (tags : List (Fin r)) (few : tags.length ≤ r / 2) :
    ∃ B : Halfset r, ∀ t ∈ tags, sees t B := by
  obtain ⟨others, nodup, size, avoids⟩ := exists_other_tags tags (r / 2) (by omega)
  exact (exists_halfset nodup size).imp fun B spec t mem => (spec t).2 (avoids t mem)

instance : Nonempty (Halfset r) := (exists_unobserved [] (Nat.zero_le _)).elim fun B _ => ⟨B⟩

theorem exists_separating {s t : Fin r} (ne : s ≠ t) :
    ∃ B : Halfset r, sees s B = false ∧ sees t B := by
  obtain ⟨others, nodup, size, avoids⟩ := exists_other_tags [s, t] (r / 2 - 1) (by grind)
  obtain ⟨B, spec⟩ := exists_halfset (tags := s :: others) (by grind) (by grind)
  exact ⟨B, by grind⟩

end CleanData
