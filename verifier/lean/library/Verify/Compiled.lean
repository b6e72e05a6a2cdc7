import Verify.Checker
import Verify.Checker.Orbits
import Verify.Checker.Words
/-! # The check of an upper bound for compiled code, with orbits and machine words -/
namespace Verify.Checker

theorem le_length_of_hasBits {n x : Nat} {rows : List Nat} (has : hasBits n x)
    (sub : ∀ r, x.testBit r → r ∈ rows) : n ≤ rows.length := by
  induction n generalizing x rows with
  | zero => omega
  | succ n ih =>
    obtain _ | x := x
    · cases has
    have smaller : (x + 1) &&& x ≠ x + 1 := by have := @Nat.and_le_right (x + 1) x; omega
    obtain ⟨low, lost⟩ := Nat.exists_testBit_ne_of_ne smaller
    have := @ih ((x + 1) &&& x) (rows.erase low) has (by grind)
    grind

/-- `Question.splits`, without building the sets of the points that few hypotheses give a 1. -/
def quickSplits (question : Question) (t : Table) (k : Nat) : List Split :=
  t.columns.flatMap fun column => match question, column with
    | .points, .binary ones =>
      if ones.length < 2 ^ (k - 1) then [[]] else question.splitsOf k (parts t.height column)
    | _, _ => question.splitsOf k (parts t.height column)

theorem mem_quickSplits {question : Question} {t : Table} {k : Nat} {s : Split}
    (mem : s ∈ question.splits t k) : s ∈ quickSplits question t k := by
  obtain ⟨column, listed, ofColumn⟩ := List.mem_flatMap.1 mem
  clear mem
  refine List.mem_flatMap.2 ⟨column, listed, ?_⟩
  split
  next ones =>
    split
    next few =>
      have light : hasBits (2 ^ (k - 1)) ((2 ^ t.height - 1).land (mask ones)) = false :=
        Bool.eq_false_iff.2 fun has => Nat.not_le.2 few (le_length_of_hasBits has (by simp))
      simp only [Question.splitsOf, parts, heavy, List.filter_cons, light] at ofColumn
      grind
    · exact ofColumn
  · exact ofColumn

def checkUpperWithHints (t : Table) (d : Dimension) (bound : Nat) (question : Question)
    (symmetries : List Symmetry) (plan : Plan) : Bool :=
  let splits := (quickSplits question t (bound + 1)).toArray
  let named (numbers : List Nat) := numbers.map (splits.getD · [])
  let allowed := (List.range splits.size).filter fun i => hasLength 2 (splits.getD i [])
  question.bounds t d &&
    follow (fun chosen allowed => refute Sparse t.height (named chosen) (named allowed))
      (symmetries.filter (·.valid t.height splits)) plan [] allowed (bound + 1)

theorem checkUpperWithHints_sound {t : Table} {d : Dimension} {bound : Nat} {question : Question}
    {symmetries : List Symmetry} {plan : Plan}
    (passes : checkUpperWithHints t d bound question symmetries plan) :
    AtMost (t.shatters d) bound := by
  obtain ⟨bounds, refuted⟩ := Bool.and_eq_true_iff.1 passes
  refine fun n x shattered => Nat.le_of_not_lt fun lt => ?_
  obtain ⟨rest, sub, length, holds⟩ := solvable_of_shatters bounds shattered lt
  let splits := quickSplits question t (bound + 1)
  have listed (s) (hs : s ∈ rest) : splits.idxOf s < splits.length :=
    List.idxOf_lt_length_of_mem (mem_quickSplits (sub hs))
  have named (s) (hs : s ∈ rest) : splits.toArray.getD (splits.idxOf s) [] = s := by
    simp [listed s hs]
  refine Bool.false_ne_true <| .trans (.symm ?_) refuted
  refine follow_fails (fun _ mem => (List.mem_filter.1 mem).2) ?_ plan
    ⟨rest.map (splits.idxOf ·), ?_, by simpa, holds.rename _ named⟩
  · rintro chosen allowed _ ⟨rest, sub, rfl, solution⟩
    rw [← List.length_map]
    exact refute_fails (List.map_subset _ sub) (List.map_append ▸ solution.rename _ fun _ _ => rfl)
  · refine List.forall_mem_map.2 fun s hs => List.mem_filter.2 ⟨List.mem_range.2 (listed s hs), ?_⟩
    rw [named s hs]
    exact (hasLength_iff 2 s).2 (holds.two_le hs)

end Verify.Checker
