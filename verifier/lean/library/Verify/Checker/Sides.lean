import Verify.Checker.Sweep
/-! # Pruning where every split has two parts

A pseudo-cube is then a full cube. The chosen splits cut the rows into cells, and a candidate stays
only if each of its sides has enough rows in every cell. -/
namespace Verify.Checker

/-- A way to hold cells and sides. It may overstate a set of rows, but never understate it. -/
class Rows (Cell : Type) (Side : outParam Type) where
  cell : Nat → Cell
  side : Nat → Side
  meet : Cell → Side → Cell
  /-- Whether the side has so many rows in the cell. -/
  reaches : Nat → Cell → Side → Bool
  /-- The order in which cells are best tried. -/
  arrange : List Cell → List Cell
  Has : Cell → Nat → Prop
  has_cell : ∀ {x r : Nat}, x.testBit r → Has (cell x) r
  has_meet : ∀ {c} {x r : Nat}, Has c r ∧ x.testBit r → Has (meet c (side x)) r
  reaches_of_many : ∀ {n c} {x : Nat},
    Many n (fun r => Has c r ∧ x.testBit r) → reaches n c (side x)
  arrange_subset : ∀ cells, arrange cells ⊆ cells

/-- Plain numbers, which the kernel computes with quickly. -/
instance : Rows Nat Nat where
  cell x := x
  side x := x
  meet := Nat.land
  reaches n c x := hasBits n (c.land x)
  arrange cells := cells
  Has c r := c.testBit r
  has_cell := id
  has_meet := by simp
  reaches_of_many many := hasBits_of_many (many.mono (by simp))
  arrange_subset _ := List.Subset.refl _

structure Sided (Side : Type) where
  split : Split
  zero : Side
  one : Side

variable {Cell Side : Type} [Rows Cell Side]

variable (Cell) in
def sided (s : Split) : Sided Side := ⟨s, Rows.side Cell (s.getD 0 0), Rows.side Cell (s.getD 1 0)⟩

@[specialize] def keep (need : Nat) (cell : Cell) (candidates : List (Sided Side)) :=
  candidates.filter fun z => Rows.reaches need cell z.one && Rows.reaches need cell z.zero

/-- Halve the cells one by one, and stop once too few candidates are left. -/
@[specialize] def halve (missing need : Nat) (y : Sided Side) :
    List Cell → List Cell → List (Sided Side) → List Cell × List (Sided Side)
  | [], halves, left => (Rows.arrange halves, left)
  | cell :: cells, halves, left =>
    let one := Rows.meet cell y.one
    let left := keep need one left
    bif !hasLength missing left then ([], []) else
    let zero := Rows.meet cell y.zero
    let left := keep need zero left
    bif !hasLength missing left then ([], []) else
    halve missing need y cells (one :: zero :: halves) left

@[specialize] def narrowSides : Narrow (List Cell) (Sided Side) := fun missing cells y later =>
  halve missing (Nat.shiftLeft 1 (missing - 1)) y cells [] later

theorem Holds.both_sides {rest : List Split} {P : Nat → Prop} {s : Split} (holds : Holds id rest P)
    (hs : s ∈ rest) (two : s.length ≤ 2) :
    ∀ part ∈ [s.getD 0 0, s.getD 1 0], Holds id (rest.erase s) fun r => P r ∧ part.testBit r := by
  obtain ⟨p, hp, q, hq, ne, parts⟩ := holds.two_parts hs
  match s, two, holds.two_le hs with
  | [a, b], _, _ => exact fun part mem => parts part (by simp at hp hq mem ⊢; omega)

variable {rest : List Split} (two : ∀ s ∈ rest, s.length ≤ 2)
include two

theorem mem_keep {cell : Cell} {left : List (Sided Side)} (holds : Holds id rest (Rows.Has cell))
    (among : ∀ s ∈ rest, sided Cell s ∈ left) :
    ∀ s ∈ rest, sided Cell s ∈ keep (Nat.shiftLeft 1 (rest.length - 1)) cell left := by
  intro s hs
  have reaches := fun part mem =>
    Rows.reaches_of_many (holds.both_sides hs (two s hs) part mem).many
  refine List.mem_filter.2 ⟨among s hs, ?_⟩
  simpa [sided, hs, Nat.one_shiftLeft, and_comm] using reaches

theorem halve_sound {y : Split} (twoSided : y.length ≤ 2) (nodup : rest.Nodup)
    {cells halves : List Cell} {left : List (Sided Side)}
    (whole : ∀ c ∈ cells, Holds id (y :: rest) (Rows.Has c))
    (halved : ∀ c ∈ halves, Holds id rest (Rows.Has c)) (among : ∀ s ∈ rest, sided Cell s ∈ left) :
    let result :=
      halve rest.length (Nat.shiftLeft 1 (rest.length - 1)) (sided Cell y) cells halves left
    (∀ c ∈ result.1, Holds id rest (Rows.Has c)) ∧ ∀ s ∈ rest, sided Cell s ∈ result.2 := by
  induction cells generalizing halves left with
  | nil => exact ⟨fun c mem => halved c (Rows.arrange_subset _ mem), among⟩
  | cons cell cells ih =>
    have half := fun part mem => ((whole cell (by simp)).both_sides (s := y) (by simp) twoSided
      part mem).mono fun _ => Rows.has_meet
    rw [List.erase_cons_head] at half
    have one : Holds id rest (Rows.Has (Rows.meet cell (sided Cell y).one)) := half _ (by simp)
    have zero : Holds id rest (Rows.Has (Rows.meet cell (sided Cell y).zero)) := half _ (by simp)
    have first := mem_keep two one among
    have second := mem_keep two zero first
    have enough := fun left among => (hasLength_iff rest.length left).2
      (length_le_of_items (item := sided Cell) nodup (congrArg Sided.split) among)
    simp only [halve, enough _ first, enough _ second, Bool.not_true, cond_false]
    exact ih (fun c mem => whole c (.tail _ mem)) (by simpa [one, zero] using halved) second

omit two

theorem narrowSides_sound : Sound (narrowSides (Cell := Cell)) (sided Cell) fun cells rest =>
    rest.Nodup ∧ (∀ s ∈ rest, s.length ≤ 2) ∧ ∀ c ∈ cells, Holds id rest (Rows.Has c) where
  nodup := And.left
  perm := fun ⟨nodup, two, holds⟩ perm =>
    ⟨perm.nodup nodup, fun s hs => two s (perm.mem_iff.2 hs), fun c mem => (holds c mem).perm perm⟩
  injective := congrArg Sided.split
  step := fun ⟨nodup, two, holds⟩ among =>
    have ⟨twoSided, two⟩ := List.forall_mem_cons.1 two
    have nodup := (List.nodup_cons.1 nodup).2
    have result := halve_sound (halves := []) two twoSided nodup holds nofun among
    ⟨⟨nodup, two, result.1⟩, result.2⟩

end Verify.Checker
