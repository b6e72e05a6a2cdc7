import Verify.Checker.Sides
/-! # Sets of rows as 64-bit words, for compiled code

A side has all of its words. A cell has only those that are not zero, so small cells are cheap. -/
namespace Verify.Checker

def bitCount (x : Nat) : Nat := if x = 0 then 0 else bitCount (x &&& (x - 1)) + 1
decreasing_by have := @Nat.and_le_right x (x - 1); omega

theorem bitCount_le (x : Nat) : bitCount x ≤ x := by
  fun_induction bitCount x with
  | case1 => omega
  | case2 x => have := @Nat.and_le_right x (x - 1); omega

theorem le_bitCount {n x : Nat} (many : Many n (x.testBit ·)) : n ≤ bitCount x := by
  have has := hasBits_of_many many
  clear many
  induction n generalizing x with
  | zero => omega
  | succ n ih =>
    cases x with
    | zero => cases has
    | succ x => rw [bitCount]; exact Nat.succ_le_succ (ih has)

theorem toNat_clear {x : UInt64} (ne : x ≠ 0) :
    (x &&& (x - 1)).toNat = x.toNat &&& (x.toNat - 1) := by
  have : x.toNat ≠ 0 := fun eq => ne (UInt64.toNat_inj.1 eq)
  rw [UInt64.toNat_and, UInt64.toNat_sub_of_le _ _ (by simp [UInt64.le_iff_toNat_le]; omega)]; rfl

def popcount (x total : UInt64) : UInt64 :=
  if _ne : x = 0 then total else popcount (x &&& (x - 1)) (total + 1)
termination_by x.toNat
decreasing_by
  have : x.toNat ≠ 0 := fun eq => _ne (UInt64.toNat_inj.1 eq)
  have := @Nat.and_le_right x.toNat (x.toNat - 1)
  rw [toNat_clear _ne]; omega

theorem popcount_eq (x total : UInt64) : popcount x total = total + .ofNat (bitCount x.toNat) := by
  fun_induction popcount x total with
  | case1 => simp [bitCount]
  | case2 x total ne ih =>
    have : x.toNat ≠ 0 := fun eq => ne (UInt64.toNat_inj.1 eq)
    rw [ih, bitCount.eq_1 x.toNat, if_neg this, toNat_clear ne, UInt64.ofNat_add]
    ac_rfl

theorem toNat_popcount (x : UInt64) : (popcount x 0).toNat = bitCount x.toNat := by
  simpa [popcount_eq] using Nat.lt_of_le_of_lt (bitCount_le _) x.toNat_lt

def words (x : Nat) : Array UInt64 :=
  .ofFn (n := x.log2 / 64 + 1) fun i => .ofNat (x >>> (64 * i.val))

