import Verify.Checker.Peeling
import Verify.Checker.Sides
import Verify.Checker.Splits
import Verify.Checker.Witness
/-! # The checker of listed classes

`checkLower_sound` and `checkUpper_sound` say what it proves. The kernel can run both checks. -/
namespace Verify.Checker

/-- True only if no `missing` candidates complete the chosen splits to a pseudo-cube. -/
@[specialize] def refute (Cell : Type) {Side : Type} [Rows Cell Side] (height : Nat)
    (chosen candidates : List Split) (missing : Nat) : Bool :=
  let all := chosen ++ candidates.filter (hasLength 2)
  bif all.any (hasLength 3) then
    sweepAfter (narrowPeeling height) missing chosen ([], 2 ^ height - 1) all
  else sweepAfter narrowSides missing (chosen.map (sided Cell))
    [(Rows.cell (2 ^ height - 1) : Cell)] (all.map (sided Cell))

theorem refute_fails {Cell Side : Type} [Rows Cell Side] {height : Nat}
    {chosen candidates rest : List Split} (sub : rest ⊆ candidates)
    (holds : Holds id (chosen ++ rest) (· < height)) :
    refute Cell height chosen candidates rest.length = false := by
  have among (s) (hs : s ∈ chosen ++ rest) : s ∈ chosen ++ candidates.filter (hasLength 2) := by
    simpa [holds.two_le hs] using (List.mem_append.1 hs).imp_right (sub ·)
  have holds : Holds id (chosen ++ rest) ((2 ^ height - 1).testBit ·) := holds.mono (by simp)
  simp only [refute, Bool.cond_eq_ite]
  split
  · simpa using (narrowPeeling_sound height).sweepAfter_fails (state := ([], _)) holds among
  next few =>
    refine narrowSides_sound.sweepAfter_fails ⟨holds.nodup, fun s hs => ?_, ?_⟩
      fun s hs => List.mem_map_of_mem (among s hs)
    · exact Nat.le_of_not_lt fun lt => few (List.any_eq_true.2 ⟨s, among s hs, by simpa⟩)
    · simpa using holds.mono fun _ => Rows.has_cell

def checkLower (t : Table) (d : Dimension) (bound : Nat) (points hypotheses : List Nat) : Bool :=
  (below t.columns.length points).length == bound &&
    witnesses t d (below _ points) (below _ hypotheses)

theorem checkLower_sound {t : Table} {d : Dimension} {bound : Nat} (points hypotheses : List Nat)
    (passes : checkLower t d bound points hypotheses) : AtLeast (t.shatters d) bound :=
  have ⟨length, shattered⟩ := Bool.and_eq_true_iff.1 passes
  eq_of_beq length ▸ ⟨_, witnesses_sound shattered⟩

def checkUpper (t : Table) (d : Dimension) (bound : Nat) (question : Question) : Bool :=
  question.bounds t d && refute Nat t.height [] (question.splits t (bound + 1)) (bound + 1)

theorem checkUpper_sound {t : Table} {d : Dimension} {bound : Nat} (question : Question)
    (passes : checkUpper t d bound question) : AtMost (t.shatters d) bound := by
  obtain ⟨bounds, refuted⟩ := Bool.and_eq_true_iff.1 passes
  refine fun n x shattered => Nat.le_of_not_lt fun lt => ?_
  obtain ⟨rest, sub, length, holds⟩ := solvable_of_shatters bounds shattered lt
  cases (length ▸ refute_fails (chosen := []) sub holds).symm.trans refuted

end Verify.Checker
