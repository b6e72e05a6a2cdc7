import Verify.Checker.Bits
/-! # Pseudo-cubes on splits

Every dimension is reduced to one question: do some `k` splits carry a pseudo-cube of rows? -/
namespace Verify.Checker

/-- Sets of rows, the *parts*. Typically a part has the rows with one label at one point. -/
abbrev Split := List Nat

def Agree (s : Split) (h g : Nat) : Prop := ∀ p ∈ s, p.testBit h = p.testBit g

def Differ (s : Split) (h g : Nat) : Prop :=
  (∃ p ∈ s, p.testBit h ∧ ¬ p.testBit g) ∧ ∃ q ∈ s, q.testBit g ∧ ¬ q.testBit h

variable {I J : Type}

/-- The rows `S` are a pseudo-cube on the splits that `items` names. -/
structure Cube (split : I → Split) (items : List I) (S : Nat → Prop) : Prop where
  nodup : items.Nodup
  nonempty : ∃ h, S h
  neighbour : ∀ h, S h → ∀ i ∈ items,
    ∃ g, S g ∧ Differ (split i) h g ∧ ∀ j ∈ items, j ≠ i → Agree (split j) h g

/-- Some rows with the property `P` are a pseudo-cube. -/
def Holds (split : I → Split) (items : List I) (P : Nat → Prop) : Prop :=
  ∃ S, Cube split items S ∧ ∀ r, S r → P r

variable {split : I → Split} {items others : List I} {S P Q : Nat → Prop} {i : I} {h : Nat}

namespace Cube

theorem subset (cube : Cube split items S) (sub : others ⊆ items) (nodup : others.Nodup) :
    Cube split others S :=
  ⟨nodup, cube.nonempty, fun h mem i hi => (cube.neighbour h mem i (sub hi)).imp
    fun _ ⟨mem, differ, agree⟩ => ⟨mem, differ, fun j hj => agree j (sub hj)⟩⟩

theorem perm (cube : Cube split items S) (perm : items.Perm others) : Cube split others S :=
  cube.subset perm.symm.subset (perm.nodup cube.nodup)

/-- The rows that agree with `h` on some of the splits are a pseudo-cube on the others. -/
theorem fix (cube : Cube split (others ++ items) S) (mem : S h) :
    Cube split items fun r => S r ∧ ∀ j ∈ others, Agree (split j) h r := by
  obtain ⟨-, nodup, apart⟩ := List.nodup_append.1 cube.nodup
  refine ⟨nodup, ⟨h, mem, fun _ _ _ _ => rfl⟩, fun r ⟨mem, same⟩ i hi => ?_⟩
  obtain ⟨g, mem, differ, agree⟩ := cube.neighbour r mem i (by simp [hi])
  refine ⟨g, ⟨mem, fun j hj p hp => ?_⟩, differ, fun j hj => agree j (by simp [hj])⟩
  exact (same j hj p hp).trans (agree j (by simp [hj]) (apart j hj i hi) p hp)

/-- The counting lemma. -/
theorem many (cube : Cube split items S) : Many (2 ^ items.length) S := by
  induction items generalizing S with
  | nil => exact cube.nonempty.elim fun h mem => ⟨[h], by simp [mem]⟩
  | cons i items ih =>
    obtain ⟨h, hS⟩ := cube.nonempty
    obtain ⟨g, gS, ⟨⟨p, hp, inside, outside⟩, -⟩, -⟩ := cube.neighbour h hS i (by simp)
    rw [List.length_cons, Nat.pow_succ, Nat.mul_two]
    refine .add (Q := (p.testBit ·)) ((ih (cube.fix (others := [i]) hS)).mono ?_)
      ((ih (cube.fix (others := [i]) gS)).mono ?_)
    all_goals exact fun r ⟨mem, agree⟩ => ⟨mem, agree i (by simp) p hp ▸ ‹_›⟩

/-- A part that meets a pseudo-cube holds a pseudo-cube on the other splits. -/
theorem part [BEq I] [LawfulBEq I] (cube : Cube split items S) (hi : i ∈ items) (mem : S h)
    {p : Nat} (hp : p ∈ split i) (inside : p.testBit h) :
    Holds split (items.erase i) fun r => S r ∧ p.testBit r :=
  ⟨_, (cube.perm (List.perm_cons_erase hi)).fix (others := [i]) mem,
    fun _ ⟨mem, agree⟩ => ⟨mem, agree i (by simp) p hp ▸ inside⟩⟩

