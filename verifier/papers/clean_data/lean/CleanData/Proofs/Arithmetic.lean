/-! # A field from its axioms

Lean's `Field` also asks for numerals, multiples and powers. They are derived here. -/
namespace CleanData

structure Arithmetic (K : Type) where
  (zero one : K)
  (add mul : K → K → K)
  (neg inv : K → K)

namespace Arithmetic
variable {K : Type} (A : Arithmetic K)

/-- The axioms of a field. -/
abbrev IsField : Prop :=
  (A.zero ≠ A.one ∧ A.inv A.zero = A.zero) ∧
  (∀ a, A.add a A.zero = a ∧ A.mul a A.one = a ∧ A.mul A.zero a = A.zero) ∧
  (∀ a, A.add (A.neg a) a = A.zero ∧ (a ≠ A.zero → A.mul a (A.inv a) = A.one)) ∧
  (∀ a b, A.add a b = A.add b a ∧ A.mul a b = A.mul b a) ∧
  ∀ a b c, A.add (A.add a b) c = A.add a (A.add b c) ∧ A.mul (A.mul a b) c = A.mul a (A.mul b c) ∧
    A.mul a (A.add b c) = A.add (A.mul a b) (A.mul a c)

def ofNat : Nat → K | 0 => A.zero | 1 => A.one | n + 2 => A.add (ofNat (n + 1)) A.one

/-- Extends `f` to the negative integers, by means of `undo`. -/
def signed (f : Nat → K) (undo : K → K) (i : Int) : K :=
  if 0 ≤ i then f i.toNat else undo (f (-i).toNat)

theorem signed_neg {f : Nat → K} {undo : K → K} (zero : undo (f 0) = f 0)
    (twice : ∀ a, undo (undo a) = a) (i : Int) : signed f undo (-i) = undo (signed f undo i) := by
  unfold signed
  obtain negative | rfl | positive := Int.lt_trichotomy i 0
  · rw [if_pos (by omega), if_neg (by omega), twice]
  · exact zero.symm
  · rw [if_neg (by omega), if_pos (by omega), Int.neg_neg]

def ofInt : Int → K := signed A.ofNat A.neg

def pow (a : K) : Nat → K | 0 => A.one | n + 1 => A.mul (pow a n) a

variable {A} (laws : A.IsField)
include laws

theorem neg_unique {a b : K} (sum : A.add a b = A.zero) : A.neg a = b := by
  obtain ⟨-, units, inverses, commute, regroup⟩ := laws
  have := (regroup (A.neg a) a b).1
  rwa [sum, (inverses a).1, (commute _ b).1, (units _).1, (units _).1, eq_comm] at this

theorem inv_unique {a b : K} (product : A.mul a b = A.one) : A.inv a = b := by
  obtain ⟨nontrivial, units, inverses, commute, regroup⟩ := laws
  have nonzero : a ≠ A.zero := fun zero => nontrivial.1 (by rw [← product, zero, (units b).2.2])
  have := (regroup (A.inv a) a b).2.1
  rwa [product, (commute _ a).2, (inverses a).2 nonzero, (commute _ b).2, (units _).2.1,
    (units _).2.1, eq_comm] at this

theorem inv_inv (a : K) : A.inv (A.inv a) = a := by
  have ⟨nontrivial, _, inverses, commute, _⟩ := laws
  by_cases zero : a = A.zero
  · simp [zero, nontrivial]
  · exact inv_unique laws ((commute ..).2.trans ((inverses a).2 zero))

theorem ofInt_neg (i : Int) : A.ofInt (-i) = A.neg (A.ofInt i) := by
  have ⟨_, units, inverses, _⟩ := laws
  exact signed_neg (neg_unique laws (units A.zero).1) (fun a => neg_unique laws (inverses a).1) i

theorem neg_mul (a b : K) : A.mul (A.neg a) b = A.neg (A.mul a b) := by
  have ⟨_, units, inverses, commute, regroup⟩ := laws
  refine (neg_unique laws ?_).symm
  rw [(commute _ b).2, (commute _ b).2, ← (regroup ..).2.2, (commute a _).1, (inverses a).1,
    (commute ..).2, (units b).2.2]

@[instance_reducible] def toField : Lean.Grind.Field K :=
  have nontrivial := laws.1
  have units := laws.2.1
  have inverses := laws.2.2.1
  have commute := laws.2.2.2.1
  have regroup := laws.2.2.2.2
  { A with
    sub a b := A.add a (A.neg b)
    div a b := A.mul a (A.inv b)
    ofNat n := ⟨A.ofNat n⟩
    natCast := ⟨A.ofNat⟩
    intCast := ⟨A.ofInt⟩
    nsmul := ⟨fun n => A.mul (A.ofNat n)⟩
    zsmul := ⟨fun i => A.mul (A.ofInt i)⟩
    npow := ⟨A.pow⟩
    zpow := ⟨fun a => signed (A.pow a) A.inv⟩
    add_zero a := (units a).1
    mul_one a := (units a).2.1
    zero_mul a := (units a).2.2
    one_mul a := (commute ..).2.trans (units a).2.1
    mul_zero a := (commute ..).2.trans (units a).2.2
    add_comm a b := (commute a b).1
    mul_comm a b := (commute a b).2
    add_assoc a b c := (regroup a b c).1
    mul_assoc a b c := (regroup a b c).2.1
    left_distrib a b c := (regroup a b c).2.2
    right_distrib a b c := show A.mul (A.add a b) c = A.add (A.mul a c) (A.mul b c) by
      simp only [(commute _ c).2, regroup]
    neg_add_cancel a := (inverses a).1
    mul_inv_cancel := (inverses _).2
    zero_ne_one := nontrivial.1
    inv_zero := nontrivial.2
    sub_eq_add_neg _ _ := rfl
    div_eq_mul_inv _ _ := rfl
    pow_zero _ := rfl
    pow_succ _ _ := rfl
    zpow_zero _ := rfl
    zpow_succ _ _ := rfl
    ofNat_succ | 0 => ((commute ..).1.trans (units _).1).symm | _ + 1 => rfl
    intCast_neg := ofInt_neg laws
    neg_zsmul i a := (congrArg (A.mul · a) (ofInt_neg laws i)).trans (neg_mul laws ..)
    zpow_neg _ := signed_neg (inv_unique laws (units A.one).2.1) (inv_inv laws) }

end Arithmetic
end CleanData
