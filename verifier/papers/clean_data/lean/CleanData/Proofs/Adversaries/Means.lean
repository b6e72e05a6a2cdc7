import CleanData.Adversaries.Risk

/-! # Expectations over uniform draws -/
namespace CleanData
variable {α β : Type} {l : List α} {f g : α → Rat} {c : Rat}

theorem sum_add : (l.map fun a => f a + g a).sum = (l.map f).sum + (l.map g).sum := by
  induction l <;> grind

theorem sum_div : (l.map fun a => f a / c).sum = (l.map f).sum / c := by induction l <;> grind

theorem sum_const : (l.map fun _ => c).sum = c * l.length := by
  induction l <;> simp [*] <;> grind

theorem sum_le_sum (le : ∀ a ∈ l, f a ≤ g a) : (l.map f).sum ≤ (l.map g).sum := by
  induction l <;> grind

theorem mean_add : (mean l fun a => f a + g a) = mean l f + mean l g := by
  simp only [mean, sum_add]; grind

theorem mean_const (nonempty : l ≠ []) : (mean l fun _ => c) = c := by
  rw [mean, sum_const, Rat.mul_div_cancel (by simpa)]

theorem mean_le_mean (le : ∀ a ∈ l, f a ≤ g a) : mean l f ≤ mean l g := by
  obtain _ | ⟨a, l⟩ := l
  · exact Rat.le_refl
  exact Rat.mul_le_mul_of_nonneg_right (sum_le_sum le)
    (Rat.le_of_lt (Rat.inv_pos.2 (Rat.natCast_pos.2 (Nat.succ_pos _))))

theorem le_mean (nonempty : l ≠ []) (le : ∀ a ∈ l, c ≤ f a) : c ≤ mean l f :=
  mean_const (c := c) nonempty ▸ mean_le_mean le

/-- Some member reaches the mean. -/
theorem exists_mean_le (nonempty : l ≠ []) (f : α → Rat) : ∃ a, mean l f ≤ f a := by
  obtain ⟨best, top⟩ : ∃ best, ∀ a ∈ l, f a ≤ f best := by
    have : α := l.head nonempty
    clear nonempty
    induction l with
    | nil => exact ⟨this, by simp⟩
    | cons a _ rest => exact rest.elim fun b top => ⟨if f a ≤ f b then b else a, by grind⟩
  exact ⟨best, mean_const (c := f best) nonempty ▸ mean_le_mean top⟩

theorem mean_map {m : List β} {h : β → α} : mean (m.map h) f = mean m fun b => f (h b) := by
  simp [mean, Function.comp_def]

theorem mean_perm {m : List α} (perm : l.Perm m) : mean l f = mean m f := by
  rw [mean, mean, perm.length_eq]
  congr 1
  induction perm <;> grind

theorem mean_comm {m : List β} {f : α → β → Rat} :
    (mean l fun a => mean m (f a)) = mean m fun b => mean l (f · b) := by
  have swap : (l.map fun a => (m.map (f a)).sum).sum =
      (m.map fun b => (l.map (f · b)).sum).sum := by
    induction l <;> simp [sum_add, sum_const, *]
  simp only [mean, sum_div, swap]
  grind

theorem mean_indicator (p : α → Bool) :
    (mean l fun a => if p a then 1 else 0) = l.countP p / l.length := by
  rw [mean]
  congr 1
  induction l with
  | nil => rfl
  | cons a => cases holds : p a <;> simp [*] <;> grind

theorem draws_map (h : α → β) (n : Nat) : draws (l.map h) n = (draws l n).map (·.map h) := by
  induction n <;> simp [draws, List.flatMap_map, List.map_flatMap, Function.comp_def, *]

theorem mem_draws {n : Nat} {drawn : List α} :
    drawn ∈ draws l n ↔ drawn.length = n ∧ drawn ⊆ l := by
  induction n generalizing drawn <;> cases drawn <;> simp [draws, *] <;> grind

theorem draws_ne_nil (nonempty : l ≠ []) (n : Nat) : draws l n ≠ [] :=
  List.ne_nil_of_mem (a := .replicate n (l.head nonempty))
    (mem_draws.2 (by simp [List.replicate_subset]))

end CleanData
