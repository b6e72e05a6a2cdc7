import Verify.Checker.Orbits
import Verify.Checker.Peeling
import Verify.Checker.Splits
import Verify.Checker.Witness
import Verify.Checker.Words
/-! # The checker of listed classes

Three checks, each with the theorem that says what it proves. Nothing else here need be read. -/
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
    obtain ⟨p, hp, q, hq, ne, -⟩ := holds.two_parts hs
    have : 2 ≤ s.length := two_le_length hp hq ne
    simpa [this] using (List.mem_append.1 hs).imp_right (sub ·)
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
  (below t.columns.length points).length == bound && witnesses t d (below _ points) (below _ hypotheses)

theorem checkLower_sound {t : Table} {d : Dimension} {bound : Nat} (points hypotheses : List Nat)
    (passes : checkLower t d bound points hypotheses) : AtLeast (t.shatters d) bound :=
  have ⟨length, shattered⟩ := Bool.and_eq_true_iff.1 passes
  eq_of_beq length ▸ ⟨_, witnesses_sound shattered⟩

/-- For the kernel. -/
def checkUpper (t : Table) (d : Dimension) (bound : Nat) (question : Question) : Bool :=
  question.bounds t d && refute Nat t.height [] (question.splits t (bound + 1)) (bound + 1)

theorem checkUpper_sound {t : Table} {d : Dimension} {bound : Nat} (question : Question)
    (passes : checkUpper t d bound question) : AtMost (t.shatters d) bound := by
  obtain ⟨bounds, refuted⟩ := Bool.and_eq_true_iff.1 passes
  refine fun n x shattered => Nat.le_of_not_lt fun lt => ?_
  obtain ⟨rest, sub, length, holds⟩ := solvable_of_shatters bounds shattered lt
  cases (length ▸ refute_fails (chosen := []) sub holds).symm.trans refuted

/-- For compiled code. -/
def checkUpperWithHints (t : Table) (d : Dimension) (bound : Nat) (question : Question)
    (symmetries : List Symmetry) (plan : Plan) : Bool :=
  let splits := (question.splits t (bound + 1)).toArray
  let named (numbers : List Nat) := numbers.map (splits.getD · [])
  question.bounds t d &&
    follow (fun chosen allowed => refute Sparse t.height (named chosen) (named allowed))
      (symmetries.filter (·.valid t.height splits)) plan [] (List.range splits.size) (bound + 1)

theorem checkUpperWithHints_sound {t : Table} {d : Dimension} {bound : Nat} {question : Question}
    {symmetries : List Symmetry} {plan : Plan}
    (passes : checkUpperWithHints t d bound question symmetries plan) :
    AtMost (t.shatters d) bound := by
  obtain ⟨bounds, refuted⟩ := Bool.and_eq_true_iff.1 passes
  refine fun n x shattered => Nat.le_of_not_lt fun lt => ?_
  obtain ⟨rest, sub, length, holds⟩ := solvable_of_shatters bounds shattered lt
  have listed (s) (hs : s ∈ rest) := List.idxOf_lt_length_of_mem (sub hs)
  refine Bool.false_ne_true <| .trans (.symm ?_) refuted
  refine follow_fails (fun _ mem => (List.mem_filter.1 mem).2) ?_ plan
    ⟨rest.map ((question.splits t (bound + 1)).idxOf ·), ?_, by simpa, holds.rename _ fun s hs => ?_⟩
  · rintro chosen allowed _ ⟨rest, sub, rfl, solution⟩
    rw [← List.length_map]
    exact refute_fails (List.map_subset _ sub) (List.map_append ▸ solution.rename _ fun _ _ => rfl)
  · exact List.forall_mem_map.2 fun s hs => List.mem_range.2 (listed s hs)
  · simp [listed s hs]

end Verify.Checker
