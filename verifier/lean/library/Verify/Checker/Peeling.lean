import Verify.Checker.Sweep
/-! # Pruning for splits with any number of parts

Rows that lack a neighbour on the chosen splits are dropped, again and again. A pseudo-cube is never
dropped. A candidate stays only if some rows would be left with it. -/
namespace Verify.Checker

/-- The rows of `cell` with a neighbour across `s`, among the words that `need` rows give. -/
def withNeighbour (need : Nat) (s : Split) : (others : List Split) → (cell : Nat) → Nat
  | [], cell =>
    let heavy := s.filter fun p => hasBits need (cell.land p)
    bif hasLength 2 heavy then cell.land (union heavy) else 0
  | t :: others, cell =>
    bif cell.beq 0 then 0 else union (t.map fun p => withNeighbour need s others (cell.land p))

/-- Drop the rows with no neighbour, in each direction in turn. -/
def peelOnce (need : Nat) (chosen : List Split) (rows : Nat) : Nat :=
  chosen.foldl (fun rows s => withNeighbour need s (chosen.erase s) rows) rows

def peel (need : Nat) (chosen : List Split) : (rounds rows : Nat) → Nat
  | 0, rows => rows
  | rounds + 1, rows =>
    let left := peelOnce need chosen rows
    bif left.beq rows then rows else peel need chosen rounds left

/-- The state is the chosen splits and the rows that are left. -/
def narrowPeeling (height : Nat) : Narrow (List Split × Nat) Split :=
  fun missing (chosen, rows) y later =>
    let rows := peel (2 ^ missing) (y :: chosen) height rows
    ((y :: chosen, rows),
      later.filter fun z => !(peel (2 ^ (missing - 1)) (z :: y :: chosen) height rows).beq 0)

variable {chosen rest : List Split} {S : Nat → Prop}

theorem withNeighbour_keeps (cube : Cube id (chosen ++ rest) S) {s : Split} (hs : s ∈ chosen)
    {h : Nat} (hS : S h) (others : List Split) (sub : ∀ t ∈ others, t ∈ chosen ∧ t ≠ s) (cell : Nat)
    (inside : ∀ r, S r → (∀ t ∈ chosen, t ≠ s → Agree t h r) → cell.testBit r) :
    (withNeighbour (2 ^ rest.length) s others cell).testBit h := by
  have hCell := inside h hS fun _ _ _ _ _ => rfl
  induction others generalizing cell with
  | nil =>
    obtain ⟨g, gS, ⟨⟨p, hp, hIn, gOut⟩, q, hq, gIn, -⟩, agree⟩ :=
      cube.neighbour h hS s (by simp [hs])
    have heavy : ∀ f, S f → (∀ t ∈ chosen, t ≠ s → Agree t h f) → ∀ p ∈ s, p.testBit f →
        p ∈ s.filter fun p => hasBits (2 ^ rest.length) (cell.land p) := by
      refine fun f fS near p hp fIn => List.mem_filter.2 ⟨hp, hasBits_of_many ?_⟩
      refine (cube.fix fS).many.mono fun r ⟨rS, same⟩ => ?_
      have := inside r rS fun t ht ne p hp => (near t ht ne p hp).trans (same t ht p hp)
      simp [this, ← same s hs p hp, fIn]
    have pHeavy := heavy h hS (fun _ _ _ _ _ => rfl) p hp hIn
    have qHeavy := heavy g gS (fun t ht => agree t (by simp [ht])) q hq gIn
    have two := (hasLength_iff _ _).2 (two_le_length pHeavy qHeavy fun eq => gOut (eq ▸ gIn))
    simp only [withNeighbour, two, cond_true]
    simp only [Nat.land_eq, Nat.testBit_and, hCell, Bool.true_and, testBit_union]
    exact ⟨p, pHeavy, hIn⟩
  | cons t others ih =>
    obtain ⟨⟨ht, ne⟩, sub⟩ := List.forall_mem_cons.1 sub
    obtain ⟨-, -, ⟨⟨p, hp, hIn, -⟩, -⟩, -⟩ := cube.neighbour h hS t (by simp [ht])
    have := ih sub (cell.land p) (fun r rS same => by
      simp [inside r rS same, ← same t ht ne p hp, hIn]) (by simp [hCell, hIn])
    cases cell with
    | zero => simp at hCell
    | succ _ => exact (testBit_union _ _).2 ⟨_, List.mem_map.2 ⟨p, hp, rfl⟩, this⟩

theorem peel_keeps {rounds rows : Nat} (holds : Holds id (chosen ++ rest) (rows.testBit ·)) :
    Holds id (chosen ++ rest) ((peel (2 ^ rest.length) chosen rounds rows).testBit ·) := by
  obtain ⟨S, cube, inside⟩ := holds
  refine ⟨S, cube, ?_⟩
  have nodup := (List.nodup_append.1 cube.nodup).1
  fun_induction peel (2 ^ rest.length) chosen rounds rows with
  | case1 | case2 => exact inside
  | case3 _ rows _ _ ih =>
    refine ih (List.foldlRecOn (motive := fun (rows : Nat) => ∀ r, S r → rows.testBit r)
      _ _ inside ?_)
    exact fun rows inside s hs h hS => withNeighbour_keeps cube hs hS _
      (fun t ht => (nodup.mem_erase_iff.1 ht).symm) rows fun r rS _ => inside r rS

theorem narrowPeeling_sound (height : Nat) : Sound (narrowPeeling height) id fun state rest =>
    Holds id (state.1 ++ rest) (state.2.testBit ·) where
  nodup holds := (List.nodup_append.1 holds.nodup).2.1
  perm holds perm := holds.perm (perm.append_left _)
  injective := id
  step := by
    intro (chosen, rows) y rest later holds among
    have holds :=
      peel_keeps (chosen := y :: chosen) (rounds := height) (holds.perm List.perm_middle)
    refine ⟨holds, fun z hz => List.mem_filter.2 ⟨among z hz, ?_⟩⟩
    obtain ⟨S, cube, inside⟩ := peel_keeps (chosen := z :: y :: chosen) (rounds := height)
      (holds.perm (((List.perm_cons_erase hz).append_left _).trans List.perm_middle))
    obtain ⟨h, hS⟩ := cube.nonempty
    have left := inside h hS
    rw [List.length_erase_of_mem hz] at left
    rw [Bool.not_eq_true', ← Bool.not_eq_true, Nat.beq_eq]
    exact fun empty => by simp only [id] at empty; simp [empty] at left

end Verify.Checker
