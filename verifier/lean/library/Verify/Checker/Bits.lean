/-! # Sets of rows, as the bits of a number -/
namespace Verify.Checker

/-- At least `n` rows have the property `P`. -/
def Many (n : Nat) (P : Nat → Prop) : Prop :=
  ∃ rows : List Nat, rows.Nodup ∧ n ≤ rows.length ∧ ∀ r ∈ rows, P r

namespace Many
variable {m n : Nat} {P Q : Nat → Prop}

theorem mono (many : Many n P) (imp : ∀ r, P r → Q r) : Many n Q :=
  many.imp fun _ ⟨nodup, length, all⟩ => ⟨nodup, length, fun r mem => imp r (all r mem)⟩

theorem exists_row (many : Many (n + 1) P) : ∃ r, P r := by
  obtain ⟨_ | ⟨r, _⟩, -, length, all⟩ := many
  · cases length
  · exact ⟨r, all r (by simp)⟩

theorem erase (many : Many (n + 1) P) (x : Nat) : Many n fun r => P r ∧ r ≠ x := by
  obtain ⟨rows, nodup, length, all⟩ := many
  exact ⟨rows.erase x, nodup.erase x, by grind, by grind [List.Nodup.mem_erase_iff]⟩

theorem add (inside : Many m fun r => P r ∧ Q r) (outside : Many n fun r => P r ∧ ¬ Q r) :
    Many (m + n) P := by
  obtain ⟨first, _⟩ := inside
  obtain ⟨second, _⟩ := outside
  exact ⟨first ++ second, by grind [List.nodup_append], by grind, by grind⟩

end Many

/-- Only one bit, the lowest, is lost from `x` in `x &&& (x - 1)`. -/
theorem loses_one_bit (x : Nat) :
    ∃ low, ∀ r, x.testBit r ∧ r ≠ low → (x &&& (x - 1)).testBit r := by
  induction x using Nat.strongRecOn with | _ x ih =>
  by_cases zero : x = 0
  · simp [zero]
  by_cases odd : x % 2 = 1
  · refine ⟨0, fun | 0 => by simp | r + 1 => ?_⟩
    simp [Nat.testBit_succ, show (x - 1) / 2 = x / 2 by omega, Nat.and_div_two]
  · obtain ⟨low, kept⟩ := ih (x / 2) (by omega)
    refine ⟨low + 1, fun | 0 => by simp [odd] | r + 1 => ?_⟩
    simpa [Nat.testBit_succ, show (x - 1) / 2 = x / 2 - 1 by omega, Nat.and_div_two] using kept r

/-- Whether `x` has `n` bits. -/
def hasBits : Nat → Nat → Bool
  | 0, _ => true
  | n + 1, x => bif x.beq 0 then false else hasBits n (x.land (x.sub 1))

theorem hasBits_of_many {n x : Nat} (many : Many n (x.testBit ·)) : hasBits n x := by
  induction n generalizing x with
  | zero => rfl
  | succ n ih =>
    obtain ⟨low, kept⟩ := loses_one_bit x
    cases x with
    | zero => simpa using many.exists_row
    | succ x => exact ih ((many.erase low).mono kept)

def mask (rows : List Nat) : Nat := rows.foldr (fun r bits => bits.lor (Nat.shiftLeft 1 r)) 0

@[simp] theorem testBit_mask (rows : List Nat) (r : Nat) : (mask rows).testBit r ↔ r ∈ rows := by
  induction rows with
  | nil => simp [mask]
  | cons s rows ih =>
    show (mask rows ||| 1 <<< s).testBit r ↔ _
    simp [ih, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm (a := s), or_comm]

def union (sets : List Nat) : Nat := sets.foldr Nat.lor 0

@[simp] theorem testBit_union (sets : List Nat) (r : Nat) :
    (union sets).testBit r ↔ ∃ s ∈ sets, s.testBit r := by
  induction sets with
  | nil => simp [union]
  | cons s sets ih => show (s ||| union sets).testBit r ↔ _; simp [ih]

def without (x y : Nat) : Nat := x ^^^ (x &&& y)

@[simp] theorem testBit_without (x y r : Nat) :
    (without x y).testBit r = (x.testBit r && !y.testBit r) := by
  cases h : x.testBit r <;> simp [without, h]

end Verify.Checker
