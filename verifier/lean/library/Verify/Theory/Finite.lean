/-! # Facts about finite sets -/
namespace Verify
variable {α β : Type} {n : Nat}

theorem nodup_map {l : List α} {f : α → β} (nodup : l.Nodup) (inj : f.Injective) :
    (l.map f).Nodup :=
  nodup.map f fun _ _ ne => inj.ne ne

theorem length_flatMap_le {f : α → List β} (each : ∀ a, (f a).length ≤ n) (l : List α) :
    (l.flatMap f).length ≤ l.length * n := by
  induction l with
  | nil => simp
  | cons a _ rest =>
    rw [List.flatMap_cons, List.length_append, List.length_cons, Nat.succ_mul, Nat.add_comm]
    exact Nat.add_le_add rest (each a)

/-- The pigeonhole principle. -/
theorem le_length_of_injective {f : Fin n → α} {l : List α} (inj : f.Injective)
    (mem : ∀ i, f i ∈ l) : n ≤ l.length := by
  simpa using (nodup_map (List.nodup_finRange n) inj).length_le_of_subset (l₂ := l) (by grind)

theorem le_of_injective {m : Nat} {f : Fin n → Fin m} (inj : f.Injective) : n ≤ m := by
  simpa using le_length_of_injective inj fun i => List.mem_finRange (f i)

theorem exists_ne (two : 2 ≤ n) (i : Fin n) : ∃ j, j ≠ i :=
  ⟨⟨if i.val = 0 then 1 else 0, by grind⟩, by grind⟩

/-- A list of all the members of a type, each once, is only reordered by a bijection. -/
theorem map_perm_self {all : List α} {f : α → α} (nodup : all.Nodup) (complete : ∀ a, a ∈ all)
    (inj : f.Injective) (surj : ∀ b, ∃ a, f a = b) : (all.map f).Perm all :=
  (List.perm_ext_iff_of_nodup (nodup_map nodup inj) nodup).2 (by simp [complete, surj])

/-- The binary words of one length can be listed, each once. -/
theorem words_listed : ∀ n, ∃ all : List (Fin n → Bool), all.Nodup ∧ ∀ word, word ∈ all
  | 0 => ⟨[Fin.elim0], by simp, fun _ => List.mem_singleton.2 (funext (·.elim0))⟩
  | n + 1 => by
    obtain ⟨all, nodup, complete⟩ := words_listed n
    let cons (b : Bool) (tail : Fin n → Bool) : Fin (n + 1) → Bool := Fin.cases b tail
    have half (b) : (all.map (cons b)).Nodup :=
      nodup_map nodup fun _ _ same => funext fun i => congrFun same i.succ
    refine ⟨all.map (cons false) ++ all.map (cons true), ?_, fun word => ?_⟩
    · simp only [List.nodup_append, half, List.forall_mem_map, true_and]
      exact fun _ _ _ _ same => Bool.false_ne_true (congrFun same 0)
    · have : word ∈ all.map (cons (word 0)) :=
        List.mem_map.2 ⟨(word ·.succ), complete _, funext (Fin.cases rfl fun _ => rfl)⟩
      cases first : word 0 <;> simp only [List.mem_append, first ▸ this, true_or, or_true]

end Verify
