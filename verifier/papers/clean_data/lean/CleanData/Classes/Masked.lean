import CleanData.Classes.Halfsets

/-! # Masked tables -/
namespace CleanData
variable {r : Nat}

/-- A hypothesis, and also a label: a bit for each halfset. -/
abbrev Table (r : Nat) := Halfset r → Bool

/-- `k ⊕ e_B`. -/
def Table.flip (k : Table r) (B : Halfset r) : Table r := fun C => if C = B then !k C else k C

/-- A point: a tag `t`, and a table that holds `none`, the paper's `*`, exactly where `t ∈ B`. -/
structure MaskedTable (r : Nat) where
  tag : Fin r
  shown : Halfset r → Option Bool
  mask : ∀ B, (shown B).isSome = sees tag B

/-- A hypothesis gives its own table, but repairs a single wrong bit. -/
def masked (r : Nat) (k : Table r) (x : MaskedTable r) : Table r :=
  match (List.finRange _).filter fun B => x.shown B = some !k B with
  | [B] => k.flip B
  | _ => k

end CleanData
