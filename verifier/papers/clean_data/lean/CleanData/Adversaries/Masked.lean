import CleanData.Classes.Masked

/-! # Masked tables: the adversary, and the learner's candidates -/
namespace CleanData.Masked
variable {r : Nat}

instance : DecidableEq (Table r) := fun _ _ => decidable_of_iff _ funext_iff.symm

/-- `x_t(k)`: the table `k` under the mask of `t`. -/
def row (k : Table r) (t : Fin r) : MaskedTable r :=
  ⟨t, fun B => if sees t B then some (k B) else none, fun B => by cases sees t B <;> rfl⟩

/-- `D_k` is uniform on these. -/
def rows (k : Table r) : List (MaskedTable r) := (List.finRange r).map (row k)

/-- `k ⊕ e_B`, for the first halfset `B` that avoids the observed tags. -/
def twin (k : Table r) (tags : List (Fin r)) : Table r :=
  match (List.finRange _).find? fun B => tags.all (sees · B) with
  | some B => k.flip B
  | none => k

/-- For each clean point, add the twin's row of the same tag. -/
def adversary (k : Table r) (clean : List (MaskedTable r)) : List (MaskedTable r) :=
  let tags := clean.map (·.tag)
  tags.map (row (twin k tags))

/-- The two tables next to both `v` and `w`, if these differ in two bits. -/
def between (v w : Table r) : List (Table r) :=
  let differing := (List.finRange _).filter fun B => v B ≠ w B
  if differing.length = 2 then differing.map v.flip else []

/-- The names in a sample, and the tables between each two of them. -/
def candidates : List (Table r) → List (Table r)
  | [] => []
  | v :: names => v :: names.flatMap (between v) ++ candidates names

end CleanData.Masked