theorem testBit_words {x i b : Nat} (bit : x.testBit (64 * i + b)) (low : b < 64) :
    ((words x).getD i 0).toNat.testBit b := by
  have := Nat.ge_two_pow_of_testBit bit
  have : 64 * i + b ≤ x.log2 := (Nat.le_log2 (by rintro rfl; simp at bit)).2 this
  have : i < x.log2 / 64 + 1 := by omega
  simp only [words, Array.getD, Array.size_ofFn, this, dite_true, Array.getInternal_eq_getElem,
    Array.getElem_ofFn, UInt64.toNat_ofNat', Nat.testBit_mod_two_pow]
  simp [low, bit]

inductive Sparse where
  | nil
  | cons (index : Nat) (word : UInt64) (rest : Sparse)

namespace Sparse

def Has : Sparse → Nat → Prop
  | nil, _ => False
  | cons i word rest, r => r / 64 = i ∧ word.toNat.testBit (r % 64) ∨ rest.Has r

def full : Nat → Sparse
  | 0 => nil
  | n + 1 => cons n (-1) (full n)

theorem has_full {n r : Nat} (lt : r / 64 < n) : (full n).Has r := by
  induction n with
  | zero => omega
  | succ n ih =>
    have : (-1 : UInt64).toNat.testBit (r % 64) := by
      rw [show (-1 : UInt64).toNat = 2 ^ 64 - 1 from rfl, Nat.testBit_two_pow_sub_one]; simp; omega
    by_cases eq : r / 64 = n
    · exact .inl ⟨eq, this⟩
    · exact .inr (ih (by omega))

def meet : @& Sparse → @& Array UInt64 → Sparse
  | nil, _ => nil
  | cons i word rest, side =>
    let both := word &&& side.getD i 0
    if both = 0 then meet rest side else cons i both (meet rest side)

theorem testBit_both {word : UInt64} {x r : Nat} (inWord : word.toNat.testBit (r % 64))
    (inSide : x.testBit r) : (word &&& (words x).getD (r / 64) 0).toNat.testBit (r % 64) := by
  rw [UInt64.toNat_and, Nat.testBit_and, inWord,
    testBit_words (by rwa [Nat.div_add_mod]) (by omega)]
  rfl

theorem has_meet {c : Sparse} {x r : Nat} (both : c.Has r ∧ x.testBit r) :
    (c.meet (words x)).Has r := by
  induction c with
  | nil => exact both.1
  | cons i word rest ih =>
    obtain ⟨⟨rfl, inWord⟩ | later, inSide⟩ := both
    · have bit := testBit_both inWord inSide
      rw [meet, if_neg fun eq => by rw [eq] at bit; simp at bit]
      exact .inl ⟨rfl, bit⟩
    · rw [meet]
      split
      · exact ih ⟨later, inSide⟩
      · exact .inr (ih ⟨later, inSide⟩)

def reaches (need : UInt64) : @& Sparse → @& Array UInt64 → Bool
  | nil, _ => need == 0
  | cons i word rest, side =>
    let count := popcount (word &&& side.getD i 0) 0
    need ≤ count || reaches (need - count) rest side

theorem reaches_of_many {need : UInt64} {c : Sparse} {x : Nat}
    (many : Many need.toNat fun r => c.Has r ∧ x.testBit r) : reaches need c (words x) := by
  induction c generalizing need with
  | nil =>
    cases eq : need.toNat with
    | zero => simpa [reaches] using UInt64.toNat_inj.1 eq
    | succ _ => exact (eq ▸ many).exists_row.elim nofun
  | cons i word rest ih =>
    obtain ⟨rows, nodup, length, all⟩ := many
    let here (r : Nat) : Bool := r / 64 = i ∧ word.toNat.testBit (r % 64)
    have few : (rows.filter here).length ≤ (popcount (word &&& (words x).getD i 0) 0).toNat := by
      rw [toNat_popcount]
      refine le_bitCount ⟨(rows.filter here).map (· % 64), ?_, by simp, ?_⟩
      · refine List.pairwise_map.2 ((nodup.sublist List.filter_sublist).imp_of_mem ?_)
        simp only [List.mem_filter, here, decide_eq_true_eq]; omega
      · simp only [List.forall_mem_map, List.mem_filter, here, decide_eq_true_eq]
        rintro r ⟨mem, rfl, inWord⟩
        exact testBit_both inWord (all r mem).2
    rw [reaches, Bool.or_eq_true, decide_eq_true_eq, Decidable.or_iff_not_imp_left]
    refine fun short => ih ⟨rows.filter (¬ here ·), nodup.sublist List.filter_sublist, ?_, ?_⟩
    · have := rows.length_eq_countP_add_countP here
      simp only [List.countP_eq_length_filter] at this
      rw [UInt64.toNat_sub_of_le _ _ (UInt64.le_of_lt (UInt64.not_le.1 short))]; omega
    · intro r mem
      obtain ⟨mem, away⟩ := List.mem_filter.1 mem
      exact (all r mem).imp_left fun has => has.resolve_left fun _ => by simp_all [here]

def size : @& Sparse → UInt64
  | nil => 0
  | cons _ word rest => popcount word 0 + rest.size

end Sparse

/-- The smallest cells are tried first: they drop the most candidates. -/
instance : Rows Sparse (Array UInt64) where
  cell x := (Sparse.full (x.log2 / 64 + 1)).meet (words x)
  side := words
  meet := Sparse.meet
  reaches n := Sparse.reaches (.ofNat n)
  arrange cells := cells.mergeSort (·.size ≤ ·.size)
  Has := Sparse.Has
  has_cell {x r} bit := by
    have := (Nat.le_log2 (by rintro rfl; simp at bit)).2 (Nat.ge_two_pow_of_testBit bit)
    exact Sparse.has_meet ⟨Sparse.has_full (by omega), bit⟩
  has_meet := Sparse.has_meet
  reaches_of_many := fun ⟨rows, nodup, length, all⟩ =>
    Sparse.reaches_of_many ⟨rows, nodup, Nat.le_trans (Nat.mod_le _ _) length, all⟩
  arrange_subset _ _ := List.mem_mergeSort.1

end Verify.Checker
