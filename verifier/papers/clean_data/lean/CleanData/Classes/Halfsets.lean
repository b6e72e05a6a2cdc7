/-! # The halfsets of the tags `0, …, r - 1` -/
namespace CleanData

/-- The sublists with `k` members, in lexicographic order. -/
def choose {α : Type} : List α → (k : Nat) → List (List α)
  | _, 0 => [[]]
  | [], _ + 1 => []
  | a :: rest, k + 1 => (choose rest k).map (a :: ·) ++ choose rest (k + 1)

def halfsets (r : Nat) : List (List (Fin r)) := choose (List.finRange r) (r / 2)

/-- A halfset `B` goes by its number. -/
abbrev Halfset (r : Nat) := Fin (halfsets r).length

/-- `t ∉ B`. -/
def sees {r : Nat} (t : Fin r) (B : Halfset r) : Bool := t ∉ (halfsets r)[B]

end CleanData
