import CleanData.Classes.Flower
import CleanData.Proofs.Arithmetic

/-! # Particular fields and flowers, from the numbers in a certificate -/
namespace CleanData
open Lean.Grind

namespace GF
variable {q : Nat} [NeZero q]

instance {p : GF q → Prop} [DecidablePred p] : Decidable (∀ a, p a) :=
  decidable_of_iff (∀ i, p ⟨i⟩) ⟨fun all a => all a.number, fun all _ => all _⟩

def ofNat (number : Nat) : GF q := ⟨Fin.ofNat q number⟩

/-- Arithmetic modulo `p`. For a prime, `a ^ (2p - 3)` is the inverse of `a`. -/
def modulo (p : Nat) [NeZero p] : Arithmetic (GF p) where
  zero := ⟨0⟩
  one := ⟨1⟩
  add a b := ⟨a.number + b.number⟩
  mul a b := ⟨a.number * b.number⟩
  neg a := ⟨-a.number⟩
  inv a := ofNat (a.number.val ^ (2 * p - 3))

/-- The field of residues. Only its inverses need checking. -/
@[instance_reducible] def residues (p : Nat) [NeZero p]
    (prime : let A := modulo p
      (A.zero ≠ A.one ∧ A.inv A.zero = A.zero) ∧ ∀ a, a ≠ A.zero → A.mul a (A.inv a) = A.one :=
      by decide +kernel) : Field (GF p) :=
  (modulo p).toField ⟨prime.1,
    fun _ => ⟨congrArg mk (Fin.add_zero _), congrArg mk (Fin.mul_one _),
      congrArg mk (Fin.zero_mul _)⟩,
    fun a => ⟨congrArg mk (Ring.neg_add_cancel _), prime.2 a⟩,
    fun _ _ => ⟨congrArg mk (Semiring.add_comm ..), congrArg mk (Fin.mul_comm ..)⟩,
    fun _ _ _ => ⟨congrArg mk (Semiring.add_assoc ..), congrArg mk (Fin.mul_assoc ..),
      congrArg mk (Semiring.left_distrib ..)⟩⟩

/-- The tables, row by row, are the digits of two numbers in base `q`, lowest first. -/
def lookUp (q sums products : Nat) [NeZero q] : Arithmetic (GF q) :=
  let entry (table : Nat) (a b : GF q) : GF q :=
    ofNat (table / q ^ (q * a.number.val + b.number.val))
  let solve (table : Nat) (y a : GF q) := ((elements q).find? (entry table a · = y)).getD ⟨0⟩
  ⟨⟨0⟩, ⟨1⟩, entry sums, entry products, solve sums ⟨0⟩, solve products ⟨1⟩⟩

/-- A field given by its tables. Every axiom is checked. -/
@[instance_reducible] def tables (q sums products : Nat) [NeZero q]
    (laws : (lookUp q sums products).IsField := by decide +kernel) : Field (GF q) :=
  Arithmetic.toField laws

end GF

/-- The flower over a field with the listed `z` and `α`. -/
def Flower.numbered (r : Nat) {q : Nat} [NeZero q] (field : Field (GF q)) (z α : List Nat)
    (valid : r + (halfsets r).length < q ∧
      ((List.ofFn fun t : Fin r => (GF.ofNat z[t.val]! : GF q)) ++
        List.ofFn fun B : Halfset r => GF.ofNat α[B.val]!).Nodup := by decide +kernel) : Flower :=
  { r, q, field, z := fun t => .ofNat z[t.val]!, α := fun B => .ofNat α[B.val]!,
    large := valid.1, different := valid.2 }

end CleanData