/-- Pseudo-cubes pass along maps of splits and rows that keep agreement and difference. -/
theorem map {split' : J → Split} (cube : Cube split items S) (π : I → J) (ρ : Nat → Nat)
    (keeps : ∀ i ∈ items, ∀ h g, S h → S g →
      (Agree (split i) h g → Agree (split' (π i)) (ρ h) (ρ g)) ∧
      (Differ (split i) h g → Differ (split' (π i)) (ρ h) (ρ g))) :
    Cube split' (items.map π) fun r => ∃ h, S h ∧ ρ h = r := by
  obtain ⟨h, hS⟩ := cube.nonempty
  refine ⟨List.pairwise_map.2 (cube.nodup.imp_of_mem fun {i j} hi hj ne eq => ?_),
    ⟨_, h, hS, rfl⟩, ?_⟩
  · obtain ⟨g, gS, differ, agree⟩ := cube.neighbour h hS i hi
    obtain ⟨⟨p, hp, inside, outside⟩, -⟩ := (keeps i hi h g hS gS).2 differ
    exact outside ((keeps j hj h g hS gS).1 (agree j hj ne.symm) p (eq ▸ hp) ▸ inside)
  · simp only [List.forall_mem_map]
    rintro _ ⟨h, hS, rfl⟩ i hi
    obtain ⟨g, gS, differ, agree⟩ := cube.neighbour h hS i hi
    exact ⟨ρ g, ⟨g, gS, rfl⟩, (keeps i hi h g hS gS).2 differ,
      fun j hj ne => (keeps j hj h g hS gS).1 (agree j hj fun eq => ne (eq ▸ rfl))⟩

end Cube

namespace Holds

theorem mono (holds : Holds split items P) (imp : ∀ r, P r → Q r) : Holds split items Q :=
  holds.imp fun _ ⟨cube, sub⟩ => ⟨cube, fun r mem => imp r (sub r mem)⟩

theorem perm (holds : Holds split items P) (perm : items.Perm others) : Holds split others P :=
  holds.imp fun _ => .imp_left (·.perm perm)

theorem nodup (holds : Holds split items P) : items.Nodup := holds.elim fun _ h => h.1.nodup

theorem many (holds : Holds split items P) : Many (2 ^ items.length) P :=
  holds.elim fun _ ⟨cube, sub⟩ => cube.many.mono sub

/-- Other names for the same splits. -/
theorem rename {split' : J → Split} (holds : Holds split items P) (π : I → J)
    (same : ∀ i ∈ items, split' (π i) = split i) : Holds split' (items.map π) P :=
  holds.elim fun _ ⟨cube, sub⟩ =>
    ⟨_, cube.map π id fun i hi => by simp [same i hi], fun _ ⟨h, mem, eq⟩ => eq ▸ sub h mem⟩

/-- Each split of a pseudo-cube has two parts that hold a pseudo-cube on the other splits. -/
theorem two_parts [BEq I] [LawfulBEq I] (holds : Holds split items P) (hi : i ∈ items) :
    ∃ p ∈ split i, ∃ q ∈ split i, p ≠ q ∧
      ∀ part ∈ [p, q], Holds split (items.erase i) fun r => P r ∧ part.testBit r := by
  obtain ⟨S, cube, sub⟩ := holds
  obtain ⟨h, hS⟩ := cube.nonempty
  obtain ⟨g, gS, ⟨⟨p, hp, hIn, gOut⟩, q, hq, gIn, -⟩, -⟩ := cube.neighbour h hS i hi
  refine ⟨p, hp, q, hq, fun eq => gOut (eq ▸ gIn), ?_⟩
  simpa using And.intro ((cube.part hi hS hp hIn).mono fun r => And.imp_left (sub r))
    ((cube.part hi gS hq gIn).mono fun r => And.imp_left (sub r))

end Holds

theorem two_le_length {α : Type} {list : List α} {a b : α} (ha : a ∈ list) (hb : b ∈ list)
    (ne : a ≠ b) : 2 ≤ list.length :=
  List.Nodup.length_le_of_subset (l₁ := [a, b]) (by simpa) (by simp [ha, hb])

theorem Holds.two_le {rest : List Split} {s : Split} (holds : Holds id rest P) (hs : s ∈ rest) :
    2 ≤ s.length :=
  have ⟨_, hp, _, hq, ne, _⟩ := holds.two_parts hs
  two_le_length hp hq ne

end Verify.Checker
